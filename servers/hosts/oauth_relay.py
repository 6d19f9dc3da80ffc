"""An upstream's authorization server, as a client of the proxy must see it.

The client asks for a token for the proxy's URL, and the upstream takes only tokens for its own. So each step
passes through here, where the one URL is put for the other. No token is kept.
"""

import hashlib
import string
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.actions import HttpReply
from brownout.faults.kinds.login import oauth_error
from brownout.servers.hosts.oauth import (
    RESOURCE_METADATA,
    REVOCATION,
    SERVER_METADATA,
    Authority,
    LoginRequest,
    json_reply,
    own_endpoints,
)
from brownout.servers.hosts.oauth_redirects import on_port_of, portless
from brownout.servers.transport import streamable as http
from brownout.servers.transport.stderr import say
from brownout.servers.upstreams.oauth import (
    Discovered,
    LoginFailed,
    check_issuer,
    discover,
    fetch,
    with_query,
)

_NAMES_ITSELF = "authorization_response_iss_parameter_supported"
_SENT_ON = ("accept", "authorization", "content-type")
_SENT_BACK = ("cache-control", "content-type", "retry-after", "www-authenticate")
_NOT_OFFERED = ("signed_metadata", "introspection_endpoint", "userinfo_endpoint")
"""A signature would not fit the changed metadata, and those endpoints would not know a marked token."""
_MOST_CALLBACKS = 100


@dataclass(frozen=True)
class _Waiting:
    """A client whose user is at the consent page."""

    redirect_uri: str
    issuer: str
    """Our origin, as that client spells it."""


class Relay(Authority):
    def __init__(self, url: str, path: str, hint: Callable[[], str | None]) -> None:
        self._url, self._path, self._hint = url, path, hint
        self._found: Discovered | None = None
        """Found once, so that the upstream cannot later send refresh tokens to another server."""
        self._waiting: dict[tuple[str, str], _Waiting] = {}
        """By the path at which the answer will come to us, and the login's `state`."""

    def is_callback(self, path: str) -> bool:
        return any(path == awaited for awaited, _ in self._waiting)

    async def answer(self, request: LoginRequest) -> HttpReply:
        try:
            self._found = self._found or await discover(self._url, self._hint())
            reply = self._found and await self._answer(self._found, request)
        except LoginFailed as error:
            say(f"warning: cannot log in to the upstream server: {error}")
            return oauth_error(502, "server_error", f"Cannot log in to the upstream server: {error}")
        return reply or HttpReply(404, "Not Found", {"content-type": "text/plain"})

    async def _answer(self, found: Discovered, request: LoginRequest) -> HttpReply | None:
        server, origin = found.server, request.origin
        if request.path.startswith(RESOURCE_METADATA):
            ours = {"resource": origin + self._path, "authorization_servers": [origin]}
            return json_reply(_offered(found.resource) | ours)
        if request.path == SERVER_METADATA:
            return json_reply(_server_metadata(server, origin))
        if request.path == "/authorize":
            return self._authorize(found, request)
        match request.method, request.path:
            case "POST", "/register" if server.get("registration_endpoint"):
                return await _register(server, request)
            case "POST", "/token":
                form = _upstream_form(found, request)
                return await _post(server["token_endpoint"], request, urlencode(form).encode())
            case "POST", path if path == REVOCATION and server.get("revocation_endpoint"):
                return await _post(server["revocation_endpoint"], request, request.body)
        return self._hand_back(server, request)

    def _authorize(self, found: Discovered, request: LoginRequest) -> HttpReply:
        form, theirs = _upstream_form(found, request), request.form.get("redirect_uri", "")
        if ours := _detour(found.server, request.origin, theirs):
            path = unquote(urlsplit(ours).path).rstrip("/")
            self._waiting[path, form.get("state", "")] = _Waiting(theirs, request.origin)
            self._waiting = dict(list(self._waiting.items())[-_MOST_CALLBACKS:])
        elif theirs and found.server.get(_NAMES_ITSELF):
            say(
                "warning: this login cannot come back by way of the proxy, so a client that checks `iss` "
                "will refuse it. It needs a redirect URI on loopback, or dynamic registration"
            )
        return _redirect(found.server["authorization_endpoint"], form)

    def _hand_back(self, server: Json, request: LoginRequest) -> HttpReply | None:
        """Check the issuer, as the client would have, and name ourselves instead. None if nobody waits."""
        answer = request.form
        client = self._waiting.get((request.path, answer.get("state", "")))
        if not client:
            return None
        check_issuer(server, answer)
        own_query = dict(parse_qsl(urlsplit(client.redirect_uri).query))
        added = {name: value for name, value in answer.items() if name not in own_query}
        return _redirect(client.redirect_uri, added | {"iss": client.issuer})


def _offered(metadata: Json) -> Json:
    return {key: value for key, value in metadata.items() if key not in _NOT_OFFERED}


def _server_metadata(server: Json, origin: str) -> Json:
    endpoints = own_endpoints(origin) | {"revocation_endpoint": origin + REVOCATION}
    metadata = _offered(server) | {key: url for key, url in endpoints.items() if server.get(key)}
    if _registers_our_callback(server):  # A client's own document would not list that callback.
        metadata["client_id_metadata_document_supported"] = False
    return metadata


def _upstream_form(found: Discovered, request: LoginRequest) -> dict[str, str]:
    form = request.form
    if "resource" in form:
        form["resource"] = found.resource["resource"]
    if ours := _detour(found.server, request.origin, form.get("redirect_uri", "")):
        form["redirect_uri"] = ours
    return form


def _registers_our_callback(server: Json) -> bool:
    return bool(server.get(_NAMES_ITSELF) and server.get("registration_endpoint"))


def _detour(server: Json, origin: str, theirs: str) -> str | None:
    """The redirect URI that the server is given in place of the client's. None if there is no other.

    A client refuses an answer that names another issuer than us, so such an answer must come to us first.
    """
    if not (theirs and server.get(_NAMES_ITSELF)):
        return None
    if _registers_our_callback(server):
        return origin + _callback(theirs)
    # The client's URIs are fixed, by its metadata document or an earlier registration. Only the port is free.
    return on_port_of(origin, theirs)


def _callback(theirs: str) -> str:
    """One for each of the client's, so that the server still checks those. On loopback, any port matches."""
    return "/callback/" + hashlib.sha256(portless(theirs).encode(errors="replace")).hexdigest()[:32]


def _redirect(url: str, query: dict[str, str]) -> HttpReply:
    location = quote(with_query(url, query), safe=string.punctuation)
    return HttpReply(302, "", {"location": location, "cache-control": "no-store"})


async def _register(server: Json, request: LoginRequest) -> HttpReply:
    url, metadata = server["registration_endpoint"], rpc.decode(request.body)
    if not (_registers_our_callback(server) and isinstance(theirs := metadata.get("redirect_uris"), list)):
        return await _post(url, request, request.body)
    ours = list(dict.fromkeys(request.origin + _callback(str(uri)) for uri in theirs))
    reply = await _post(url, request, rpc.encode(metadata | {"redirect_uris": ours}))
    if reply.status >= 300:
        return reply
    return json_reply(rpc.decode(reply.body) | {"redirect_uris": theirs}, reply.status)


async def _post(url: str, request: LoginRequest, body: bytes) -> HttpReply:
    headers = {name: value for name, value in request.headers.items() if name in _SENT_ON}
    if not headers.get("authorization", "").lower().startswith("basic "):
        headers.pop("authorization", None)  # An access token is for the upstream alone.
    response, answer = await fetch("POST", url, headers=http.raw_headers(headers), content=body)
    if response.is_redirect:
        raise LoginFailed("its authorization server redirects a request that holds credentials")
    kept = {
        name: value for name, value in http.header_map(response.headers.raw).items() if name in _SENT_BACK
    }
    return HttpReply(response.status_code, answer.decode(errors="replace"), kept)
