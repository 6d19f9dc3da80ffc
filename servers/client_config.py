"""MCP clients' servers: entries that reach ours, and users' own as specs or behind the proxy."""

import io
import json
import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from brownout.core import rpc
from brownout.core.documents import Document, read_text
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.spec import kebab
from brownout.servers.config_files import URL_KEYS, Entry, entries_in, read_config
from brownout.servers.spec import ServerSpec, expand, variables_in

# By its interpreter's full path, since a desktop app has neither our PATH nor our virtual environment.
_PROXY = ["-P", "-m", "brownout", "proxy"]
_LOGIN_KEYS = ("oauth", "auth", "oauth_resource", "scopes", "authProviderType")
_HELPER_KEYS = ("headersHelper", "http_headers_helper")
_HEADER_KEYS = ("headers", "http_headers", "env_http_headers", "bearer_token_env_var")
_PROJECT_FOLDERS = (".vscode", ".cursor", ".codex", ".gemini", ".zed", ".opencode")
_PROJECT_FILES = (".mcp.json", "opencode.json", "opencode.jsonc")
_PROBE_SECONDS = 5


def snippets(urls: Mapping[str, str]) -> dict[str, str]:
    """What to paste, by client and by where it goes."""
    bridged = {name: bridge(url) for name, url in urls.items()}
    commands = (shlex.join(["claude", "mcp", "add", "--transport", "http", *item]) for item in urls.items())
    return {
        "Claude Desktop (claude_desktop_config.json)": _compact("mcpServers", bridged),
        "Claude Code (in a shell)": "\n".join(commands),
        "Cursor (.cursor/mcp.json)": _compact(
            "mcpServers", {name: {"url": url} for name, url in urls.items()}
        ),
        "VS Code (.vscode/mcp.json)": _compact(
            "servers", {n: {"type": "http", "url": u} for n, u in urls.items()}
        ),
    }


def bridge(url: str) -> Json:
    """A stdio entry that reaches `url`. Every client can start a command, and not every one takes a URL."""
    return {"command": sys.executable, "args": [*_PROXY, url]}


def _compact(key: str, entries: Mapping[str, Json]) -> str:
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
    return f'{{"{key}": {{\n{lines}\n}}}}'


def read_entries(path: Path) -> tuple[Json, list[Entry]]:
    config = read_config(path)
    if not (entries := entries_in(config)):
        raise UsageError(f"{path} lists no servers under `mcpServers`, or where other clients keep them")
    return config, entries


@dataclass(frozen=True)
class _Server:
    """What an entry says, in any dialect. Its client's placeholders are still in it."""

    command: list[str]
    env: Json
    url: str
    headers: dict[str, str]


def _server(entry: Entry) -> _Server:
    """Raises UsageError for one that only its own client can reach."""
    keys = entry.keys
    if isinstance(keys.get("command"), dict):  # Zed's older form.
        keys = keys["command"] | {"command": keys["command"].get("path")}
    command, args = keys.get("command"), keys.get("args") or []
    env = keys.get("environment" if entry.dialect == "opencode" else "env") or {}
    if not isinstance(args, list) or not isinstance(env, dict):
        raise UsageError("its `args` must be a list, and its `env` an object")
    if command and isinstance(command, str | list):
        words = [command] if isinstance(command, str) else command
        return _Server([_text(word) for word in (*words, *args)], env, "", {})
    url = next((keys[key] for key in URL_KEYS if key in keys), None)
    if not isinstance(url, str):
        raise UsageError("it has no `command` and no `url`")
    if kebab(keys.get("type")) == "ws" or not url.startswith(("http://", "https://", "$", "{")):
        raise UsageError("its `url` is not HTTP")
    if any(keys.get(key) for key in _HELPER_KEYS):
        raise UsageError("its client runs a helper to get its headers")
    if any(_switched_on(keys.get(key)) for key in _LOGIN_KEYS):
        raise UsageError("its client logs in to it with OAuth")
    headers = rpc.as_object(keys.get("http_headers" if entry.dialect == "codex" else "headers"))
    headers = headers | {k: f"${{{v}:-}}" for k, v in rpc.as_object(keys.get("env_http_headers")).items()}
    if token := keys.get("bearer_token_env_var"):
        headers["Authorization"] = f"Bearer ${{{token}}}"
    return _Server([], env, url, {name: _text(value) for name, value in headers.items()})


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str)


def _switched_on(setting: Any) -> bool:
    return setting not in (None, False) and rpc.as_object(setting).get("enabled") is not False


def is_proxied(entry: Entry) -> bool:
    try:
        return _server(entry).command[1 : 1 + len(_PROXY)] == _PROXY
    except UsageError:
        return False


def behind_proxy(entry: Entry, options: Sequence[str]) -> Json:
    """The entry as a stdio server that runs the proxy. Raises UsageError for one that cannot be."""
    if is_proxied(entry):
        raise UsageError("it is behind the proxy already")
    server = _server(entry)
    upstream = ["--", *server.command] if server.command else [server.url]
    args = [*_PROXY, f"--name={entry.name}", *options, *upstream]
    # Some clients refuse a command that has the keys of a URL.
    dropped = (*URL_KEYS, *_HEADER_KEYS, *_LOGIN_KEYS, "args") if server.url else ("args",)
    keys = {key: value for key, value in entry.keys.items() if key not in dropped}
    env = server.env
    if server.headers:  # Not as arguments, which every user of the machine can read.
        env = env | {"BROWNOUT_HEADERS": "\n".join(f"{k}: {v}" for k, v in server.headers.items())}
        if entry.dialect == "codex" and (names := variables_in(env["BROWNOUT_HEADERS"])):
            keys["env_vars"] = names  # Codex expands nothing, and hands on only the variables named here.
    if entry.dialect == "opencode":
        return keys | {"type": "local", "command": [sys.executable, *args], "environment": env}
    launch = {"args": args} | ({"env": env} if env else {})
    if isinstance(keys.get("command"), dict):
        return keys | {"command": {"path": sys.executable} | launch}
    return keys | ({"type": "stdio"} if "type" in keys else {}) | {"command": sys.executable} | launch


def in_place_of(entry: Entry, ours: Json) -> Json:
    """The entry with its own settings, such as a timeout, leading to one of an episode's servers."""
    reaching = (
        *URL_KEYS,
        *_HEADER_KEYS,
        *_LOGIN_KEYS,
        "command",
        "args",
        "env",
        "environment",
        "envFile",
        "cwd",
    )
    keys = {key: value for key, value in entry.keys.items() if key not in reaching}
    if entry.dialect == "opencode" and "url" in ours:
        return keys | {"type": "remote", "url": ours["url"], "oauth": False}
    if entry.dialect == "opencode":
        return keys | {
            "type": "local",
            "command": [ours["command"], *ours["args"]],
            "environment": ours.get("env", {}),
        }
    launch = {key: value for key, value in ours.items() if key != "type"}
    if entry.dialect == "codex":
        return keys | launch
    if "url" in ours:
        return keys | {"type": "http"} | launch
    return keys | ({"type": "stdio"} if "type" in keys else {}) | launch


def server_spec(entry: Entry, path: Path) -> ServerSpec:
    server, workspace = _server(entry), Path(entry.project) if entry.project else _workspace(path)
    known = {
        "workspaceFolder": str(workspace),
        "workspaceFolderBasename": workspace.name,
        "CLAUDE_PROJECT_DIR": str(workspace),
        "userHome": str(Path.home()),
        "pathSeparator": os.sep,
        "/": os.sep,
    }

    def placeholder(found: re.Match[str]) -> str:
        if (name := found[1].partition(":-")[0]) in known:
            return known[name]
        if not variables_in(found[0]):
            raise UsageError(f"only its client can fill in {found[0]}")
        return found[0]

    def settled(value: Any) -> str:
        text = _text(value)
        if entry.dialect == "opencode":
            text = re.sub(r"(?<!\$)\{env:(\w+)\}", r"${\1:-}", text)
            text = re.sub(r"\{file:([^}]+)\}", lambda m: read_text(_under(path.parent, m[1])).strip(), text)
        elif path.absolute().parent.name == ".gemini":
            text = re.sub(r"\$([A-Za-z_]\w*)", r"${\1}", text)
        return re.sub(r"\$\{([^}]*)\}", placeholder, text)

    def place(key: str) -> Path:
        return _under(workspace, expand(settled(entry.keys.get(key) or ".")))

    keys: Json
    if server.url:
        keys = {"url": settled(server.url), "headers": {k: settled(v) for k, v in server.headers.items()}}
    else:
        env = _env_file(place("envFile")) if entry.keys.get("envFile") else {}
        env |= {name: settled(value) for name, value in server.env.items() if value is not None}
        program, *args = map(settled, server.command)
        keys = {"command": [program], "args": args, "env": env, "cwd": str(place("cwd"))}
    return Document(str(path), keys, {}).validate(ServerSpec)


def _under(folder: Path, path: str) -> Path:
    return folder / os.path.expanduser(path)  # noqa: PTH111 (pathlib's raises for an unknown user)


def _env_file(path: Path) -> dict[str, str]:
    from dotenv import dotenv_values

    values = dotenv_values(stream=io.StringIO(read_text(path)), interpolate=False)
    return {name: value for name, value in values.items() if value is not None}


def _workspace(path: Path) -> Path:
    """The project that a config belongs to. A user's own config serves whichever folder is open."""
    folder = path.absolute().parent
    if folder.name in _PROJECT_FOLDERS and folder.parent != Path.home():
        return folder.parent
    return folder if path.name in _PROJECT_FILES and folder.parent.name != ".config" else Path.cwd()


def asks_for_login(server: ServerSpec) -> bool:
    """Most clients start OAuth on a 401, with no sign of it in the config, so only the server can tell."""
    import httpx2

    if not server.url or "authorization" in map(str.lower, server.headers):
        return False
    full = server.expanded()
    headers = full.headers | {"Accept": "application/json, text/event-stream"}
    ping = {"jsonrpc": "2.0", "id": 0, "method": "ping"}  # It opens no session.
    url = full.url or ""
    try:
        with httpx2.stream("POST", url, json=ping, headers=headers, timeout=_PROBE_SECONDS) as response:
            return response.status_code == 401
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        raise UsageError(f"it cannot be reached ({type(error).__name__})") from None
