"""Somebody else's streamable HTTP server."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

import anyio
import httpx2
from starlette.types import ASGIApp, Receive, Scope, Send

from brownout.core.errors import UsageError, describe
from brownout.core.http import is_loopback
from brownout.servers import streamable as http
from brownout.servers.backends import Backend
from brownout.servers.backends.url_pipe import UrlPipe
from brownout.servers.pipes import Pipe

_HOP_BY_HOP = {b"connection", b"keep-alive", b"te", b"trailer", b"transfer-encoding", b"upgrade"}
# A compressed reply could be neither traced nor damaged.
_NOT_FORWARDED = _HOP_BY_HOP | {
    b"host",
    b"content-length",
    b"accept-encoding",
    b"expect",
    b"proxy-authorization",
}


class UrlBackend(Backend):
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        try:
            self._url = httpx2.URL(url)
            self._headers = httpx2.Headers(headers)
            urlsplit(url).port  # noqa: B018 (it raises for a port out of range)
        except (httpx2.InvalidURL, ValueError) as error:
            raise UsageError(f"the upstream's URL or headers are not valid: {error}") from None

    def _client(self) -> httpx2.AsyncClient:
        return httpx2.AsyncClient(
            timeout=httpx2.Timeout(None, connect=10),
            # Shorter than servers keep an idle connection, so that none is reused just as it closes.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=100, keepalive_expiry=2),
            trust_env=not is_loopback(self._url.host),
            verify=self._url.scheme == "https",  # Loading the certificates takes a while.
        )

    @asynccontextmanager
    async def pipe(self) -> AsyncIterator[Pipe]:
        async with self._client() as client, anyio.create_task_group() as tasks:
            bridge = UrlPipe(client, self._url, self._headers, tasks)
            with bridge.lines, bridge.outbox:
                yield Pipe(bridge.lines, bridge.send, bridge.send_eof)
                tasks.cancel_scope.cancel()

    @asynccontextmanager
    async def app(self) -> AsyncIterator[ASGIApp]:
        async with self._client() as client:
            yield partial(self._forward, client)

    async def _forward(self, client: httpx2.AsyncClient, scope: Scope, receive: Receive, send: Send) -> None:
        headers = httpx2.Headers([header for header in scope["headers"] if header[0] not in _NOT_FORWARDED])
        headers.update(self._headers)
        query = b"&".join(filter(None, [self._url.query, scope["query_string"]]))
        url = self._url.copy_with(query=query) if scope["query_string"] else self._url
        # Not `build_request`, which would add the client's own headers and another user's cookies.
        request = httpx2.Request(scope["method"], url, headers=headers, content=await http.read_body(receive))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(http.cancel_on_disconnection, receive, tasks.cancel_scope)
            await _relay(client, request, send)
            tasks.cancel_scope.cancel()


async def _relay(client: httpx2.AsyncClient, request: httpx2.Request, send: Send) -> None:
    try:
        response = await client.send(request, stream=True)
    except httpx2.RequestError as error:
        text = f"The upstream server could not be reached: {describe(error)}"
        return await http.respond(send, 502, text.encode(), {"content-type": "text/plain; charset=utf-8"})
    try:
        headers = [header for header in response.headers.raw if header[0].lower() not in _HOP_BY_HOP]
        await send(http.response_start(response.status_code, headers))
        async for chunk in response.aiter_raw():
            await send(http.response_body(chunk, more=True))
        await send(http.response_body(b"", more=False))
    except httpx2.RequestError:
        pass  # The host sees an unfinished response, and breaks the client's connection in turn.
    finally:
        with anyio.CancelScope(shield=True):
            await response.aclose()
    return None
