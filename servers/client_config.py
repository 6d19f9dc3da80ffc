"""The config files of MCP clients: entries that reach our servers, and users' own put behind the proxy."""

import json
import shlex
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from brownout.core import rpc
from brownout.core.documents import plain_json, read_text
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.spec import kebab

# By its interpreter's full path, since a desktop app has neither our PATH nor our virtual environment.
_PROXY = ["-P", "-m", "brownout", "proxy"]
_URL_KEYS = ("url", "serverUrl", "httpUrl")
_LISTS = ("mcpServers", "servers")
_ENTRY_KEYS = ("command", "args", "env", "type", "headers", *_URL_KEYS)


def snippets(urls: Mapping[str, str]) -> dict[str, str]:
    """What to paste, by client and by where it goes."""
    bridged = {name: {"command": sys.executable, "args": [*_PROXY, url]} for name, url in urls.items()}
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


def _compact(key: str, entries: Mapping[str, Json]) -> str:
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
    return f'{{"{key}": {{\n{lines}\n}}}}'


def read_config(path: Path) -> Json:
    """JSON as editors allow it: with comments and trailing commas."""

    def distinct(pairs: list[tuple[str, Any]]) -> Json:
        if len(found := dict(pairs)) < len(pairs):
            ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise UsageError(f"{path}: {repeated!r} is given twice")
        return found

    def respelled(keys: Any, known: Sequence[str]) -> Any:
        names = {name.lower(): name for name in known}
        pairs = [(names.get(kebab(k).replace("-", ""), k), v) for k, v in rpc.as_object(keys).items()]
        return distinct(pairs) if isinstance(keys, dict) else keys

    try:
        read = json.loads(plain_json(read_text(path)), object_pairs_hook=distinct)
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise UsageError(f"{path}: nested too deeply, or a number is too long") from None
    config: Json = respelled(rpc.as_object(read), _LISTS)
    servers = servers_in(config)
    servers |= {name: respelled(entry, _ENTRY_KEYS) for name, entry in servers.items()}
    return config


def servers_in(config: Json) -> Json:
    """The entries themselves, so that changing one changes `config`."""
    places = (*map(config.get, _LISTS), rpc.as_object(config.get("mcp")).get("servers"))
    return next(filter(None, map(rpc.as_object, places)), {})


def is_proxied(entry: Any) -> bool:
    args = rpc.as_object(entry).get("args")
    return isinstance(args, list) and args[: len(_PROXY)] == _PROXY


def behind_proxy(name: str, original: Any, options: Sequence[str]) -> Json:
    """The entry as a stdio server that runs the proxy. Raises UsageError for one that cannot be."""
    entry = dict(rpc.as_object(original))
    args, env = entry.pop("args", None) or [], entry.get("env") or {}
    url = next((entry.pop(key) for key in _URL_KEYS if key in entry), None)
    if is_proxied({"args": args}):
        raise UsageError("it is behind the proxy already")
    if not isinstance(args, list) or not isinstance(env, dict):
        raise UsageError("its `args` must be a list, and its `env` an object")
    if isinstance(entry.get("command"), str):
        upstream = [
            "--",
            entry["command"],
            *(arg if isinstance(arg, str) else rpc.dumps(arg) for arg in args),
        ]
    elif not isinstance(url, str):
        raise UsageError("it has no `command` and no `url`")
    elif kebab(entry.get("type")) == "sse" or ("type" not in entry and url.rstrip("/").endswith("/sse")):
        raise UsageError("the proxy does not speak the old HTTP+SSE transport")
    else:
        upstream = [url]
        if headers := rpc.as_object(entry.pop("headers", None)):
            # Not as arguments, which every user of the machine can read.
            entry["env"] = env | {"BROWNOUT_HEADERS": "\n".join(f"{k}: {v}" for k, v in headers.items())}
    kind = {"type": "stdio"} if "type" in entry else {}
    return (
        entry | kind | {"command": sys.executable, "args": [*_PROXY, f"--name={name}", *options, *upstream]}
    )
