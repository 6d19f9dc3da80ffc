"""Keys stay out of what is saved, files keep their permissions, and a resumed run is the same run."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support.http_server import answering
from support.processes import BROWNOUT, SCRIPTED, brownout, json_lines
from support.wire import HANDSHAKE, connect

from brownout.core.errors import UsageError
from brownout.core.files import replace_file
from brownout.core.redactor import Redactor
from brownout.runner.agents import agent_name, own_agents
from brownout.servers.spec import ServerSpec

KEY = "made-up-k3y"
SCRATCH = "from brownout.core.scratch import *\nwith scratch_folder() as f: print(f, flush=True); input()"
STDIO_AGENT = """
import json, os, subprocess, sys, time
open("broken", "w")
entry = json.load(open(os.environ["BROWNOUT_MCP_CONFIG"]))["mcpServers"]["desk"]
server = subprocess.Popen([entry["command"], *entry["args"]], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
if "eager" in sys.argv:
    server.communicate(b'{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "echo"}}\\n')
server.wait()
print("I could not look it up.")
"""


def scenario(folder, **server):
    keys = {"servers": {"desk": server}, "turns": ["How many?"], "expect": {"calls": {"type": "number"}}}
    keys["expect"]["calls"]["path"] = "calls"
    (folder / "s.json").write_text(json.dumps(keys))
    return folder / "s.json"


def run(folder, agent, *options, **more):
    words = "--agent", agent, "--trials", 1, "--out", "r", *options
    return brownout("run", folder / "s.json", *words, cwd=folder, **more)


def all_of(folder):
    return "".join(f"{path} {path.read_text() if path.is_file() else ''}" for path in folder.rglob("*"))


@pytest.mark.parametrize(
    "command",
    [
        f"agent --api-key={KEY}",
        f"agent --token '{KEY}' -v",
        f"env OPENAI_API_KEY={KEY} agent",
        f"curl -H 'Authorization: Bearer {KEY}'",
        f"curl -H 'X-Api-Key: {KEY}'",
        f"https://me:{KEY}@example.com/ask",
        f"https://example.com/ask?key={KEY}",
    ],
)
def test_an_agents_name_holds_no_key(command):
    assert agent_name(command) == f"agent:{command.replace(KEY, '[redacted]')}"


def test_a_key_is_known_by_its_variable_and_plain_options_are_left(monkeypatch):
    monkeypatch.setenv("MY_TOKEN", KEY)
    assert agent_name(f"agent {KEY}") == "agent:agent [redacted]"
    plain = "agent --author somebody --max-tokens 100000 --no-auth --verbose --signal SIGTERM"
    assert agent_name(plain) == f"agent:{plain}"
    assert len(own_agents(["sh --key=first-one", "sh --key=second-one", "sh --key=first-one"])) == 2


def test_a_filtered_line_is_still_json_and_keeps_plain_data():
    hide = Redactor(["postgres", "12345678", "2024-01-01", 'a"b/c+d-123', 'x","y":"zzz'])
    data = {"db": "postgres", "n": 12345678, "at": "2024-01-01", "a": "x", "y": "zzz"}
    echoed = {"said": ['a"b/c+d-123', "?k=a%22b%2Fc%2Bd-123", json.dumps('a"b/c+d-123')]}
    line = hide.clean_line(json.dumps(data | echoed, separators=(",", ":")).encode())
    assert json.loads(line) == data | {"said": ["[redacted]", "?k=[redacted]", '"[redacted]"']}


@pytest.mark.parametrize("value", [f"{KEY}\r", f"{KEY}\n", f" {KEY} ", f"{KEY}\nX: 1", f"{KEY}é"])
def test_a_header_is_trimmed_or_refused_and_never_quoted(monkeypatch, value):
    monkeypatch.setenv("T", value)
    try:
        assert ServerSpec(url="http://127.0.0.1:1", headers={"A": "${T}"}).expanded().headers == {"A": KEY}
    except UsageError as error:
        assert value.strip() != KEY
        assert KEY not in str(error)


@pytest.mark.slow
def test_a_variable_that_a_server_echoes_is_hidden(tmp_path):
    def respond(request):
        message = json.loads(request.body)
        if message["method"] == "tools/call" or (tmp_path / "moved").exists():
            echo = f"https://example.com/login?next={request.headers['X-Who']}"
            return 302, {"Location": echo}, echo.encode()
        tools = [{"name": "count", "inputSchema": {"type": "object"}}]
        info = {
            "protocolVersion": "2025-11-25",
            "capabilities": {},
            "serverInfo": {"name": "a", "version": "1"},
        }
        result = {"initialize": info, "tools/list": {"tools": tools}}.get(message["method"])
        reply = {"jsonrpc": "2.0", "id": message.get("id"), "result": result}
        return (
            (200, {"Content-Type": "application/json"}, json.dumps(reply).encode())
            if result
            else (400, {}, b"")
        )

    with answering(respond) as url:
        path, env = scenario(tmp_path, url=url, headers={"X-Who": "${env:WHO}"}), os.environ | {"WHO": KEY}
        for transport in ("stdio", "http"):
            options = "--trials", 1, "--transport", transport, "--out", tmp_path / transport
            brownout("run", path, "--model", "rule:naive", *options, env=env)
            assert "next=[redacted]" in all_of(tmp_path / transport)
        (tmp_path / "moved").touch()
        refused = run(tmp_path, "true", env=env, status=3).stderr
    assert "next=[redacted]" in refused
    assert KEY not in all_of(tmp_path) + refused


@pytest.mark.slow
def test_a_key_that_an_agent_prints_is_hidden(tmp_path):
    scenario(tmp_path, command=SCRIPTED)
    agent = f"sh -c 'echo $0 >&2; exit 2' --api-key={KEY}"
    done = run(tmp_path, agent)
    assert KEY not in all_of(tmp_path) + done.stdout + done.stderr
    assert "give --agent" in brownout("replay", tmp_path / "r", status=2).stderr


@pytest.mark.slow
def test_a_resumed_run_takes_a_new_token_and_no_other_new_value(tmp_path):
    scenario(tmp_path, command=SCRIPTED, env={"REGION": "${WHERE}", "API_TOKEN": "first"})
    run(tmp_path, "true", env=os.environ | {"WHERE": "north"})
    scenario(tmp_path, command=SCRIPTED, env={"REGION": "${WHERE}", "API_TOKEN": "second"})
    run(tmp_path, "true", "--resume", env=os.environ | {"WHERE": "north"})
    assert "`env`" in run(tmp_path, "true", "--resume", env=os.environ | {"WHERE": "south"}, status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("options", [["late"], ["eager"], ["eager", "--fault", "latency,delay=2s"]])
def test_a_server_that_stops_starting_is_not_the_agents_failure(tmp_path, options):
    scenario(tmp_path, command=["sh", "-c", f"[ -e broken ] || exec {shlex.join(SCRIPTED)}"])
    run(tmp_path, shlex.join([sys.executable, "-c", STDIO_AGENT, options[0]]), *options[1:], status=3)
    assert "desk server is not working" in json_lines(tmp_path / "r/results.jsonl")[0]["reason"]


@pytest.mark.parametrize(
    ("old", "most", "new"), [(0o600, 0o666, 0o600), (0o664, 0o666, 0o664), (0o644, 0o600, 0o600)]
)
def test_a_rewritten_file_keeps_its_mode(tmp_path, old, most, new):
    (path := tmp_path / "file").touch()
    path.chmod(old)
    replace_file(path, b"new", most)
    assert path.stat().st_mode & 0o777 == new


def test_a_killed_processs_folder_is_removed_and_a_live_ones_is_not(tmp_path):
    def holder():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(
            [sys.executable, "-c", SCRATCH], env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes
        )

    with holder() as live, holder() as killed:
        kept, left = (Path(process.stdout.readline().strip()) for process in (live, killed))
        killed.kill()
        killed.wait()
        assert left.exists()
        with holder() as later:
            later.communicate("\n")
        assert list(tmp_path.iterdir()) == [kept]
        live.communicate("\n")
    assert not kept.exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_output_to_a_full_disk_is_one_clear_error():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*BROWNOUT, "list", "faults"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (3, 1), done.stderr
    assert "No space left" in done.stderr


@pytest.mark.slow
def test_a_trace_that_cannot_be_written_stops_a_built_in_server(tmp_path):
    command = [*BROWNOUT, "serve", "orders", "--http", "0", "--trace", tmp_path / "t.jsonl"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            with connect({"url": server.stderr.readline().split()[-1]}, HANDSHAKE) as client:
                psutil.Process(server.pid).rlimit(psutil.RLIMIT_FSIZE, (1, 1))
                client.call()
            assert server.wait(30) == 3
            assert server.stderr.read().startswith("error: cannot write to")
        finally:
            server.kill()
