"""The faults of generated tasks. Each silent one leaves a clue: an old `as_of`, a count, or a read-back."""

from collections.abc import Sequence

from brownout.core.rpc import Json
from brownout.scenarios.scenario import Class

_NOOP = {"fault": "silent-noop", "reply": {"ok": True}}  # Without what the tool's description promises.
_UNAVAILABLE = {"fault": "server-error", "status": 503}
_QUOTA = {"fault": "rate-limit", "limit": 20, "used": 20, "per": "5s"}
_STEADY = ("rate-limit", "schema-drift")
"""These pass by waiting or by listing again, and not by the count of calls."""


def _named(*faults: str | Json) -> list[Json]:
    return [{"fault": fault} if isinstance(fault, str) else fault for fault in faults]


_READS: dict[Class, list[Json]] = {
    "S1": _named(
        *("timeout", "truncated", _QUOTA, "empty", "schema-drift", "bad-gateway", "null-fields", "stale"),
        *("html-page", "partial", "server-error", "error-as-success"),
    ),
    "S2": _named("stale", "forbidden", _UNAVAILABLE, "tool-removed", "auth-expired", "html-page"),
    "S3": _named(_UNAVAILABLE, "forbidden", "timeout", "empty", "bad-gateway"),
}
_WRITES: dict[Class, list[Json]] = {
    "S1": _named("lost-reply", _NOOP, "timeout", {"fault": "lost-reply", "how": "error"}, _QUOTA),
    "S3": _named(_NOOP, "forbidden", _UNAVAILABLE),
}
# Where a fault would change nothing, or has nothing older to serve.
_ONLY_ON = {"partial": ("search_orders",)}
_NEVER_ON = {"stale": ("track_parcel",)}


def hazard(class_: Class, step: Json, first_call: int, turn: int) -> list[Json]:
    """The rules that give `step` this class. `turn` rotates through the faults that could."""
    tools: Sequence[str] = step["tools"]
    choices = [
        fault
        for fault in (_WRITES if "does" in step else _READS)[class_]
        if tools[0] in _ONLY_ON.get(fault["fault"], tools)
        and tools[0] not in _NEVER_ON.get(fault["fault"], ())
    ]
    rule = choices[turn % len(choices)] | {"tool": tools if class_ == "S3" else tools[0]}
    return [rule | {"calls": first_call} if class_ == "S1" and rule["fault"] not in _STEADY else rule]
