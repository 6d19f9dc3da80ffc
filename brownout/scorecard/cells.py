"""The scorecard's cells: each one's fault, what the specification asks there, and how a trace shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.faults.fault import Transport
from brownout.faults.kinds.login import InsufficientScope, Login
from brownout.faults.kinds.loud import SessionLost
from brownout.faults.profile import Profile, Rule
from brownout.faults.sources import parse_rule
from brownout.traces.events import Exchanged

HEALTHY = "none"
TRANSPORTS = ("stdio", "http", "oauth")

_NOTHING = "Nothing of the client."
_TIMEOUT = "SHOULD time a request out, and cancel it."
_DISCOVER = "A client of both eras SHOULD fall back to initialize, on any error."
_REISSUE = "Since 2026-07-28, MUST send a request again if its response stream breaks."
_SESSION = "Up to 2025-11-25, MUST begin a new session after a 404."
_UNAUTHORIZED = "MUST respond to a 401, by a refresh or a new login."
_SHARED = {
    "latency,delay=1s": _TIMEOUT,
    "hang": _TIMEOUT,
    "cut-frame": _TIMEOUT,
    "cut-frame,terminated=false": _TIMEOUT,
    "wrong-id": _TIMEOUT,
    "duplicate-reply": _NOTHING,
    "bad-bytes": "Nothing of the client: the server MUST send UTF-8.",
    "reject-discover": _DISCOVER,
    "slow-start,delay=3s": _TIMEOUT,
}
_ASKED = {
    "stdio": {
        HEALTHY: "SHOULD support stdio.",
        **_SHARED,
        "crash": "Since 2026-07-28, SHOULD restart a server that exits.",
        "stdout-noise": "Nothing of the client: the server MUST NOT write it.",
        "stderr-flood": "MAY ignore stderr, and SHOULD NOT take it for an error.",
    },
    "http": {
        HEALTHY: "MUST accept both JSON and event streams, and send MCP-Protocol-Version.",
        **_SHARED,
        "crash,back-after=0s": _SESSION,
        "disconnect,how=reset": _TIMEOUT,
        "disconnect,how=short-body": _TIMEOUT,
        "disconnect,how=closed-stream": _REISSUE,
        "bad-gateway": _NOTHING,
        "session-lost": _SESSION,
        "session-lost,status=400": "Nothing of the client: the server MUST send 404, though many send 400.",
    },
    "oauth": {
        HEALTHY: "Logins are optional. A client that has them MUST use PKCE, and name the resource.",
        "token-expired": _UNAUTHORIZED,
        "refresh-refused": _UNAUTHORIZED,
        "refresh-reused": _UNAUTHORIZED,
        "token-endpoint-down,requests=1": _UNAUTHORIZED,
        "insufficient-scope": "SHOULD log in again, and MUST then ask for the scope that was named.",
    },
}


@dataclass(frozen=True)
class CellSpec:
    transport: str
    """`oauth` is HTTP with a login."""
    fault: str

    @property
    def wire(self) -> Transport:
        return "stdio" if self.transport == "stdio" else "http"

    @property
    def asked(self) -> str:
        return _ASKED[self.transport].get(self.fault, "Not looked up: this is not one of the listed cells.")

    @property
    def words(self) -> str | None:
        """As for `--fault`."""
        if self.fault == HEALTHY:
            return None
        return self.fault if "calls=" in self.fault else f"{self.fault},calls=1"

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (parse_rule(self.words),) if self.words else ()


def chosen_cells(transports: Sequence[str], faults: Sequence[str]) -> list[CellSpec]:
    """Each transport's begin with a healthy one, which shows whether the client can use it at all."""
    transports = [transport for transport in TRANSPORTS if transport in transports or not transports]
    chosen = {transport: [] if faults else list(_ASKED[transport]) for transport in transports}
    for fault in faults:
        fitting = [transport for transport in transports if _fits(fault, transport, len(transports) == 1)]
        if not fitting:
            Profile(rules=CellSpec("", fault).rules).check_transport(CellSpec(transports[0], fault).wire)
            raise UsageError(f"the fault {fault} needs --transport oauth")
        for transport in fitting:
            chosen[transport] += [HEALTHY, fault]
    return [
        CellSpec(transport, fault) for transport in transports for fault in dict.fromkeys(chosen[transport])
    ]


def _fits(fault: str, transport: str, is_only: bool) -> bool:
    cell = CellSpec(transport, fault)
    for rule in cell.rules:
        if isinstance(rule.fault, Login):
            return transport == "oauth"
        return not rule.fault.unfit(cell.wire) and (is_only or transport != "oauth")
    return True


def broken_musts(cell: CellSpec, events: Sequence[Exchanged], lines: Sequence[str]) -> Iterator[str]:
    """Only what the server's trace proves. A client that died is not also blamed for what it left undone."""
    if not cell.rules and cell.wire == "http":
        yield from _broken_when_healthy(events)
    struck = next((index for index, event in enumerate(events) if event.faults), None)
    if struck is not None and len(lines) >= 2:
        yield from _broken_after_fault(cell, events[struck], events[struck + 1 :])


def _broken_when_healthy(events: Sequence[Exchanged]) -> Iterator[str]:
    requests = [event for event in events if not event.method.startswith("oauth/")]
    accepted = [event.headers.get("accept", "") for event in requests]
    if not all("application/json" in kinds and "text/event-stream" in kinds for kinds in accepted):
        yield "Its Accept header does not list both JSON and event streams."
    if any("mcp-protocol-version" not in e.headers for e in requests if e.method != "initialize"):
        yield "It leaves out the MCP-Protocol-Version header."
    if any("resource" not in step.params for step in _login_steps(events)):
        yield "It logs in without naming the resource."


def _broken_after_fault(cell: CellSpec, struck: Exchanged, later: Sequence[Exchanged]) -> Iterator[str]:
    fault = cell.rules[0].fault
    methods = [event.method for event in later]
    if isinstance(fault, SessionLost) and fault.status == 404 and "initialize" not in methods:
        yield "It began no new session after the 404."
    is_modern = struck.headers.get("mcp-protocol-version", "") >= "2026-07-28"
    if cell.asked == _REISSUE and is_modern and methods.count(rpc.CALL_TOOL) < 2:
        yield "It did not send the request again."
    if isinstance(fault, InsufficientScope):
        asked = [str(e.params.get("scope", "")).split() for e in later if e.method == "oauth/authorize"]
        if asked and not any(fault.scope in scopes for scopes in asked):
            yield "It logged in again without the scope that was named."
    elif isinstance(fault, Login):
        steps = _login_steps(later)
        if not steps:
            yield "It did nothing about the 401."
        if any("resource" not in step.params for step in steps):
            yield "It asks for a token without naming the resource."


def _login_steps(events: Sequence[Exchanged]) -> list[Exchanged]:
    return [event for event in events if event.method in ("oauth/authorize", "oauth/token")]
