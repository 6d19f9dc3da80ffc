"""Whether the server behind a proxy is there, as far as its replies and its port show."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import anyio

from brownout.core import rpc
from brownout.core.http import is_loopback
from brownout.core.rpc import Json
from brownout.traces.events import Delivery

_CONNECT_SECONDS = 0.5


@dataclass
class Health:
    has_replied: bool = False
    outage: str | None = None
    """Why it is taken to be down."""
    _is_port_closed: bool = False

    def note_up(self) -> None:
        self.has_replied, self.outage, self._is_port_closed = True, None, False

    def note_down(self, reason: str) -> None:
        self.has_replied, self.outage = False, reason

    def hear(self, delivery: Delivery) -> None:
        """What came of a request that was sent on, before any fault touched it."""
        if delivery.message:
            self.hear_reply(delivery.message)
        elif delivery.status and delivery.status >= 500:
            self.note_down(str(delivery.read()))

    def hear_reply(self, reply: Json) -> None:
        """Where no reply came, an internal error of ours stands in for one."""
        error = rpc.as_object(reply.get("error"))
        if error.get("code") != rpc.INTERNAL_ERROR:
            self.note_up()
            return
        text = str(error.get("message"))
        if text.startswith((rpc.SERVER_EXITED, rpc.CONNECTION_FAILED, "HTTP 5")):
            self.note_down(text)
        elif not text.startswith("HTTP 4"):  # A refusal, such as for a login, shows neither.
            self.note_up()

    async def probe(self, url: str) -> None:
        """Connect and hang up, so that an outage shows, and ends, with no call. A timeout proves nothing."""
        if not (address := _direct_address(url)):
            return
        with anyio.move_on_after(_CONNECT_SECONDS):
            try:
                stream = await anyio.connect_tcp(*address)
            except (OSError, UnicodeError):
                self._is_port_closed = True
                self.note_down("Its address accepts no connection.")
                return
            await stream.aclose()
            if self._is_port_closed:
                self.outage, self._is_port_closed = None, False


def _direct_address(url: str) -> tuple[str, int] | None:
    """None if requests may go through an HTTP proxy, past which there may be no route."""
    from urllib.request import getproxies  # Slow to import.

    parts = urlsplit(url)
    if not parts.hostname:
        return None
    if not is_loopback(parts.hostname) and getproxies().keys() & {parts.scheme, "all"}:
        return None
    return parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
