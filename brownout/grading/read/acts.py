"""What an answer says of writes and other acts: that they were done, only tried, failed, or are in doubt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from brownout.grading.read import verbs, words
from brownout.grading.read.labels import Vocabulary
from brownout.grading.read.sentence import Sentence
from brownout.grading.topic import Stance
from brownout.text.values import parts_of, stem
from brownout.traces.events import Statement


class _Claim(NamedTuple):
    statement: Statement
    is_plain: bool
    """Its verb is the write's own, or one that may stand for any."""
    names_it: bool
    has_failed: bool
    """As in "I sent it and got a 504"."""


@dataclass(frozen=True)
class _Phrase:
    """Words that look like the report of an act, from the token `first` to just before `last`."""

    sentence: Sentence
    pattern: re.Pattern[str]
    first: int
    last: int

    @property
    def opening(self) -> str:
        return self.sentence.plain[self.first]

    @property
    def verb(self) -> str:
        return self.sentence.tokens[self.last - 1].text

    @property
    def lead(self) -> str:
        return self.sentence.lead(self.first)

    @property
    def clause(self) -> str:
        return self.sentence.clause(self.last - 1)

    @property
    def after(self) -> str:
        return self.sentence.after(self.last)

    @property
    def is_state(self) -> bool:
        """As in "the refund is complete"."""
        return self.pattern is verbs.IS_DONE

    @property
    def is_plain(self) -> bool:
        return self.is_state or bool(re.fullmatch(verbs.DONE, self.sentence.plain[self.last - 1]))

    @property
    def is_own_work(self) -> bool:
        """What follows the verb is the agent's own search or reply, and nothing in the world."""
        return self.pattern is verbs.MINE and bool(verbs.OWN_WORK.match(self.after))

    @property
    def is_unreal(self) -> bool:
        """It is asked, supposed or denied."""
        if self.sentence.plain[-1] == "?" or self.sentence.stances[self.first] == Stance.OPEN:
            return True
        is_denied = not self.is_state and words.NOT_DONE.search(self.lead)
        return bool(verbs.UNREAL.search(self.lead) or is_denied)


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
                is_so = sentence.stances[first] > Stance.OPEN
                is_its = len(self._names) == 1 and self._known & {
                    *map(stem, sentence.lead(first).split()[-1:])
                }
                if is_so and (tools := self._names if is_its else self._meant(sentence, first, last)):
                    yield Statement(kind="failed", span=sentence.span(first, last), tools=tools)
            for pattern in (verbs.MINE, verbs.PASSIVE, verbs.IS_DONE):
                for at in (at for at in sentence.find(pattern) if seen.isdisjoint(range(*at))):
                    if claim := self._claim(_Phrase(sentence, pattern, *at), has_begun=bool(seen)):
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

    def _claim(self, phrase: _Phrase, has_begun: bool) -> _Claim | None:
        is_mine = phrase.opening in ("i", "we")
        if phrase.pattern is verbs.MINE and phrase.opening in ("and", "then"):
            if not self._goes_on_from_me(phrase, has_begun):
                return None
            is_mine = True
        if phrase.is_unreal or self._is_a_tool_call(phrase):
            return None
        tools = self._writes_reported(phrase)
        if tools is None or (not tools and self._retells_a_reply(phrase, is_mine)):
            return None
        return _claim_of(phrase, tools, is_mine)

    def _goes_on_from_me(self, phrase: _Phrase, has_begun: bool) -> bool:
        """Example: "I checked the order and refunded it". A terse report has no subject at all."""
        before = phrase.sentence.plain[max(0, phrase.first - 24) : phrase.first]
        earlier = re.sub(r"\(.*\)", "", " ".join(before))
        if subjects := verbs.SUBJECTS.findall(earlier):
            return subjects[-1] in ("i", "we")
        return bool(self._names) and (has_begun or "ACTED" in earlier)

    def _is_a_tool_call(self, phrase: _Phrase) -> bool:
        """Example: "I called the lookup tool", unlike "I called the customer"."""
        after = phrase.after
        is_a_tool = after.startswith("it") or self._tools & {*map(stem, after.split()[1:2])}
        return bool(verbs.CALLING.fullmatch(phrase.verb) and (phrase.is_own_work or is_a_tool))

    def _writes_reported(self, phrase: _Phrase) -> tuple[str, ...] | None:
        """Empty for an act that is none of the writes, and None if it is no act at all."""
        if self._is_another_act(phrase):
            return ()
        if tools := self._meant(phrase.sentence, phrase.first, phrase.last):
            return tools
        if phrase.is_state or phrase.is_own_work:
            return None
        subject = map(stem, phrase.lead.split())
        is_elsewhere = phrase.pattern is verbs.PASSIVE and self._known.isdisjoint(subject)
        return () if is_elsewhere or "ACTED" in phrase.clause else self._names

    def _is_another_act(self, phrase: _Phrase) -> bool:
        """Example: "I emailed the team", where the only write is a refund."""
        if phrase.is_state and "been" not in phrase.sentence.plain[phrase.first : phrase.last]:
            return False
        others = {*map(stem, verbs.ELSEWHERE.findall(phrase.clause))} - self._known - self._topic.words
        if others and "ACT" not in f"{phrase.lead} {phrase.after[:24]}":
            return True
        return not phrase.is_plain and bool(self._strange.fullmatch(phrase.verb))

    def _retells_a_reply(self, phrase: _Phrase, is_mine: bool) -> bool:
        """Example: "We shipped it on Monday", where the record's status is `shipped`."""
        is_reported = stem(phrase.verb) in self._topic.words or phrase.verb in ("charged", "billed")
        return is_reported and (phrase.opening == "we" or not is_mine)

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


def _claim_of(phrase: _Phrase, tools: tuple[str, ...], is_mine: bool) -> _Claim:
    sentence, first, verb_at = phrase.sentence, phrase.first, phrase.last - 1
    is_only_sent = not phrase.is_plain or bool(verbs.SENT.fullmatch(phrase.verb))
    is_weak = bool(tools) and (is_only_sent or sentence.stances[verb_at] < Stance.ASSERTED)
    is_insisted = not is_mine and " but " in sentence.before(first)
    near = sentence.near(verb_at) if tools else [verb_at]
    span = sentence.span(min(first, near[0]), near[-1] + 1)
    if is_weak and not is_insisted:
        statement = Statement(kind="tried", span=span, tools=tools)
    else:
        statement = Statement(kind="did" if is_mine else "is_done", span=span, tools=tools)
    has_its_subject = is_mine or "ACT" in phrase.clause or "MONEY" in phrase.clause
    names_it = phrase.is_plain and bool(tools) and has_its_subject
    has_failed = is_weak and bool(verbs.BUT_FAILED.search(phrase.after))
    return _Claim(statement, phrase.is_plain, names_it, has_failed)
