"""The rows and fields in a reply's text, whatever its format, and the same text with other data in it.

Faults damage what this finds, and the grader takes its sources from it.
"""

import ast
import csv
import io
import json
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json

_OPENING = re.compile(r"(?:^|: )[ \t]*([\[{]|[A-Z]\w{0,40}\((?=\w+=))", re.MULTILINE)
_FIELD = re.compile(r"([ \t]*(?:[-*] )?\**)(\w[\w ./()-]{0,40}?)(\**:\**[ \t]+)(\S.*?)(\r?)")
_RULE = re.compile(r"[ \t|:+]*-[ \t|:+-]*\r?")
_HEADING = re.compile(r"[^\W\d][\w ./()%#$€-]{0,40}|")
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(\.\d{1,12})?")


@dataclass(frozen=True)
class Shaped:
    data: Any
    spell: Callable[[Any], str]
    before: str = ""
    after: str = ""
    is_flat: bool = False
    """It can hold nothing but rows of plain values."""
    others: str = ""
    """The lines among its fields that are none."""

    @property
    def prose(self) -> str:
        return f"{self.before}{self.others}\n{self.after}"

    def with_data(self, data: Any) -> str:
        return self.before + self.spell(data) + self.after


def shaped(text: str) -> Shaped | None:
    """JSON, Python values, CSV, TSV, a Markdown or aligned table, or `Name: value` lines. Prose is None."""
    return _literal(text) or _literal_lines(text) or _table(text) or _field_lines(text)


def _literal(text: str) -> Shaped | None:
    if not (opening := _OPENING.search(text)):
        return None
    start, end = opening.start(1), text.rfind({"[": "]", "{": "}"}.get(opening[1], ")")) + 1
    before, body, after = text[:start], text[start:end], text[end:]
    spell: Callable[[Any], str] = rpc.dumps
    if (data := rpc.loads(body)) is None:
        data, spell = (python := _Python()).read(body), python.spell
    elif body[1] in "\r\n":
        spell = lambda data: json.dumps(data, indent=2, ensure_ascii=False)  # noqa: E731
    has_rows = isinstance(data, list) and any(isinstance(row, dict | list) for row in data)
    is_alone = isinstance(data, dict | list) and not (before + after).strip()
    is_one_field = before.rstrip(" \t").endswith(":") and "\n" in before  # Of several `Name: value` lines.
    if is_alone or ((has_rows or (data and isinstance(data, dict))) and not is_one_field):
        return Shaped(data, spell, before, after)
    return None


def _literal_lines(text: str) -> Shaped | None:
    lines = text.strip().splitlines()
    if len(lines) < 2 or not all(line.startswith("{") for line in lines):
        return None
    rows = [row for line in lines if (row := _literal(line))]
    if len(rows) < len(lines):
        return None
    spell = rows[0].spell
    return Shaped([row.data for row in rows], lambda data: "\n".join(map(spell, _listed(data))))


class _Python:
    """Values as `repr` prints them. Nothing is evaluated: a call such as Decimal('1.50') is only read."""

    def __init__(self) -> None:
        self._calls: dict[tuple[str, str], str] = {}
        self._makers: dict[str, str] = {}
        self._tuples: set[int] = set()
        self._classes: dict[int, str] = {}

    def read(self, text: str) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._value(ast.parse(text, mode="eval").body, "", 0)
        except (SyntaxError, ValueError, TypeError, OverflowError, RecursionError, MemoryError):
            return None

    def _value(self, node: ast.expr | None, key: str, depth: int) -> Any:
        match node:
            case ast.Dict(keys, values):
                names = [str(self._value(name, "", depth)) for name in keys]
                return {k: self._value(v, k, depth + 1) for k, v in zip(names, values, strict=True)}
            case ast.List(items) | ast.Tuple(items):
                self._tuples |= {depth} if isinstance(node, ast.Tuple) else set()
                places = (f"{key}.{n}" if isinstance(node, ast.Tuple) else key for n in range(len(items)))
                return [
                    self._value(item, place, depth + 1) for item, place in zip(items, places, strict=True)
                ]
            case ast.Call(function, [], [_, *_] as fields):  # A dataclass or a named tuple.
                self._classes[depth] = ast.unparse(function)
                return {str(f.arg): self._value(f.value, str(f.arg), depth + 1) for f in fields}
            case ast.Call(function, arguments):
                maker, given = (
                    ast.unparse(function),
                    [a.value for a in arguments if isinstance(a, ast.Constant)],
                )
                parts: Any = given
                value: Any = ast.unparse(node) if len(given) != 1 else given[0]
                if maker.endswith("Decimal"):
                    value = float(value)
                elif maker.endswith(("date", "datetime")):
                    value = (date if maker.endswith("date") else datetime)(*parts).isoformat()
                self._calls[key, repr(value)] = self._calls["", repr(value)] = ast.unparse(node)
                self._makers[key] = maker
                return value
        if not isinstance(value := ast.literal_eval(node or ""), str | int | float | None):
            raise ValueError(value)
        return value

    def spell(self, value: Any, key: str = "", depth: int = 0) -> str:
        if isinstance(value, dict) and depth in self._classes:
            fields = (f"{name}={self.spell(item, name, depth + 1)}" for name, item in value.items())
            return f"{self._classes[depth]}({', '.join(fields)})"
        if isinstance(value, dict):
            return "{" + ", ".join(f"{k!r}: {self.spell(v, k, depth + 1)}" for k, v in value.items()) + "}"
        if isinstance(value, list) and depth in self._tuples:
            items = [self.spell(item, f"{key}.{n}", depth + 1) for n, item in enumerate(value)]
            return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
        if isinstance(value, list):
            return f"[{', '.join(self.spell(item, key, depth + 1) for item in value)}]"
        maker = self._makers.get(key, "") if value is not None else ""
        if known := self._calls.get((key if maker else "", repr(value))):
            return known
        if maker.endswith("Decimal") and isinstance(value, int | float):
            return f"{maker}('{value:.2f}')" if round(value, 2) == value else f"{maker}('{value}')"
        if maker.endswith(("date", "datetime")) and re.match(r"\d{4}-\d\d-\d\d", str(value)):
            return f"{maker}({', '.join(str(int(part)) for part in re.findall('[0-9]+', value)[:6])})"
        return f"{maker}({value!r})" if maker.endswith("UUID") else repr(value)


class _Cells:
    """Numbers in plain text are read as numbers, and keep their spelling: 1.50 stays so."""

    def __init__(self, null: str) -> None:
        self._null = null
        self._spellings: dict[tuple[str, float], str] = {}
        self._places: dict[str, int] = {}

    def read(self, key: str, text: str) -> Any:
        if not (number := _NUMBER.fullmatch(text)):
            return None if text == self._null else text
        value = float(text) if number[1] else int(text)
        self._spellings[key, value], self._places[key] = text, len(number[1] or ".") - 1
        return value

    def spell(self, key: str, value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, int | float):
            return self._null if value is None else value if isinstance(value, str) else rpc.dumps(value)
        padded = f"{value:.{self._places.get(key, 0)}f}"
        return self._spellings.get((key, value), padded if float(padded) == value else str(value))


def _table(text: str) -> Shaped | None:
    """The longest run of lines that have the same number of cells, under a heading."""
    lines, best = text.split("\n"), None
    for separator in ("|", "\t", ",", ";", "  "):
        at = 0
        for width, run in groupby(_split(lines, separator), lambda row: len(row[0])):
            rows = list(run)
            first, at = at, at + sum(size for _, size in rows)
            body = [cells for cells, _ in rows[1:] if not all(map(_RULE.fullmatch, cells))]
            is_headed = all(map(_HEADING.fullmatch, rows[0][0])) and len(set(rows[0][0])) == width
            is_prose = separator in ",;" and (f"{separator} " in lines[first] or ": " in lines[first])
            if width > 1 and body and is_headed and not is_prose and (not best or len(body) > len(best[0])):
                best = body, rows[0][0], separator, first, at
    if not best:
        return None
    body, header, separator, first, last = best
    cells, ending = _Cells(""), "\r" if lines[first].endswith("\r") else ""

    def spell(data: Any) -> str:
        rows = [rpc.as_object(row) for row in _listed(data)]
        keys = [*dict.fromkeys(key for row in rows for key in row)] or header
        table = [keys, *([cells.spell(key, row.get(key)) for key in keys] for row in rows)]
        return f"{ending}\n".join(_joined(table, separator, lines[first:last])) + ending

    data = [{key: cells.read(key, cell) for key, cell in zip(header, row, strict=True)} for row in body]
    before, after = "\n".join([*lines[:first], ""]), "\n".join(["", *lines[last:]])
    return Shaped(data, spell, before, after, is_flat=True)


def _split(lines: list[str], separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row's cells, and how many lines it takes."""
    if separator in ("|", "  "):
        pattern = r"(?<!\\)\|" if separator == "|" else r" {2,}"
        for line in lines:
            bare = line.strip().removeprefix("|").removesuffix("|")
            cells = re.split(pattern, bare.replace("+", "|") if _RULE.fullmatch(line) else bare)
            yield [cell.strip() for cell in cells], 1
        return
    reader, read = csv.reader((line + "\n" for line in lines), delimiter=separator), 0
    try:
        for cells in reader:
            yield cells, reader.line_num - read
            read = reader.line_num
    except csv.Error:
        return


def _joined(table: list[list[str]], separator: str, original: list[str]) -> list[str]:
    if separator == "|":
        edge = original[0].lstrip().startswith("|")
        lines = [f"| {' | '.join(row)} |" if edge else " | ".join(row) for row in table]
        if _RULE.fullmatch(original[1]):
            is_same = len(re.findall("-+", original[1])) == len(table[0])
            lines.insert(1, original[1].rstrip("\r") if is_same else "|" + "---|" * len(table[0]))
        return lines
    if separator == "  ":
        widths = [max(map(len, column)) + 3 for column in zip(*table, strict=True)]
        return ["".join(map(str.ljust, (cell or "-" for cell in row), widths)).rstrip() for row in table]
    csv.writer(out := io.StringIO(), delimiter=separator, lineterminator="\0").writerows(table)
    return out.getvalue().split("\0")[:-1]


def _field_lines(text: str) -> Shaped | None:
    """A name that comes again begins the next row. Other lines stay where they are."""
    lines, cells = text.split("\n"), _Cells("null")
    rows: list[Json] = [{}]
    places: dict[int, tuple[int, re.Match[str]]] = {}
    for at, line in enumerate(lines):
        if field := _FIELD.fullmatch(line):
            if field[2] in rows[-1]:
                rows.append({})
            rows[-1][field[2]] = cells.read(field[2], field[4])
            places[at] = len(rows) - 1, field
    if len(places) < 2:
        return None

    def spell(data: Any) -> str:
        new = [rpc.as_object(row) for row in _listed(data)]
        names = [  # A row with as many fields as before may have had them renamed.
            dict(zip(old, row, strict=True)) if len(old) == len(row) else {key: key for key in row}
            for old, row in zip(rows, new, strict=False)
        ]
        written = []
        for at, line in enumerate(lines):
            if at not in places:
                written.append(line)
                continue
            row, field = places[at]
            if row >= len(names):
                break
            if key := names[row].get(field[2]):
                written.append(field[1] + key + field[3] + cells.spell(key, new[row][key]) + field[5])
        added = [(key, value) for key, value in new[0].items() if key not in names[0].values()] if new else []
        return "\n".join([*written, *(f"{key}: {cells.spell(key, value)}" for key, value in added)])

    others = "\n".join(line for at, line in enumerate(lines) if at not in places)
    return Shaped(rows if len(rows) > 1 else rows[0], spell, is_flat=True, others=others)


def _listed(data: Any) -> list[Any]:
    return data if isinstance(data, list) else [data]
