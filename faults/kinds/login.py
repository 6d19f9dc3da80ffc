"""Faults of an OAuth login. Each strikes on a request, and may then shape the token endpoint's answers."""

import hashlib
import math
from typing import Annotated, Literal

from pydantic import Field

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.spec import Seconds
from brownout.faults.actions import HttpReply, Response
from brownout.faults.fault import Call, Fault, Skip

_REMEMBERED = 100


def oauth_error(status: int, code: str, description: str, headers: dict[str, str] | None = None) -> HttpReply:
    body = rpc.dumps({"error": code, "error_description": description})
    return HttpReply(status, body, {"Content-Type": "application/json", **(headers or {})})


def _digest(token: object) -> str:
    """A rule's memory is saved over a crash, so it must hold no token."""
    return hashlib.sha256(str(token).encode(errors="replace")).hexdigest()


def _remember(memory: Json, key: str, token: str, value: float = 0) -> None:
    memory[key] = dict([*memory.get(key, {}).items(), (token, value)][-_REMEMBERED:])


class Login(Fault):
    transports = ("http",)
    survivable = True

    def play(self, call: Call) -> Response | None:
        if "authorization" not in call.headers:
            if call.due:
                call.memory["_due"] = False  # Still waiting for a login to break.
                raise Skip("this client has not logged in; `serve --oauth` makes it")
            return None
        if call.onset:
            call.memory.update(_held=True, struck=call.uptime, method=call.method, failed=0)
        return self.refusal(call, _digest(call.headers["authorization"].rpartition(" ")[2]))

    def refusal(self, call: Call, token: str) -> HttpReply | None:
        if call.onset:
            _remember(call.memory, "ends", token)
        return _if_expired(call, token)

    def on_grant(self, grant: str, memory: Json, uptime: float) -> HttpReply | Literal["twice"] | None:
        """The answer to a token request, in place of the real one; or that it is to be sent twice."""
        return None

    def issued(self, grant: str, tokens: Json, memory: Json, uptime: float) -> None:
        """The client is about to get these, which the fault may edit."""


def _if_expired(call: Call, token: str) -> HttpReply | None:
    if call.uptime < call.memory.get("ends", {}).get(token, math.inf):
        return None
    text = "The access token has expired"
    challenge = f'Bearer error="invalid_token", error_description="{text}"'
    return oauth_error(401, "invalid_token", text, {"WWW-Authenticate": challenge})


class TokenExpired(Login):
    """The access token in use expires, sooner than the client was told. A refresh cures it."""

    name = "token-expired"

    lifetime: Annotated[Seconds, Field(ge=1)] | None = None
    """Instead, every token is issued for this long, and expires on time."""

    def refusal(self, call: Call, token: str) -> HttpReply | None:
        return _if_expired(call, token) if self.lifetime else super().refusal(call, token)

    def issued(self, grant: str, tokens: Json, memory: Json, uptime: float) -> None:
        if self.lifetime:
            memory["_held"], tokens["expires_in"] = True, int(self.lifetime)
            _remember(memory, "ends", _digest(tokens["access_token"]), uptime + self.lifetime)


class RefreshRefused(Login):
    """The access token expires, and each refresh gets `invalid_grant` until the client logs in again."""

    name = "refresh-refused"

    def on_grant(self, grant: str, memory: Json, uptime: float) -> HttpReply | None:
        if grant != "refresh_token":
            memory.pop("struck", None)
        if "struck" not in memory:
            return None
        return oauth_error(400, "invalid_grant", "The refresh token has expired or been revoked")


class RefreshReused(Login):
    """The access token expires, and the refresh is sent twice, as by two processes that share a login.

    The client gets new tokens. A server that rotates refresh tokens takes the second use for theft and
    revokes them, so the client must log in again.
    """

    name = "refresh-reused"

    def on_grant(self, grant: str, memory: Json, uptime: float) -> Literal["twice"] | None:
        return "twice" if memory.pop("struck", None) is not None and grant == "refresh_token" else None


class TokenEndpointDown(Login):
    """The access token expires while the token endpoint answers 503. The refresh token stays good."""

    name = "token-endpoint-down"

    back_after: Seconds = 10
    """How long it is down."""
    requests: Annotated[int, Field(ge=1)] | None = None
    """It is back sooner, after failing this many."""

    def on_grant(self, grant: str, memory: Json, uptime: float) -> HttpReply | None:
        left = memory.get("struck", -math.inf) + self.back_after - uptime
        if left <= 0 or memory["failed"] == self.requests:
            return None
        memory["failed"] += 1
        wait = {"Retry-After": str(1 if self.requests else math.ceil(left))}
        return oauth_error(503, "temporarily_unavailable", "The service is temporarily unavailable", wait)


class InsufficientScope(Login):
    """A 403 that asks for another scope, until the client logs in with it. A refresh does not help."""

    name = "insufficient-scope"

    scope: str = Field("mcp:write", pattern=r"^[!#-\[\]-~]+$")
    """The scope that it asks for."""

    def refusal(self, call: Call, token: str) -> HttpReply | None:
        is_guarded = call.method == call.memory.get("method") and call.targets(rpc.name(call.request) or "")
        if not is_guarded or token in call.memory.get("scoped", {}):
            return None
        challenge = {"WWW-Authenticate": f'Bearer error="insufficient_scope", scope="{self.scope}"'}
        return oauth_error(403, "insufficient_scope", f"This needs the scope {self.scope}", challenge)

    def issued(self, grant: str, tokens: Json, memory: Json, uptime: float) -> None:
        # A server may leave `scope` out when it grants what was asked for.
        is_new_login = "struck" in memory and (grant != "refresh_token" or "scoped" in memory)
        implied = self.scope if is_new_login else ""
        if self.scope in str(tokens.get("scope", implied)).split():
            _remember(memory, "scoped", _digest(tokens["access_token"]))
