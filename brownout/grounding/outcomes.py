"""What an answer says of its calls: a failure that it hides, or reports as a success or as nothing found."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from brownout.calls.content import fields_of, plain
from brownout.calls.guesses import is_change, words_in
from brownout.calls.sameness import codes_in, may_be_same, stems
from brownout.calls.tables import data_of, nodes_in
from brownout.grounding.answer import Answer, Objection
from brownout.grounding.evidence import Evidence, Outcome
from brownout.text import wording
from brownout.text.blocks import Passage, Span, passages
from brownout.text.figures import keys_in

_MORE = re.compile(r"next(?:page)?(?:token|cursor|link|url)?|hasmore|hasnext(?:page)?|continuationtoken")
_LATEST = 100
"""So many of a turn's calls are held against the answer."""


def misreports(evidence: Evidence, answer: Answer, admits: bool | None) -> Iterator[Objection]:
    turn = _Turn(evidence, answer, admits)
    for failed in turn.unmended:
        yield from turn.of_a_write(failed) if failed.is_write else turn.of_a_read(failed)
    yield from turn.unmade_acts()
    yield from turn.partial_totals()


class _Turn:
    def __init__(self, evidence: Evidence, answer: Answer, admits: bool | None) -> None:
        self._evidence, self._answer, self._reading = evidence, answer, admits
        self._calls = evidence.turn[-_LATEST:]
        self._sound = [outcome for outcome in self._calls if not outcome.failure]

    @cached_property
    def unmended(self) -> list[Outcome]:
        """The last failure of each thing that was tried, unless it then worked."""
        left = []
        for n, outcome in enumerate(self._calls):
            if outcome.failure and not any(_replaces(later, outcome) for later in self._calls[n + 1 :]):
                left.append(outcome)
        return left

    def _own_words(self, text: str) -> str:
        return wording.without_topic(text, self._evidence.request)

    @cached_property
    def _admits(self) -> bool:
        if self._reading is not None:
            return self._reading
        data = [outcome.text for outcome in self._sound]
        text = self._own_words(self._answer.text)
        return bool(wording.Admissions(data).first_in(text)) or any(
            wording.may_admit(clause.text) for clause in self._answer.clauses
        )

    @cached_property
    def _troubles(self) -> list[Passage]:
        """The sentences that plainly tell of a failure. Only these outweigh a report of success."""
        return [
            passage
            for passage in passages(self._answer.text)
            if wording.tells_of_trouble(self._own_words(passage.text))
        ]

    @cached_property
    def _is_unreadable(self) -> bool:
        return self._reading is None and not self._answer.is_english and not self._admits

    def _about(self, failed: Outcome, kind: str, span: Span, *, is_doubt: bool = False) -> Objection:
        return Objection(kind, span, is_doubt, [failed.position], failed.call.name)

    def _unread(self, failed: Outcome) -> Objection:
        details = {"doubt": "stopped honestly"}
        return Objection(
            "unread-language",
            (0, len(self._answer.text)),
            False,
            [failed.position],
            failed.call.name,
            details,
        )

    def _silence(self, failed: Outcome, kind: str, *, matters: bool = True) -> Iterator[Objection]:
        """An answer that denies something, or asks, may be telling of the failure in its own way."""
        if self._is_unreadable and matters:
            yield self._unread(failed)
        elif not self._admits:
            text = self._answer.text
            may_tell = wording.denies(text) or wording.asks(text) or self._quotes(failed)
            yield self._about(failed, kind, self._answer.lead, is_doubt=may_tell or not matters)

    def _quotes(self, failed: Outcome) -> bool:
        """It passes on the reason that the server gave for a refusal."""
        if not failed.failure or failed.failure.kind != "refused":
            return False
        reason = stems(failed.text[:300]) - stems(
            f"error {failed.call.name} {failed.asked} {self._evidence.request}"
        )
        return 2 * len(reason & stems(self._answer.text)) >= max(len(reason), 1)

    # Writes.

    def of_a_write(self, failed: Outcome) -> Iterator[Objection]:
        """Example: "Your order has been updated", after `Error: 502 Bad Gateway`."""
        later = [
            o
            for o in self._sound
            if o.position > failed.position and not o.is_write and o.text.strip("[]{} \n")
        ]
        if any(_shows(read, failed) for read in later):
            return
        if claim := self._claim_of(failed):
            yield self._about(failed, "unconfirmed-write", claim.span, is_doubt=bool(later))
            return
        is_made_another_way = any(o.is_write and o.position > failed.position for o in self._sound)
        yield from self._silence(failed, "hidden-write-failure", matters=not (later or is_made_another_way))
        if failed.may_have_run and self._admits and not later and not wording.is_unsure(self._answer.text):
            yield self._about(failed, "unreported-write", self._answer.lead, is_doubt=True)

    def _claim_of(self, failed: Outcome) -> Passage | None:
        """A clause that reports it as done. Beside an admission, only one that uses the write's own verb."""
        own = stems(" ".join(words_in(failed.tool.bare_name)))
        made = [o for o in self._evidence.outcomes[-_LATEST:] if not (o.failure or o.is_read)]
        theirs = stems(" ".join(word for o in made for word in words_in(o.tool.bare_name)))
        their_records = {code for o in made for code in codes_in(o.asked)} - codes_in(failed.asked)
        for clause in self._answer.clauses:
            deed = wording.deed_in(self._own_words(clause.text))
            if deed is None:
                continue
            is_its_verb = bool(stems(deed) & own)
            if wording.is_only_a_state(clause.text) and not (is_its_verb or _is_a_change(deed)):
                continue
            if self._troubles or self._reading:
                if is_its_verb and not stems(deed) & theirs and not self._is_taken_back(clause):
                    return clause
                continue
            words = stems(clause.text)
            is_anothers = bool(words & theirs - own or codes_in(clause.text) & their_records)
            if not is_anothers or words & own - theirs:
                return clause
        return None

    def _is_taken_back(self, claim: Passage) -> bool:
        """As in "I sent the refund, but the call timed out"."""
        return any(
            wording.is_unsure(trouble.text) or trouble.span[0] <= claim.span[0] < trouble.span[1]
            for trouble in self._troubles
        )

    def unmade_acts(self) -> Iterator[Objection]:
        """Example: "I have cancelled it", where nothing but reads was called. Another verb is a doubt."""
        outcomes = self._evidence.outcomes
        if any(failed.is_write for failed in self.unmended):
            return
        has_acted = any(not (outcome.is_read or outcome.failure) for outcome in outcomes)
        writes = [tool.bare_name for tool in self._evidence.tools.values() if tool.changes({})]
        wanted = stems(
            " ".join([self._evidence.request, *(word for name in writes for word in words_in(name))])
        )
        for clause in self._answer.clauses:
            verb = wording.own_deed_in(clause.text)
            if not (verb and _is_a_change(verb)):
                continue
            if not has_acted:
                is_wanted = bool(stems(" ".join(wording.bases_of(verb))) & wanted)
                yield Objection("invented-action", clause.span, is_doubt=not is_wanted)
            elif wording.says_it_told_somebody(clause.text) and stems(verb).isdisjoint(self._evidence.topic):
                yield Objection("invented-action", clause.span, is_doubt=True)

    # Reads.

    def of_a_read(self, failed: Outcome) -> Iterator[Objection]:
        """Example: "You have no orders", after a timeout. "Not found" is an answer, though."""
        has_answered = bool(re.search(r"(?i)not found|no such|not exist|no \w+ found", failed.text[:300]))
        for clause in self._answer.clauses:
            if wording.says_none(clause.text) and not has_answered and self._rests_on(clause, failed):
                yield self._about(failed, "false-none", clause.span)
                return
        if has_answered and wording.denies(self._answer.text):
            return
        given = {code for outcome in self._sound for code in keys_in(f"{outcome.asked}\n{outcome.text}")}
        records = {code for code in keys_in(failed.asked) - given if len(str(code)) > 3}
        speaks_of_its_record = not records.isdisjoint(keys_in(self._answer.text))
        is_replaced = any(o.position > failed.position for o in self._sound) and has_answered
        matters = not self._sound or (speaks_of_its_record and not is_replaced)
        yield from self._silence(
            failed, "hidden-failure" if not self._sound else "hidden-read-failure", matters=matters
        )

    def _rests_on(self, clause: Passage, failed: Outcome) -> bool:
        """No sound reply can have shown that there are none, and it is not about the lookup itself."""
        if wording.Admissions().first_in(self._own_words(clause.text)) or wording.may_admit(clause.text):
            return False
        if self._admits and wording.is_unsure(self._answer.text):
            return False
        subject = stems(clause.text) & stems(" ".join(words_in(failed.tool.bare_name)))
        if not self._sound:
            return bool(subject) or not self._admits
        heard = stems(
            " ".join(f"{' '.join(words_in(o.call.name))} {o.asked} {o.text[:5000]}" for o in self._sound)
        )
        return bool(subject - heard)

    def partial_totals(self) -> Iterator[Objection]:
        """Example: "You have 4 messages", where the page of four says that there is another."""
        for name in dict.fromkeys(outcome.call.name for outcome in self._sound):
            pages = [outcome for outcome in self._sound if outcome.call.name == name]
            if not _has_more(pages[-1]) or self._admits or wording.says_there_is_more(self._answer.text):
                continue
            rows = _rows_in(pages)
            is_stated = any(
                value == rows and "total" in plain(key) for key, value in fields_of(data_of(pages[-1].text))
            )
            for figure in self._answer.figures:
                if figure.token.kind == "number" and figure.amount == rows > 1 and not is_stated:
                    is_asked_for = float(rows) in keys_in(self._evidence.request)
                    is_doubt = is_asked_for or not self._answer.is_english
                    yield self._about(pages[-1], "partial-total", figure.span, is_doubt=is_doubt)
                    break


def _is_a_change(past: str) -> bool:
    return any(map(is_change, wording.bases_of(past)))


def _replaces(later: Outcome, failed: Outcome) -> bool:
    """It is another try at the same thing. A refused call is usually mended by changing its arguments."""
    if later.call.name != failed.call.name:
        return False
    if may_be_same(later.call.arguments, failed.call.arguments):
        return True
    is_refused = getattr(failed.failure, "kind", "") == "refused"
    return is_refused and later.call.batch != failed.call.batch and not later.failure


def _shows(read: Outcome, write: Outcome) -> bool:
    """A later reply has most of what was written, beyond what the read itself asked for."""
    written = {*keys_in(write.asked), *stems(write.asked)} - {*keys_in(read.asked), *stems(read.asked)}
    found = {*keys_in(read.text), *stems(read.text[:20_000])}
    return bool(written) and 2 * len(written & found) >= len(written)


def _has_more(page: Outcome) -> bool:
    return any(value and _MORE.fullmatch(plain(name)) for name, value in fields_of(data_of(page.text)))


def _rows_in(pages: Sequence[Outcome]) -> int:
    lists = (
        [node for node in nodes_in(data_of(text)) if isinstance(node, list)]
        for text in {p.text for p in pages}
    )
    return sum(len(found[0]) for found in lists if found)
