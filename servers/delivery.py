"""How what went over the wire is put in a trace, and kept for the control API."""

import re
import time
from collections import deque
from collections.abc import Mapping

from brownout.core import rpc
from brownout.core.secrets import REDACTED
from brownout.faults import actions
from brownout.traces.events import Delivery

RETAINED_CALLS = 1000
RETAINED_BYTES = 32 * 2**20

# A list of what is safe, since credentials travel under any name.
_PLAIN_HEADERS = {
    *("accept", "accept-encoding", "connection", "content-length", "content-type", "host", "origin"),
    *("user-agent", "retry-after", "mcp-protocol-version", "mcp-method", "mcp-name"),
}
_TOKEN = re.compile(r"(?=.*\D)[\w.~+/=-]{12,}", re.ASCII)
_DISCONNECTS = {
    "reset": "the connection was reset",
    "short-body": "the body ended before its stated length",
    "closed-stream": "the event stream closed with no reply",
}


class RecentCalls:
    """The latest, as lines of a trace. The newest is kept whatever its size."""

    def __init__(self) -> None:
        self.began = time.time()
        self._calls: deque[tuple[float, bytes]] = deque()
        self._bytes = 0

    def add(self, time: float, line: bytes) -> None:
        self._calls.append((time, line))
        self._bytes += len(line)
        while len(self._calls) > (RETAINED_CALLS if self._bytes <= RETAINED_BYTES else 1):
            self._bytes -= len(self._calls.popleft()[1])

    def since(self, moment: float) -> list[rpc.Json]:
        return [rpc.decode(line) for time, line in self._calls if time > moment]


def redacted(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value if name in _PLAIN_HEADERS else REDACTED for name, value in headers.items()}


def tokens_in(headers: Mapping[str, str], own: list[str]) -> list[str]:
    """A server may echo the token that it was sent, most often in an error."""
    tokens = (headers.get("authorization", "").rpartition(" ")[2], *own)
    return [token for token in tokens if token and _TOKEN.fullmatch(token)]


def describe(response: actions.Response) -> Delivery:
    match response:
        case actions.Reply(message, copies):
            return Delivery(message=message, note=f"sent {copies} times" if copies > 1 else None)
        case actions.HttpReply(status, body, headers):
            return Delivery(status=status, headers=headers, body=body)
        case actions.Garbled(data) if rpc.is_reply(lenient := rpc.decode(data)):
            return Delivery(message=lenient, note="not valid UTF-8")  # Some clients read it all the same.
        case actions.Garbled(data):
            return Delivery(body=data.decode(errors="replace"), note="not a valid message")
        case actions.Disconnect(how):
            return Delivery(note=_DISCONNECTS[how])
        case actions.Exit(code):
            return Delivery(note=f"the process exited with status {code}")
        case actions.Silence():
            return Delivery(note="no reply")
