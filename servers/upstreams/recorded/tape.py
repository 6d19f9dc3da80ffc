"""A recording that a process's episodes share, and how far one episode has got in it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from brownout.calls.tool import Effect
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.servers.spec import ProxySpec
from brownout.traces.recording import Entry, Recording, State

_MOST_OPEN = 16


@dataclass
class Tape:
    path: Path
    recording: Recording
    version: object
    secrets: frozenset[str] = frozenset()
    is_changed: bool = False

    def add(self, entry: Entry) -> None:
        self.recording.add(entry)
        self.is_changed = True

    def save(self) -> None:
        if self.is_changed:
            self.recording.save(self.path, self.secrets)
            self.version, self.is_changed = _version_of(self.path, self.recording.server), False


_open: dict[tuple[Path, str], Tape] = {}


def open_tape(spec: ProxySpec) -> Tape:
    """Episodes that play at once get the same one, so that none undoes what another has added."""
    path = Path(spec.server.recording or "")
    tape, version = _open.pop((path, spec.name), None), _version_of(path, spec.name)
    if tape is None or tape.version != version:
        tape = Tape(path, Recording.open(path, spec.name), version)
    if spec.source:
        tape.secrets = frozenset({*spec.source.server.secrets(), *spec.credentials})
    _open[path, spec.name] = tape
    if len(_open) > _MOST_OPEN:
        del _open[next(iter(_open))]
    return tape


def _version_of(path: Path, server: str) -> object:
    own = Recording.file_of(path, server)
    files = [own] if own.is_file() else [path] if path.is_file() else sorted(path.glob("*.json"))
    return [(file.name, file.stat().st_mtime_ns, file.stat().st_size) for file in files]


class Progress:
    """The writes of one episode so far. Its servers are separate processes, and share them in a file."""

    def __init__(self, spec: ProxySpec) -> None:
        self.server = spec.name
        self._shared = spec.ledger and spec.ledger.with_suffix(".writes")
        self._state, self._read_up_to = State(), 0
        self._made: Counter[tuple[str, str]] = Counter()

    @property
    def is_alone(self) -> bool:
        return self._shared is None

    def entry_for(self, request: Json) -> Entry:
        """The request in the present state, with no reply yet."""
        self._catch_up()
        params = {k: v for k, v in rpc.params(request).items() if k not in ("name", "arguments", "_meta")}
        return Entry(
            method=request["method"],
            name=rpc.name(request),
            arguments=rpc.arguments(request),
            params=params,
            after=self._state.name(),
            after_own=self._state.name(self.server),
            replies=[],
        )

    def times_made(self, server: str, key: str) -> int:
        return self._made[server, key]

    def add(self, effect: Effect, key: str) -> None:
        if self._shared:
            with self._shared.open("ab") as file:
                file.write(rpc.encode([self.server, effect, key]) + b"\n")
            self._catch_up()
        else:
            self._note(self.server, effect, key)

    def _catch_up(self) -> None:
        if self._shared and self._shared.exists():
            with self._shared.open("rb") as file:
                file.seek(self._read_up_to)
                for line in file:
                    self._note(*rpc.loads(line))
                    self._read_up_to += len(line)

    def _note(self, server: str, effect: Effect, key: str) -> None:
        self._state.add(server, effect, key)
        self._made[server, key] += 1
