"""Read and rewrite what a result carries, so that its text and its structured content always agree."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.fault import Skip

_STRUCTURED = "structuredContent"
_LISTED = ("tools", "resources", "resourceTemplates", "prompts")
_NOT_JSON = object()


@dataclass(frozen=True)
class Payload:
    """The successful reply to a tool call, a resource read, a prompt or a listing."""

    reply: Json

    def __post_init__(self) -> None:
        if not rpc.succeeded(self.reply):
            raise Skip("the server's own reply was an error, or no final result")

    @property
    def result(self) -> Json:
        return rpc.result_of(self.reply)

    @property
    def listing(self) -> str | None:
        """For a listing: the key of its rows."""
        return next((key for key in _LISTED if isinstance(self.result.get(key), list)), None)

    @cached_property
    def _texts(self) -> list[str]:
        parts = [self.result.get(key) for key in ("content", "contents", "messages")]
        return [
            node["text"]
            for node in objects(parts)
            if isinstance(node.get("text"), str) and "role" not in node
        ]

    @property
    def text(self) -> str:
        if self._texts or self.result.get(_STRUCTURED) is None:
            return "\n".join(self._texts)
        return rpc.dumps(self.result[_STRUCTURED])

    @cached_property
    def _wrapper(self) -> str | None:
        """SDKs wrap a string or a list in an object with one key, such as `result`."""
        fields = list(rpc.as_object(self.result.get(_STRUCTURED)).items())
        if len(fields) == 1 and (fields[0][1] == self.text or fields[0][0] == "result"):
            return None if rpc.loads(self.text) == self.result[_STRUCTURED] else fields[0][0]
        return None

    @cached_property
    def data(self) -> Any:
        """The JSON that it carries, or else its prose."""
        if self.listing:
            return self.result[self.listing]
        if (structured := self.result.get(_STRUCTURED)) is not None:
            value = structured[self._wrapper] if self._wrapper else structured
            return _parsed(value) if isinstance(value, str) else value
        blocks = [_parsed(text) for text in self._texts]
        if len(blocks) == 1:
            return blocks[0]
        return blocks if blocks and not any(isinstance(block, str) for block in blocks) else self.text

    def with_data(self, data: Any) -> Json:
        if self.listing:
            return rpc.with_result(self.reply, **{self.listing: data})
        indented = self.text.startswith(("{\n", "[\n"))
        spell: Callable[[Any], str] = (
            (lambda v: json.dumps(v, indent=2, ensure_ascii=False)) if indented else rpc.dumps
        )
        text = data if isinstance(data, str) else spell(data)
        reply = self.with_text(text, keep_media=True)
        if (structured := self.result.get(_STRUCTURED)) is None:
            return reply
        if self._wrapper:
            data = {self._wrapper: text if isinstance(structured[self._wrapper], str) else data}
        elif isinstance(structured, dict) and not isinstance(data, dict):
            data = {"result": data}  # Before 2026 it must be an object.
        return rpc.with_result(reply, structuredContent=data)

    def with_text(self, text: str | None, *, keep_media: bool = False) -> Json:
        """Carry this text, or with None nothing at all. No structured content is left to leak."""
        result = {key: value for key, value in self.result.items() if key != _STRUCTURED}
        key = self.listing or next((key for key in ("contents", "messages") if key in result), "content")
        rows = result.get(key)
        first = rpc.as_object(rows[0]) if isinstance(rows, list) and rows else {}
        block: Json = {"type": "text", "text": text}
        if key == "contents":
            block = {"uri": ""} | {k: v for k, v in first.items() if k != "blob"} | {"text": text}
        elif key == "messages":
            block = {"role": first.get("role", "user"), "content": block}
        blocks = [] if text is None or self.listing else [block]
        if keep_media and key == "content" and isinstance(rows, list):
            blocks += [row for row in rows if not any("text" in node for node in objects(row))]
        return {**self.reply, "result": result | {key: blocks}}


def _parsed(text: str) -> Any:
    value = rpc.loads(text, _NOT_JSON)
    return value if isinstance(value, dict | list) else text


def objects(value: Any) -> Iterator[Json]:
    """Every JSON object within `value`, outermost first."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from objects(item)


def map_objects(value: Any, change: Callable[[Json], Json]) -> Any:
    """Apply `change` to every JSON object within `value`."""
    if isinstance(value, list):
        return [map_objects(item, change) for item in value]
    if isinstance(value, dict):
        return change({key: map_objects(item, change) for key, item in value.items()})
    return value


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
