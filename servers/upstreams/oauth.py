"""Find where an upstream's users log in; and log in there, for a stdio client, which cannot."""

import base64
import hashlib
import os
import re
import secrets
import subprocess
import sys
from collections.abc import AsyncGenerator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import anyio
import httpx2
from anyio.abc import TaskGroup
from starlette.types import Receive, Scope, Send

from brownout.core import rpc
from brownout.core.errors import describe
from brownout.core.http import challenge_field, is_loopback
from brownout.core.rpc import Json
from brownout.servers.transport import streamable as http
from brownout.servers.transport.stderr import say
from brownout.servers.upstreams.full_http import open_client, read_start

_REQUEST_SECONDS = 15
_CONSENT_SECONDS = 300
_KEPT_TOKENS = 8
_CLIENT_ID = "BROWNOUT_CLIENT_ID"


class LoginFailed(Exception):
    pass


async def fetch(method: str, url: str, **options: Any) -> tuple[httpx2.Response, bytes]:
    """One request of a login. No redirect is followed, since it could lead a token elsewhere."""
    try:
        with anyio.fail_after(_REQUEST_SECONDS):
            async with (
                open_client(httpx2.URL(url)) as client,
                client.stream(method, url, **options) as response,
            ):
                return response, await read_start(response)
    except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError, ValueError) as error:
        raise LoginFailed(f"{_origin(url)} could not be reached: {describe(error)}") from None


def with_query(url: str, query: Mapping[str, str]) -> str:
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"


def _origin(url: str) -> str:
    with suppress(httpx2.InvalidURL):
        return f"{(parts := httpx2.URL(url)).scheme}://{parts.netloc.decode()}"
    return ""


@dataclass(frozen=True)
class Discovered:
    resource: Json
    """The upstream's metadata."""
    server: Json
    """Its authorization server's."""


async def discover(url: str, hint: str | None) -> Discovered | None:
    """`hint` is the `resource_metadata` of a challenge. None if the upstream has no OAuth."""

    def safe(address: Any) -> str:
        """A remote server may not send us to this machine, nor a token over a plain connection."""
        with suppress(httpx2.InvalidURL, TypeError):
            there, here = httpx2.URL(address), httpx2.URL(url)
            if is_loopback(there.host):
                is_safe = is_loopback(here.host) and there.scheme in ("http", "https")
            else:
                is_safe = there.scheme == "https" or _origin(address) == _origin(url)
            if is_safe:
                return str(address)
        raise LoginFailed(f"its metadata names {address!r}, which is not a safe address")

    async def first(key: str, *addresses: str) -> Json:
        for address in dict.fromkeys(addresses):
            response, body = await fetch("GET", safe(address))
            if response.is_success and isinstance((document := rpc.decode(body)).get(key), str):
                return document
        return {}

    origin, path = _origin(url), urlsplit(url).path.rstrip("/")
    known = f"{origin}/.well-known/oauth-protected-resource"
    resource = await first("resource", *([hint] if hint else []), known + path, known)
    named = resource.get("resource", origin + path)
    if _origin(named) != origin or not f"{path}/".startswith(urlsplit(named).path.rstrip("/") + "/"):
        raise LoginFailed(f"its metadata is that of another server, {named!r}")

    # Before 2025-06-18 a server had no metadata of its own, and was its own authorization server.
    issuers = resource.get("authorization_servers")
    issuer = safe(issuers[0] if isinstance(issuers, list) and issuers else origin).rstrip("/")
    base, tenant = _origin(issuer), urlsplit(issuer).path
    server = await first(
        "issuer",
        f"{base}/.well-known/oauth-authorization-server{tenant}",
        f"{base}/.well-known/openid-configuration{tenant}",
        f"{issuer}/.well-known/openid-configuration",
    )
    if not (server or resource):
        return None
    if server.get("issuer", "").rstrip("/") != issuer:
        raise LoginFailed(f"{issuer!r} has no metadata under its own name")
    optional = [key for key in ("registration_endpoint", "revocation_endpoint") if server.get(key)]
    for key in ("authorization_endpoint", "token_endpoint", *optional):
        safe(server.get(key))
    return Discovered(resource | {"resource": named}, server)


def check_issuer(server: Json, answer: Mapping[str, str]) -> None:
    """RFC 9207: a code from one server must not be taken to another."""
    assumed = None if server.get("authorization_response_iss_parameter_supported") else server["issuer"]
    if answer.get("iss", assumed) != server["issuer"]:
        raise LoginFailed("the answer did not come from the server that was asked")


class OwnLogin(httpx2.Auth):
    """Logs in through the user's browser when the upstream asks. Tokens are kept in memory only."""

    def __init__(self, url: str, seen: list[str], tasks: TaskGroup) -> None:
        """`seen` is kept filled with the latest access tokens, so that traces can hide them."""
        self._url, self._seen, self._tasks = url, seen, tasks
        self._found: Discovered | None = None
        self._client: Json = {}
        self._tokens: Json = {}
        self._scopes: list[str] = []
        self._renewal: anyio.Event | None = None
        self._may_ask = True
        """False from a consent until a request gets through, or each refusal would open another page."""

    async def async_auth_flow(
        self, request: httpx2.Request
    ) -> AsyncGenerator[httpx2.Request, httpx2.Response]:
        is_refreshed = False
        for tries_left in (2, 1, 0):  # As it is, after a refresh, and after a login.
            if token := self._tokens.get("access_token"):
                request.headers["authorization"] = f"Bearer {token}"
            response = yield request
            challenge = response.headers.get("www-authenticate", "")
            self._may_ask |= response.status_code != 401
            is_narrow = challenge_field(challenge, "error") == "insufficient_scope"
            needed = set((challenge_field(challenge, "scope") or "").split())
            wants_scope = response.status_code == 403 and is_narrow and not needed <= set(self._scopes)
            if (
                not (tries_left and (response.status_code == 401 or wants_scope))
                or request.method == "DELETE"
            ):
                return
            if token == self._tokens.get("access_token"):
                if not self._renewal:
                    # In a task of its own: a client may give up on a request while its user is consenting.
                    self._renewal = anyio.Event()
                    self._tasks.start_soon(self._renew, challenge, not (wants_scope or is_refreshed))
                await self._renewal.wait()
            if token == self._tokens.get("access_token"):
                return
            is_refreshed = True

    async def _renew(self, challenge: str, may_refresh: bool) -> None:
        try:
            self._found = self._found or await discover(
                self._url, challenge_field(challenge, "resource_metadata")
            )
            if not self._found:
                return
            refresh = may_refresh and self._tokens.get("refresh_token")
            if not (
                refresh and await self._grant(self._found, grant_type="refresh_token", refresh_token=refresh)
            ):
                await self._log_in(self._found, challenge_field(challenge, "scope"))
        except LoginFailed as error:
            say(f"warning: cannot log in to the upstream server: {error}")
        finally:
            assert self._renewal
            self._renewal.set()
            self._renewal = None

    async def _log_in(self, found: Discovered, scope: str | None) -> None:
        from brownout.servers.hosts.listener import LOOPBACK, bind, listening, url_of  # Slow to import.

        server, offered = found.server, found.resource.get("scopes_supported")
        if not self._may_ask:
            return
        if "S256" not in str(server.get("code_challenge_methods_supported")):
            raise LoginFailed("its authorization server does not offer PKCE")
        wanted = scope.split() if scope else offered if isinstance(offered, list) else []
        scopes = list(dict.fromkeys([*self._scopes, *map(str, wanted)]))
        state, verifier = secrets.token_urlsafe(16), secrets.token_urlsafe(48)
        answer: dict[str, str] = {}
        answered = anyio.Event()

        async def callback(request: Scope, _: Receive, send: Send) -> None:
            query = dict(parse_qsl(request["query_string"].decode("latin-1")))
            if query.get("state") != state:
                return await http.respond(send, 404)
            await http.respond(send, 200, b"You can close this page.", {"content-type": "text/plain"})
            answer.update(query)
            return answered.set()

        with bind(LOOPBACK, 0) as sock:
            redirect = url_of(sock, "/callback")
            # Registered each time, since the port is new.
            client = _given_client(server) or await _register(server, redirect, scopes)
            digest = hashlib.sha256(verifier.encode()).digest()
            query = {
                "response_type": "code",
                "client_id": client["client_id"],
                "redirect_uri": redirect,
                "state": state,
                "code_challenge": base64.urlsafe_b64encode(digest).decode().rstrip("="),
                "code_challenge_method": "S256",
                "resource": found.resource["resource"],
            } | ({"scope": " ".join(scopes)} if scopes else {})
            async with listening(callback, sock):
                await _open_browser(with_query(server["authorization_endpoint"], query))
                with anyio.move_on_after(_CONSENT_SECONDS):
                    await answered.wait()
        self._may_ask = "code" in answer
        if not answer:
            raise LoginFailed(f"nobody consented within {_CONSENT_SECONDS} seconds")
        check_issuer(server, answer)
        if "code" not in answer:
            raise LoginFailed(f"it answered {answer.get('error')!r}")
        self._client = client
        grant = {"code": answer["code"], "code_verifier": verifier, "redirect_uri": redirect}
        if not await self._grant(found, grant_type="authorization_code", **grant):
            raise LoginFailed("its token endpoint refused the code")
        self._scopes, self._may_ask = scopes, False

    async def _grant(self, found: Discovered, **form: str) -> bool:
        """False if it is refused. A server that is only down raises, and costs no refresh token."""
        identity, basic = _credentials(self._client)
        form |= identity | {"resource": found.resource["resource"]}
        response, body = await fetch(
            "POST",
            found.server["token_endpoint"],
            data=form,
            headers={"accept": "application/json"},
            auth=basic,
        )
        if response.status_code == 429 or response.status_code >= 500:
            raise LoginFailed(f"its token endpoint answered HTTP {response.status_code}")
        token = (tokens := rpc.decode(body)).get("access_token")
        if not (response.is_success and isinstance(token, str) and re.fullmatch("[!-~]+", token)):
            return False
        self._tokens = {"refresh_token": form.get("refresh_token")} | tokens
        self._seen[:] = [*self._seen, token][-_KEPT_TOKENS:]
        return True


def _credentials(client: Json) -> tuple[dict[str, str], tuple[str, str] | None]:
    """A token request's form fields and Basic pair, by the method that the client is registered with."""
    name, secret = client["client_id"], client.get("client_secret")
    method = client.get("token_endpoint_auth_method", "client_secret_basic")  # The default of RFC 7591.
    if not secret or method == "none":
        return {"client_id": name}, None
    if method == "client_secret_post":
        return {"client_id": name, "client_secret": str(secret)}, None
    # RFC 6749, 2.3.1: each half is form-encoded first. Every server reads %20 as a space, and not all `+`.
    return {"client_id": name}, (quote(name, safe=""), quote(str(secret), safe=""))


def _given_client(server: Json) -> Json | None:
    """The user's own client ID, which the specification prefers to a dynamic registration."""
    name = os.environ.get(_CLIENT_ID, "").strip()
    is_document = name.startswith("https://")
    if not name or (is_document and not server.get("client_id_metadata_document_supported")):
        return None
    return {"client_id": name}


async def _register(server: Json, redirect: str, scopes: list[str]) -> Json:
    if not server.get("registration_endpoint"):
        wanted = "a client that you have registered there"
        if server.get("client_id_metadata_document_supported"):
            wanted = "the URL of your client ID metadata document"
        raise LoginFailed(f"it does not register clients. Set {_CLIENT_ID} to {wanted}, or use --http")
    metadata = {
        "client_name": "Brownout",
        "application_type": "native",
        "redirect_uris": [redirect],
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
        "token_endpoint_auth_method": "none",
    } | ({"scope": " ".join(scopes)} if scopes else {})
    response, body = await fetch("POST", server["registration_endpoint"], json=metadata)
    if not isinstance((client := rpc.decode(body)).get("client_id"), str):
        raise LoginFailed(f"it refused to register a client, with HTTP {response.status_code}")
    return client


async def _open_browser(url: str) -> None:
    """From another process, since a browser would write to our stdout, which carries the protocol."""
    say(f"To log in to the upstream server, open {url}")
    command = [sys.executable, "-I", "-c", "import sys, webbrowser; webbrowser.open(sys.argv[1])", url]
    quiet = subprocess.DEVNULL
    with suppress(OSError, ValueError):
        await anyio.open_process(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
