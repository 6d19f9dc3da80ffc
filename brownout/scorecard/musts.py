"""The MUSTs of the specification that a server's trace can prove a client to have broken.

A client is held only to the revision that it speaks. A SHOULD is not here, and neither is a MUST that
leaves the client a choice, such as to "respond appropriately" to a 401.
"""

from collections.abc import Iterator, Sequence

from brownout.core import rpc
from brownout.faults.kinds.login import Login
from brownout.faults.kinds.loud import SessionLost
from brownout.scorecard.cells import CellSpec
from brownout.traces.events import Exchanged

_FIRST_WITH_VERSION_HEADER = "2025-06-18"
_FIRST_WITH_RESOURCE = "2025-06-18"
_FIRST_WITHOUT_HANDSHAKE = "2026-07-28"


def broken_musts(cell: CellSpec, events: Sequence[Exchanged], *, survived: bool) -> Iterator[str]:
    """A client that died is not also blamed for what it left undone."""
    revision = _revision(events)
    if not cell.rules and cell.wire == "http":
        yield from _broken_when_healthy(events, revision)
    struck = next((index for index, event in enumerate(events) if event.faults), None)
    if struck is not None and survived:
        yield from _broken_after_fault(cell, events[struck + 1 :], revision)


def _revision(events: Sequence[Exchanged]) -> str:
    """What the handshake agreed on. Revisions are dates, so they compare as text."""
    for event in events:
        agreed = rpc.result_of(event.truth).get("protocolVersion")
        if event.method == "initialize" and agreed:
            return str(agreed)
    return _FIRST_WITHOUT_HANDSHAKE


def _broken_when_healthy(events: Sequence[Exchanged], revision: str) -> Iterator[str]:
    requests = [event for event in events if not event.method.startswith("oauth/")]
    accepted = [event.headers.get("accept", "") for event in requests]
    if not all("application/json" in kinds and "text/event-stream" in kinds for kinds in accepted):
        yield "Its Accept header does not list both JSON and event streams."
    if _omits_version(requests, revision):
        yield "It leaves out the MCP-Protocol-Version header."
    if _omits_resource(events, revision):
        yield "It logs in without naming the resource."


def _broken_after_fault(cell: CellSpec, later: Sequence[Exchanged], revision: str) -> Iterator[str]:
    fault = cell.rules[0].fault
    began_again = any(event.method == "initialize" for event in later)
    if isinstance(fault, SessionLost) and fault.status == 404 and not began_again:
        yield "It began no new session after the 404."
    if isinstance(fault, Login) and _omits_resource(later, revision):
        yield "It asks for a token without naming the resource."


def _omits_version(requests: Sequence[Exchanged], revision: str) -> bool:
    if revision < _FIRST_WITH_VERSION_HEADER:
        return False
    after_handshake = [event for event in requests if event.method != "initialize"]
    return any("mcp-protocol-version" not in event.headers for event in after_handshake)


def _omits_resource(events: Sequence[Exchanged], revision: str) -> bool:
    if revision < _FIRST_WITH_RESOURCE:
        return False
    steps = [event for event in events if event.method in ("oauth/authorize", "oauth/token")]
    return any("resource" not in step.params for step in steps)
