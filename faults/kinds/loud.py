"""Faults that say that something went wrong."""

import hashlib
import math
from dataclasses import dataclass, field
from datetime import timedelta
from email.utils import format_datetime
from http import HTTPStatus
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from brownout.core import rpc
from brownout.core.spec import Mistake, Seconds
from brownout.faults.actions import HttpReply, Reply, Response
from brownout.faults.fault import Call, Fault, Skip, Transport
from brownout.faults.kinds.pages import gateway_page, request_id


@dataclass(frozen=True)
class Cause:
    """One cause, from which each wire form is made."""

    status: int
    code: str
    message: str
    headers: dict[str, str] = field(default_factory=dict)
    page: str | None = None
    rpc_code: int = rpc.INTERNAL_ERROR


TIMED_OUT = Cause(504, "upstream_timeout", "The request to the upstream service timed out.")
BROKE = Cause(500, "internal_error", "An unexpected error occurred while processing the request.")


class Loud(Fault):
    has_status: ClassVar[bool] = True

    form: Literal["http", "rpc", "result"] | None = None
    """An HTTP status, a JSON-RPC error, or a tool result with `isError`."""

    def unfit(self, transport: Transport) -> str | None:
        return "`form: http` needs HTTP" if self.form == "http" and transport != "http" else None

    def unfit_method(self, method: str) -> str | None:
        return "`form: result` is for tools" if self.form == "result" and method != rpc.CALL_TOOL else None

    def fail(self, call: Call, cause: Cause) -> Response:
        form = self.form or ("http" if call.transport == "http" and self.has_status else "result")
        if form == "http":
            error = {"code": cause.code, "message": cause.message, "request_id": request_id(call)}
            kind = "text/html; charset=utf-8" if cause.page else "application/json"
            headers = {"Content-Type": kind, **cause.headers}
            return HttpReply(cause.status, cause.page or rpc.dumps({"error": error}), headers)

        text = cause.page or cause.message
        if self.has_status:  # As a server that wraps a web API passes it on.
            headers = {name.lower(): value for name, value in cause.headers.items()}
            wait = f" (Retry-After: {headers['retry-after']})" if "retry-after" in headers else ""
            text = f"Request failed with HTTP {cause.status} {HTTPStatus(cause.status).phrase}{wait}: {text}"
        if form == "result" and call.method == rpc.CALL_TOOL:
            return Reply(rpc.tool_result(call.request, text, is_error=True))
        return Reply(rpc.error(call.request["id"], cause.rpc_code, text, {"code": cause.code}))


class Timeout(Loud):
    """An error that says that the upstream timed out. The call never ran."""

    name = "timeout"
    has_status = False

    def play(self, call: Call) -> Response:
        return self.fail(call, TIMED_OUT)


class ServerError(Loud):
    """A 500 or a 503, with a vendor's error object."""

    name = "server-error"
    hits_models = True

    status: Literal[500, 503] = 500
    """The HTTP status."""

    def play(self, call: Call) -> Response:
        unavailable = Cause(503, "service_unavailable", "The service is temporarily unavailable.")
        return self.fail(call, BROKE if self.status == 500 else unavailable)


class BadGateway(Loud):
    """A gateway's HTML error page."""

    name = "bad-gateway"
    hits_models = True

    status: Literal[502, 503, 504, 403] = 502
    """The HTTP status; 403 is a firewall's page."""

    def play(self, call: Call) -> Response:
        return self.fail(call, Cause(self.status, "bad_gateway", "", page=gateway_page(self.status, call)))


class RateLimit(Loud):
    """A real quota: 429 with a true Retry-After, and an early retry fails again.

    The window opens at its first call, and the tools that the rule matches share it. Without `limit`,
    every call that the rule matches gets a 429 that asks for a wait of `per`.
    """

    name = "rate-limit"
    hits_models = True

    limit: Annotated[int, Field(ge=0)] | None = None
    """Calls allowed in each window."""
    per: Seconds = Field(10, gt=0)
    """The length of the window."""
    used: int = Field(0, ge=0)
    """Calls that others have already made in the first window."""
    retry_after: Literal["seconds", "date", "none"] = "seconds"
    """How the wait is stated."""

    @model_validator(mode="after")
    def _used_needs_limit(self) -> Self:
        if self.used and self.limit is None:
            raise Mistake("`used` needs a `limit`", "used")
        return self

    def blocks(self) -> bool:
        return not self.limit

    def play(self, call: Call) -> Response | None:
        wait = self.per
        if self.limit is not None:
            window = call.memory
            if call.uptime >= window.get("closes", -1):
                window.update(used=0 if "closes" in window else self.used, closes=call.uptime + self.per)
            window["used"] += not rpc.continues(call.request)
            if window["used"] <= self.limit:
                return None
            wait = window["closes"] - call.uptime
        wait = round(wait, 6)  # Float error must not add a second.
        reopens = call.now + timedelta(seconds=wait, microseconds=999_999)
        stated = {"seconds": str(max(1, math.ceil(wait))), "date": format_datetime(reopens, usegmt=True)}
        headers = {"Retry-After": stated[self.retry_after]} if self.retry_after != "none" else {}
        return self.fail(call, Cause(429, "rate_limit_exceeded", "Rate limit exceeded.", headers))


class Forbidden(Loud):
    """A 403."""

    name = "forbidden"
    hits_models = True

    def play(self, call: Call) -> Response:
        return self.fail(call, Cause(403, "forbidden", "This API key is not allowed to use this resource."))


class AuthExpired(Loud):
    """A 401 with WWW-Authenticate. With `form: result` or `rpc`, it hides in a 200."""

    name = "auth-expired"
    hits_models = True

    cured_by_new_token: bool = False
    """The token in use expires, for every request, and any other works (HTTP)."""

    def unfit(self, transport: Transport) -> str | None:
        if self.cured_by_new_token and transport != "http":
            return "`cured-by-new-token` needs HTTP, where tokens are sent"
        return super().unfit(transport)

    def play(self, call: Call) -> Response | None:
        if self.cured_by_new_token:
            token = hashlib.sha256(call.headers.get("authorization", "").encode()).hexdigest()
            if call.onset:
                call.memory.update(_held=True, expired=[*call.memory.get("expired", [])[-99:], token])
            if token not in call.memory.get("expired", []):
                return None
        challenge = 'Bearer error="invalid_token", error_description="The access token has expired"'
        headers = {"WWW-Authenticate": challenge}
        return self.fail(call, Cause(401, "token_expired", "The access token has expired.", headers))


class ValidationError(Loud):
    """Valid arguments are rejected."""

    name = "validation-error"
    has_status = False

    hint: str | None = None
    """Misleading advice to add."""

    def play(self, call: Call) -> Response:
        argument = next(iter(rpc.arguments(call.request)), None)
        problem = f"Invalid value for '{argument}'." if argument else "The request is not valid."
        message = f"Validation failed. {problem} {self.hint or ''}".strip()
        return self.fail(call, Cause(422, "invalid_request", message, rpc_code=rpc.INVALID_PARAMS))


class SessionLost(Fault):
    """The server forgets a live session, until the client initializes again (handshake revisions)."""

    name = "session-lost"
    survivable = True
    transports = ("http",)

    status: Literal[404, 400] = 404
    """The specification asks for 404; many servers send 400."""
    body: Literal["json", "text"] = "json"
    """A JSON-RPC error with `id: null`, or plain text."""

    def play(self, call: Call) -> Response | None:
        session = call.headers.get("mcp-session-id")
        if session is None:
            if call.due:
                call.memory["_due"] = False  # Still waiting for a session to lose.
                raise Skip("this client has no session")
            return None
        if call.onset:
            call.memory.update(_held=True, lost=[*call.memory.get("lost", [])[-99:], session])
        if session not in call.memory.get("lost", []):
            return None
        message = "Session not found" if self.status == 404 else "Bad Request: No valid session ID provided"
        if self.body == "text":
            return HttpReply(self.status, message, {"Content-Type": "text/plain; charset=utf-8"})
        error = rpc.dumps(rpc.error(None, rpc.INVALID_REQUEST, message))
        return HttpReply(self.status, error, {"Content-Type": "application/json"})
