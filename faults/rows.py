"""A payload whose data is the rows and fields in its text, in whatever format, and that keeps that format."""

from functools import cached_property
from typing import Any

from brownout.calls.shapes import Shaped, shaped
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.payload import Payload

_STRUCTURED = "structuredContent"


class Rows(Payload):
    @cached_property
    def _parts(self) -> list[tuple[int, str, Shaped | None]]:
        """The blocks that hold the data: all of them if each is a row, and else a file or the longest."""
        blocks = self.result.get("content")
        if self.listing:
            return []
        if not isinstance(blocks, list):
            return [(0, self.text, shaped(self.text))]
        texts = {
            n: rpc.as_object(rpc.as_object(b).get("resource", b)).get("text") for n, b in enumerate(blocks)
        }
        parts = [(n, text, shaped(text)) for n, text in texts.items() if isinstance(text, str)]
        if len(parts) > 1 and all(s and isinstance(s.data, dict) and not s.prose.strip() for *_, s in parts):
            return parts
        return sorted(parts, key=lambda p: ("resource" in blocks[p[0]], bool(p[2]), len(p[1])))[-1:]

    @cached_property
    def _in_text(self) -> Any:
        found = [shape.data if shape else text for _, text, shape in self._parts]
        return found[0] if len(found) == 1 else found

    @cached_property
    def _follows_text(self) -> bool:
        """False if there is structured content that the text only sums up."""
        wrapped = rpc.as_object(self.result.get(_STRUCTURED)).get(self._content.wrapper or "")
        is_same = (
            self.result.get(_STRUCTURED) is None or isinstance(wrapped, str) or super().data == self._in_text
        )
        return bool(self._parts) and is_same

    @property
    def data(self) -> Any:
        return self._in_text if self._follows_text else super().data

    @property
    def main_text(self) -> str:
        return self._parts[0][1] if len(self._parts) == 1 else self.text

    @property
    def is_json(self) -> bool:
        """Only then can fields be added to it. Anything else takes lines around it."""
        is_json = all(isinstance(rpc.loads(text), dict | list) for _, text, _ in self._parts)
        return is_json if self._follows_text else not isinstance(self.data, str)

    @property
    def is_flat(self) -> bool:
        return any(shape and shape.is_flat for *_, shape in self._parts) and self._follows_text

    def with_data(self, data: Any) -> Json:
        if not self._follows_text or (len(self._parts) > 1 and not isinstance(data, list)):
            return super().with_data(data)
        if data == self.data:
            return {**self.reply, "result": {**self.result}}
        rows = zip(self._parts, data if len(self._parts) > 1 else [data], strict=False)
        texts = {
            n: shape.with_data(row) if shape and not isinstance(row, str) else str(row)
            for (n, _, shape), row in rows
        }
        reply = self._with_texts(texts)
        if (structured := self.result.get(_STRUCTURED)) is None:
            return reply
        if (wrapper := self._content.wrapper) and isinstance(structured[wrapper], str):
            return rpc.with_result(reply, structuredContent={wrapper: Payload(reply).text})
        return rpc.with_result(reply, structuredContent=super().with_data(data)["result"][_STRUCTURED])

    def with_main_text(self, text: str) -> Json:
        """With no structured content left to leak."""
        return self._with_texts({self._parts[0][0]: text}) if len(self._parts) == 1 else self.with_text(text)

    def _with_texts(self, texts: dict[int, str]) -> Json:
        """Those of its parts that are not given are left out."""
        if not isinstance(self.result.get("content"), list):
            return self.with_text(texts[0])
        blocks, own = [], {n for n, *_ in self._parts}
        for n, block in enumerate(self.result["content"]):
            if n in texts and "resource" in block:
                blocks.append(block | {"resource": block["resource"] | {"text": texts[n]}})
            elif n in texts or n not in own:
                blocks.append(block | {"text": texts[n]} if n in texts else block)
        result = {key: value for key, value in self.result.items() if key != _STRUCTURED}
        return {**self.reply, "result": result | {"content": blocks}}
