"""The healthy side of a proxy: a built-in server, or somebody else's."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from starlette.types import ASGIApp

from brownout.core.clock import Clock
from brownout.core.rpc import Json
from brownout.servers.spec import ProxySpec
from brownout.servers.transport.pipes import Pipe
from brownout.traces.events import Origin
from brownout.traces.store import TraceWriter


class Upstream(Protocol):
    """Every upstream offers both transports, so the hosts need not know which is its own."""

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

    def origin_of(self, request: Json) -> Origin | None:
        """Of its reply to this request, if no real server said just that."""
        return None

    def tokens(self) -> list[str]:
        """Those with which the proxy itself has logged in to it."""
        return []

    def check(self) -> None:
        """Fail now, and not in the middle of a call, if what it needs cannot be used."""
        return

    def reset(self) -> None:
        """Undo every write, if it can."""
        return

    def close(self) -> None:
        return


def open_upstream(spec: ProxySpec, clock: Clock, trace: TraceWriter | None) -> Upstream:
    # Imported here, since each kind has a heavy dependency that the others do without.
    server = spec.server
    if server.command:
        from brownout.servers.upstreams.command import CommandUpstream

        return CommandUpstream(server.model_copy(update={"command": server.command + server.args}))
    if server.url:
        from brownout.servers.upstreams.url import UrlUpstream

        return UrlUpstream(server.url, server.headers, logs_in=spec.login)
    if server.recording:
        from brownout.servers.upstreams.recording import RecordingUpstream

        return RecordingUpstream(spec)
    if server.task:
        from brownout.servers.upstreams.outside import OutsideUpstream

        return OutsideUpstream(spec.name, server.task, trace)
    if server.tools:
        from brownout.servers.upstreams.canned import canned_upstream

        return canned_upstream(spec.name, server.tools)
    from brownout.servers.registry import open_builtin

    return open_builtin(spec, clock, trace)
