"""Record a run's servers, or play it from a recording."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from brownout.calls.tool import Tool
from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.runner.preflight import Tools
from brownout.scenarios.scenario import Scenario
from brownout.servers.spec import ServerSpec
from brownout.traces.calls import CallLog
from brownout.traces.recording import Recording, add_calls
from brownout.traces.runs import Result, RunFolder
from brownout.traces.store import read_trace


def offline(scenario: Scenario, recording: Path) -> Scenario:
    """Built-in and canned servers need nothing from outside, and stay as they are."""
    recorded = ServerSpec(recording=str(recording.resolve()))
    servers = {name: recorded if server.is_real else server for name, server in scenario.servers.items()}
    return scenario.model_copy(update={"servers": servers})


class Recorder:
    def __init__(self, folder: Path, scenarios: Mapping[str, Scenario], tools: Mapping[str, Tools]) -> None:
        self._folder, self._servers = folder, dict[str, ServerSpec]()
        for name, server in (
            pair for s in scenarios.values() for pair in s.servers.items() if pair[1].is_real
        ):
            known = self._servers.setdefault(name, server)
            if (known.command, known.args, known.url) != (server.command, server.args, server.url):
                raise UsageError(f"two different servers are called {name}: a recording knows them by name")
        if not self._servers:
            raise UsageError("--record would do nothing here: no server has a `command` or a `url`")
        self._recordings = {name: Recording.open(folder, name, may_be_new=True) for name in self._servers}
        for name, listed in (pair for servers in tools.values() for pair in servers.items()):
            if name in self._recordings:
                self._recordings[name].tools |= {tool["name"]: tool for tool in listed}
        self._save()

    def add(self, trace: Path) -> None:
        add_calls(self._recordings, read_trace(trace), self._servers)
        self._save()

    def _save(self) -> None:
        secrets = {secret for server in self._servers.values() for secret in server.secrets()}
        for recording in self._recordings.values():
            recording.save(self._folder, secrets)


def without_reset(scenarios: Mapping[str, Scenario], tools: Mapping[str, Tools]) -> list[str]:
    """The real servers that these scenarios write to, and that nothing puts back."""
    found = []
    for name, scenario in scenarios.items():
        effects = scenario.effects
        for server, spec in scenario.servers.items():
            shown = [effects.applied(Tool.of(tool)) for tool in tools[name][server]]
            is_asked_to_write = any(tool.name in effects.writes for tool in shown)
            may_write = not scenario.expect and any(tool.changes({}) for tool in shown)
            if (is_asked_to_write or may_write) and spec.is_real and not spec.reset:
                found.append(server)
    return [*dict.fromkeys(found)]


def gaps_of(folder: RunFolder, results: Iterable[Result]) -> list[str]:
    """The requests that a recording could not answer."""
    unclear = (folder.trace_of(result) for result in results if result.verdict == "unclear")
    calls = (
        call.event for path in unclear for call in CallLog(read_trace(path)).requests if call.is_unrecorded
    )
    return [*dict.fromkeys(f"{c.server}: {c.name or c.method} {rpc.dumps(c.arguments)}" for c in calls)]
