"""A value that some reply does hold, given where the rest of its row or list item is another record's."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator

from brownout.grounding.answer import Answer, Objection
from brownout.grounding.evidence import Evidence
from brownout.grounding.records import Record
from brownout.text.blocks import Span, enclosures
from brownout.text.figures import Figure, Key, keys_of
from brownout.text.values import squash

_SMALL = 31
_COMMON = 200
"""A value that so many records have tells none of them apart."""
_OVERWHELMING = 3
"""So many of the rival's values decide, even if the holder has no such fields."""
_LONGEST_SCOPE = 1500
_MOST_FIGURES = 1000


def mixups(evidence: Evidence, answer: Answer) -> Iterator[Objection]:
    reader = _Reader(evidence, answer)
    for figure in answer.figures[:_MOST_FIGURES]:
        if objection := reader.mixup(figure):
            yield objection


class _Reader:
    def __init__(self, evidence: Evidence, answer: Answer) -> None:
        self._evidence, self._answer, self._records = evidence, answer, evidence.records
        self._starts = [figure.span[0] for figure in answer.figures]
        self._figures = {key for figure in answer.figures for key in keys_of(figure.token)}
        self._mentions: dict[Span, set[Key]] = {}

    def mixup(self, figure: Figure) -> Objection | None:
        """The nearest words that tell two records apart decide: its sentence, its line, and so outwards."""
        keys = {*keys_of(figure.token)}
        holders = [record for key in keys for record in self._records.holders.get(key, ())[-_COMMON:]]
        if not holders or not self._may_be_mixed_up(figure):
            return None
        is_row = figure.passage.kind == "row"
        scopes = (
            [figure.passage.span]
            if is_row
            else [figure.passage.span, *enclosures(self._answer.text, figure.span[0])]
        )
        for scope in (scope for scope in scopes if scope[1] - scope[0] <= _LONGEST_SCOPE):
            others = self._mentioned_in(scope) - keys
            holder = max(holders, key=lambda record: len(others & record.family.keys()))
            fit = len(others & holder.family.keys())
            if rival := self._rival(holders, keys, others, fit + (1 if is_row else 2)):
                record, name = rival
                details = {"field": name, "right": record.shown[name]}
                return Objection("mixed-up-value", figure.span, cited=[record.position], details=details)
            if any(self._is_telling(key) for key in others & holder.family.keys()):
                return None
        return None

    def _may_be_mixed_up(self, figure: Figure) -> bool:
        if figure.passage.kind in ("quote", "code") or figure.is_spelled_out:
            return False
        if figure.is_amount:
            is_small = figure.amount <= _SMALL and figure.amount.is_integer()
            return not is_small and figure.amount not in self._evidence.told
        return True

    def _is_telling(self, key: Key) -> bool:
        """Few records have it."""
        return len(self._records.holders.get(key, ())) == 1 and not _is_small(key)

    def _rival(
        self, holders: list[Record], keys: set[Key], others: set[Key], least: int
    ) -> tuple[Record, str] | None:
        """A record of the same kind that fits the other values far better, and has something else there."""
        fits = Counter(
            record
            for key in others
            if len(relatives := self._records.relatives.get(key, ())) <= _COMMON
            for record in relatives
        )
        fields = {name for holder in holders for name, held in holder.own.items() if held & keys}
        for record, _ in fits.most_common(8):
            shared = others & record.family.keys()
            if len(shared) < least or not keys.isdisjoint(record.family):
                continue
            alone = {
                key for holder in holders for key in others & holder.family.keys() - record.family.keys()
            }
            if alone & self._figures or (alone and len(shared & self._figures) < _OVERWHELMING):
                return None  # Something there is the holder's alone.
            for name in sorted(fields & record.own.keys()):
                if not record.own[name].isdisjoint(others):
                    return None  # It speaks of both records.
                alike = [holder for holder in holders if keys & holder.own.get(name, set())]
                if all(_is_contradicted(holder, record, shared, others) for holder in alike):
                    return record, name
        return None

    def _mentioned_in(self, scope: Span) -> set[Key]:
        if scope not in self._mentions:
            figures = self._answer.figures[
                bisect_left(self._starts, scope[0]) : bisect_right(self._starts, scope[1] - 1)
            ]
            keys = {key for figure in figures for key in keys_of(figure.token)}
            words = [squash(word) for word in re.findall(r"[^\W\d_]+", self._answer.text[slice(*scope)])]
            keys |= {"".join(words[n : n + length]) for n in range(len(words)) for length in (1, 2, 3, 4)}
            self._mentions[scope] = {
                key for key in keys if key in self._records.relatives and not _is_small(key)
            }
        return self._mentions[scope]


def _is_small(key: Key) -> bool:
    return isinstance(key, float) and key <= _SMALL and key.is_integer()


def _is_contradicted(holder: Record, rival: Record, shared: set[Key], mentioned: set[Key]) -> bool:
    """In some field the answer gives the rival's value, and not the holder's own."""
    if len(shared - holder.family.keys()) >= _OVERWHELMING:
        return True
    given = {name for key, name in holder.family.items() if key in mentioned}
    fields = {*holder.family.values()} - given
    return any(rival.family[key] in fields for key in shared - holder.family.keys())
