"""The config of the client that is being audited: its servers, and the same file with ours in their place."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.servers.client_config import in_place_of, read_entries, server_spec
from brownout.servers.config_files import Entry, config_bytes, entries_in
from brownout.servers.spec import ServerSpec


@dataclass(frozen=True)
class AgentConfig:
    path: Path
    whole: Json

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(path, read_entries(path)[0])

    def servers(self) -> dict[str, ServerSpec]:
        """As their client would start them here. `${NAME}` is left for `expanded`."""
        specs = {}
        for name, entry in _started_here(self.whole).items():
            try:
                specs[name] = server_spec(entry, self.path)
            except UsageError as reason:
                raise UsageError(
                    f"{self.path}: Brownout cannot stand in front of {entry}: {reason}. The agent could then "
                    "write to "
                    "it in every episode. Disable it, or give it as the command `brownout proxy URL`, which "
                    "logs in"
                ) from None
        if not specs:
            raise UsageError(f"{self.path} has no server that is enabled in {Path.cwd()}")
        return specs

    def entries(self) -> dict[str, Entry]:
        """Those that their client would start here. Changing one's `table` changes `whole`."""
        return _started_here(self.whole)

    def shows(self, server: str, tool: str) -> bool:
        """False if the client hides this tool from its agent."""
        entry = _started_here(self.whole)[server]
        switches = rpc.as_object(self.whole.get("tools")) if entry.dialect == "opencode" else {}
        settings = [is_on for glob, is_on in switches.items() if fnmatchcase(f"{server}_{tool}", glob)]
        return entry.shows(tool) and settings[-1:] != [False]

    def leading_to(self, servers: Mapping[str, Json]) -> bytes:
        """The file, with an episode's `mcpServers` in place of its own."""
        config = copy.deepcopy(self.whole)
        for name, entry in _started_here(config).items():
            entry.table[name] = in_place_of(entry, servers[name])
        return config_bytes(config, self.path)


def _started_here(config: Json) -> dict[str, Entry]:
    """Claude Code starts the servers of the project that it is in, beside the user's own, and no other's."""
    projects = rpc.as_object(config.get("projects"))
    here = max((folder for folder in projects if Path.cwd().is_relative_to(folder)), key=len, default=None)
    disabled = rpc.as_object(projects.get(here or "")).get("disabledMcpServers") or ()
    chosen = {entry.name: entry for entry in entries_in(config) if entry.project in (None, here)}
    return {name: entry for name, entry in chosen.items() if entry.enabled and name not in disabled}
