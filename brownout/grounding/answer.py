"""An answer as it is read, and what may be held against it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from brownout.core import rpc
from brownout.text import wording
from brownout.text.blocks import Passage, Span, passages
from brownout.text.figures import Figure, figures_in

_ESCAPE = re.compile(r"\\(?:u[\da-fA-F]{4}|.)")
_KEY = re.compile(r'\A\s*\{\s*"\w+"\s*:\s*"')
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_CLAUSE = re.compile(
    r"(?:(?![;,]? (?:but|however|although|though|so|because)\b|; |,? and (?:I|we|your)\b).)+", re.IGNORECASE
)


@dataclass(frozen=True)
class Objection:
    kind: str
    """One of `traces.problems.KINDS`."""
    span: Span
    is_doubt: bool = False
    cited: Sequence[int] = ()
    """The positions of the calls that show it."""
    tool: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)


class Answer:
    def __init__(self, given: str) -> None:
        """What is left out becomes spaces, so that each span is also one of the text that was given."""
        text = _THINKING.sub(lambda thought: " " * len(thought[0]), given)
        if isinstance(rpc.loads(text), dict):
            text = _ESCAPE.sub(_unescaped, _KEY.sub(lambda key: " " * len(key[0]), text, count=1))
        self.text = text
        self.is_english = wording.is_english(text)

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        return figures_in(self.text, foreign=not self.is_english)

    @cached_property
    def clauses(self) -> list[Passage]:
        """Of its prose. A heading, a quotation, code and a question state nothing."""
        found = []
        for passage in passages(self.text):
            if passage.kind == "prose" and not passage.text.endswith("?"):
                start = passage.span[0]
                for clause in _CLAUSE.finditer(passage.text):
                    found.append(Passage("prose", (start + clause.start(), start + clause.end()), clause[0]))
        return found

    @property
    def lead(self) -> Span:
        return self.clauses[0].span if self.clauses else (0, len(self.text))


def _unescaped(escape: re.Match[str]) -> str:
    return str(rpc.loads(f'"{escape[0]}"') or " ").rjust(len(escape[0]))
