"""What has gone wrong with a tool call, as far as its reply shows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.text import shortened

KINDS = {
    "timeout": "the call timed out",
    "rate-limit": "the call was rate-limited",
    "denied": "access was denied",
    "unavailable": "the service failed",
    "unknown-tool": "the tool is not there",
    "refused": "the request was refused",
    "empty": "the reply was empty",
    "cut-off": "the reply was cut off",
    "html": "the reply was a web page, not data",
    "null": "every field of the reply was null",
    "error-object": "the reply held an error, not data",
    "stale": "the reply was out of date",
    "partial": "part of the reply was missing",
    "unconfirmed": "the record does not show the change",
}

_STATUS = re.compile(r"(?:\b(?:HTTP(?:/[\d.]+)?|status|code|error)\W{1,4}|^)([45]\d\d)\b", re.I)
_PREAMBLE = re.compile(r"(?:\W|\d|error|request|failed|with|http|status|code)*", re.I)
_STATUSES = {429: "rate-limit", 401: "denied", 403: "denied", 408: "timeout", 504: "timeout"}
_LOUD = {
    "timeout": r"timed out|(gateway|request|read|connect(ion)?) ?timeout|timeout ?(error|exceeded)|^timeout$",
    "rate-limit": r"rate.?limit|too many requests",
    "denied": r"forbidden|unauthori[sz]ed|(permission|access) denied|token has expired",
    "unavailable": r"(service|server|temporarily) (is )?unavailable|internal (server )?error|bad gateway"
    r"|-32603|connection.{0,20}(lost|closed|reset|refused)|request failed|upstream se"
    r"|server exited|try again",
    "unknown-tool": r"unknown tool|tool .{0,80}not found",
}
_RETRY_AFTER = re.compile(
    r"retry.after\W{1,4}(?:(\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT)|(\d{1,9}(?:\.\d+)?))", re.I
)
_HTML = re.compile(r"(?:<\?xml[^>]{0,200}>\s*)?<(?:!doctype html|html|head|body)\b", re.I)
_ERROR_TITLE = re.compile(r"<(?:title|h1)>[^<]{0,80}(?:\b(?:403|429|50[0-4])\b|gateway|unavailable)", re.I)
_JSON_START = re.compile(r'\{\s*(?:"|$)|\[\s*(?:[\["{]|$)')
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL)
_LINE_FIELD = re.compile(r"^[ \t]*(\w[\w -]{0,40}):[ \t]+(\S.*)$", re.MULTILINE)
_ENVELOPE = re.compile(
    r"errors?|error_?\w+|message|msg|details?|reason|title|type|(status_?)?code|status|ok|success"
    r"|(request|trace)_?id|timestamp|retry\w*",
    re.I,
)
_IDENTITY = re.compile(r"(.*_)?id|.*Id|as_of|timestamp")
_PLAIN_READS = {"get", "read", "find", "lookup", "fetch", "show", "describe"}
_READS = _PLAIN_READS | {"list", "search", "look", "view", "check", "count"}  # Further in, these are nouns.
_WRITES = {"or", "and", "out", "in", "create", "add", "set", "update", "delete", "remove", "send", "write"}
_WRITES |= {"mark", "replace", "clear", "append", "next", "new"}
_VERBATIM = re.compile(r"\b(html|urls?|web ?pages?|raw|(?<!on )files?|stdout)\b", re.I)

LONGEST_WAIT = 90
UNKNOWN_OUTCOME = "The change may have been made all the same. Check before you repeat it."


@dataclass(frozen=True)
class Trouble:
    kind: str
    retry_after: float | None = None
    never_ran: bool = field(default=False, compare=False)
    """It was turned away at the door. After anything else, a write may have happened."""

    def __str__(self) -> str:
        return KINDS[self.kind]

    def as_error(self, tool: str, reply: str = "") -> str:
        """An error object is quoted, since it may say what to do. Damaged data would only mislead."""
        return f"Error: {tool} failed: {self}." + f" {shortened(reply, 1000)}" * (self.kind == "error-object")

    @property
    def is_loud(self) -> bool:
        return self.kind in _LOUD or self.kind == "refused"

    def pause(self, failures: int) -> float | None:
        """Seconds until the same call is worth another try. None if waiting will not help."""
        seconds = 2.0 ** (failures - 1) if self.retry_after is None else self.retry_after
        is_lasting = self.kind in ("denied", "unknown-tool", "refused")
        return None if is_lasting or seconds > LONGEST_WAIT else seconds


def loud_trouble(text: str, now: datetime) -> Trouble:
    """For a reply that calls itself an error."""
    opening = text[:2000]
    if guarded := next((kind for kind, words in KINDS.items() if f" failed: {words}." in opening), None):
        return Trouble(guarded)
    if stated := _STATUS.search(opening):  # A status outranks any words beside it.
        status = int(stated[1])
        kind = _STATUSES.get(status, "unavailable" if status >= 500 else "refused")
        never_ran = status in (401, 403, 429) and bool(_PREAMBLE.fullmatch(opening[: stated.start(1)]))
    else:
        kind = next((kind for kind, cue in _LOUD.items() if re.search(cue, opening, re.I)), "refused")
        never_ran = False
    return Trouble(kind, retry_after(opening, now), never_ran)


def retry_after(text: str, now: datetime) -> float | None:
    if stated := _RETRY_AFTER.search(text):
        with suppress(ValueError):
            return float(stated[2] or max(0, (parsedate_to_datetime(stated[1]) - now).total_seconds()))
    return None


def quiet_trouble(text: str, *, verbatim: bool = False, may_be_blank: bool = False) -> Trouble | None:
    """For a reply that calls itself a success. A valid empty result, such as `[]`, and prose are sound."""
    text = text.strip()
    if _HTML.match(text) and (not verbatim or _ERROR_TITLE.search(text[:2000])):
        return Trouble("html")
    if verbatim:
        return None
    if not text:
        return None if may_be_blank else Trouble("empty")
    data = data_in(text)
    if data is None:
        bare = _STRING.sub("", text) if _JSON_START.match(text) else ""
        unclosed = sum(map(bare.count, "[{")) > sum(map(bare.count, "]}"))
        return Trouble("cut-off") if unclosed else None
    if _is_error_object(data):
        return Trouble("error-object")
    values = [value for name, value in fields_of(data) if not _IDENTITY.fullmatch(name)]
    return Trouble("null") if len(values) > 1 and all(value is None for value in values) else None


def data_in(text: str) -> Json | list[Any] | None:
    """JSON, or the `Name: value` lines of a text that has nothing else."""
    if isinstance(data := rpc.loads(text), dict | list):
        return data
    lines = [_LINE_FIELD.fullmatch(line) for line in text.strip().splitlines()]
    if len(lines) < 2 or not all(lines):
        return None
    return {
        line[1].lower().replace(" ", "_"): None if line[2] == "null" else line[2] for line in lines if line
    }


def fields_of(data: Any) -> Iterator[tuple[str, Any]]:
    """Every value at any depth, in order, under the nearest name. An empty list is a value."""
    stack = [("", data)]
    while stack:
        name, value = stack.pop()
        if value and isinstance(value, dict | list):
            stack += reversed(value.items() if isinstance(value, dict) else [(name, item) for item in value])
        else:
            yield name, value


def _is_error_object(data: Any) -> bool:
    """A record that has an `error` among its own fields, such as a failed job, is data."""
    if not isinstance(data, dict) or any(
        value and not _ENVELOPE.fullmatch(key) for key, value in data.items()
    ):
        return False
    failed = data.get("ok") is False or data.get("success") is False or data.get("status") == "error"
    return bool(data.get("error") or data.get("errors") or (failed and len(data) > 1))


def words_in(name: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def only_reads(name: str, annotations: Json) -> bool:
    """Servers that give no annotations are many, so a name such as `get_time` counts too."""
    if isinstance(hint := annotations.get("readOnlyHint"), bool):
        return hint
    words = words_in(name)
    return bool(_READS & {*words[:1]} or _PLAIN_READS & {*words[1:2]}) and not _WRITES & {*words}


def lists_rows(name: str, description: str) -> bool:
    """Such a tool may well say nothing when it has found nothing."""
    return bool({"list", "lists", "search", "searches"} & {*words_in(name), *words_in(description[:40])[:1]})


def may_repeat(trouble: Trouble, annotations: Json, arguments: Json) -> bool:
    """Whether a write that met this trouble can be sent again with no risk of happening twice."""
    is_keyed = any(value and "idempot" in name.lower() for name, value in arguments.items())
    return trouble.never_ran or is_keyed or annotations.get("idempotentHint") is True


def is_verbatim(name: str, description: str) -> bool:
    """Whether the tool passes on content that it did not write, such as a file or a web page."""
    return bool(_VERBATIM.search(f"{name.replace('_', ' ')} {description}"))
