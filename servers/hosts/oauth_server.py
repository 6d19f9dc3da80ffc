"""The authorization server of `serve --oauth`: the SDK's handlers, and a consent that approves itself."""

import secrets
import time
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from mcp.server.auth.provider import (
    AuthorizationCode,
    AuthorizationParams,
    RefreshToken,
    construct_redirect_uri,
)
from mcp.server.auth.routes import create_auth_routes
from mcp.server.auth.settings import ClientRegistrationOptions
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import AnyHttpUrl, AnyUrl
from starlette.applications import Starlette
from starlette.types import Message

from brownout.faults.actions import HttpReply
from brownout.faults.kinds.login import oauth_error
from brownout.servers.hosts.oauth import (
    RESOURCE_METADATA,
    SERVER_METADATA,
    Authority,
    LoginRequest,
    json_reply,
    own_endpoints,
)
from brownout.servers.hosts.oauth_redirects import portless
from brownout.servers.transport import streamable as http

_SCOPE = "mcp:read"
_TOKEN_SECONDS = 3600
_CODE_SECONDS = 300
_MOST_KEPT = 10_000
_T = TypeVar("_T")


class _Client(OAuthClientInformationFull):
    def validate_scope(self, requested_scope: str | None) -> list[str]:
        """Any, so that a client can ask for more than it registered with."""
        return (requested_scope or _SCOPE).split()

    def validate_redirect_uri(self, redirect_uri: AnyUrl | None) -> AnyUrl:
        """The SDK would also compare a loopback port, and tell a URI with no path from one with `/`."""
        registered = [_comparable(uri) for uri in self.redirect_uris or ()]
        if redirect_uri and _comparable(redirect_uri) in registered:
            return redirect_uri
        return super().validate_redirect_uri(redirect_uri)


def _comparable(uri: AnyUrl) -> str:
    return portless(str(AnyUrl(str(uri))))  # Parsed afresh, an empty path becomes `/`.


@dataclass
class _Login:
    """One consent, and every token that descends from it."""

    client_id: str
    scopes: list[str]
    refresh_token: str = ""
    revoked: bool = False


def _keep(store: dict[str, _T], key: str, value: _T) -> str:
    if len(store) >= _MOST_KEPT:
        del store[next(iter(store))]
    store[key] = value
    return key


class AuthorizationServer(Authority):
    def __init__(self, path: str) -> None:
        self._path = path
        self._clients: dict[str, _Client] = {}
        self._codes: dict[str, AuthorizationCode] = {}
        self._access: dict[str, tuple[_Login, float]] = {}
        self._refresh: dict[str, _Login] = {}
        # The SDK's metadata is not served, since it knows one spelling of our address.
        options = ClientRegistrationOptions(enabled=True)
        routes = create_auth_routes(cast(Any, self), AnyHttpUrl("http://127.0.0.1"), None, options)
        self._app = Starlette(routes=routes)

    def refusal(self, headers: dict[str, str]) -> HttpReply | None:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        login, ends = self._access.get(token, (None, 0))
        if scheme.lower() == "bearer" and login and not login.revoked and time.time() < ends:
            return None
        error = 'error="invalid_token", ' if token else ""
        challenge = f'Bearer {error}scope="{_SCOPE}"'
        text = "The access token is not valid" if token else "Authentication is required"
        return oauth_error(401, "invalid_token", text, {"WWW-Authenticate": challenge})

    async def answer(self, request: LoginRequest) -> HttpReply:
        origin, resource = request.origin, request.origin + self._path
        if request.path.startswith(RESOURCE_METADATA):
            return json_reply(
                {"resource": resource, "authorization_servers": [origin], "scopes_supported": [_SCOPE]}
            )
        if request.path == SERVER_METADATA:
            offered = {
                "response_types_supported": ["code"],
                "grant_types_supported": ["authorization_code", "refresh_token"],
                "token_endpoint_auth_methods_supported": [
                    "client_secret_post",
                    "client_secret_basic",
                    "none",
                ],
                "code_challenge_methods_supported": ["S256"],
                "authorization_response_iss_parameter_supported": True,
            }
            return json_reply(own_endpoints(origin) | offered)
        if request.form.get("resource", resource).lower().rstrip("/") not in (
            resource.lower(),
            origin.lower(),
        ):
            return oauth_error(400, "invalid_target", f"Tokens are issued only for {resource}")
        try:
            reply = await self._ask_sdk(request)
        except ValueError:  # Some versions raise on a body that is not JSON.
            return oauth_error(400, "invalid_request", "The request could not be read")
        if "location" in reply.headers:
            reply.headers["location"] = construct_redirect_uri(reply.headers["location"], iss=origin)
        return reply

    async def _ask_sdk(self, request: LoginRequest) -> HttpReply:
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": request.body}

        async def send(message: Message) -> None:
            sent.append(message)

        scope = {
            "type": "http",
            "method": request.method,
            "path": request.path,
            "query_string": request.query,
        }
        await self._app(scope | {"headers": http.raw_headers(request.headers)}, receive, send)
        body = b"".join(message.get("body", b"") for message in sent)
        return HttpReply(sent[0]["status"], body.decode(), http.header_map(sent[0]["headers"]))

    # What the SDK's handlers ask of a provider.

    async def get_client(self, client_id: str) -> _Client | None:
        return self._clients.get(client_id)

    async def register_client(self, client: OAuthClientInformationFull) -> None:
        _keep(self._clients, str(client.client_id), _Client.model_construct(**dict(client)))

    async def authorize(self, client: _Client, params: AuthorizationParams) -> str:
        code = AuthorizationCode(
            code=secrets.token_urlsafe(24),
            client_id=str(client.client_id),
            expires_at=time.time() + _CODE_SECONDS,
            **params.model_dump(exclude={"state"}),
        )
        _keep(self._codes, code.code, code)
        return construct_redirect_uri(str(params.redirect_uri), code=code.code, state=params.state)

    async def load_authorization_code(self, client: _Client, code: str) -> AuthorizationCode | None:
        return self._codes.pop(code, None)

    async def exchange_authorization_code(self, client: _Client, code: AuthorizationCode) -> OAuthToken:
        return self._issue(_Login(code.client_id, code.scopes), code.scopes)

    async def load_refresh_token(self, client: _Client, token: str) -> RefreshToken | None:
        if not (login := self._refresh.get(token)):
            return None
        login.revoked |= token != login.refresh_token  # OAuth 2.1 takes a second use for theft.
        return (
            None
            if login.revoked
            else RefreshToken(token=token, client_id=login.client_id, scopes=login.scopes)
        )

    async def exchange_refresh_token(
        self, client: _Client, token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        return self._issue(self._refresh[token.token], scopes)

    def _issue(self, login: _Login, scopes: list[str]) -> OAuthToken:
        login.refresh_token = _keep(self._refresh, secrets.token_urlsafe(32), login)
        return OAuthToken(
            access_token=_keep(
                self._access, secrets.token_urlsafe(32), (login, time.time() + _TOKEN_SECONDS)
            ),
            expires_in=_TOKEN_SECONDS,
            scope=" ".join(scopes),
            refresh_token=login.refresh_token,
        )
