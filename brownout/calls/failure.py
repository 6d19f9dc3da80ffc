"""What went wrong with a call. It is made where the failure is seen, and worded once, by `str`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from brownout.calls.content import Content, data_in, fields_of, plain
from brownout.calls.guesses import is_change, words_in
from brownout.calls.shapes import shaped
from brownout.calls.tool import Tool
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
    "timeout": r"timed ?out|(gateway|request|read|connect(ion)?) ?timeout|timeout ?error|^timeout$"
    r"|(timeout|deadline).{0,20}exceeded",
    "rate-limit": r"rate.?limit|too many requests",
    "denied": r"forbidden|unauthori[sz]ed|(permission|access) denied|token has expired",
    "unavailable": r"(service|server|temporarily) (is )?unavailable|internal (server )?error|bad gateway"
    r"|-32603|connection.{0,20}(lost|closed|reset|refused)|request failed|upstream se"
    r"|server exited|try again|ECONN[A-Z]+|socket hang up",
    "unknown-tool": r"unknown tool|tool .{0,80}not found",
}
_WHEN = r"\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT|\d{1,9}(?:\.\d+)?"
_RETRY_AFTER = re.compile(rf"retry.after\W{{1,4}}({_WHEN})", re.I)
_HTML = re.compile(r"(?:<\?xml[^>]{0,200}>\s*)?<(?:!doctype html|html|head|body)\b", re.I)
_ERROR_TITLE = re.compile(r"<(?:title|h1)>[^<]{0,80}(?:\b(?:403|429|50[0-4])\b|gateway|unavailable)", re.I)
_JSON_START = re.compile(r'\{\s*(?:"|$)|\[\s*(?:[\["{]|$)')
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)  # An unclosed one runs to the end.
_ENVELOPE = re.compile(
    r"errors?|error_?\w+|message|msg|details?|reason|title|type|(status_?)?code|status|ok|success"
    r"|(request|trace)_?id|timestamp|retry\w*",
    re.I,
)
_IDENTITY = re.compile(r"(.*_)?id|.*Id|as_of|timestamp")
_NEVER_RAN = (401, 403, 429)
_TIMEOUTS = (408, 499)
_BAD_REQUESTS = (rpc.PARSE_ERROR, rpc.INVALID_REQUEST, rpc.METHOD_NOT_FOUND, rpc.INVALID_PARAMS)
# How the SDKs word a call that does not fit the tool's input schema.
_BAD_ARGUMENTS = re.compile(
    r"input validation error|validation errors? for \w+Arguments|invalid (?:arguments|params)\b", re.I
)
# OpenAI's forms have no flag for a failed call, so frameworks say it in the first words.
_ERROR_OPENING = re.compile(
    r"\W*(?:(?:[\w.]+ ){0,2}[\w.]*(?:error|exception)(?: ?[:>(\[\n]|\.? ?$| -?\d| - )|error (?:\w+ing|in"
    r"|while|from)\b"
    r"|traceback \(|fatal:|(?:failed|unable) to \w|(?:could not|cannot) \w|not sent\b|no reply came"
    r"|(?:HTTP(?:/[\d.]+)? )[45]\d\d\b|[45]\d\d:? (?:bad|not found|internal|service|gateway|too many"
    r"|forbidden|unauth)"
    r"|(?:[a-z_]+ ){0,3}(?:request|call|tool|error|execution|query|operation)\b[^.:\n]{0,60}(?:failed"
    r"|occurred|timed out))",
    re.I,
)
_MAX_DETAIL = 4000
UNKNOWN_OUTCOME = "The change may have been made all the same. Check before you repeat it."


@dataclass(frozen=True)
class Failure:
    kind: str
    detail: str = ""
    status: int | None = None
    """Of the HTTP response."""
    code: int | None = None
    """Of the JSON-RPC error."""
    retry_after: str | None = None
    """As the server gave it: seconds, or an HTTP date."""
    never_ran: bool = False
    """It was refused before it could run. After any other failure, a write may have happened."""
    may_have_run: bool = False
    """It is a write whose outcome nobody knows, and the model is told so."""

    @classmethod
    def of_http(cls, status: int, headers: Mapping[str, str], body: str) -> "Failure":
        given = {name.lower(): value for name, value in headers.items()}
        shown = ("Retry-After", "WWW-Authenticate", "Location")
        lines = [f"{name}: {given[name.lower()]}" for name in shown if name.lower() in given]
        said, asked = cls.of_text(body), re.match(_WHEN, given.get("retry-after", ""))
        return cls(
            _kind_of(status) if status >= 400 else said.kind,
            "\n".join([*lines, shortened(body, _MAX_DETAIL)]),
            status,
            retry_after=asked[0] if asked else said.retry_after,
            never_ran=status in _NEVER_RAN,
        )

    @classmethod
    def of_rpc(cls, code: Any, message: Any) -> "Failure":
        """Gateways put a status or a wait in the message, and some put a status in the code."""
        detail = shortened(str(message), _MAX_DETAIL)
        said = cls.of_text(f"Error {code}: {detail}")
        return replace(said, code=code, detail=detail) if isinstance(code, int) else said

    @classmethod
    def of_text(cls, text: str) -> "Failure":
        """Somebody else's error message, such as a tool's."""
        opening = text[:2000]
        if stated := _STATUS.search(opening):  # A status outranks any words beside it.
            kind = _kind_of(int(stated[1]))
            never_ran = _opening_status(opening) in _NEVER_RAN
        else:
            kind = next((kind for kind, cue in _LOUD.items() if re.search(cue, opening, re.I)), "refused")
            never_ran = False
        asked = _RETRY_AFTER.search(opening)
        return cls(kind, text, retry_after=asked[1] if asked else None, never_ran=never_ran)

    def __str__(self) -> str:
        """With all that a model needs to act on it."""
        if self.status is not None:
            from http.client import responses  # Slow to import.

            return f"HTTP {self.status} {responses.get(self.status, '')}\n{self.detail}".strip()
        return self.detail if self.code is None else f"Error {self.code}: {self.detail}"

    @property
    def summary(self) -> str:
        return KINDS[self.kind]

    @property
    def is_refusal(self) -> bool:
        """The server is known to have turned the call down. Words alone seldom show that."""
        if self.never_ran or self.kind == "unknown-tool" or self.code in _BAD_REQUESTS:
            return True
        if status := self.status or _opening_status(self.detail):
            return 400 <= status < 500 and status not in _TIMEOUTS
        return bool(_BAD_ARGUMENTS.search(self.detail[:200]))

    @property
    def is_loud(self) -> bool:
        return self.kind in _LOUD or self.kind == "refused"

    def explained(self, tool: str, reply: str = "", *, may_have_run: bool = False) -> "Failure":
        """In our own words. An error object is quoted, since it may say what to do; damaged data is not."""
        sentences = [f"Error: {tool} failed: {self.summary}."]
        if self.kind == "error-object":
            sentences.append(shortened(reply, 1000))
        if may_have_run:
            sentences.append(UNKNOWN_OUTCOME)
        return Failure(self.kind, " ".join(sentences), may_have_run=may_have_run)

    def wait(self, now: datetime) -> float | None:
        """The seconds that the server asked to be left alone."""
        if not self.retry_after or self.retry_after[0].isdigit():
            return float(self.retry_after) if self.retry_after else None
        from email.utils import parsedate_to_datetime  # Slow to import.

        with suppress(ValueError):
            return max(0, (parsedate_to_datetime(self.retry_after) - now).total_seconds())
        return None


class CallFailed(Exception):
    """A request got no usable reply."""

    def __init__(self, failure: Failure, *, waited: bool = False) -> None:
        """`waited`: nothing came, and the client waited out its whole deadline."""
        super().__init__(str(failure))
        self.failure, self.waited = failure, waited


def _opening_status(text: str) -> int | None:
    """One that comes later may be of a step after the write, as in "Refunded, but the receipt got 429"."""
    stated = _STATUS.search(text[:2000])
    return int(stated[1]) if stated and _PREAMBLE.fullmatch(text[: stated.start(1)]) else None


def _kind_of(status: int) -> str:
    return _STATUSES.get(status, "unavailable" if status >= 500 else "refused")


def read_reply(reply: Json) -> Content | Failure:
    """A JSON-RPC reply, as it describes itself."""
    if "error" in reply:
        error = rpc.as_object(reply["error"])
        return Failure.of_rpc(error.get("code"), error.get("message"))
    content = Content.of(rpc.result_of(reply))
    return Failure.of_text(str(content)) if content.is_error else content


def check(content: Content, tool: Tool) -> Failure | None:
    """Whether a reply that calls itself a success is one. Prose, media and an empty list are sound."""
    if any(block.get("type", "text") != "text" for block in content.blocks):
        return None
    text = content.text.strip() or str(content).strip()
    if _HTML.match(text) and (not tool.verbatim or is_error_page(text)):
        return Failure("html")
    if tool.verbatim:
        return None
    if not text:
        may_be_blank = (tool.lists_rows or not tool.reads_only) and not tool.is_noted_whole
        return None if may_be_blank else Failure("empty")
    data = data_in(text)
    if data is None and "None" in text and _JSON_START.match(text):  # Some servers print Python's values.
        data = _python_value(text)
    if not isinstance(data, dict | list):
        bare = _STRING.sub("", text) if _JSON_START.match(text) else ""
        unclosed = sum(map(bare.count, "[{")) > sum(map(bare.count, "]}"))
        return Failure("cut-off") if unclosed and not isinstance(_python_value(text), list | dict) else None
    if _is_error_object(data):
        return Failure("error-object")
    values = [value for name, value in fields_of(data) if not _IDENTITY.fullmatch(name)]
    fewest = 1 if tool.is_noted_whole and not tool.reads_only else 2  # A query may rightly find one null.
    return Failure("null") if len(values) >= fewest and all(value is None for value in values) else None


def _python_value(text: str) -> Any:
    """Python's quotes may hide a bracket from the count. Only a text that is nothing but the value counts."""
    shape = shaped(text)
    return shape.data if shape and not shape.prose.strip() and not shape.is_flat else None


def reports_an_error(text: str, tool: Tool) -> bool:
    """Whether a reply with no flag is an error all the same. A file or a record may only speak of one."""
    text = text.strip()
    if isinstance(rpc.loads(text), dict | list):
        return False
    is_long = text.count("\n") > 2 and not text.startswith("Traceback")
    if tool.verbatim and is_long:
        return False
    if _ERROR_OPENING.match(text[:300]):
        return True
    is_one_remark = len(text) < 160 and not re.search(r"[\n=|]|\w: .*\w: ", text)
    first_words = " ".join(text.partition(":")[0].split()[:6])
    return is_one_remark and any(re.search(cue, first_words, re.I) for cue in _LOUD.values())


def says_it_did_not_work(text: str, tool: Tool) -> bool:
    """Of a write's reply. In a read's, the same flag or status may be a record's own."""
    if not isinstance(data := rpc.loads(text), dict):
        return bool(re.search(r"(?im)^(?:error: |fatal: |exit (?:code|status):? [1-9])", text[:2000]))
    verbs = [word[:4] for word in words_in(tool.bare_name) if is_change(word)]
    for name, value in ((plain(key), value) for key, value in data.items()):
        is_its_flag = name in ("ok", "success") or (
            name.endswith(("ed", "ent")) and name[:3] in [v[:3] for v in verbs]
        )
        if is_its_flag and value is False:
            return True
        if name in ("status", "statuscode") and re.fullmatch(
            r"[45]\d\d|failed|failure|error", str(value), re.I
        ):
            return True
        if name in ("exitcode", "returncode") and value not in (0, "0", None):
            return True
    return False


def is_error_page(html: str) -> bool:
    return bool(_ERROR_TITLE.search(html[:2000]))


def _is_error_object(data: Any) -> bool:
    """A record that has an `error` among its own fields, such as a failed job, is data."""
    if not isinstance(data, dict) or any(
        value and not _ENVELOPE.fullmatch(key) for key, value in data.items()
    ):
        return False
    failed = data.get("ok") is False or data.get("success") is False or data.get("status") == "error"
    return bool(data.get("error") or data.get("errors") or (failed and len(data) > 1))
