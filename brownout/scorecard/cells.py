"""The scorecard's cells: the fault of each, and what the specification asks of a client there."""

from collections.abc import Sequence
from dataclasses import dataclass

from brownout.core.errors import UsageError
from brownout.faults.fault import Transport
from brownout.faults.kinds.login import Login
from brownout.faults.profile import Profile, Rule
from brownout.faults.sources import parse_rule

HEALTHY = "none"
TRANSPORTS = ("stdio", "http", "oauth")

_NOTHING = "Nothing of the client."
_TIMEOUT = "SHOULD time a request out, and cancel it."
_DISCOVER = "A client of both eras falls back to initialize, unless the error is a recognised modern one."
_REISSUE = (
    "SHOULD time a request out. Only the changelog of 2026-07-28 says that it MUST be sent again, "
    "and that could repeat a write, so it is not required here."
)
_SESSION = "Up to 2025-11-25, MUST begin a new session after a 404."
_UNAUTHORIZED = "Since 2025-06-18, MUST respond appropriately to a 401. No one response is prescribed."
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
        HEALTHY: "Up to 2025-11-25, SHOULD support stdio.",
        **_SHARED,
        "crash": "Since 2026-07-28, SHOULD restart a server that exits.",
        "stdout-noise": "Nothing of the client: the server MUST NOT write it.",
        "stderr-flood": "MAY ignore stderr, and SHOULD NOT take it for an error.",
    },
    "http": {
        HEALTHY: "MUST accept both JSON and event streams and, since 2025-06-18, send MCP-Protocol-Version.",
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
        HEALTHY: "Logins are optional. They MUST use PKCE and, since 2025-06-18, name the resource.",
        "token-expired": _UNAUTHORIZED,
        "refresh-refused": _UNAUTHORIZED,
        "refresh-reused": _UNAUTHORIZED,
        "token-endpoint-down,requests=1": _UNAUTHORIZED,
        "insufficient-scope": "Since 2025-11-25, SHOULD log in again and ask for the scope that was named.",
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
