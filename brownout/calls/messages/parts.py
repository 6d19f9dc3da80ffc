"""What a message is made of, in any form: words, calls and results."""

import json
import re
from dataclasses import dataclass
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json

UNSEEN = "[media content, not shown]"
"""Stands for a picture, a recording or a file, which the model could read and we cannot."""

_TEXT_TYPES = ("text", "input_text", "output_text")
_TEXT_KEYS = {"type", "text", "annotations", "citations", "cache_control", "logprobs", "meta", "_meta"}
_LANGCHAIN_ID = re.compile(r"lc_[\w-]+")
_MEDIA = re.compile(
    r"(?:input_|output_)?(?:image|audio|video|file|media|binary)(?:[_-](?:url|data|id))?|inline_?[dD]ata|fileData"
)
_MEDIA_KEYS = {"source", "data", "image", "image_url", "url", "file_id", "file_data", "file", "base64"}


class UnknownForm(Exception):
    """Its text goes on from "message 3"."""


@dataclass(frozen=True)
class Spoken:
    role: str
    """`system`, `user` or `assistant`."""
    text: str


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: Json


@dataclass(frozen=True)
class Result:
    id: str
    name: str
    text: str
    is_error: bool = False


Part = Spoken | Call | Result


def plain(given: Any) -> Any:
    """An SDK's object as the JSON that it stands for, however deep in lists and dicts it lies."""
    if hasattr(given, "model_dump"):
        return plain(given.model_dump())
    if hasattr(given, "__dataclass_fields__"):
        return plain(vars(given))
    if isinstance(given, dict):
        return {key: plain(value) for key, value in given.items()}
    if isinstance(given, list | tuple):
        return [plain(item) for item in given]
    return None if isinstance(given, bytes) else given


def first_of(holder: Json, *keys: str) -> Any:
    return next((holder[key] for key in keys if holder.get(key) is not None), None)


def arguments_of(given: Any) -> Json:
    if not isinstance(given, str):
        return rpc.as_object(given)
    parsed = rpc.loads(given)
    if isinstance(parsed, dict):
        return parsed
    return {"input": given} if given.strip() else {}


def is_media(kind: str) -> bool:
    return bool(_MEDIA.fullmatch(kind))


def text_of(content: Any) -> str:
    """Of a result: its blocks' text or, if it is data, that as JSON."""
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, list) and content:
        texts = [_block_text(block) for block in content]
        if None not in texts:
            return "\n".join(filter(None, texts))
    return json.dumps(content, default=str, ensure_ascii=False)


def document_text(document: Json) -> str:
    source = rpc.as_object(document.get("source"))
    if source.get("type") in ("text", "content") or "text" in source:
        return text_of(first_of(source, "data", "content", "text"))
    return UNSEEN


def _block_text(block: Any) -> str | None:
    """None for a row of data, even one that has keys named `type` and `text`."""
    if not isinstance(block, dict):
        return None
    keys = {
        key
        for key, value in block.items()
        if value is not None and not _LANGCHAIN_ID.fullmatch(str(value)[:80])
    }
    kind = str(block.get("type", next(iter(keys), "") if len(keys) == 1 else ""))
    if kind in _TEXT_TYPES and keys <= _TEXT_KEYS and isinstance(block.get("text"), str):
        return str(block["text"])
    if kind == "json" and keys == {"json"}:
        return text_of(block["json"])
    if kind == "document" and keys & {"source", "document"}:
        return document_text(rpc.as_object(block.get("document", block)))
    if kind == "resource" and "resource" in keys:
        return str(rpc.as_object(block["resource"]).get("text", UNSEEN))
    return UNSEEN if is_media(kind) and keys & _MEDIA_KEYS else None
