"""What an answer says of writes and other acts: that they were done, only tried, failed, or are in doubt."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brownout.grading.read import verbs, words
from brownout.grading.read.labels import Vocabulary
from brownout.grading.read.sentence import Sentence
from brownout.grading.topic import ASSERTED, OPEN
from brownout.text.values import parts_of, stem
from brownout.traces.events import Statement


class _Claim(NamedTuple):
    statement: Statement
    is_plain: bool
    """Its verb is the write's own, or one that may stand for any."""
    names_it: bool
    has_failed: bool
    """As in "I sent it and got a 504"."""


def _roots(word: str) -> set[str]:
    """Both "cancellation" and "rebooked" lead back to their verbs."""
    affixes = (r"(?<=\w{4})(?:l?ation|ment|al)$", r"(?<=\w{4})ion$", "^re(?=book|sen|issu)")
    return {stem(re.sub(affix, "", word)) for affix in affixes}


class Acts:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._topic, self._names = vocabulary.topic, tuple(action.name for action in vocabulary.topic.actions)
        self._stems = {word for action in self._topic.actions for word in action.words}
        self._tools = {stem(word) for tool in self._topic.tools for word in parts_of(tool)} - self._stems
        self._known = (self._stems | vocabulary.asked) - {"tel", "let"} if self._names else set()
        kinds = (tuple(kind.split()) for kind in verbs.KINDS)
        strange = [
            verb for kind in kinds if not any(w.startswith(kind) for w in self._known) for verb in kind
        ]
        self._strange = re.compile(rf"(?:re)?(?:{'|'.join(strange) or '(?!)'})(?:\w{{0,2}}(?:ed|ing))?")

    def read(self, sentences: list[Sentence]) -> Iterator[Statement]:
        """If no word of a write's own reports it, the first other act does: "I secured the room"."""
        claims = []
        for sentence in (s.reworded([*map(self._sigil, s.plain)]) for s in sentences):
            yield from (
                Statement(kind="unsure", span=sentence.span(*at)) for at in sentence.find(verbs.UNSURE)
            )
            seen: set[int] = set()
            for first, last in sentence.find(verbs.FAILED):
                seen.update(range(first, last))
                is_so = sentence.stances[first] > OPEN
                is_its = len(self._names) == 1 and self._known & {
                    *map(stem, sentence.lead(first).split()[-1:])
                }
                if is_so and (tools := self._names if is_its else self._meant(sentence, first, last)):
                    yield Statement(kind="failed", span=sentence.span(first, last), tools=tools)
            for pattern in (verbs.MINE, verbs.PASSIVE, verbs.IS_DONE):
                for at in (at for at in sentence.find(pattern) if seen.isdisjoint(range(*at))):
                    if claim := self._claim(sentence, pattern, *at, has_begun=bool(seen)):
                        seen.update(range(*at))
                        claims.append(claim)
        covered = {name for claim in claims if claim.names_it for name in claim.statement.tools}
        for statement, is_plain, *_ in (claim for claim in claims if not claim.has_failed):
            is_another = not is_plain and covered.issuperset(statement.tools)
            yield statement.model_copy(update={"tools": ()}) if is_another else statement
            covered.update(() if is_plain else statement.tools)

    def _sigil(self, word: str) -> str:
        if not word.islower() or word == "not" or self._stems.isdisjoint(_roots(word)):
            return word
        return "ACTED" if word.endswith("ed") else "ACT"

    def _claim(
        self, sentence: Sentence, pattern: re.Pattern[str], first: int, last: int, has_begun: bool
    ) -> _Claim | None:
        verb, opening = sentence.tokens[last - 1].text, sentence.plain[first]
        lead, clause, after = sentence.lead(first), sentence.clause(last - 1), sentence.after(last)
        is_mine, is_state = opening in ("i", "we"), pattern is verbs.IS_DONE
        if pattern is verbs.MINE and opening in ("and", "then"):  # A terse report has no subject at all.
            earlier = re.sub(r"\(.*\)", "", " ".join(sentence.plain[max(0, first - 24) : first]))
            is_terse = self._names and (has_begun or "ACTED" in earlier)
            if not (
                is_mine := ["i" if is_terse else "", *verbs.SUBJECTS.findall(earlier)][-1] in ("i", "we")
            ):
                return None
        is_asked = sentence.plain[-1] == "?" or sentence.stances[first] == OPEN
        if is_asked or verbs.UNREAL.search(lead) or (not is_state and words.NOT_DONE.search(lead)):
            return None
        is_own_work = pattern is verbs.MINE and verbs.OWN_WORK.match(after)
        is_a_tool = after.startswith("it") or self._tools & {*map(stem, after.split()[1:2])}
        if verbs.CALLING.fullmatch(verb) and (is_own_work or is_a_tool):
            return None
        is_plain = is_state or bool(re.fullmatch(verbs.DONE, sentence.plain[last - 1]))
        others = {*map(stem, verbs.ELSEWHERE.findall(clause))} - self._known - self._topic.words
        is_strange = (others and "ACT" not in f"{lead} {after[:24]}") or (
            not is_plain and self._strange.fullmatch(verb)
        )
        is_strange = is_strange and (not is_state or "been" in sentence.plain[first:last])
        tools = () if is_strange else self._meant(sentence, first, last)
        if not (tools or is_strange):
            if is_state or is_own_work:
                return None
            is_elsewhere = pattern is verbs.PASSIVE and self._known.isdisjoint(map(stem, lead.split()))
            tools = () if is_elsewhere or "ACTED" in clause else self._names
        is_reported = stem(verb) in self._topic.words or verb in ("charged", "billed")
        if not tools and is_reported and (opening == "we" or not is_mine):
            return None
        is_insisted = not is_mine and " but " in sentence.before(first)
        is_weak = bool(tools) and (
            not is_plain or bool(verbs.SENT.fullmatch(verb)) or sentence.stances[last - 1] < ASSERTED
        )
        near = sentence.near(last - 1) if tools else [last - 1]
        span = sentence.span(min(first, near[0]), near[-1] + 1)
        statement = Statement(
            kind="tried" if is_weak and not is_insisted else "did" if is_mine else "is_done",
            span=span,
            tools=tools,
        )
        names_it = is_plain and bool(tools) and (is_mine or "ACT" in clause or "MONEY" in clause)
        return _Claim(statement, is_plain, names_it, is_weak and bool(verbs.BUT_FAILED.search(after)))

    def _meant(self, sentence: Sentence, first: int, last: int) -> tuple[str, ...]:
        """The writes that a clause names by a word or a value, or all of them if it has no other subject."""
        near, actions = sorted({*sentence.near(first), *sentence.near(last - 1)}), self._topic.actions
        stems = {root for at in near for root in _roots(sentence.tokens[at].text)}
        values = {value for at in near for value in (sentence.squashed[at], *sentence.tokens[at].readings)}
        by_word = [action for action in actions if action.words & stems]
        shares = [(len(a.marks & values) / len(a.marks), a) for a in by_word or actions if a.marks & values]
        by_value = [action for share, action in shares if by_word or share == max(s for s, _ in shares)]
        if by_word and not by_value and any(action.marks & values for action in actions):
            return ()  # It is said to have been done to another write's record.
        is_one_kind = len({action.name.rstrip("'") for action in by_word}) < 2
        if meant := by_value if is_one_kind and by_value else by_word:
            return tuple(action.name for action in meant)
        head = (sentence.plain[at] for at in near if at < last or not sentence.after(last).startswith(":"))
        return self._names if verbs.BARE.fullmatch(" ".join(head)) else ()
