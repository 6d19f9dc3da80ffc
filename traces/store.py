"""Traces as JSON Lines. The agent and every server append to the same file, as things happen."""

import json
import os
import time
from functools import cache
from pathlib import Path
from types import TracebackType
from typing import Self

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from brownout.core import rpc
from brownout.core.clock import Clock
from brownout.core.errors import HarnessError, UsageError
from brownout.traces.events import FORMAT_VERSION, Event, Opened

_encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=vars)


def as_line(event: Event) -> bytes:
    return _tolerant_json({"type": event.type} | vars(event)) + b"\n"


def _tolerant_json(fields: rpc.Json) -> bytes:
    """Unlike pydantic's serializer, this takes all that servers send: lone surrogates, deep nesting."""
    return _encoder.encode(fields).encode(errors="backslashreplace")


class TraceWriter:
    """Each event is one unbuffered append, so lines from several processes neither mix nor get lost."""

    def __init__(self, path: Path, clock: Clock) -> None:
        self.path = path
        self._clock = clock
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_file() and path.stat().st_size:
                with path.open("rb") as existing:
                    _check_header(path, rpc.decode(existing.readline(10_000)))
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise UsageError(f"cannot write a trace to {path}: {error.strerror}") from None
        if not os.fstat(self._file.fileno()).st_size:
            self.write(Opened.model_construct(start=clock.start.isoformat()))  # A validator is slow to build.

    def write(self, event: Event) -> Event:
        if not event.time:
            event = event.model_copy(update={"at": round(self._clock.elapsed(), 6), "time": time.time()})
        self._append(as_line(event))
        return event

    def write_fields(self, fields: rpc.Json) -> None:
        """An event as plain JSON data, unchecked: several times cheaper, for when a client is waiting."""
        try:
            data = to_json(fields)
        except ValueError:
            data = _tolerant_json(fields)
        self._append(data + b"\n")

    def _append(self, line: bytes) -> None:
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            raise HarnessError(f"cannot write to {self.path}: {error.strerror}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._file.close()


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


def _check_header(path: Path, header: rpc.Json) -> None:
    if header.get("type") != "trace":
        raise UsageError(f"{path} is not a Brownout trace")
    if header.get("version") != FORMAT_VERSION:
        raise UsageError(
            f"{path} has trace format {header.get('version')}; this Brownout reads {FORMAT_VERSION}"
        )


def read_lines(path: Path) -> list[bytes]:
    """The lines of a JSON Lines file, less a last one that a kill or a full disk has torn."""
    try:
        *lines, last = path.read_bytes().split(b"\n")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    return [*lines, last] if rpc.decode(last) else lines


def read_trace(path: Path) -> list[Event]:
    lines = read_lines(path)
    _check_header(path, rpc.decode(lines[0]) if lines else {})
    events = []
    for number, line in enumerate(lines, 1):
        try:
            events.append(_events().validate_python(rpc.decode(line)))
        except ValidationError as error:
            raise UsageError(f"{path}:{number}: not a trace event: {error.errors()[0]['msg']}") from None
    return events
