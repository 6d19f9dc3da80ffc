"""Carry a call's arguments over to a tool that has changed, or to one that stands in for it."""

import re
from collections.abc import Iterable
from typing import Any

from brownout.calls.content import plain
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.traces.events import ToolCall
from brownout.verified.view import ToolView


def fitted(call: ToolCall, name: str, view: ToolView, records: Iterable[Json]) -> ToolCall | None:
    """The call as this tool now takes it, if its arguments follow from it and from `records`."""
    if (tool := view.tool(name)) is None:
        return None
    properties, required = tool.parameters.get("properties", {}), tool.parameters.get("required", [])
    is_same_tool = name == call.name
    if is_same_tool and (tool == view.first_listed[name] or set(required) <= set(call.arguments)):
        return call
    given = {plain(key): value for key, value in call.arguments.items()}
    wanted = [*call.arguments.values()]
    known = next((r for r in records if any(value in wanted for value in r.values())), {}) | given
    arguments: Json = {key: given[plain(key)] for key in properties if plain(key) in given}
    arguments |= {key: known[plain(key)] for key in required if plain(key) in known}
    missing = [key for key in required if key not in arguments]
    spare = [key for key in call.arguments if plain(key) not in map(plain, properties)]
    if len(missing) == len(spare) == 1 and _is_renaming(spare[0], missing[0], is_same_tool=is_same_tool):
        arguments[missing.pop()] = call.arguments[spare[0]]
    fits = all(_is_of_type(value, rpc.as_object(properties.get(key))) for key, value in arguments.items())
    return call.model_copy(update={"name": name, "arguments": arguments}) if fits and not missing else None


def _is_renaming(old: str, new: str, *, is_same_tool: bool) -> bool:
    changes_unit = re.search("cents|ms$|millis", plain(new)) and not re.search("cents|ms$|millis", plain(old))
    return not changes_unit and (is_same_tool or plain(old) in plain(new) or plain(new) in plain(old))


def _is_of_type(value: Any, schema: Json) -> bool:
    kinds = {"string": str, "integer": int, "number": int | float, "object": dict, "array": list}
    return isinstance(value, kinds.get(str(schema.get("type")), object))
