"""An answer's Markdown as passages: headings, sentences, table rows, quotations and code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Kind = Literal["heading", "prose", "row", "quote", "code"]
Span = tuple[int, int]

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_MARKER = re.compile(r"(?:[ \t>]*(?:[-*+•]|\**\d{1,3}[.)]|#{1,6})(?=[ \t]))*[ \t>]*")
_ALL_BOLD = re.compile(r"(\*\*|__)[^*_.!?$€£]{1,80}\1:?\s*")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bapprox)(?<!\bvs)[.!?][*_\"”)]{0,3}\s++(?![a-z])|。")
_NEAR = 1500
_CELL = re.compile(r"(?:\\.|[^|\\])+")


@dataclass(frozen=True)
class Cell:
    span: Span
    column: str


@dataclass(frozen=True)
class Passage:
    kind: Kind
    span: Span
    text: str
    section: str = ""
    """The heading that it stands under."""
    cells: tuple[Cell, ...] = ()

    def column_at(self, position: int) -> str:
        return next((cell.column for cell in self.cells if cell.span[0] <= position < cell.span[1]), "")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Only the blocks are wanted. Models indent plain text, so an indent is not taken for code.
    return MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "lheading"])


@lru_cache(maxsize=64)
def passages(text: str) -> tuple[Passage, ...]:
    lines = [found.span(1) for found in _LINE.finditer(text)]
    kinds, found, section, columns = _line_kinds(text), [], "", list[str]()
    for number, (start, end) in enumerate(lines):
        kind = kinds.get(number, "prose")
        marker = _MARKER.match(text, start, end)
        start = marker.end() if marker and kind != "code" else start
        line = text[start:end]
        if not re.search(r"\w", line):
            continue
        if kind == "head":
            columns = [text[slice(*span)].strip(" *") for span in _cells(text, start, end)]
            found.append(Passage("heading", (start, end), line, section))
        elif kind == "row":
            cells = map(Cell, _cells(text, start, end), columns)
            found.append(Passage("row", (start, end), line, section, tuple(cells)))
        elif kind == "heading" or (
            kind == "prose" and start == lines[number][0] and _ALL_BOLD.fullmatch(line)
        ):
            section = line.strip(" *_:#")
            found.append(Passage("heading", (start, end), line, section))
        elif kind in ("code", "quote"):
            found.append(Passage("code" if kind == "code" else "quote", (start, end), line, section))
        else:
            found += [Passage("prose", at, text[slice(*at)], section) for at in _sentences(text, start, end)]
    return tuple(found)


def _line_kinds(text: str) -> dict[int, str]:
    """By line number, for the lines that are not prose. `head` is a table's first row."""
    kinds: dict[int, str] = {}
    wanted = {"blockquote_open": "quote", "fence": "code", "heading_open": "heading"}
    wanted |= {"thead_open": "head", "tbody_open": "row"}
    for token in _parser().parse(text):
        if token.map and (kind := wanted.get(token.type)):
            for number in range(*token.map):
                kinds.setdefault(number, kind)
    return kinds


def _cells(text: str, start: int, end: int) -> list[Span]:
    return [cell.span() for cell in _CELL.finditer(text, start, start + len(text[start:end].rstrip()))]


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in _SENTENCE_END.finditer(text, start, end):
        yield start, start + len(text[start : stop.end()].rstrip())
        start = stop.end()
    if start < end:
        yield start, end


def enclosures(text: str, position: int) -> Iterator[Span]:
    """Its line, each list item that holds it, its paragraph and all that is near, from the inside out."""
    first, last = max(0, position - _NEAR), position + _NEAR
    lines = [found.span(1) for found in _LINE.finditer(text, first, last)]
    depths = [_depth(text[slice(*line)]) for line in lines]
    top = bottom = next(n for n, (_, end) in enumerate(lines) if position < end)
    yield lines[top]
    for depth in sorted({d for d in depths if 0 <= d <= depths[top]}, reverse=True):
        while top > 0 and depths[top] > depth and depths[top - 1] >= 0:
            top -= 1
        while bottom + 1 < len(lines) and depths[bottom + 1] > depth:
            bottom += 1
        yield lines[top][0], lines[bottom][1]
    while top > 0 and depths[top - 1] >= 0:
        top -= 1
    while bottom + 1 < len(lines) and depths[bottom + 1] >= 0:
        bottom += 1
    yield lines[top][0], lines[bottom][1]
    yield lines[0][0], lines[-1][1]


def _depth(line: str) -> int:
    """A list's items are deeper than the line that introduces them. A blank line has none: -1."""
    if not line.strip():
        return -1
    return 2 * (len(line) - len(line.lstrip())) + bool(re.match(r"\s*(?:[-*+•]|\d+[.)])\s", line))
