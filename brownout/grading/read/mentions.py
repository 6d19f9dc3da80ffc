"""A value while it is being read, and the sentence that is searched for them."""

import re
from dataclasses import dataclass
from typing import Literal

from brownout.grading.read import words
from brownout.grading.read.labels import Labels, Vocabulary
from brownout.grading.read.sentence import Sentence
from brownout.grading.read.states import States
from brownout.grading.topic import Stance

Facts = tuple[str, ...]
_PAST = words.anywhere(r"was|were|had|started|began|from$|than|versus|vs\S*|snapshot|back in|old|first|else")


@dataclass
class Mention:
    """The fields of a `Value`, and where its tokens are."""

    first: int
    last: int
    kind: str
    readings: tuple[float | str, ...]
    stance: Stance
    span: tuple[int, int]
    facts: Facts
    label: Literal["fact", "other"] | None = None
    is_tight: bool = False
    is_former: bool = False
    about: str = ""
    when: str = ""
    unit: str = ""
    error: float = 0

    def weaken(self, stance: Stance) -> None:
        self.stance = min(self.stance, stance)


class Search:
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary, foreign: bool) -> None:
        self.sentence, self.vocabulary, self.foreign = sentence, vocabulary, foreign
        plain, self.records = [*sentence.plain], dict[int, str]()
        for first, last, _ in vocabulary.tools_in(sentence):
            plain[first:last] = ["TOOL"] * (last - first)
        self.labels = Labels(sentence.reworded([*plain]), vocabulary)
        for first, last, name in vocabulary.records.find(sentence.squashed):
            is_long = len(name) > 2 or plain[first - 1] in vocabulary.topic.nouns  # Else it may be a count.
            if is_long and plain[first] != "MONEY":
                self.records[first], plain[first:last] = name, ["RECORD"] * (last - first)
        self.taken = {at for at, word in enumerate(plain) if word in ("TOOL", "RECORD")}
        masked = [{"TOOL": "tool", "RECORD": "ID"}.get(word, word) for word in plain]
        self.states = States(sentence.reworded(masked), vocabulary.asked)

    def mention(
        self, first: int, last: int, kind: str, facts: Facts, most: Stance = Stance.ASSERTED
    ) -> Mention:
        sentence = self.sentence
        stance = min(most, Stance.ASSERTED if self.foreign else sentence.stance(first, last))
        is_shaped = sentence.tokens[first].kind == kind and last == first + 1
        readings = sentence.tokens[first].readings if is_shaped else ("".join(sentence.squashed[first:last]),)
        found = Mention(first, last, kind, readings, stance, sentence.span(first, last), facts)
        around = (
            re.sub(r".*(?:[,;)]|\bbut|\bnow)", "", sentence.before(first)),
            re.sub("(?:,(?! was)|[(]).*", "", sentence.after(first)),
        )
        found.is_former = any(map(_PAST.search, around))
        if bound := self.labels.bind(first, last, kind, facts):
            named, found.is_tight = bound
            found.facts, found.label = named or facts, "fact" if named else "other"
        return found
