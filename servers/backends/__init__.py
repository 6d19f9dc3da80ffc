"""The healthy side of a host: a built-in server, or somebody else's behind the proxy."""

from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from starlette.types import ASGIApp

from brownout.core.clock import Clock
from brownout.core.rpc import Json
from brownout.scenarios.server_spec import ServerSpec
from brownout.servers.pipes import Pipe


class Backend(Protocol):
    """Every backend offers both transports, so the hosts need not know which is its own."""

    def pipe(self) -> AbstractAsyncContextManager[Pipe]:
        """One stdio connection."""

    def app(self) -> AbstractAsyncContextManager[ASGIApp]:
        """The streamable HTTP endpoint, at /mcp."""

    async def earlier(self, request: Json) -> Json | None:
        """The reply from the server's previous snapshot, if it keeps any."""
        return None

    async def tool_names(self) -> list[str] | None:
        """Its tools, if they are known before a client lists them."""
        return None


async def open_backend(spec: ServerSpec, clock: Clock, only: Collection[str] | None = None) -> Backend:
    # Imported here, since each kind has a heavy dependency that the others do without.
    if spec.command:
        from brownout.servers.backends.command import CommandBackend

        return CommandBackend(spec)
    if spec.url:
        from brownout.servers.backends.url import UrlBackend

        return UrlBackend(spec.url, spec.headers)
    from brownout.servers.backends.builtin import BuiltinBackend

    return await BuiltinBackend.create(spec.builtin or "", clock, only)
