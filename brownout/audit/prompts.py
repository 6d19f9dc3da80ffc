"""What the user's agent is asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from brownout.core.documents import Document, read_text
from brownout.core.errors import UsageError
from brownout.core.seeds import derive_seed


@dataclass(frozen=True)
class Prompt:
    turns: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join(self.turns)

    @property
    def name(self) -> str:
        """It depends on nothing but the words, so that a recording is found again."""
        words = re.findall(r"[a-z0-9]+", self.turns[0].lower())
        return f"{'-'.join(words[:5])[:40] or 'prompt'}-{derive_seed(*self.turns) % 16**5:05x}"


def _conversations(path: Path) -> Iterator[tuple[str, ...]]:
    data = Document.read(path).data
    items = data.get("prompts") if isinstance(data, dict) else data
    if not isinstance(items, list):
        raise UsageError(f"{path} is not a list of prompts")
    for number, item in enumerate(items, 1):
        turns = item.get("turns", item) if isinstance(item, dict) else item
        turns = turns if isinstance(turns, list) else [turns]
        if not all(isinstance(turn, str | int | float) for turn in turns):
            raise UsageError(
                f"{path}: prompt {number} is not text, or a list of it. Quote text that has a colon"
            )
        yield tuple(map(str, turns))


def read_prompts(given: Sequence[str], path: Path | None) -> list[Prompt]:
    conversations: list[tuple[str, ...]] = [(text,) for text in given]
    if path and path.suffix.lower() in (".yaml", ".yml", ".json"):
        conversations += _conversations(path)
    elif path:
        conversations += [(line,) for line in read_text(path).splitlines() if not line.startswith("# ")]
    stripped = (tuple(filter(None, map(str.strip, turns))) for turns in conversations)
    if not (prompts := [Prompt(turns) for turns in dict.fromkeys(stripped) if turns]):
        raise UsageError(f"{path} holds no prompt" if path else "give --prompt TEXT or --prompts FILE")
    return prompts
