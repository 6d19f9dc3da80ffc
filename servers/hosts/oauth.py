"""The OAuth endpoints beside /mcp. Behind them is our own authorization server, or the upstream's."""

import re
from collections.abc import Awaitable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol
from urllib.parse import parse_qsl, urlencode

from starlette.types import Message, Receive, Scope, Send

from brownout.core import rpc
from brownout.core.http import challenge_field
from brownout.core.rpc import Json
from brownout.faults.actions import HttpReply
from brownout.faults.exchange import Exchange
from brownout.servers.hosts.oauth_marks import ForeignCredential, Marks
from brownout.servers.proxy import PendingCall, Proxy
from brownout.servers.transport import streamable as http
from brownout.traces.events import Delivery

RESOURCE_METADATA = "/.well-known/oauth-protected-resource"
SERVER_METADATA = "/.well-known/oauth-authorization-server"
_ENDPOINTS = ("/register", "/authorize", "/token")
REVOCATION = "/revoke"
_TRACED = ("grant_type", "scope", "resource")
"""A list of what is safe: the other parameters are codes, tokens and secrets."""


@dataclass(frozen=True)
class LoginRequest:
    method: str
    path: str
    query: bytes
    headers: dict[str, str]
    body: bytes

    @property
    def origin(self) -> str:
        return _origin(self.headers)

    @property
    def form(self) -> dict[str, str]:
        return dict(parse_qsl((self.body if self.method == "POST" else self.query).decode("latin-1")))


def _origin(headers: dict[str, str]) -> str:
    """Ours, as the client spells it: it checks the metadata against the URL that it was given."""
    return f"http://{headers.get('host', '')}"


def own_endpoints(origin: str) -> Json:
    keys = ("registration_endpoint", "authorization_endpoint", "token_endpoint")
    return {"issuer": origin} | {key: origin + path for key, path in zip(keys, _ENDPOINTS, strict=True)}


def json_reply(document: Json, status: int = 200) -> HttpReply:
    return HttpReply(status, rpc.dumps(document), http.JSON_HEADERS)


def _unmarked(request: LoginRequest, marks: Marks) -> LoginRequest:
    headers = dict(request.headers)
    if "authorization" in headers:
        headers["authorization"] = marks.take_off_header(headers["authorization"])
    if request.path == "/register":  # Its body is JSON, and holds no credential.
        return replace(request, headers=headers)
    form = {name: marks.take_off(value) for name, value in request.form.items()}
    return replace(request, headers=headers, body=urlencode(form).encode())


class Authority(Protocol):
    async def answer(self, request: LoginRequest) -> HttpReply: ...

    def refusal(self, headers: dict[str, str]) -> HttpReply | None:
        """Of a request to /mcp."""
        return None

    def is_callback(self, path: str) -> bool:
        """Whether a user's browser may come here from a consent page."""
        return False


class Logins:
    def __init__(self, proxy: Proxy, path: str) -> None:
        self._proxy, self._path = proxy, path
        self._upstream = proxy.spec.server.url
        self._marks = Marks(self._upstream) if self._upstream else None
        self._hint: str | None = None
        """Where the upstream's last challenge said that its metadata is."""
        self._counts = dict.fromkeys(_ENDPOINTS, 0)

    @cached_property
    def _authority(self) -> Authority:
        # Imported late: one needs the SDK and the other httpx2, and most proxies see no login.
        if self._upstream:
            from brownout.servers.hosts.oauth_relay import Relay

            return Relay(self._upstream, self._path, lambda: self._hint)
        from brownout.servers.hosts.oauth_server import AuthorizationServer

        return AuthorizationServer(self._path)

    async def answers(self, scope: Scope, headers: dict[str, str], receive: Receive, send: Send) -> bool:
        """Answer a step of a login, or refuse a request that needs one. False for any other."""
        path, reply = scope["path"].rstrip("/"), None
        if path == self._path:
            reply = self._admit(scope, headers)
        elif self._is_step(path):
            body = await http.read_body(receive) or b""
            request = LoginRequest(scope["method"], path, scope["query_string"], headers, body)
            reply = await self._marked_step(request)
        if reply:
            body = reply.body.encode(errors="replace")
            await http.respond(self.challenging(headers, send), reply.status, body, reply.headers)
        return bool(reply)

    def challenging(self, headers: dict[str, str], send: Send) -> Send:
        """`send`, with each challenge pointing at our metadata: a client refuses another server's."""

        def ours(challenge: str) -> str:
            field = f'resource_metadata="{_origin(headers)}{RESOURCE_METADATA}{self._path}"'
            if hint := challenge_field(challenge, "resource_metadata"):
                self._hint = hint
                return re.sub(r'resource_metadata=("[^"]*"|[^\s,]*)', lambda _: field, challenge, flags=re.I)
            return (
                f"{challenge}, {field}"
                if challenge.startswith("Bearer ") and not self._upstream
                else challenge
            )

        def pointing(message: Message) -> Awaitable[None]:
            if message.get("status") in (401, 403):
                edited = [
                    (name, ours(value.decode("latin-1")).encode("latin-1"))
                    if name.lower() == b"www-authenticate"
                    else (name, value)
                    for name, value in message["headers"]
                ]
                message = http.response_start(message["status"], edited)
            return send(message)

        return pointing

    def _admit(self, scope: Scope, headers: dict[str, str]) -> HttpReply | None:
        """Refuse a request to /mcp, or leave in `scope` and `headers` the token that the upstream issued."""
        if not self._marks:
            return self._authority.refusal(headers)
        if "authorization" not in headers:
            return None
        others = [header for header in scope["headers"] if header[0] != b"authorization"]
        try:
            headers["authorization"] = self._marks.take_off_header(headers["authorization"])
        except ForeignCredential:  # Without it, the upstream itself says whether it wants a login.
            del headers["authorization"]
            scope["headers"] = others
        else:
            scope["headers"] = [*others, (b"authorization", headers["authorization"].encode("latin-1"))]
        return None

    def _is_step(self, path: str) -> bool:
        if path in (*_ENDPOINTS, REVOCATION, SERVER_METADATA) or path.startswith(RESOURCE_METADATA):
            return True
        return self._counts["/authorize"] > 0 and self._authority.is_callback(path)

    async def _marked_step(self, request: LoginRequest) -> HttpReply:
        """Only the client sees marks. Faults and the upstream get credentials as they were issued."""
        if not self._marks or request.method != "POST":
            return await self._step(request)
        try:
            request = _unmarked(request, self._marks)
        except ForeignCredential:
            from brownout.faults.kinds.login import oauth_error

            # The client's registration is with the other server too, so this error has it start afresh.
            return oauth_error(400, "invalid_client", "This login belongs to another server. Log in again")
        return self._marks.put_on(await self._step(request))

    async def _step(self, request: LoginRequest) -> HttpReply:
        if request.path not in _ENDPOINTS or request.method == "OPTIONS":
            return await self._authority.answer(request)
        proxy, form = self._proxy, request.form
        self._counts[request.path] += 1
        step = {
            "id": None,
            "method": f"oauth{request.path}",
            "params": {k: form[k] for k in _TRACED if k in form},
        }
        exchange = Exchange(step, None, self._counts[request.path], proxy.engine.catalogue)
        call = PendingCall(exchange, request.headers, proxy.clock.elapsed())
        if request.path == "/token":
            reply = await self._grant(request, exchange)
        else:
            reply = await self._authority.answer(request)
        if reply.status < 400:
            proxy.finish(call, rpc.result(step, {}))
        else:  # Only the code, since a description may quote a token.
            code = re.fullmatch("[a-z_]{1,40}", str(rpc.decode(reply.body).get("error")))
            proxy.finish(call, Delivery(status=reply.status, body=code[0] if code else ""))
        return reply

    async def _grant(self, request: LoginRequest, exchange: Exchange) -> HttpReply:
        from brownout.faults.kinds.login import Login

        engine, grant = self._proxy.engine, request.form.get("grant_type", "")
        uptime = (self._proxy.clock.now() - engine.start).total_seconds()
        rules = [
            (slot.rule.fault, slot.memory)
            for slot in engine.slots
            if isinstance(slot.rule.fault, Login) and slot.rule.on_server(engine.server)
        ]
        for fault, memory in rules:
            if outcome := fault.on_grant(grant, memory, uptime):
                exchange.fired.append(fault.name)
                if isinstance(outcome, HttpReply):
                    return outcome
        reply = await self._authority.answer(request)
        if exchange.fired:
            await self._authority.answer(request)
        if not rules or "access_token" not in (tokens := rpc.decode(reply.body)):
            return reply
        for fault, memory in rules:
            fault.issued(grant, tokens, memory, uptime)
        return replace(reply, body=rpc.dumps(tokens))
