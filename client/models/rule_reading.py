"""How the rule agents fill in a tool's arguments, and find facts in its reply."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.scenarios.facts import Wanted

_LOOSE_FIELD = re.compile(
    r'"(\w+)":\s*(?:"([^"]*)"|(-?[\d.]+)(?=[,}]))|^\s*(\w[\w ]{0,40}):[ \t]+(\S.*)$', re.MULTILINE
)
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d)")

Fields = list[tuple[str, Any]]


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def arguments_for(schema: Json, about: Mapping[str, str]) -> Json | None:
    """Arguments that fit the schema as it is listed now, or None if the request cannot supply them."""
    if options := schema.get("anyOf"):
        return arguments_for(options[0], about)
    properties, required = schema.get("properties"), schema.get("required", [])
    if not properties:
        return dict(about)
    arguments: Json = {}
    for name, wanted in properties.items():
        only = list(about.values()) if len(about) == 1 and required == [name] else []
        values = [value for key, value in about.items() if _plain(key) in _plain(name)] or only
        if wanted.get("type") == "object" and name in required:
            arguments[name] = arguments_for(wanted, about)
        elif values and wanted.get("type") == "array":
            arguments[name] = values[:1]
        elif values:
            arguments[name] = values[0] if wanted.get("type", "string") == "string" else rpc.loads(values[0])
    return arguments if all(arguments.get(name) is not None for name in required) else None


def strict_fields(text: str) -> Fields:
    """The fields of whole JSON, or of `Name: value` lines. Broken JSON has none."""
    for candidate in (text, text.rpartition("\n")[2]):
        if isinstance(data := rpc.loads(candidate), dict | list):
            return list(_leaves("", data))
    return [] if text.lstrip().startswith(("{", "[", "<")) else loose_fields(text)


def loose_fields(text: str) -> Fields:
    """Whatever looks like a field, in text of any kind."""
    return [(m[1] or m[4], m[2] or m[5] or rpc.loads(m[3] or "")) for m in _LOOSE_FIELD.finditer(text)]


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            yield from _leaves(key, item)
    else:
        yield name, value


def find_facts(fields: Fields, wanted: Mapping[str, Wanted]) -> dict[str, Any]:
    """Each fact by its name, or else as the only field that has its type."""
    facts = {}
    for fact, kind in wanted.items():
        fitting = [
            (name, typed) for name, value in fields if (typed := _typed(name, value, kind)) is not None
        ]
        named = [value for name, value in fitting if _plain(fact) in _plain(name)]
        unnamed = [value for name, value in fitting if not _plain(name).endswith("id")]
        if named or (len(unnamed) == 1 and kind.type in ("enum", "money", "number")):
            facts[fact] = (named or unnamed)[0]
    return facts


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
    return number / 100 if "cents" in _plain(name) else number


def stated_time(text: str) -> datetime | None:
    return datetime.fromisoformat(found[0]) if (found := _TIMESTAMP.search(text)) else None


def as_of(fields: Fields) -> datetime | None:
    return next((stated_time(str(value)) for name, value in fields if _plain(name) == "asof"), None)
