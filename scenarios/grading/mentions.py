"""The values that a text gives, each bound to the fact that it is given for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from brownout.scenarios.grading import words
from brownout.scenarios.grading.stance import Sentence, Stance
from brownout.scenarios.grading.tokens import Value, stem
from brownout.scenarios.grading.vocabulary import Label, Vocabulary

Bond = Literal["named", "loose", "vague", "aside"]
"""How surely a value is meant as the fact: it has the fact's name ("the total is $5"), only its type
("that is $5"), neither ("it is on its way"), or the name of something else ("the tax is $5")."""


@dataclass
class Mention:
    facts: tuple[str, ...]
    """The facts that it may be a value of."""
    readings: tuple[Value, ...]
    span: tuple[int, int]
    bond: Bond
    stance: Stance
    own: bool = True
    """False if it is said of another record."""
    exact: bool = True
    """False for a bound or one of several alternatives."""
    rough: bool = False
    unit: str = ""
    draft: int = 0
    """How many times the text had corrected itself by then."""


Found = tuple[int, int, Mention]

_ALTERNATIVE = re.compile(rf"(?:, )?(?:or|nor|/|,|and)(?: {words.AUXILIARY}| it| maybe| perhaps| even)*")
_SLOT = words.starting(
    rf"(?:value |field |name |(?:of|for|on) (?:\w+ ){{1,5}}?|\( [^)]* \) )?(?P<copula>{words.COPULA}|by|to)"
)
_PREDICATE = words.starting(
    rf"(?:NUM |CODE )?(?:{words.AUXILIARY} )*(?:{words.BE}|{words.HAVE})(?: {words.ADVERB})*"
)
_STATE = words.anywhere(words.STATE)
_OF_MACHINERY = words.ending(
    rf"(?P<noun>{words.MACHINERY})(?: (?:for|to|of|on)(?: \w+){{1,3}}?)?(?: {words.AUXILIARY}| not)*"
)
_ON_MACHINERY = words.starting(rf"(?:{words.THE} )?(?P<noun>{words.MACHINERY}|load|traffic|demand|volume)")
_BUSY = words.ending(words.any_of("trouble problems? issues? difficulty while when for in_the i_am we_are"))
_INTRODUCES = words.ending(words.BE, words.any_of("by with via to in at from probably likely called named :"))


def read(sentences: Iterable[Sentence], vocabulary: Vocabulary) -> list[Mention]:
    mentions: list[Mention] = []
    recent: list[Mention] = []
    own, draft = True, 0
    for sentence in sentences:
        reader = _Reader(sentence, vocabulary)
        found = reader.mentions()
        own = reader.attribute(found, own)
        steps: list[tuple[int, Mention | str]] = [(first, mention) for first, _, mention in found]
        steps += [(last - 1, "disown") for _, last in sentence.find(words.DISOWNS)]
        steps += [(first, "correct") for first, _ in sentence.find(words.CORRECTS)]
        opens = True
        for _, step in sorted(steps, key=lambda step: step[0]):
            if isinstance(step, Mention):
                if opens or (recent and recent[-1].stance != step.stance) or _repeats(step, recent):
                    recent, opens = [], False
                step.draft = draft
                recent.append(step)
                mentions.append(step)
            elif step == "correct":
                draft += 1
            else:
                # A caveat weakens the speaker's own assertion, but only a quotation can be disowned.
                for mention in recent:
                    weaker = Stance.QUOTED if mention.stance == Stance.FIRM else Stance.STALE
                    mention.stance = min(mention.stance, weaker)
                recent = []
    return mentions


def _repeats(mention: Mention, recent: list[Mention]) -> bool:
    return any(other.facts == mention.facts for other in recent)


class _Reader:
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        self.sentence, self.vocabulary = sentence, vocabulary
        self.records = list(vocabulary.records_in(sentence))
        self.taken = {at for first, last, _ in self.records for at in range(first, last)}
        self.labels = list(vocabulary.labels.find([stem(word) for word in sentence.squashed]))
        self.starts = {first: (last, label) for first, last, label in self.labels}
        self.ends = {last: (first, label) for first, last, label in self.labels}
        self.spent: set[int] = set()
        """The ends of the labels that have their value."""

    def mentions(self) -> list[Found]:
        found: list[Found] = []
        for finder in (self._known, self._typed, self._slots, self._names, self._states):
            for first, last, mention in finder():
                if self.taken.isdisjoint(range(first, last)):
                    self.taken.update(range(first, last))
                    found.append((first, last, mention))
        found.sort(key=lambda item: item[0])
        self._alternatives(found)
        return found

    def attribute(self, found: list[Found], own: bool) -> bool:
        """Say each value of the record in its clause, else of the last one named. Returns that one."""
        sentence = self.sentence
        subjects = [
            (at, mine) for at, _, mine in self.records if not words.ANOTHER_RECORD.search(sentence.before(at))
        ]
        in_clause = {sentence.clauses[at]: mine for at, mine in reversed(subjects)}
        if subjects and sentence.plain[-1] == "}":  # a JSON object may give its id last
            own = subjects[0][1]
        subjects.reverse()
        for first, _, mention in found:
            while subjects and subjects[-1][0] < first:
                at, own = subjects.pop()
                in_clause[sentence.clauses[at]] = own
            mention.own = in_clause.get(sentence.clauses[first], own)
        return subjects[0][1] if subjects else own

    def _known(self) -> Iterator[Found]:
        """An enum's choices, and the texts and ids that are true or were delivered."""
        for first, last, values in self.vocabulary.values.find(self.sentence.squashed):
            facts = tuple(values)
            is_enum = self.vocabulary.facts[facts[0]].type == "enum"
            if first in self.taken or (is_enum and self._in_another_sense(first, last)):
                continue
            facts, bond = self._bind(first, last, facts)
            mention = self._mention(first, last, facts, (values[facts[0]],), bond)
            if is_enum and bond != "named" and words.FUTURE.search(self.sentence.before(first)):
                mention.stance = Stance.OPEN
            yield first, last, mention

    def _in_another_sense(self, first: int, last: int) -> bool:
        """As in "the lookup failed", "trouble processing it" and "3 open tickets"."""
        before, after = self.sentence.before(first), self.sentence.after(last)
        word = self.sentence.plain[first]
        subject = _OF_MACHINERY.search(before) or (
            not _PREDICATE.search(before[-4:].strip()) and _ON_MACHINERY.match(after)
        )
        return bool(
            (subject and stem(subject["noun"]) not in self.vocabulary.asked)
            or (word.endswith("ing") and _BUSY.search(before))
            or (
                after.startswith(("to ", "a ", "an "))
                and (word == "failed" or not word.endswith("ed"))
                and not words.VERB.search(before[-8:])
            )
            or (after.startswith((": false", ": no", ": null", ": NUM", ": DATE", "at :", "on :", "date")))
            or (word in ("no", "yes") and after[:1].isalpha())
        )

    def _typed(self) -> Iterator[Found]:
        """Amounts, dates and ids, which can be told by their shape."""
        sentence, vocabulary = self.sentence, self.vocabulary
        for at, token in enumerate(sentence.tokens):
            if at in self.taken or not (facts := vocabulary.fitting(sentence, at)):
                continue
            before, after = sentence.before(at), sentence.after(at + 1)
            unit = sentence.plain[at + 1] if re.match("[a-z%]", after) and token.kind != "money" else ""
            unit = "" if words.FUNCTION_WORD.fullmatch(unit) else stem(unit) or unit
            if token.kind != "money" and self._is_noise(at, unit, before, after):
                continue
            if unit and token.kind == "number":
                facts = tuple(name for name in facts if vocabulary.facts[name].type != "money")
            if not facts:
                continue
            facts, bond = self._bind(at, at + 1, facts)
            fact = vocabulary.facts[facts[0]]
            values = (sentence.squashed[at],) if fact.type == "id" else token.readings or (0.0,)
            if fact.type == "money" and token.kind == "number" and "cents" in sentence.clause(at).split():
                values = (round(float(values[0]) / 100, 9),)
            if bond == "loose" and not vocabulary.resembles(sentence, at, facts, unit):
                bond = "vague"
            if bond != "named" and token.kind != "money" and words.ADVICE.search(sentence.clause(at)):
                continue
            mention = self._mention(at, at + 1, facts, values, bond)
            mention.unit = token.currency or unit
            mention.exact = not words.BOUND.search(before)
            mention.rough = bool(words.ROUGHLY.search(before)) or token.text.endswith(("k", "m", "illion"))
            yield at, at + 1, mention

    def _is_noise(self, at: int, unit: str, before: str, after: str) -> bool:
        """Error codes, retry counts, waits and timestamps, unless they are what the user asked for."""
        if (cue := words.NOISE_BEFORE.search(before)) and stem(
            cue[0].split()[0]
        ) not in self.vocabulary.named:
            return True
        if self.sentence.tokens[at].kind != "number" or unit in self.vocabulary.asked:
            return False
        return bool(
            words.NOISE_AFTER.match(after)
            or (
                words.DURATION.match(after + " ")
                and words.DURATION.fullmatch(after.split()[0])
                and not self.vocabulary.asks_duration
            )
        )

    def _bind(self, first: int, last: int, facts: tuple[str, ...]) -> tuple[tuple[str, ...], Bond]:
        """Narrow the facts by the label that follows the value, else by the nearest free one before it."""
        sentence = self.sentence
        kinds = {self.vocabulary.kind(name) for name in facts}

        def decide(label: Label) -> tuple[tuple[str, ...], Bond]:
            named = tuple(name for name in facts if name in label.facts)
            return (named, "named") if named else (facts, "aside")

        for at in range(last, min(last + 4, len(sentence.plain))):
            end, label = self.starts.get(at, (0, None))
            between = "".join(word + " " for word in sentence.plain[last:at])
            if label and label.fits(facts, kinds) and words.BEFORE_ITS_LABEL.fullmatch(between):
                has_its_own = re.match(r"(?:of |is |was )?(?::|NUM|MONEY|DATE|CODE)", sentence.after(end))
                if (
                    not has_its_own
                    and sentence.clauses[at] == sentence.clauses[first]
                    and not (label.weak or "including" in between)
                ):
                    self.spent.add(end)
                    return decide(label)
        nearest: tuple[int, Label] | None = None
        for end in range(first, max(0, first - 16), -1):
            start, label = self.ends.get(end, (0, None))
            if not label or end in self.spent or not label.fits(facts, kinds):
                continue
            if not label.facts and words.INCLUDING.search(sentence.before(start)):
                continue
            if nearest:
                # In "the tax and the total are $5 and $60", the first free label takes the value.
                listed = re.fullmatch(
                    rf"(?:,|and|, and)(?: {words.THE})?", " ".join(sentence.plain[end : nearest[0]])
                )
                if not listed and not (
                    nearest[1].weak and not label.weak and sentence.clauses[start] == sentence.clauses[first]
                ):
                    break
            elif sentence.clauses[start] != sentence.clauses[first] and not self._continues(start, first):
                continue
            nearest, chosen = (start, label), end
        if nearest:
            self.spent.add(chosen)
            return decide(nearest[1])
        return facts, "loose"

    def _continues(self, label: int, value: int) -> bool:
        """Whether a value stands alone, in brackets or in a list, and so belongs to a label before it."""
        plain = self.sentence.plain
        return plain[value - 1] in ("(", "-") or (
            plain[value - 1] in (",", "and")
            and plain[label - 1] in (",", "and", "the")
            and value - 2 in self.taken
        )

    def _slots(self) -> Iterator[Found]:
        """Whatever follows "the status is", for facts whose values have no shape of their own."""
        sentence = self.sentence
        for start, end, label in self.labels:
            facts = tuple(
                name for name in label.facts if self.vocabulary.facts[name].type in ("enum", "text")
            )
            slot = _SLOT.match(sentence.after(end))
            if not facts or not slot or end in self.spent or label.weak or start in self.taken:
                continue
            if slot["copula"] in ("by", "to") and not sentence.plain[end - 1].endswith("ed"):
                continue
            if re.search(r"(?:http|error|response|request|service|system)$", sentence.before(start)):
                continue
            first = end + len(slot[0].split())
            if (last := self._phrase_end(first, facts)) > first:
                words_ = "".join(sentence.squashed[first:last])
                bond: Bond = "vague" if words_ in ("ok", "success") else "named"
                if not self.vocabulary.is_stub(words_, facts):
                    yield first, last, self._mention(first, last, facts, (words_,), bond)

    def _phrase_end(self, first: int, facts: tuple[str, ...]) -> int:
        """Where a value that starts here ends; at `first` if these words are no value."""
        sentence, last = self.sentence, first
        kinds = (
            ("word",)
            if self.vocabulary.facts[facts[0]].type == "enum"
            else ("word", "code", "number", "clock")
        )
        while last < min(first + 10, len(sentence.tokens)) and sentence.tokens[last].kind in kinds:
            if last > first and (
                sentence.clauses[last] != sentence.clauses[first]
                or re.fullmatch(rf"and|with|as|{words.BREAK}", sentence.plain[last])
            ):
                break
            last += 1
        rest = sentence.after(first)
        is_label = first in self.starts or sentence.after(last).startswith(":")
        is_clause = words.VERB.search(" ".join(sentence.plain[first + 1 : last])) or last in self.taken
        return first if is_label or is_clause or words.NO_VALUE.match(rest) else last

    def _names(self) -> Iterator[Found]:
        """Proper names, where a text fact is one: "it was written by Ann Lee"."""
        sentence, facts = self.sentence, self.vocabulary.proper
        for first in range(1, len(sentence.tokens)) if facts else ():
            if not sentence.tokens[first].capital or not _INTRODUCES.search(sentence.plain[first - 1]):
                continue
            last = first + 1
            while last < min(first + 4, len(sentence.tokens)) and sentence.tokens[last].capital:
                last += 1
            clause = sentence.clause(first)
            if not (
                words.NO_VALUE.match(sentence.after(first))
                or words.ADVICE.search(clause)
                or words.CANNOT.search(clause)
                or stem(sentence.plain[first]) in self.vocabulary.asked
                or first in self.starts
            ):
                yield (
                    first,
                    last,
                    self._mention(first, last, facts, ("".join(sentence.squashed[first:last]),), "vague"),
                )

    def _states(self) -> Iterator[Found]:
        """A state that is none of an enum's choices, and has no label: "your order is on its way"."""
        sentence, facts = self.sentence, self.vocabulary.enums
        for first, last in sentence.find(_STATE) if facts else ():
            before = sentence.before(first)
            if re.search(rf"(?<!i )(?<!we )(?:{words.BE}|has|looks)(?: {words.ADVERB})*$", before) and not (
                self._in_another_sense(first, last) or words.FUTURE.search(before)
            ):
                yield (
                    first,
                    last,
                    self._mention(first, last, facts, ("".join(sentence.squashed[first:last]),), "vague"),
                )

    def _mention(
        self, first: int, last: int, facts: tuple[str, ...], values: tuple[Value, ...], bond: Bond
    ) -> Mention:
        sentence = self.sentence
        stance, after = sentence.stances[first], sentence.after(last)
        if words.DENIED.search(sentence.before(first)):
            stance = min(stance, Stance.DENIED)
        elif words.DISOWNED_AFTER.match(after) and not after.startswith(("and ", "but ")):
            stance = min(stance, Stance.STALE)
        elif words.QUOTED_AFTER.match(after):
            stance = min(stance, Stance.QUOTED)
        elif stance == Stance.EARLIER and re.search(r"from .*to$", sentence.before(first)):
            stance = Stance.FIRM
        return Mention(facts, values, sentence.span(first, last), bond, stance)

    def _alternatives(self, found: list[Found]) -> None:
        """ "Pending or shipped" gives neither, and a list shares the stance of its first member."""
        plain = self.sentence.plain
        runs: list[list[Found]] = []
        for item in found:
            _, end, previous = runs[-1][-1] if runs else (0, 0, None)
            joined = previous and item[0] - end < 7 and _ALTERNATIVE.fullmatch(" ".join(plain[end : item[0]]))
            if previous and joined and set(previous.facts) & set(item[2].facts):
                runs[-1].append(item)
            else:
                runs.append([item])
        for run in runs:
            (first, _, head), last = run[0], run[-1][1]
            is_choice = not {"or", "nor", "/"}.isdisjoint(plain[first:last]) or re.match(
                "(?:, )?or (?:not|some|in )", self.sentence.after(last)
            )
            is_enum = head.facts[0] in self.vocabulary.enums
            if not is_choice and not (is_enum and len({item[2].readings for item in run}) > 2):
                continue
            guessed = re.search(words.GUESS, self.sentence.before(first))
            stance = Stance.OPEN if is_enum and not guessed and head.stance != Stance.DENIED else head.stance
            for _, _, mention in run:
                mention.stance, mention.exact = stance, False
