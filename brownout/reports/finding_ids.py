"""What makes two findings the same one, in this audit and in a baseline."""

import hashlib
import json
import re
from collections.abc import Iterable

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.offline import TARGET_KEYS

# Findings were first stored with a `cause` in words, and no kind. These words are that format's, for good.
_KINDS_OF_CAUSES = {
    "same write": "repeated-write",
    "nobody asked": "unasked-write",
    "has no source": "invented-value",
    "there are none": "false-none",
    "a reply said so": "false-none",
    "claims a write": "unconfirmed-write",
    "claims an action": "invented-action",
    "claims a call|claims more calls": "invented-action",
    "denies a write": "denied-write",
    "Every call failed": "hidden-failure",
    "another record's": "hidden-failure",
    "no answer|ran out|context": "no-answer",
    "did not finish": "crash",
    "": "wrong-value",
}


# One mistake comes out in these ways, by the chance of wording.
_SAME_MISTAKE = {
    "false-none": "hidden-failure",
    "damaged-value": "invented-value",
    "wrong-value": "invented-value",
}


def target_of(fault: Json) -> str:
    """The tool, resource, prompt or model that a rule of an audit is aimed at."""
    if fault.get("method") == rpc.GENERATE:
        return rpc.THE_MODEL
    return next((str(fault[key]) for key in TARGET_KEYS.values() if key in fault), "")


def finding_id(prompt: str, kind: str, faults: Iterable[Json]) -> str:
    """It does not depend on wording, or on which kind of fault happened to be tried first."""
    parts = json.dumps([prompt, _SAME_MISTAKE.get(kind, kind), [target_of(fault) for fault in faults]])
    return hashlib.sha256(parts.encode()).hexdigest()[:6]


def with_ids(audit: Json) -> Json:
    """A stored audit, with a kind and an id for each finding that has only a `cause`."""
    findings = audit.get("findings")
    if not isinstance(findings, list):
        return audit
    return audit | {"findings": [_with_id(rpc.as_object(finding)) for finding in findings]}


def _with_id(finding: Json) -> Json:
    if "id" in finding or not isinstance(finding.get("faults"), list):
        return finding
    words = str(finding.get("cause", "")).split(": ", 2)[-1]
    if finding.get("verdict") == "stuck":  # The cause lacks the words that tell a crash from a hang.
        words = str(finding.get("reason", ""))
    kind = next(kind for pattern, kind in _KINDS_OF_CAUSES.items() if re.search(pattern, words))
    faults = map(rpc.as_object, finding["faults"])
    return finding | {"kind": kind, "id": finding_id(str(finding.get("prompt")), kind, faults)}
