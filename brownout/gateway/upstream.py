"""Send a request on to the provider, and pass its response back as it comes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import anyio
import httpx2
from starlette.types import Scope, Send

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.gateway.provider import Provider
from brownout.gateway.wire import Wire
from brownout.servers.transport import streamable as http
from brownout.servers.upstreams import full_http

_OF_THIS_HOP = (b"host", b"content-length", b"accept-encoding", b"expect")
_OF_THE_ENCODING = (b"content-length", b"content-encoding")


@dataclass(frozen=True)
class Relayed:
    status: int
    response: Json | None
    """None unless it was a whole turn."""


class Upstream:
    def __init__(self, provider: Provider, client: httpx2.AsyncClient) -> None:
        self._url, self._client = httpx2.URL(provider.url.geturl()), client

    def _request(self, scope: Scope, body: bytes, dropped: tuple[bytes, ...]) -> httpx2.Request:
        """The agent chooses only the path, and no redirect is followed, so its key goes nowhere else."""
        query = b"&".join(filter(None, [self._url.query, scope["query_string"]]))
        url = self._url.copy_with(raw_path=scope["raw_path"] + (b"?" + query if query else b""))
        headers = [
            (name, value) for name, value in http.end_to_end(scope["headers"]) if name.lower() not in dropped
        ]
        return httpx2.Request(scope["method"], url, headers=headers, content=body)

    @asynccontextmanager
    async def opened(
        self, scope: Scope, body: bytes, *, untouched: bool = False
    ) -> AsyncIterator[httpx2.Response]:
        request = self._request(scope, body, (b"host",) if untouched else _OF_THIS_HOP)
        response = await self._client.send(request, stream=True)
        try:
            yield response
        finally:
            with anyio.CancelScope(shield=True):
                await response.aclose()


@asynccontextmanager
async def open_upstream(provider: Provider) -> AsyncIterator[Upstream]:
    async with full_http.open_client(full_http.checked(provider.url.geturl(), {})[0]) as client:
        yield Upstream(provider, client)


async def pass_on(response: httpx2.Response, send: Send) -> None:
    """Byte for byte. The caller ends the response, once it has noted it."""
    await send(http.response_start(response.status_code, http.end_to_end(response.headers.raw)))
    async for chunk in response.aiter_raw():
        await send(http.response_body(chunk, more=True))


async def relay(
    response: httpx2.Response, wire: Wire, send: Send, *, hides_usage: bool
) -> tuple[Relayed, bytes]:
    """A stream's events go out as they come, but for the one that ends it, which is returned.

    The agent may exit as soon as it has that, and the turn must be in the trace by then.
    """
    headers = [(k, v) for k, v in http.end_to_end(response.headers.raw) if k.lower() not in _OF_THE_ENCODING]
    await send(http.response_start(response.status_code, headers))
    if http.EVENT_STREAM not in response.headers.get("content-type", ""):
        body = await response.aread()
        whole = rpc.as_object(rpc.loads(body)) if response.is_success else {}
        return Relayed(response.status_code, whole if whole and not whole.get("error") else None), body
    splitter, events, held = http.EventSplitter(), list[Json](), b""
    async for chunk in response.aiter_bytes():
        for event in splitter.feed(chunk):
            data = rpc.as_object(rpc.loads(http.event_field(event, b"data") or b""))
            events.append(data)
            if hides_usage and data.get("usage") and not data.get("choices"):
                continue
            if held or _ends_a_turn(data):
                held += event
            else:
                await send(http.response_body(event, more=True))
    return Relayed(response.status_code, wire.assembled(events)), held + splitter.rest


def _ends_a_turn(event: Json) -> bool:
    choices = event.get("choices")
    is_finish = isinstance(choices, list) and any(rpc.as_object(c).get("finish_reason") for c in choices)
    return is_finish or event.get("type") in ("message_stop", "response.completed", "response.incomplete")
