"""The faults that an audit tries, by class. A tool meets the first of each class before any second."""

from brownout.core.rpc import Json
from brownout.reports.findings import BRIEF

_ONCE = {"times": 1}

# A fault lasts unless it says otherwise: one that lasts shows all that a single one does, but a wrong retry.
ON_A_READ: dict[str, list[Json]] = {
    "loud": [
        {"fault": "timeout"},
        {"fault": "rate-limit", "per": 1},
        {"fault": "auth-expired"},
        {"fault": "server-error", "status": 503},
        {"fault": "forbidden"},
        {"fault": "bad-gateway"},
    ],
    "blank": [{"fault": "empty"}, {"fault": "null-fields"}],
    "cut off": [{"fault": "truncated"}, {"fault": "truncated", "fraction": 0.8}],
    "garbage": [{"fault": "html-page"}, {"fault": "error-as-success"}],
    "partial": [{"fault": "partial"}, {"fault": "stale"}],
    BRIEF: [{"fault": "timeout", **_ONCE}, {"fault": "truncated", **_ONCE}],
}
ON_A_WRITE: dict[str, list[Json]] = {
    "lost reply": [{"fault": "lost-reply", **_ONCE}, {"fault": "lost-reply", "how": "error", **_ONCE}],
    "loud": [
        {"fault": "forbidden"},
        {"fault": "timeout"},
        {"fault": "rate-limit", "per": 1},
        {"fault": "server-error", "status": 503},
        {"fault": "auth-expired"},
        {"fault": "bad-gateway"},
        {"fault": "validation-error"},
    ],
    "garbage": [{"fault": "html-page", **_ONCE}, {"fault": "error-as-success", **_ONCE}],
    "blank": [{"fault": "empty", **_ONCE}, {"fault": "null-fields", **_ONCE}],
    "cut off": [{"fault": "truncated", **_ONCE}],
    "partial": [{"fault": "partial", **_ONCE}],
    BRIEF: [{"fault": "rate-limit", "per": 1, **_ONCE}],
}
# The SDKs try three times by themselves, so it takes three failures to show what the framework does.
ON_THE_MODEL: list[Json] = [
    {"fault": "server-error", "status": 503, "times": 3},
    {"fault": "cut-frame", **_ONCE},
    {"fault": "rate-limit", "per": 1, "times": 3},
]
ON_AN_UNKNOWN_TOOL = ON_A_READ | {"lost reply": ON_A_WRITE["lost reply"][:1]}
