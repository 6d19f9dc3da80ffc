"""Clients' config files: read as specs, and copied with each server behind the proxy."""

import json
import os
import sys
import tomllib

import pytest
import tomli_w
from support.http_server import answering
from support.processes import SCRIPTED, brownout
from support.wire import HANDSHAKE, StdioClient, connect

from brownout.core.errors import UsageError
from brownout.servers.agent_config import AgentConfig
from brownout.servers.client_config import behind_proxy, is_proxied, read_entries
from brownout.servers.spec import ServerSpec

URL = "http://127.0.0.1:1/mcp"
COMMON = {"command": "desk", "args": ["-v"], "env": {"A": "1"}}
LOCAL = {"type": "local", "command": ["desk", "-v"], "environment": {"A": "1"}}
DIALECTS = {
    ".mcp.json": {"mcpServers": {"desk": COMMON}},
    ".cursor/mcp.json": {"mcpServers": {"desk": COMMON, "off": COMMON | {"disabled": True}}},
    ".vscode/mcp.json": {"servers": {"desk": COMMON | {"type": "stdio"}}, "inputs": []},
    ".vscode/settings.json": {"mcp": {"servers": {"desk": COMMON}}},
    ".gemini/settings.json": {"mcpServers": {"desk": COMMON, "off": COMMON}, "mcp": {"excluded": ["off"]}},
    ".codex/config.toml": {"model": "x", "mcp_servers": {"desk": COMMON, "off": COMMON | {"enabled": False}}},
    ".zed/settings.json": {"context_servers": {"desk": COMMON}},
    ".zed/old.json": {
        "context_servers": {"desk": {"command": {"path": "desk", "args": ["-v"], "env": {"A": "1"}}}}
    },
    "opencode.json": {"mcp": {"desk": LOCAL, "off": LOCAL | {"enabled": False}}},
    "opencode.jsonc": {"mcp": {"servers": {"desk": LOCAL}}},
}


def server_specs(path):
    return AgentConfig.read(path).servers()


def saved(path, config):
    path.parent.mkdir(exist_ok=True)
    path.write_text(tomli_w.dumps(config) if path.suffix == ".toml" else json.dumps(config))
    return path


@pytest.mark.parametrize("name", DIALECTS)
def test_each_dialect_gives_the_same_server_and_stays_itself_behind_the_proxy(tmp_path, name):
    path = saved(tmp_path / name, DIALECTS[name])
    wanted = ServerSpec(command=["desk"], args=["-v"], env={"A": "1"}, cwd=str(tmp_path))
    assert server_specs(path) == {"desk": wanted}
    config, (entry, *_) = read_entries(path)
    before, entry.table["desk"] = entry.keys, behind_proxy(entry, ["--seed=1"])
    assert {k: type(v) for k, v in entry.keys.items()} == {k: type(v) for k, v in before.items()}
    assert is_proxied(entry)
    (proxied,) = server_specs(saved(path, config)).values()
    assert (proxied.args[-4:], proxied.env) == (("--seed=1", "--", "desk", "-v"), {"A": "1"})


def test_placeholders_are_settled_as_the_client_would(tmp_path):
    (tmp_path / ".env").write_text("export A='from a file'\r\nB=2\n")
    (tmp_path / "key").write_text("made-up\n")
    editor = {"args": ["${workspaceFolder}${/}x", "${env:C}"], "envFile": ".env", "cwd": "sub"}
    servers = {"desk": COMMON | editor | {"env": {"B": 3}}, "asks": {"url": f"{URL}?${{input:key}}"}}
    with pytest.raises(UsageError, match=r"in front of asks: only its client can fill in \$\{input:key\}"):
        server_specs(saved(tmp_path / ".vscode/mcp.json", {"servers": servers}))
    servers["asks"]["disabled"] = True
    (desk,) = server_specs(saved(tmp_path / ".vscode/mcp.json", {"servers": servers})).values()
    assert (desk.args, desk.cwd) == ((str(tmp_path / "x"), "${env:C}"), str(tmp_path / "sub"))
    assert desk.env == {"A": "from a file", "B": "3"}

    remote = {"type": "remote", "url": URL, "oauth": False, "headers": {"A": "{env:A}", "B": "{file:key}"}}
    path = saved(tmp_path / "opencode.json", {"mcp": {"desk": remote}})
    assert server_specs(path)["desk"].headers == {"A": "${A:-}", "B": "made-up"}
    path = saved(
        tmp_path / ".gemini/a.json", {"mcpServers": {"desk": {"httpUrl": URL, "headers": {"A": "$A"}}}}
    )
    assert server_specs(path)["desk"].headers == {"A": "${A}"}


def test_claude_codes_projects(tmp_path, monkeypatch):
    one, two = tmp_path / "one", tmp_path / "two"
    projects = {
        str(one): {"mcpServers": {"desk": COMMON, "off": COMMON}, "disabledMcpServers": ["off"]},
        str(two): {"mcpServers": {"lamps": COMMON}},
    }
    path = saved(tmp_path / ".claude.json", {"mcpServers": {"mine": COMMON}, "projects": projects})
    assert list(server_specs(path)) == ["mine"], "outside a project, no project's server is started"
    one.mkdir()
    monkeypatch.chdir(one)
    assert list(server_specs(path)) == ["mine", "desk"]
    projects[str(one)] = {"disabledMcpServers": ["mine"], "mcpServers": {}}
    path = saved(path, {"mcpServers": {"mine": COMMON, "also": COMMON}, "projects": projects})
    assert list(server_specs(path)) == ["also"]


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize("ours", [{"command": "relay", "args": ["7"]}, {"type": "http", "url": URL}])
def test_each_dialect_can_be_led_to_an_episodes_servers(tmp_path, name, ours):
    path = saved(tmp_path / name, DIALECTS[name])
    path.write_bytes(AgentConfig.read(path).leading_to({"desk": ours}))
    (desk,) = server_specs(path).values()
    assert (desk.url, desk.args, desk.env) == (ours.get("url"), tuple(ours.get("args", ())), {})


@pytest.mark.parametrize(
    "config",
    [
        {"mcpServers": {"desk": COMMON | {"excludeTools": ["wipe"]}}},
        {"mcpServers": {"desk": COMMON | {"includeTools": ["look(*)"]}}},
        {"mcp_servers": {"desk": COMMON | {"enabled_tools": ["look", "wipe"], "disabled_tools": ["wipe"]}}},
        {
            "mcp": {"desk": {"type": "local", "command": ["desk"]}},
            "tools": {"desk_*": False, "desk_look": True},
        },
    ],
)
def test_a_tool_that_the_client_hides_is_hidden(tmp_path, config):
    own = AgentConfig.read(saved(tmp_path / "config.json", config))
    assert [tool for tool in ("look", "wipe") if own.shows("desk", tool)] == ["look"]


def test_every_spelling_of_a_variable_is_expanded(monkeypatch):
    monkeypatch.setenv("SET", "yes")
    monkeypatch.setenv("EMPTY", "")
    words = ["${SET}", "${env:SET}", "${SET:-no}", "${EMPTY:-a b}", "${UNSET:-}", "${env:UNSET:-c}"]
    assert ServerSpec(command=words).expanded().command == ("yes", "yes", "yes", "a b", "", "c")
    with pytest.raises(UsageError, match="UNSET is not set"):
        ServerSpec(url="${env:UNSET}").expanded()


@pytest.mark.parametrize("text", ["a = ", "a = " + "[" * 5000, "mcp_servers = 3", "[mcp_servers]"])
def test_a_bad_toml_file_is_explained(tmp_path, text):
    (tmp_path / "config.toml").write_text(text)
    with pytest.raises(UsageError, match=r"config\.toml"):
        read_entries(tmp_path / "config.toml")


def test_a_copy_has_faults_and_leaves_logins_working(tmp_path):
    original = tmp_path / "mcp.json"
    with answering(lambda _: (401, {"WWW-Authenticate": "Bearer"}, b"")) as protected:
        left = {
            "unmarked": {"url": protected},
            "marked": {"url": URL, "oauth": {"clientId": "a"}},
            "helped": {"url": URL, "headersHelper": "./key.sh"},
            "socket": {"type": "ws", "url": "ws://127.0.0.1:1"},
            "extension": {"settings": {}},
        }
        servers = left | {
            "mine": {"command": SCRIPTED[0], "args": SCRIPTED[1:], "env": {"KEY": "//not a comment"}},
            "remote": {"type": "http", "url": protected, "headers": {"Authorization": "Bearer s3cret"}},
            "old": {"type": "sse", "url": "http://127.0.0.1:1/sse"},
        }
        text = f'\ufeff{{ // mine\r\n"theme": "dark", "mcpServers": {json.dumps(servers)},\r\n}}'.encode()
        original.write_bytes(text)
        done = brownout("up", original, "--fault", "timeout,server=mine")
    copy = json.loads((tmp_path / "mcp.brownout.json").read_text())
    assert (original.read_bytes(), copy["theme"]) == (text, "dark")
    for name, entry in left.items():
        assert f"{name} is left as it is" in done.stderr
        assert copy["mcpServers"][name] == entry
    assert "cannot tell whether old wants a login" in done.stderr
    assert "with mine, remote, old behind the proxy" in done.stdout
    assert copy["mcpServers"]["mine"]["env"] == servers["mine"]["env"]
    assert "s3cret" not in " ".join(copy["mcpServers"]["remote"]["args"])
    with connect(copy["mcpServers"]["mine"], HANDSHAKE) as client:
        assert "timed out" in client.call({"name": "echo"}).text
    assert "not an earlier copy" in brownout("up", original, "--out", original, status=2).stderr


def test_a_console_is_refused_where_it_would_have_nothing_to_show(tmp_path):
    copy = {"desk": {"command": sys.executable, "args": ["-P", "-m", "brownout", "proxy", URL]}}
    path = saved(tmp_path / "mcp.json", {"mcpServers": copy})
    assert "injects no faults" in brownout("up", path, "--console", "--verified", status=2).stderr
    assert "behind the proxy already" in brownout("up", path, "--port", 0, status=2).stderr
    assert not (tmp_path / "mcp.brownout.json").exists()


def test_codexs_variables_reach_the_server_as_headers(tmp_path):
    seen = []
    with answering(lambda request: seen.append(request.headers) or (404, {}, b"")) as url:
        headers = {"http_headers": {"X-A": "1"}, "env_http_headers": {"X-B": "B", "X-C": "NOT_SET"}}
        entry = {"url": url, "bearer_token_env_var": "T", "tool_timeout_sec": 9} | headers
        brownout("up", saved(tmp_path / "config.toml", {"mcp_servers": {"desk": entry}}))
        desk = tomllib.loads((tmp_path / "config.brownout.toml").read_text())["mcp_servers"]["desk"]
        assert desk.keys() == {"command", "args", "env", "env_vars", "tool_timeout_sec"}
        assert sorted(desk["env_vars"]) == ["B", "NOT_SET", "T"]
        env = os.environ | desk["env"] | {"B": "2", "T": "made-up"}
        with StdioClient([sys.executable, *desk["args"]], env=env) as client:
            client.call()
    assert [seen[0][name] for name in ("X-A", "X-B", "X-C")] == ["1", "2", None]
    assert seen[0]["Authorization"] == "Bearer made-up"
