"""What a user can tell a recovery strategy about their tools. It holds nothing about any task or fault."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field

from brownout.calls.content import data_in, fields_of, plain
from brownout.calls.failure import Failure
from brownout.calls.shapes import shaped
from brownout.calls.tool import NotedEffects, Tool
from brownout.core import rpc
from brownout.core.documents import Document
from brownout.core.spec import Names, Seconds, Spec

_Deadline = Annotated[Seconds, Field(gt=0)]
_USUAL_TIMESTAMP = ("as_of",)
_USUALLY_FRESH_WITHIN = 3600


class ToolNotes(Spec):
    version: Literal[1] = 1
    equivalent: tuple[Names, ...] = ()
    """Groups of tools that reach the same data."""
    read_back: dict[str, str] = {}
    """For a write, the tool whose reply changes when it has happened."""
    read_only: Names = ()
    """Tools that are safe to repeat, beyond those whose annotations or names say so."""
    writes: Names = ()
    """Tools that change something, whatever their annotations or names say."""
    verbatim: Names = ()
    """Tools that return somebody else's content, which may well be empty, HTML or broken."""
    fields: dict[str, Names | tuple[()]] = {}
    """What a whole reply of a tool holds. Even with none, it is never blank."""
    row_count: dict[str, Names] | Names = ()
    """Fields that count the rows of the reply that they are in: for each tool, or for all."""
    timestamp: Names | None = None
    """Fields that say how current a reply is. Default: `as_of`."""
    fresh_within: Seconds | None = None
    """Default: an hour. With neither this nor `timestamp`, an old reply is only suspicious."""
    deadline: dict[str, _Deadline] | _Deadline | None = None
    """How long a verified proxy or `Guard` waits for a reply or for progress: for each tool, or for all."""
    remember: Seconds = 600
    """How long a write whose outcome is unknown is kept from being sent again."""

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        return Document.read(Path(path)).validate(cls)

    def substitutes(self, tool: str) -> list[str]:
        groups = (group for group in self.equivalent if tool in group)
        return list(dict.fromkeys(other for group in groups for other in group if other != tool))

    @property
    def effects(self) -> NotedEffects:
        return NotedEffects(frozenset(self.read_only), frozenset(self.writes))

    def applied(self, tool: Tool) -> Tool:
        """The tool, with what the notes add to its listing."""
        return replace(
            self.effects.applied(tool),
            is_noted_verbatim=tool.name in self.verbatim,
            is_noted_whole=tool.name in self.fields,
        )

    @property
    def timestamps(self) -> tuple[str, ...]:
        return _USUAL_TIMESTAMP if self.timestamp is None else self.timestamp

    @property
    def states_freshness(self) -> bool:
        return self.timestamp is not None or self.fresh_within is not None

    def deadline_of(self, tool: str) -> float | None:
        return self.deadline.get(tool) if isinstance(self.deadline, dict) else self.deadline

    def check(self, tool: str, text: str, now: datetime, promised: Sequence[str] = ()) -> Failure | None:
        """Whether a well-formed reply is out of date, or lacks rows or any of the `promised` fields."""
        data = shape.data if (shape := shaped(text)) else data_in(text)
        if data is None:
            is_open = text.count("{") + text.count("[") > text.count("}") + text.count("]")
            return Failure("cut-off") if promised and is_open else None
        fields = {plain(name): value for name, value in fields_of(data)}
        if fields and all(value is None for value in fields.values()) and (promised or len(fields) > 1):
            return Failure("null")
        if any(self._is_old(fields.get(plain(name)), now) for name in self.timestamps):
            return Failure("stale")
        counters = self.row_count.get(tool, ()) if isinstance(self.row_count, dict) else self.row_count
        rows = [len(value) for value in rpc.as_object(data).values() if isinstance(value, list)]
        counts = [fields[plain(name)] for name in counters if plain(name) in fields]
        lacks_rows = rows and counts and counts[0] not in rows
        lacks_fields = any(plain(name) not in fields for name in promised)
        return Failure("partial") if lacks_rows or lacks_fields else None

    def _is_old(self, timestamp: object, now: datetime) -> bool:
        limit = _USUALLY_FRESH_WITHIN if self.fresh_within is None else self.fresh_within
        with suppress(ValueError):
            moment = datetime.fromisoformat(str(timestamp))
            return (now - moment.replace(tzinfo=moment.tzinfo or UTC)).total_seconds() > limit
        return False
