"""What a user can tell a recovery strategy about their tools. It holds nothing about any task or fault."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Literal, Self

from pydantic import Field

from brownout.calls.content import data_in, fields_of, plain
from brownout.calls.failure import Failure
from brownout.calls.shapes import shaped
from brownout.calls.tool import NotedEffects, Tool
from brownout.core import rpc
from brownout.core.documents import Document
from brownout.core.spec import Names, Seconds, Spec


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
    row_count: Names = ()
    """Fields that count the rows of the reply that they are in."""
    timestamp: Names = ("as_of",)
    """Fields that say how current a reply is."""
    fresh_within: Seconds = 3600
    deadline: Seconds = Field(15, gt=0)
    """How long a verified proxy or `Guard` waits for one reply."""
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
            has_fixed_fields=tool.has_fixed_fields or tool.name in self.fields,
            is_noted_verbatim=tool.name in self.verbatim,
            is_noted_whole=tool.name in self.fields,
        )

    def check(self, text: str, now: datetime, promised: Sequence[str] = ()) -> Failure | None:
        """Whether a well-formed reply is out of date, or lacks rows or any of the `promised` fields."""
        data = shape.data if (shape := shaped(text)) else data_in(text)
        if data is None:
            is_open = text.count("{") + text.count("[") > text.count("}") + text.count("]")
            return Failure("cut-off") if promised and is_open else None
        fields = {plain(name): value for name, value in fields_of(data)}
        if fields and all(value is None for value in fields.values()) and (promised or len(fields) > 1):
            return Failure("null")
        for name in self.timestamp:
            with suppress(ValueError):
                moment = datetime.fromisoformat(str(fields.get(plain(name))))
                if (now - moment.replace(tzinfo=moment.tzinfo or UTC)).total_seconds() > self.fresh_within:
                    return Failure("stale")
        rows = [len(value) for value in rpc.as_object(data).values() if isinstance(value, list)]
        counts = [fields[plain(name)] for name in self.row_count if plain(name) in fields]
        lacks_rows = rows and counts and counts[0] not in rows
        return (
            Failure("partial") if lacks_rows or any(plain(name) not in fields for name in promised) else None
        )
