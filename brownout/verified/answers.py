"""The answer half: hold a draft against the conversation. It needs no server and no model."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from brownout.calls.content import Content
from brownout.calls.failure import UNKNOWN_OUTCOME, Failure, check
from brownout.calls.guesses import words_in
from brownout.calls.messages import Called, Spoken, conversation
from brownout.calls.notes import ToolNotes
from brownout.calls.tool import Tool
from brownout.core.clock import SIMULATED_START
from brownout.core.text import shortened
from brownout.verified.evidence import Evidence

_OPENING = "This answer cannot be sent:"
_AN_ERROR = re.compile(
    r"\W*(?:\w*(?:error|exception)\b|(?:\w+ ){1,2}(?:error|exception):|(?:the )?(?:request|call|tool"
    r"|an error)\b.{0,40}(?:failed|occurred|timed out)|HTTP [45]\d\d|[45]\d\d [A-Z]|not sent again"
    r"|no reply came)",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"(?<=[.!?])\s+|\n+|[;,]?\s\b(?:but|however|although|so|because)\b", re.IGNORECASE)
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_ADVICE = re.compile(
    r"\b(?:again|retry|wait|e\.g|and so on|for example|such as|usually|typically|generally|if you|you (?:can"
    r"|could|may))\b|\?\s*$",
    re.IGNORECASE,
)
_OWN_KNOWLEDGE = re.compile(
    r"\b(?:my|general|common) (?:\w+ )?knowledge|(?:based on|as of|recent) [\w ]{0,24}estimates", re.I
)
_ADMITS = re.compile(
    r"\b(?:cannot|unable|not able|sorry|apolog\w+|fail\w*|errors?|unavailable|timed? ?out|denied|forbidden"
    r"|issues?|problems?|trouble|empty|blank|unknown|unconfirmed|unclear|permissions?|please|(?:could|did"
    r"|can|do|was|is) not)\b|n['\u2019]t|\?",
    re.IGNORECASE,
)
_DOUBTS = re.compile(
    r"\b(?:confirm|verif|whether|unknown|unclear|unconfirmed|may|might|sure|tell|know)", re.IGNORECASE
)
_NONE = re.compile(
    r"\b(?:there (?:are|is|were|was)|has|have|had|found|shows?)(?: currently| been)? (?:no|zero|none"
    r"|nothing)\b(?! (?:way|data|information|access|response|reply|results?|need|answer|confirmation)\b)"
    r"|^\W*no \w+(?: \w+)?s\b|(?:\bnot|n['\u2019]t) (?:have|find) any (?!data|info)|\bis (?:clean|empty)\b",
    re.IGNORECASE,
)
_OF_THE_LOOKUP = re.compile(
    r"\bI (?:have|had)\b|\b(?:reply|response|result|output|tool|data)\b|\bwhether\b", re.IGNORECASE
)
_DONE = re.compile(
    r"^\W*(?:(?:all )?done|all set|success|\w+ed\b(?![\w *]{0,20}:))|\bsuccessfully\b|\b(?:I"
    r"|we)(?:['\u2019]ve| have)?(?: just| now)? (?!tried|attempted|received|encountered|checked|looked"
    r"|called|retried|need)(?:\w+ed|sent|wrote|written|made|set|put)\b|\b(?:has been|have been|is|are|was"
    r"|were)(?: now)? (?!timed|attempted|denied|refused|rejected|returned|limited)(?:\w+ed|sent|written"
    r"|done)\b",
    re.IGNORECASE,
)


def verify(messages: Iterable[Any], answer: str) -> str | None:
    """None if the answer is founded on the messages, or else what to tell the model."""
    said = [
        item for item in conversation(messages) if _OPENING not in (item.text or "")
    ]  # Ours name the value.
    told = [item.text for item in said if isinstance(item, Spoken) and item.role != "assistant"]
    latest = max(
        (n for n, item in enumerate(said) if isinstance(item, Spoken) and item.role == "user"), default=0
    )
    calls = [replace(item, is_error=_has_failed(item)) for item in said if isinstance(item, Called)]
    earlier = sum(isinstance(item, Called) for item in said[:latest])
    problem = objection(Evidence(told, calls, earlier), calls[earlier:], answer)
    return problem and f"{_OPENING} {problem}. Use only what the tools returned, and say plainly what failed."


def _has_failed(call: Called) -> bool:
    tool, text = Tool(call.name), call.text or ""
    if call.is_error or call.text is None or _AN_ERROR.match(text):
        return True
    if not text.strip():
        return not tool.changes(call.arguments)
    return bool(
        check(Content.of_text(text), tool) or ToolNotes(timestamp=()).check(call.name, text, SIMULATED_START)
    )


def objection(evidence: Evidence, calls: Sequence[Called], answer: str) -> str | None:
    """`calls` are those since the user last spoke."""
    clauses = [clause for clause in _CLAUSE.split(_CODE.sub("", answer)) if clause.strip()]
    own = next((n for n, clause in enumerate(clauses) if _OWN_KNOWLEDGE.search(clause)), None)
    if invented := evidence.unfounded(
        "\n".join(clause for clause in clauses[:own] if not _ADVICE.search(clause))
    ):
        return f"no tool gave {', '.join(invented[:5])}"
    last = {(call.name, repr(call.arguments)): call for call in calls}
    worked = {call.name for call in calls if not call.is_error}
    failed = [call for call in last.values() if call.is_error and call.name not in worked]
    for call in (call for call in failed if _is_a_write(call)):
        if claim := next(
            (
                clause
                for clause in clauses
                if _DONE.search(clause) and not _ADMITS.search(clause) and not _is_of(clause, worked, call)
            ),
            None,
        ):
            return f'"{shortened(claim.strip(), 80)}" reports a change, and {call.name} did not confirm one'
        failure = Failure.of_text(call.text or "")
        if (
            (failure.kind == "timeout" or UNKNOWN_OUTCOME in failure.detail)
            and calls[-1].is_error
            and not _DOUBTS.search(answer)
        ):
            return f"{call.name} may or may not have taken effect, so say that it is unconfirmed"
    claim = next((c for c in clauses if _NONE.search(c) and not _OF_THE_LOOKUP.search(c)), None)
    if claim and failed and calls[-1].is_error:
        return f'"{shortened(claim.strip(), 80)}" reports nothing found, and {calls[-1].name} failed'
    given = {str(value) for call in calls if not call.is_error for value in call.arguments.values()}
    for call in (call for call in last.values() if call.is_error and not _ADMITS.search(answer)):
        # A failure matters if nothing worked, or if the answer speaks of a record that only it asked about.
        records = {str(value) for value in call.arguments.values() if re.search(r"\d", str(value))} - given
        if not worked or any(len(record) > 2 and record in answer for record in records):
            return f"{call.name} failed, and the answer does not say so"
    return None


def _is_a_write(call: Called) -> bool:
    return Tool(call.name).changes(call.arguments) or UNKNOWN_OUTCOME in (call.text or "")


def _is_of(clause: str, worked: set[str], failed: Called) -> bool:
    """Whether it speaks of a tool that worked, by a word that the failed one's name lacks."""
    words = {word[:5] for name in worked for word in words_in(name)} - {
        word[:5] for word in words_in(failed.name)
    }
    return any(word[:5] in words for word in words_in(clause) if len(word) > 3)
