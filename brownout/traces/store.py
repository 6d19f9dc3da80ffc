"""Traces as JSON Lines. The agent and every server append to the same file, as things happen."""

import json
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import TracebackType
from typing import Self

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from brownout.core import rpc
from brownout.core.clock import Clock
from brownout.core.errors import HarnessError, UsageError
from brownout.core.files import cannot_write, replace_file
from brownout.core.redactor import Redactor
from brownout.core.stored import StoredFormat
from brownout.traces.appending import TORN, LineFile
from brownout.traces.events import FORMAT_VERSION, Event, Opened

_FORMAT = StoredFormat("trace", FORMAT_VERSION)
_encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=vars)


def as_line(event: Event) -> bytes:
    return _tolerant_json({"type": event.type} | vars(event)) + b"\n"


def fields_as_line(fields: rpc.Json) -> bytes:
    """An event as plain JSON data, unchecked: several times cheaper, for when a client is waiting."""
    try:
        return to_json(fields) + b"\n"
    except ValueError:
        return _tolerant_json(fields) + b"\n"


def _tolerant_json(fields: rpc.Json) -> bytes:
    """Unlike pydantic's serializer, this takes all that servers send: lone surrogates, deep nesting."""
    return _encoder.encode(fields).encode(errors="backslashreplace")


class TraceWriter:
    """Several processes may each have one on the same trace."""

    def __init__(self, path: Path, clock: Clock) -> None:
        self.path = path
        self.secrets = Redactor()
        self._failure: HarnessError | None = None
        self._clock = clock
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_file() and path.stat().st_size:
                with path.open("rb") as existing:
                    _check_header(path, rpc.decode(existing.readline(10_000)))
            self._file = LineFile(path)
        except OSError as error:
            raise cannot_write(path, error) from None
        if self._file.is_empty:
            self.write(Opened.model_construct(start=clock.start.isoformat()))  # A validator is slow to build.

    def write(self, event: Event) -> Event:
        if not event.time:
            event = event.model_copy(update={"at": round(self._clock.elapsed(), 6), "time": time.time()})
        line = as_line(event)
        self.write_clean_line(safe := self.secrets.clean_line(line))
        return event if safe == line else _events().validate_python(rpc.decode(safe))

    def write_clean_line(self, line: bytes) -> None:
        """One that has been through `secrets`."""
        try:
            self._file.append(line)
        except OSError as error:
            self._failure = HarnessError(f"cannot write to {self.path}: {error.strerror}")
            raise self._failure from None

    def hide(self, secrets: Iterable[str]) -> None:
        """In what is written already: one process may have learnt a credential that another wrote down.

        Nobody else may be writing.
        """
        self.secrets.add(secrets)
        written = self.path.read_bytes()
        if self.secrets.is_in(written):
            self._file.close()  # First, since Windows does not replace a file that is open.
            replace_file(self.path, b"".join(map(self.secrets.clean_line, written.splitlines(keepends=True))))
            self._file = LineFile(self.path)

    def check(self) -> None:
        """Raise again if a line was lost: the SDK swallows an error that passes through it."""
        if self._failure:
            raise self._failure

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._file.close()
        if error is None:
            self.check()


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


def _check_header(path: Path, header: rpc.Json) -> None:
    if header.get("type") != "trace":
        raise UsageError(f"{path} is not a Brownout trace")
    _FORMAT.check_version(path, header.get("version"))


def read_lines(path: Path) -> dict[int, bytes]:
    """The lines of a JSON Lines file by number, less those that a kill or a full disk has torn."""
    try:
        *lines, last = path.read_bytes().split(b"\n")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    lines += [last] if rpc.decode(last) else []
    return {number: line for number, line in enumerate(lines, 1) if not line.endswith(TORN)}


def read_trace(path: Path) -> list[Event]:
    lines = read_lines(path)
    _check_header(path, rpc.decode(lines.get(1, b"")))
    events = []
    for number, line in lines.items():
        try:
            events.append(_events().validate_python(rpc.decode(line)))
        except ValidationError as error:
            raise UsageError(f"{path}:{number}: not a trace event: {error.errors()[0]['msg']}") from None
    return events
