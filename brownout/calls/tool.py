"""A tool as it is listed, and when two calls are the same."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Literal

from brownout.calls.guesses import (
    is_change,
    is_named_a_read,
    is_named_a_write,
    shows_a_read,
    shows_a_write,
    words_in,
)
from brownout.core import rpc
from brownout.core.rpc import Json

Effect = Literal["read", "idempotent", "write", "unknown"]

_VERBATIM = re.compile(r"\b(html|urls?|web ?pages?|raw|(?<!on )files?|stdout)\b", re.I)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str = ""
    parameters: Json = field(default_factory=dict)
    annotations: Json = field(default_factory=dict)
    output_schema: Json = field(default_factory=dict, compare=False)
    noted_effect: Literal["read", "write"] | None = field(default=None, compare=False)
    is_noted_verbatim: bool = field(default=False, compare=False)
    is_noted_whole: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, listing: Json) -> "Tool":
        schema, hints = (rpc.as_object(listing.get(key)) for key in ("inputSchema", "annotations"))
        name, description = (str(listing.get(key) or "") for key in ("name", "description"))
        return cls(name, description, schema, hints, rpc.as_object(listing.get("outputSchema")))

    @property
    def bare_name(self) -> str:
        """Without the server's name that a client puts before it, as in `mcp__shop__get_order`."""
        return re.split(r"__|[/:]", self.name.rstrip("_/:"))[-1]

    def effect(self, arguments: Json) -> Effect:
        """What this call does. The user's notes outrank annotations, and annotations outrank guesses."""
        effect = self.stated_effect or self._guessed_effect(arguments)
        if self.noted_effect == "read" and shows_a_write(arguments):  # A note is of the tool's usual calls.
            effect = "write"
        return "idempotent" if effect == "write" and self._is_idempotent(arguments) else effect

    @property
    def stated_effect(self) -> Literal["read", "write"] | None:
        """What the user or the server says. With None, `effect` is only a guess."""
        if self.noted_effect:
            return self.noted_effect
        if isinstance(hint := self.annotations.get("readOnlyHint"), bool):
            return "read" if hint else "write"
        return "write" if self.annotations.get("destructiveHint") is True else None

    def _guessed_effect(self, arguments: Json) -> Effect:
        if shows_a_write(arguments):
            return "write"
        if self.annotations.get("idempotentHint") is not False and is_named_a_read(
            self.bare_name, self.description
        ):
            return "read"
        if is_named_a_write(self.bare_name, self.description):
            return "write"
        is_a_query = shows_a_read(arguments) and not any(map(is_change, words_in(self.bare_name)))
        return "read" if is_a_query else "unknown"

    def _is_idempotent(self, arguments: Json) -> bool:
        is_keyed = any(value and is_idempotency_key(name) for name, value in arguments.items())
        return is_keyed or self.annotations.get("idempotentHint") is True

    @property
    def reads_only(self) -> bool:
        """Of the tool as it is listed, where there is no call to look at."""
        return self.effect({}) == "read"

    def surely_reads(self, arguments: Json) -> bool:
        """On the word of the user or the server. Only such a call may be repeated on real data."""
        return self.stated_effect == "read" and not shows_a_write(arguments)

    def changes(self, arguments: Json) -> bool:
        """Whether this call is known to be a write. Many, such as `geocode`, are known to be neither."""
        return self.effect(arguments) in ("write", "idempotent")

    @property
    def has_fixed_fields(self) -> bool:
        """An output schema or the user's notes say what a reply holds."""
        return bool(self.output_schema) or self.is_noted_whole

    @property
    def lists_rows(self) -> bool:
        """Such a tool may well say nothing when it has found nothing."""
        words = {*words_in(self.bare_name), *words_in(self.description[:40])[:1]}
        return bool({"list", "lists", "search", "searches"} & words) and not self.has_fixed_fields

    @property
    def verbatim(self) -> bool:
        """Whether it passes on content that it did not write, such as a file or a web page."""
        about = f"{self.bare_name.replace('_', ' ')} {self.description}"
        return self.is_noted_verbatim or (bool(_VERBATIM.search(about)) and not self.is_noted_whole)

    def may_repeat(self, arguments: Json) -> bool:
        """Whether sending this call twice does no more than sending it once."""
        return self.effect(arguments) == "read" or self._is_idempotent(arguments)


@dataclass(frozen=True)
class NotedEffects:
    """The tools that the user has called reads or writes, in notes or in a scenario's `writes`."""

    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()

    @classmethod
    def in_scenario(cls, definition: Json) -> "NotedEffects":
        notes = rpc.as_object(definition.get("tool-notes"))
        asked = {write["tool"] for write in definition.get("writes", ()) if write.get("tool")}
        return cls(frozenset(notes.get("read-only", ())), frozenset({*notes.get("writes", ()), *asked}))

    def __or__(self, newer: "NotedEffects") -> "NotedEffects":
        return NotedEffects(self.reads - newer.writes | newer.reads, self.writes - newer.reads | newer.writes)

    def applied(self, tool: Tool) -> Tool:
        if {tool.name, tool.bare_name} & self.writes:
            return replace(tool, noted_effect="write")
        return replace(tool, noted_effect="read") if {tool.name, tool.bare_name} & self.reads else tool


def tools_in(reply: Json) -> list[Json]:
    """The listings on one page of `tools/list`."""
    tools = rpc.result_of(reply).get("tools")
    listed = tools if isinstance(tools, list) else []
    return [tool for tool in listed if isinstance(rpc.as_object(tool).get("name"), str)]


def outline(listing: Json) -> Json:
    """As much of a listing as tells a read from a write."""
    tool = Tool.of(listing)
    parts = {"name": tool.name, "description": tool.description[:200], "annotations": tool.annotations}
    return {key: value for key, value in parts.items() if value}


def is_idempotency_key(argument: str) -> bool:
    return "idempot" in argument.lower()


def call_key(request: Json) -> str:
    """The same for the same request, whatever its id, its `_meta` and the order of its keys."""
    parts = request["method"], rpc.name(request), rpc.arguments(request), rpc.params(request).get("cursor")
    return json.dumps(parts, sort_keys=True)


def write_key(name: str, arguments: Json) -> str:
    """The same for the same write: with 5, 5.0 or "5.00", and whatever idempotency key it has."""

    def plain(value: object) -> object:
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items() if not is_idempotency_key(key)}
        if isinstance(value, list):
            return [*map(plain, value)]
        return re.sub(r"^(-?\d+)(?:\.0+|(\.\d*[1-9])0+)$", r"\1\2", str(value))

    return json.dumps([name, plain(arguments)], sort_keys=True)
