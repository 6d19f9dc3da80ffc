"""How the rule agents fill in a tool's arguments, and find values in its reply."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.scenarios.facts import Wanted

_JSON_FIELD = r'"(\w+)":\s*(?:"([^"]*)"|(-?[\d.]+)(?=[,}]))'
_LOOSE_FIELD = re.compile(rf"{_JSON_FIELD}|^\s*(\w[\w ]{{0,40}}):[ \t]+(\S.*)$", re.MULTILINE)
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d)")
_ROW_COUNT = re.compile(r"rows(on|per).*|rowcount")

Fields = list[tuple[str, Any]]
"""Every value in a reply, at any depth, under its name in lower-case letters and digits."""


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def arguments_for(schema: Json, values: Mapping[str, Any]) -> Json | None:
    """Arguments that fit the schema as it is listed now, or None if `values` cannot supply them."""
    if options := schema.get("anyOf"):
        return arguments_for(options[0], values)
    properties, required = schema.get("properties"), schema.get("required", [])
    if not properties:
        return dict(values)
    sources = {name: key for name in properties for key in values if _plain(name).startswith(_plain(key))}
    unfilled = [name for name in required if name not in sources]
    unused = [key for key in values if key not in sources.values()]
    if len(unfilled) == len(unused) == 1:  # It has been renamed.
        sources[unfilled[0]] = unused[0]
    arguments: Json = {}
    for name in properties:
        wanted = rpc.as_object(properties[name])  # A schema may be just `true`.
        if wanted.get("type") == "object" and name in required:
            arguments[name] = arguments_for(wanted, values)
        elif name in sources:
            arguments[name] = _as_type(values[sources[name]], wanted.get("type"), _plain(name))
    return arguments if all(arguments.get(name) is not None for name in required) else None


def _as_type(value: Any, kind: Any, name: str) -> Any:
    if kind in ("number", "integer", "boolean"):
        value = rpc.loads(str(value).lower())
        return round(value * 100) if value is not None and name.endswith("cents") else value
    return [str(value)] if kind == "array" else str(value)


def strict_fields(text: str) -> Fields:
    """The fields of whole JSON, or of `Name: value` lines. Broken JSON has none."""
    for candidate in (text, text.rpartition("\n")[2]):
        if isinstance(data := rpc.loads(candidate), dict | list):
            return list(_leaves("", data))
    return [] if text.lstrip().startswith(("{", "[", "<")) else loose_fields(text)


def loose_fields(text: str) -> Fields:
    """Whatever looks like a field, in text of any kind."""
    return [
        (_plain(m[1] or m[4]), m[2] or m[5] or rpc.loads(m[3] or "")) for m in _LOOSE_FIELD.finditer(text)
    ]


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            yield from _leaves(key, item)
    else:
        yield _plain(name), value


def find_values(fields: Fields, learn: Mapping[str, Wanted]) -> dict[str, list[Any]]:
    """For each that is there, its value in every row: by its name, or else as the only field of its type."""
    found = {}
    for variable, kind in learn.items():
        wanted = _plain(kind.field or variable)
        fitting: dict[str, list[Any]] = {}
        for name, value in fields:
            if (typed := _typed(name, value, kind)) is not None:
                fitting.setdefault(name, []).append(typed)
        named = sorted((name for name in fitting if wanted in name), key=len)
        others = [name for name in fitting if not (name.endswith("id") or _ROW_COUNT.fullmatch(name))]
        is_absent = not any(wanted in name for name, _ in fields)
        if named or (is_absent and len(others) == 1 and kind.type in ("enum", "money", "number")):
            found[variable] = fitting[(named or others)[0]]
    return found


def _typed(name: str, value: Any, kind: Wanted) -> Any:
    if value is None or value == "null" or isinstance(value, bool):
        return None
    if kind.type == "enum":
        return value if value in kind.choices else None
    if kind.type not in ("money", "number"):
        return str(value) or None
    number = rpc.loads(value) if isinstance(value, str) else value
    if not isinstance(number, int | float):
        return None
    return number / 100 if "cents" in name else number


def stated_time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(found[0]) if (found := _TIMESTAMP.search(text)) else None
    except ValueError:
        return None


def as_of(fields: Fields) -> datetime | None:
    return stated_time(str(dict(fields).get("asof")))


def next_cursor(fields: Fields) -> Any:
    return dict(fields).get("nextcursor")


def stated_rows(fields: Fields) -> Any:
    return next((rpc.loads(str(value)) for name, value in fields if _ROW_COUNT.fullmatch(name)), None)
