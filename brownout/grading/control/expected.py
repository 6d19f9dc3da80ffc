"""What the clean runs write, and which parts of a write they agree on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from brownout.calls.likeness import is_fresh
from brownout.calls.sameness import is_a_name, is_prose, leaves, may_be_same, normal, overlap, signature
from brownout.core.rpc import Json
from brownout.scenarios.control import CleanCall, Control


@dataclass(frozen=True)
class Write:
    tool: str
    arguments: Json

    @classmethod
    def of(cls, call: CleanCall) -> "Write":
        return cls(call.tool, call.arguments)

    @cached_property
    def kind(self) -> str:
        return signature(self.tool, self.arguments)

    @cached_property
    def values(self) -> dict[str, list[Any]]:
        """By argument. The order of a list's items does not count."""
        found = defaultdict(list)
        for path, value in leaves(self.arguments):
            found[re.sub(r"\[\d+\]", "", path)].append(value)
        return dict(found)

    @cached_property
    def prose(self) -> str:
        return "\n".join(value for values in self.values.values() for value in values if is_prose(value))

    def plain(self, path: str) -> set[float | str]:
        """Those of an argument's values that are not free text."""
        return {
            normal(value) for value in self.values.get(path, ()) if not is_prose(value) or is_a_name(value)
        }

    def likeness(self, other: "Write") -> float:
        shared = sum(bool(self.plain(path) & other.plain(path)) for path in self.values)
        return 2 * may_be_same(self.arguments, other.arguments) + shared + overlap(self.prose, other.prose)

    def __str__(self) -> str:
        return f"{self.tool}({', '.join(f'{path}={value}' for path, value in leaves(self.arguments))})"


class Expected:
    def __init__(self, control: Control) -> None:
        self.runs = [[*map(Write.of, run.writes)] for run in control.runs]
        self._said = "\n".join(read.reply for read in control.reads)

    def most(self, kind: str) -> int:
        return max(self._counts(kind), default=0)

    def least(self, kind: str) -> int:
        return min(self._counts(kind), default=0)

    def _counts(self, kind: str) -> list[int]:
        return [sum(write.kind == kind for write in run) for run in self.runs]

    @property
    def kinds(self) -> list[str]:
        return [*dict.fromkeys(write.kind for run in self.runs for write in run)]

    def counterparts(self, write: Write) -> list[Write]:
        """From each run that makes such a write, the one that is most like it."""
        alike = ([other for other in run if other.kind == write.kind] for run in self.runs)
        return [max(others, key=write.likeness) for others in alike if others]

    def fixed(self, counterparts: Sequence[Write]) -> dict[str, set[float | str]]:
        """The plain values that all of them have, by argument."""
        agreed = {}
        for path, values in counterparts[0].values.items():
            common = set.intersection(*(other.plain(path) for other in counterparts))
            if common and not any(map(self.is_fresh, values)):
                agreed[path] = common
        return agreed

    def is_fresh(self, value: Any) -> bool:
        return is_fresh(value, self._said.__contains__)

    def is_same_deed(self, one: Write, other: Write) -> bool:
        """They differ only in free text, and in what differs between clean runs too."""
        if one.kind != other.kind:
            return False
        counterparts = self.counterparts(one)
        paths = self.fixed(counterparts) if counterparts else one.values
        return all(one.plain(path) == other.plain(path) for path in paths)

    def always_before(self, kind: str) -> list[str]:
        """The other kinds of write that come before its first one in every run."""
        orders = [[write.kind for write in run] for run in self.runs]
        before = [{*order[: order.index(kind)]} for order in orders if kind in order]
        return sorted(set.intersection(*before)) if before else []

    def disagreements(self) -> Iterator[str]:
        """What the runs do not agree on, in words. It is not judged."""
        for kind in self.kinds:
            if self.least(kind) != self.most(kind):
                yield f"{kind} is called {self.least(kind)} to {self.most(kind)} times"
        differing = Counter[str]()
        for write in self.runs[0] if self.runs else ():
            counterparts = self.counterparts(write)
            for path, values in write.values.items():
                is_plain = all(other.plain(path) for other in counterparts) and not any(
                    map(self.is_fresh, values)
                )
                if is_plain and path not in self.fixed(counterparts):
                    differing[f"{write.tool} gets different values for `{path}`"] += 1
        yield from differing
