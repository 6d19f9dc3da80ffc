"""Read and write the config files of MCP clients, each in its own dialect."""

import json
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from brownout.core import rpc
from brownout.core.documents import plain_json, read_text
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.spec import kebab

URL_KEYS = ("httpUrl", "url", "serverUrl")
_LISTS = ("mcpServers", "servers", "context_servers", "mcp")
_HIDING_KEYS = ("excludeTools", "disabled_tools", "disabledTools")
_SHOWING_KEYS = ("includeTools", "enabled_tools")
_ENTRY_KEYS = ("command", "args", "env", "cwd", "type", "headers", *URL_KEYS)


@dataclass(frozen=True)
class Entry:
    """One server of a config."""

    name: str
    table: Json
    """The part of the config that lists it. Changing this changes the config."""
    dialect: Literal["common", "codex", "opencode"]
    """Claude, Cursor, VS Code, Gemini CLI and Zed spell an entry alike."""
    project: str | None = None
    """The folder for which Claude Code keeps it."""
    excluded: bool = False

    @property
    def keys(self) -> Json:
        return rpc.as_object(self.table[self.name])

    @property
    def enabled(self) -> bool:
        return not (self.excluded or self.keys.get("enabled") is False or self.keys.get("disabled") is True)

    def shows(self, tool: str) -> bool:
        """False if its client hides this tool from the agent."""
        for key in _HIDING_KEYS:
            if _is_listed(tool, self.keys.get(key)):
                return False
        return all(
            _is_listed(tool, self.keys[key]) for key in _SHOWING_KEYS if isinstance(self.keys.get(key), list)
        )

    def __str__(self) -> str:
        return f"{self.name} (of {self.project})" if self.project else self.name


def _is_listed(tool: str, names: Any) -> bool:
    """Gemini CLI allows a name to be followed by arguments in brackets."""
    return isinstance(names, list) and any(str(name).partition("(")[0] == tool for name in names)


def is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def read_config(path: Path) -> Json:
    """TOML, or JSON as editors allow it: with comments and trailing commas."""

    def distinct(pairs: list[tuple[str, Any]]) -> Json:
        if len(found := dict(pairs)) < len(pairs):
            ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise UsageError(f"{path}: {repeated!r} is given twice")
        return found

    def respelled(keys: Any, known: Sequence[str]) -> Any:
        names = {_letters(name): name for name in known}
        pairs = [(names.get(_letters(key), key), value) for key, value in rpc.as_object(keys).items()]
        return distinct(pairs) if isinstance(keys, dict) else keys

    try:
        if is_toml(path):
            return tomllib.loads(read_text(path))
        read = json.loads(plain_json(read_text(path)), object_pairs_hook=distinct)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise UsageError(f"{path}: nested too deeply, or a number is too long") from None
    config: Json = respelled(rpc.as_object(read), _LISTS)
    for entry in entries_in(config):
        entry.table[entry.name] = respelled(entry.table[entry.name], _ENTRY_KEYS)
    return config


def _letters(key: str) -> str:
    return kebab(key).replace("-", "")


def config_bytes(config: Json, original: Path) -> bytes:
    if is_toml(original):
        import tomli_w

        return tomli_w.dumps(config).encode()
    return json.dumps(config, indent=2).encode() + b"\n"


def entries_in(config: Json) -> list[Entry]:
    return list(_entries(config))


def _entries(config: Json) -> Iterator[Entry]:
    def table(parent: Any, key: str) -> Json:
        return rpc.as_object(rpc.as_object(parent).get(key))

    def has(names: Any, name: str) -> bool:
        return isinstance(names, list) and name in names

    mcp = table(config, "mcp")  # Gemini's switches, VS Code's settings, or opencode's servers.
    for servers in (table(config, key) for key in ("mcpServers", "servers", "context_servers")):
        for name in servers:
            excluded = has(mcp.get("excluded"), name) or not has(mcp.get("allowed") or [name], name)
            yield Entry(name, servers, "common", excluded=excluded)
    for folder, project in table(config, "projects").items():
        for name in (servers := table(project, "mcpServers")):
            yield Entry(name, servers, "common", folder, has(project.get("disabledMcpServers"), name))
    for name in (servers := table(config, "mcp_servers")):
        yield Entry(name, servers, "codex")
    nested = table(mcp, "servers")
    for name in (servers := nested or mcp):
        if table(servers, name).get("type") in ("local", "remote"):
            yield Entry(name, servers, "opencode")
        elif nested:
            yield Entry(name, servers, "common")
