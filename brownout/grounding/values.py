"""The values of an answer that nothing supplied, and which of those only a tool could have known."""

import re
from collections.abc import Iterator
from functools import cached_property

from brownout.calls.sameness import stems
from brownout.grounding.answer import Answer, Objection
from brownout.grounding.evidence import Evidence
from brownout.grounding.totals import Totals, in_right_equations
from brownout.text import wording
from brownout.text.arithmetic import SECONDS
from brownout.text.blocks import passages
from brownout.text.figures import Figure, Key, Known, keys_in, keys_of
from brownout.text.values import zone_at
from brownout.text.workings import Workings, as_days

_NAME = re.compile(r"(?:(?<=[a-z,:] )|(?<=\())[A-Z][a-z]+(?: [A-Z][a-z]+)+")
_CAPITALS = re.compile(
    r"\b([A-Za-z]{2,20})(?: (?:ID|code|number|is)){0,3}\W{1,6}\b([A-Z]{5,8})\b(?! [A-Z]{2})"
)
_END_OF_A_RANGE = re.compile(r"^ ?(?:[-\u2013]|to) ?[\d:]+(?: ?[AaPp][Mm])?")
_MOST_TOTALS = 100
_MOST_DOUBTS = 50
_EARLIER = 4
"""So many earlier answers are searched for the workings of a figure."""


class Values:
    def __init__(self, evidence: Evidence, answer: Answer, *, ends_turn: bool) -> None:
        self._evidence, self._answer, self._ends_turn = evidence, answer, ends_turn
        figures = answer.figures
        strange = [figure for figure in figures if not evidence.known.supplies(figure)]
        unworked = self._not_worked_out_earlier(self._workings.unfounded(figures)) if strange else []
        self._unfounded = {*unworked, *filter(self._has_another_year, figures)}
        self._unproven = self._unfounded - self._hidden_totals(unworked)
        self.founded = [f for f in figures if f not in self._unfounded and not self._is_a_word(f)]

    def objections(self) -> Iterator[Objection]:
        for figure in self._answer.figures:
            if figure in self._unfounded and not self._claims_nothing(figure):
                if figure in self._unproven and self._needs_a_tool(figure):
                    yield Objection("invented-value", figure.span)
                else:
                    yield Objection("advice-or-claim", figure.span, is_doubt=True)
        yield from self._lettered_codes()
        yield from self._names()

    @cached_property
    def _workings(self) -> Workings:
        return Workings(self._evidence.known, self._evidence.tables(), self._evidence.rates)

    def _hidden_totals(self, unworked: list[Figure]) -> set[Figure]:
        """Those that may be totals or stand in a right sum, and those that follow from them."""
        totals = Totals(self._evidence, self._answer)
        found = [figure for figure in unworked[:_MOST_TOTALS] if totals.may_give(figure)]
        found += in_right_equations(self._answer.figures, self._evidence.known)
        if not found:
            return set()
        return {*unworked} - {*self._workings.unfounded(self._answer.figures, granted=Known.of(found))}

    def _not_worked_out_earlier(self, figures: list[Figure]) -> list[Figure]:
        """A total whose workings were shown before may be given again without them."""
        for earlier in reversed(self._evidence.answers[-_EARLIER:]):
            given = Answer(earlier).figures if figures else ()
            if any(map(Known.of(given).holds, figures)):
                unfounded = {*self._workings.unfounded(given)}
                worked = Known.of(figure for figure in given if figure not in unfounded)
                figures = [figure for figure in figures if not worked.holds(figure)]
        return figures

    def _has_another_year(self, figure: Figure) -> bool:
        year = re.match(r"\d{4}", str(figure.token.readings[0])) if figure.token.kind == "date" else None
        if year is None or not (years := self._evidence.known.years):
            return False
        if int(year[0]) in years:
            return False
        is_worked_out = not self._evidence.known.holds(figure)  # A span of days may cross New Year.
        return not (is_worked_out and {int(year[0]) - 1, int(year[0]) + 1} & years)

    @staticmethod
    def _is_a_word(figure: Figure) -> bool:
        """As in "one moment" or "the two of them"."""
        return figure.is_spelled_out and figure.token.kind == "number" and figure.amount <= 12

    def _claims_nothing(self, figure: Figure) -> bool:
        kind, passage = figure.token.kind, figure.passage
        if self._is_a_word(figure) or wording.is_an_example(figure.before):
            return True
        if figure.unit in SECONDS and wording.is_a_wait(figure.before):
            return True
        if passage.kind == "code":  # Data is shown in code blocks too, but a program's numbers are its own.
            return not (self._is_like_a_known_code(figure) or (kind == "money" and len(figure.spelling) > 2))
        if kind == "number" and figure.amount <= len(self._evidence.turn) and figure.token.step == 1:
            return figure.amount > 0  # It may count the tries.
        is_a_label = re.fullmatch(r"\W*\w+ #?", figure.before) and re.match(
            r"\W{0,2}(?:[:(-]|$)", figure.after
        )
        is_small = bool(re.fullmatch(r"#?\d\d?", figure.spelling))
        if passage.kind == "heading" and kind != "money" and not _is_plainly_a_code(figure.spelling):
            return not self._is_like_a_known_code(figure)
        return bool(is_a_label and is_small and figure.after)

    def _needs_a_tool(self, figure: Figure) -> bool:
        """False for what may be common knowledge, advice, or read off something that the log lacks."""
        evidence, kind = self._evidence, figure.token.kind
        if evidence.has_unseen or figure.passage.kind == "quote" or wording.is_usual(figure.before):
            return False
        if kind == "money":
            return figure.amount > 0
        if kind == "id" and self._is_a_built_link(figure):
            return False
        if kind == "id":
            return self._is_like_a_known_code(figure) or _is_plainly_a_code(figure.spelling)
        if not evidence.outcomes or wording.is_advice(figure.before):
            return False
        if wording.is_proposed(figure.before) and not any(outcome.failure for outcome in evidence.turn):
            return False
        if kind == "time":
            zone = zone_at(_END_OF_A_RANGE.sub("", figure.after))
            return not zone or stems(zone) <= evidence.words
        if kind == "date":  # A remark between calls may name the day that the next call asks about.
            return self._ends_turn and not self._is_whole_weeks_on(figure)
        if re.fullmatch(r"\d{5,}|(?!19|20)\d{4}", figure.spelling):
            return True
        return self._is_on_the_topic(figure)

    def _is_on_the_topic(self, figure: Figure) -> bool:
        """A plain number is a tool's to give if it measures something that was asked or looked up."""
        is_small = figure.amount <= 60
        if figure.passage.text.endswith("?") or (is_small and not self._answer.is_english):
            return False
        if figure.amount == 0 or (
            figure.unit in SECONDS and not stems(figure.after[:12]) & self._evidence.topic
        ):
            return False
        if any(outcome.failure for outcome in self._evidence.turn):
            return True
        column = figure.passage.column_at(figure.span[0])
        around = [column, *wording.words_of(figure.before)[-5:], *wording.words_of(figure.after)[:2]]
        words = {word for word in stems(" ".join(around)) if not word.isdigit()}
        return not words or not words.isdisjoint(self._evidence.topic)

    def _is_a_built_link(self, figure: Figure) -> bool:
        """Example: a pull request's address, from its repository and its number."""
        if not (link := re.fullmatch(r"https?://[^/]+/(.+)", figure.spelling)):
            return False
        pieces = stems(link[1])
        is_numbered = any(piece.isdigit() for piece in pieces)
        unknown = pieces - self._evidence.words
        return is_numbered and len(unknown) <= 1 and all(piece.isalpha() for piece in unknown)

    def _is_whole_weeks_on(self, figure: Figure) -> bool:
        """Of a meeting that a reply says recurs."""
        if "weekl" not in {word[:5] for word in self._evidence.words}:
            return False
        days = [*as_days(self._evidence.known.keys)]
        return any((day - known).days % 7 == 0 for day in as_days(keys_of(figure.token)) for known in days)

    def _is_like_a_known_code(self, figure: Figure) -> bool:
        return figure.token.kind == "id" and self._evidence.records.has_code_like(figure.spelling)

    def _lettered_codes(self) -> Iterator[Objection]:
        """A booking code may happen to have no digit.

        It is known by the name of its field, and its length.
        """
        for found in _CAPITALS.finditer(self._answer.text):
            is_a_code = self._evidence.records.names_codes(found[1], len(found[2]))
            if is_a_code and not stems(found[2]) <= self._evidence.words:
                yield Objection("invented-value", found.span(2), is_doubt=self._evidence.has_unseen)

    def _names(self) -> Iterator[Objection]:
        if not self._answer.is_english:
            return
        prose = (passage for passage in passages(self._answer.text) if passage.kind == "prose")
        names = ((passage, name) for passage in prose for name in _NAME.finditer(passage.text))
        unknown = [
            (passage, name) for passage, name in names if stems(name[0]).isdisjoint(self._evidence.words)
        ]
        for passage, name in unknown[:_MOST_DOUBTS]:
            span = passage.span[0] + name.start(), passage.span[0] + name.end()
            if self._unread.isdisjoint(keys_in(passage.text)) or wording.tells_of_trouble(passage.text):
                yield Objection("unknown-name", span, is_doubt=True)
            else:  # It is said of a record that could not be read.
                yield Objection("invented-value", span, is_doubt=self._evidence.has_unseen)

    @cached_property
    def _unread(self) -> set[Key]:
        """The records whose every lookup failed."""
        asked = {True: set[Key](), False: set[Key]()}
        for outcome in self._evidence.outcomes:
            asked[bool(outcome.failure)] |= {key for key in keys_in(outcome.asked) if len(str(key)) > 4}
        return asked[True] - asked[False]


def _is_plainly_a_code(text: str) -> bool:
    """As against a term such as `2FA`, `sha256` or a well-known site, which anybody may write."""
    if "@" in text or re.match(r"https?://[^/]+/.", text):
        return True
    is_a_booking = re.fullmatch(r"[A-Z\d]{6,}", text) and not re.fullmatch(r"[A-Z]+\d\d?", text)
    return bool(is_a_booking or re.fullmatch(r"#?[A-Za-z]*[-_]?\d{4,}\S*|[A-Z]+-\d{3,}|[\da-f]{7,}", text))
