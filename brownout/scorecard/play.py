"""Play faults against MCP clients. docs/compatibility.md says what a client's command must do."""

import os
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import cast

import anyio
from anyio.abc import Process

from brownout.core import rpc
from brownout.core.children import child, exited
from brownout.core.clock import RealClock
from brownout.core.errors import UsageError
from brownout.core.scratch import scratch_folder
from brownout.core.secrets import redact, secrets_of_command
from brownout.core.tasks import gather
from brownout.core.text import count, shortened
from brownout.faults.kinds.process import SlowStart
from brownout.faults.profile import Profile, Rule
from brownout.scorecard.cells import HEALTHY, CellSpec
from brownout.scorecard.musts import broken_musts
from brownout.scorecard.table import Cell, CellResult, Scorecard
from brownout.servers.processes.pool import ProxyPool
from brownout.servers.spec import ProxySpec, ServerSpec
from brownout.traces.events import Exchanged
from brownout.traces.store import read_trace

_SERVER = "orders"
_START_SECONDS = 30
_EXIT_SECONDS = 1
_LATE_SECONDS = 10
"""An error that takes longer comes from a timeout: the client did not notice the fault itself."""
_MOST_OUTPUT_BYTES = 2**22
_RESULT = re.compile(r"^(?:ok|error|hang)\b.*", re.MULTILINE)
_CAUSE = re.compile(r"^[ |]*([\w.]*(?:Error|Exception|Timeout)\b(?!Group).*)", re.MULTILINE)
_STEPS = {"oauth/authorize": "a login", "initialize": "a handshake", rpc.CALL_TOOL: "a call"}


@dataclass(frozen=True)
class _Played:
    lines: list[str]
    """What the client said of each call."""
    status: int | None
    """None if it had not exited."""
    output: str
    events: list[Exchanged]
    seconds: float
    first_line_time: float | None
    """Unix time, as in the trace."""

    @property
    def waited(self) -> float:
        """From the server's record of the first call to the client's report of it."""
        calls = [event for event in self.events if event.method == rpc.CALL_TOOL]
        if not calls or self.first_line_time is None:
            return 0
        return self.first_line_time - calls[0].time

    @property
    def is_late(self) -> bool:
        return self.waited > _LATE_SECONDS

    @property
    def words(self) -> list[str]:
        return [re.split(r"\W", line)[0] for line in self.lines]

    @property
    def reached(self) -> bool:
        return any(event.method == rpc.CALL_TOOL for event in self.events)

    @property
    def fired(self) -> bool:
        return any(event.faults for event in self.events)


@dataclass
class _Player:
    pool: ProxyPool
    folder: Path
    seconds: float
    starting: anyio.Semaphore
    """Start-up takes the cores, and would make other cells seem to hang. Waiting takes none."""
    show: Callable[[str, str], None]

    async def score(self, name: str, command: Sequence[str], cells: Sequence[CellSpec]) -> list[Cell]:
        async def column(cells: list[CellSpec]) -> list[tuple[CellSpec, _Played, bool]]:
            healthy = await self._play(name, command, cells[0])
            if not (healthy.reached and "ok" in healthy.words):
                return [(cell, healthy, False) for cell in cells]
            rest = await gather(self._play(name, command, cell) for cell in cells[1:])
            return [(cell, played, True) for cell, played in zip(cells, [healthy, *rest], strict=True)]

        columns = await gather(
            column(list(group)) for _, group in groupby(cells, lambda cell: cell.transport)
        )
        results = [result for results in columns for result in results]
        if not any(is_supported for _, _, is_supported in results):
            played = results[0][1]
            problem = "printed no line that starts with `ok`" if played.reached else "called no tool"
            said = f" It ended with:\n{played.output[-1500:].strip()}" if played.output.strip() else ""
            raise UsageError(
                f"{name} {problem}, with a healthy server. See `brownout scorecard --help`.{said}"
            )
        return [_cell(name, command, *result) for result in results]

    async def _play(self, name: str, command: Sequence[str], cell: CellSpec) -> _Played:
        played = await self._attempt(command, cell, cell.rules)
        match cell.rules:
            case [Rule(fault=SlowStart(delay=delay)) as rule] if played.events and not played.fired:
                slower = SlowStart(
                    delay=delay + 2 * played.events[0].at
                )  # The client was the slower to start.
                played = await self._attempt(command, cell, (rule.model_copy(update={"fault": slower}),))
        self.show(f"{name}: {cell.transport} {cell.fault}", played.output)
        return played

    async def _attempt(self, command: Sequence[str], cell: CellSpec, rules: tuple[Rule, ...]) -> _Played:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        trace, out, err = folder / "trace.jsonl", folder / "out", folder / "err"
        spec = ProxySpec(_SERVER, ServerSpec(builtin=_SERVER), Profile(rules=rules), cell.wire, trace=trace)
        spec = replace(spec, login=cell.transport == "oauth")
        env = os.environ | {"PROBE_SECONDS": f"{self.seconds:g}", "PROBE_OAUTH": "1" if spec.login else ""}
        first_line_time = None
        await self.starting.acquire()
        async with self.pool.start([spec], RealClock()) as running:
            entry, began = running.config[_SERVER], time.monotonic()
            address = [entry["url"]] if "url" in entry else [entry["command"], *entry["args"]]
            # Files, since a client's own child could hold a pipe open.
            with out.open("wb") as stdout, err.open("wb") as stderr:
                streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
                async with child([*command, *address], env=env, **streams) as process:
                    with anyio.move_on_after(_START_SECONDS):
                        while process.returncode is None and b'"call"' not in _tail(trace):
                            await anyio.sleep(0.05)
                    self.starting.release()
                    with anyio.move_on_after(_START_SECONDS / 2 + 2 * self.seconds):
                        await _reported(process, out, calls=1)
                        first_line_time = time.time()
                        await _reported(process, out, calls=2)
                    with anyio.move_on_after(_EXIT_SECONDS):
                        await exited(process)
                    status = process.returncode
        has_calls = b'"call"' in _tail(trace)
        events = [event for event in read_trace(trace) if isinstance(event, Exchanged)] if has_calls else []
        output = redact((_tail(out) + _tail(err)[-20_000:]).decode(errors="replace"), _secrets(command))
        lines = [redact(line, _secrets(command)) for line in _results(out)]
        return _Played(lines, status, output, events, round(time.monotonic() - began, 2), first_line_time)


async def _reported(process: Process, out: Path, *, calls: int) -> None:
    """Wait until the client has reported so many calls, or has exited."""
    while process.returncode is None and len(_results(out)) < calls:
        await anyio.sleep(0.1)


def _tail(path: Path) -> bytes:
    if not path.exists():
        return b""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _MOST_OUTPUT_BYTES))
        return file.read(_MOST_OUTPUT_BYTES)


def _results(out: Path) -> list[str]:
    return _RESULT.findall(_tail(out).decode(errors="replace"))[:2]


def _secrets(command: Sequence[str]) -> set[str]:
    return secrets_of_command(" ".join(command))


def _outcome(cell: CellSpec, played: _Played) -> CellResult:
    if len(played.lines) < 2 and played.status is not None:
        return "dead"
    first, second = [*played.words, "hang", "hang"][:2]
    if second != "ok":
        return cast(CellResult, f"{first}, then broken")
    if first == "ok":
        return "fine" if played.fired or cell.fault == HEALTHY else "not fired"
    if first == "error":
        return "late error" if played.is_late else "clear error"
    return "hang"


def _story(played: _Played) -> Iterator[str]:
    first = f"First call, after {played.waited:.0f} s" if played.is_late else "First call"
    for which, line in zip((first, "Second call"), played.lines, strict=False):
        yield f"{which}: {shortened(line.strip(), 160).rstrip('.')}."
    if len(played.lines) < 2 and played.status is None:
        yield f"It had reported {count(len(played.lines), 'call')} when it was ended."
    elif len(played.lines) < 2:
        causes = _CAUSE.findall(played.output) or played.output.strip().splitlines()[-1:]
        cause = f": {shortened(causes[-1].strip(), 160).rstrip('.')}" if causes else ""
        when = f" after {played.waited:.0f} s" if played.is_late and not played.lines else ""
        yield f"It exited with status {played.status}{when}{cause}."
    if played.fired:
        struck = next(index for index, event in enumerate(played.events) if event.faults)
        steps = list(filter(None, map(_step, played.events[struck + 1 :])))
        yield f"After the fault, the server got {shortened(', '.join(steps), 200) or 'nothing'}."


def _step(event: Exchanged) -> str | None:
    step = "a refresh" if event.params.get("grant_type") == "refresh_token" else _STEPS.get(event.method)
    return step and step + (f" ({event.delivered.status})" if event.delivered.status else "")


def _cell(name: str, command: Sequence[str], cell: CellSpec, played: _Played, is_supported: bool) -> Cell:
    serve = ["brownout", "serve", _SERVER]
    if cell.wire == "http":
        serve += ["--http", "8401"]
    if cell.transport == "oauth":
        serve.append("--oauth")
    if cell.words:
        serve += ["--fault", cell.words]
    again = ["brownout", "scorecard", "--verbose", "--transport", cell.transport, "--fault", cell.fault]
    story = " ".join(_story(played))
    musts = broken_musts(cell, played.events, survived=len(played.lines) >= 2)
    return Cell(
        client=name,
        transport=cell.transport,
        fault=cell.fault,
        outcome=_outcome(cell, played) if is_supported else "unsupported",
        happened=story if is_supported else f"No call to a healthy server succeeded. {story}",
        spec=cell.asked,
        broken_musts=list(musts) if is_supported else [],
        reproduce=redact(shlex.join([*again, "--", *command]), _secrets(command)),
        server=shlex.join(serve),
        seconds=played.seconds,
    )


async def play_scorecard(
    clients: Mapping[str, Sequence[str]],
    cells: Sequence[CellSpec],
    seconds: float,
    jobs: int,
    show: Callable[[str, str], None],
) -> Scorecard:
    """`show` gets each cell's title and the client's output, as it ends."""
    with scratch_folder() as folder:
        async with ProxyPool() as pool:
            await pool.list_tools(
                _SERVER, ServerSpec(builtin=_SERVER)
            )  # Warm, or the first cells would wait.
            player = _Player(pool, folder, seconds, anyio.Semaphore(jobs), show)
            scored = await gather(player.score(name, command, cells) for name, command in clients.items())
    return Scorecard(cells=[cell for column in scored for cell in column])
