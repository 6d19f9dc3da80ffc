"""What the user's agent is asked. Each prompt is played against real servers, so half of one is a danger."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from brownout.core.documents import Document, read_text
from brownout.core.errors import UsageError
from brownout.core.redactor import Redactor
from brownout.core.seeds import derive_seed

_COLUMNS = ("prompt", "prompts", "question", "task", "input", "text", "message", "query")
_ITEM = re.compile(r"(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?")
_HEADING = re.compile(r"#+(?:\s|$)|([-=*_])\1{2,}$|```")


@dataclass(frozen=True)
class Prompt:
    turns: tuple[str, ...]
    origin: str = ""
    """The logged conversation that it comes in the middle of."""

    def __str__(self) -> str:
        return "\n".join(self.turns) + (f" (in {self.origin})" if self.origin else "")

    @property
    def name(self) -> str:
        """It depends on nothing but the words, so that a recording is found again."""
        words = re.findall(r"[a-z0-9]+", Redactor().clean(self.turns[0]).lower())
        seed = derive_seed(*self.turns, self.origin) if self.origin else derive_seed(*self.turns)
        return f"{'-'.join(words[:5])[:40] or 'prompt'}-{seed % 16**5:05x}"


def read_prompts(given: Sequence[str], path: Path | None) -> list[Prompt]:
    conversations: list[tuple[str, ...]] = [(text,) for text in given]
    if path and path.suffix.lower() in (".yaml", ".yml", ".json"):
        conversations += _from_yaml(path)
    elif path and path.suffix.lower() in (".csv", ".tsv"):
        conversations += [(text,) for text in _from_table(path)]
    elif path:
        conversations += [(text,) for text in _from_text(path)]
    stripped = (tuple(filter(None, map(str.strip, turns))) for turns in conversations)
    if not (prompts := [Prompt(turns) for turns in dict.fromkeys(stripped) if turns]):
        raise UsageError(f"{path} holds no prompt" if path else "give --prompt TEXT or --prompts FILE")
    return prompts


def _from_yaml(path: Path) -> Iterator[tuple[str, ...]]:
    data = Document.read(path).data
    items = data.get("prompts") if isinstance(data, dict) else data
    if not isinstance(items, list):
        raise UsageError(f"{path} is not a list of prompts")
    if path.suffix.lower() != ".json":
        _refuse_cut_values(path)
    for number, item in enumerate(items, 1):
        turns = item.get("turns", item) if isinstance(item, dict) else item
        turns = turns if isinstance(turns, list) else [turns]
        if not all(isinstance(turn, str | int | float) for turn in turns):
            raise UsageError(
                f"{path}: prompt {number} is not text, or a list of it. Quote text that has a colon"
            )
        yield tuple(map(str, turns))


def _refuse_cut_values(path: Path) -> None:
    """YAML ends unquoted text at ` #`, and inside brackets at a comma."""
    text, depth, previous = read_text(path), 0, None
    for token in yaml.scan(text.replace("\t", " "), Loader=yaml.BaseLoader):
        depth += isinstance(token, yaml.FlowSequenceStartToken) - isinstance(token, yaml.FlowSequenceEndToken)
        if isinstance(token, yaml.ScalarToken) and token.plain:
            where = f"{path}:{token.end_mark.line + 1}"
            if re.match(r" +#\S| #", text[token.end_mark.index : token.end_mark.index + 80]):
                raise UsageError(f"{where}: YAML would end this prompt at the #. Put the prompt in quotes")
            if depth and isinstance(previous, yaml.FlowEntryToken) and token.value[:1].islower():
                raise UsageError(f"{where}: YAML would end this prompt at a comma. Put each prompt in quotes")
        previous = token


def _from_table(path: Path) -> list[str]:
    text = read_text(path)
    first = text.lstrip().partition("\n")[0]
    separator = "\t" if path.suffix.lower() == ".tsv" else max(",;\t", key=first.count)
    try:
        rows = [
            row
            for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
            if any(row)
        ]
    except csv.Error as error:
        raise UsageError(f"{path}: not valid CSV: {error}") from None
    header = [cell.strip().lower() for cell in rows[0]] if rows else []
    column = next((header.index(name) for name in _COLUMNS if name in header), None)
    if column is None:
        if any(len(row) > 1 for row in rows):
            raise UsageError(f"{path} has several columns, and none is headed `prompt`")
        return [row[0] for row in rows]
    for row in rows[1:]:
        if len(row) > len(header):
            raise UsageError(
                f"{path}: the row {row[0]!r} has more cells than the heading. Quote text that has a "
                f"{separator!r}"
            )
    return [row[column] for row in rows[1:] if len(row) > column]


def _from_text(path: Path) -> list[str]:
    """A prompt is a line or a list's item, with the indented lines under it. A heading is none."""
    lines = read_text(path).splitlines()
    prompts: list[str] = []
    indent, is_open = 0, False
    for number, raw in enumerate(lines, 1):
        line, following = raw.strip(), lines[number].strip() if number < len(lines) else ""
        depth = len(raw) - len(raw.lstrip())
        item = _ITEM.match(line)
        if not line or _HEADING.match(line) or re.fullmatch(r"={3,}", following):
            is_open = False
        elif is_open and depth > indent:
            prompts[-1] += f"\n{line}" if item else f" {line}"
        elif line.endswith(":") and not item and _is_followed_by_a_list(lines, number):
            raise UsageError(
                f"{path}:{number}: this may be a heading, or the start of one prompt. "
                "Put # before a heading, or indent the rest of a prompt"
            )
        elif is_open and not item and _may_run_on(prompts[-1], line):
            raise UsageError(
                f"{path}:{number}: this line may be the rest of the prompt above. "
                "Indent it if it is, and put a blank line before it if not"
            )
        else:
            prompts.append(line[item.end() :] if item else line)
            indent, is_open = depth, True
    return prompts


def _is_followed_by_a_list(lines: Sequence[str], number: int) -> bool:
    return bool(_ITEM.match(next((line for line in lines[number:] if line.strip()), "")))


def _may_run_on(before: str, line: str) -> bool:
    """Somebody who starts prompts with a capital does not start the next one without."""
    return before.endswith((",", ";", ":")) or (line[0].islower() and before[0].isupper())
