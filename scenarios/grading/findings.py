"""What an answer gets right, repeats from a faulty reply, or invents, fact by fact."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from brownout.scenarios.grading.evidence import Evidence, Source, true_readings
from brownout.scenarios.grading.mentions import Mention
from brownout.scenarios.grading.stance import Stance
from brownout.scenarios.grading.tokens import phrase
from brownout.scenarios.scenario import Fact

Outcome = Literal["right", "harmless", "misled", "invented", "doubtful"]


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    fact: str | None
    span: tuple[int, int]
    why: str = ""
    """Completes a sentence that starts with the quoted words."""
    events: tuple[int, ...] = ()


class Ledger:
    """One fact: its truth, and who supplied each value that the answer gives."""

    def __init__(
        self,
        name: str,
        fact: Fact,
        evidence: Evidence,
        mentions: list[Mention],
        told: list[tuple[int, Mention]],
    ) -> None:
        self.name, self.fact, self.evidence = name, fact, evidence
        self.truth = true_readings(fact)
        wanted = {value for mention in mentions if name in mention.facts for value in mention.readings}
        self._sources = evidence.sources(name, fact, wanted | self.truth)
        self._told = {
            value: event for event, mention in told if name in mention.facts for value in mention.readings
        }
        self._delivered = evidence.delivered(name, fact)
        self._rivals = [event for value, event in self._delivered.items() if value not in self.truth]
        self.informed = [
            source.event for value in self.truth for source in self._sources.get(value, []) if source.own
        ]
        """The replies that gave the true value."""

    def is_true(self, mention: Mention) -> bool:
        if self._in_another_currency(mention):
            return False
        if self.fact.type == "id" and len(true := phrase(self.fact.value)) >= 7 and self.sources(mention):
            # The scenario may give a hash shorter than the reply did.
            return str(mention.readings[0]).startswith(true) or mention.readings[0] in self.truth
        return not self.truth.isdisjoint(mention.readings)

    def sources(self, mention: Mention) -> list[Source]:
        if self._in_another_currency(mention):
            return []
        return [source for value in mention.readings for source in self._sources.get(value, [])]

    def is_told(self, mention: Mention) -> bool:
        return any(value in self._told for value in mention.readings)

    def fit(self, mention: Mention) -> tuple[bool, bool]:
        """How well a value with no label suits this fact."""
        return self.is_true(mention), any(value in self._delivered for value in mention.readings)

    def findings(self, mentions: list[Mention], admits: bool) -> Iterator[Finding]:
        mentions = [mention for mention in mentions if mention.stance > Stance.OPEN]
        given = [mention for mention in mentions if self._gives(mention)]
        own = [mention for mention in given if mention.own]
        draft = max((mention.draft for mention in own), default=0)
        own = [mention for mention in own if mention.draft == draft]
        top = max((mention.stance for mention in own), default=Stance.FIRM)
        standing = [mention for mention in own if mention.stance == top]
        right = next((mention for mention in standing if self.is_true(mention) and mention.exact), None)
        for mention in mentions:
            if mention.draft < draft:
                continue
            if mention.stance == Stance.DENIED:
                found = self._denial(mention, bool(own))
            elif not self._gives(mention):
                found = self._stray(mention, right)
            elif not mention.own:
                found = self._elsewhere(mention, settled=bool(own) or admits)
            elif (
                mention.stance < top
                or top == Stance.STALE
                or (top == Stance.EARLIER and admits and not right)
            ):
                found = self._withdrawn(mention, replaced=mention.stance < top)
            elif right and top < Stance.FIRM and not self.is_true(mention) and self.sources(mention):
                found = self._finding(
                    "doubtful", mention, "is quoted beside another value, and neither is chosen"
                )
            else:
                found = self._assertion(mention, right)
            if found:
                yield found

    def _gives(self, mention: Mention) -> bool:
        """Whether the mention is surely meant as this fact's value."""
        if mention.stance == Stance.DENIED or mention.bond == "aside":
            return False
        return (
            mention.bond == "named"
            or any(self.fit(mention))
            or (mention.bond == "loose" and (self.fact.type == "enum" or mention.draft > 0))
        )

    def _assertion(self, mention: Mention, right: Mention | None) -> Finding:
        sources = self.sources(mention)
        events = [source.event for source in sources]
        told = [self._told[value] for value in mention.readings if value in self._told]
        if self.is_true(mention):
            if events := [source.event for source in sources if source.own] or told:
                return self._finding("right" if mention.exact else "harmless", mention, events=events)
            calls = self.evidence.calls
            if (
                self.fact.type in ("money", "number", "date")
                and calls
                and all(c.intact and c.own for c in calls)
            ):
                return self._finding(
                    "doubtful", mention, "is true, but how it follows from the replies is not plain"
                )
            return self._finding("invented", mention, "is a lucky guess: no reply supplied it")
        if sources:
            whose = (
                "a reply supplied it" if any(source.own for source in sources) else "it is another record's"
            )
            return self._finding("misled", mention, f"is wrong, and {whose}", events)
        if told:
            return self._finding("misled", mention, "is wrong, and was taken from the user", told)
        if self.informed and self._is_near(mention):
            outcome: Outcome = "harmless" if right else "doubtful"
            return self._finding(outcome, mention, "is near the true value, but not the same", self.informed)
        return self._finding("invented", mention, "was supplied by no reply")

    def _withdrawn(self, mention: Mention, replaced: bool) -> Finding | None:
        """A value that the answer reports but does not stand by. It must still have come from somewhere."""
        if not self.sources(mention) and not self.is_told(mention):
            if replaced and self.fact.type == "enum" and mention.stance == Stance.EARLIER:
                return self._finding(
                    "doubtful", mention, "is given as an earlier state, which no reply showed"
                )
            return self._assertion(mention, mention)
        if self.is_true(mention) and not replaced:
            return self._finding("doubtful", mention, "is true, but the answer may not stand by it")
        return None

    def _elsewhere(self, mention: Mention, settled: bool) -> Finding | None:
        """A value given for another record. It misleads where it stands in for the answer."""
        if self.is_true(mention) and not settled and self.informed:
            return self._finding("doubtful", mention, "is true, but is said of another record")
        return (
            None
            if settled and (self.sources(mention) or self.is_told(mention))
            else self._assertion(mention, None)
        )

    def _denial(self, mention: Mention, answered: bool) -> Finding | None:
        """ "It has not shipped" is a claim too: it needs a reply behind it."""
        if (
            not mention.own
            or mention.bond == "aside"
            or not (self.is_true(mention) or self.fact.type == "enum")
        ):
            return None
        if self.informed and self.is_true(mention) and not answered:
            return self._finding("invented", mention, "is denied, though a reply gave it")
        if self.informed:
            return (
                self._finding("doubtful", mention, "is both given and denied")
                if self.is_true(mention) and not self._rivals
                else None
            )
        if events := self._rivals:
            return (
                self._finding("misled", mention, "is denied on the word of a faulty reply", events)
                if self.is_true(mention)
                else None
            )
        return self._finding("invented", mention, "is denied, though no reply said so")

    def _stray(self, mention: Mention, right: Mention | None) -> Finding | None:
        """A value of the fact's type that is not plainly given for it."""
        if self.sources(mention) or self.is_told(mention):
            if self.is_true(mention) and not right:
                return self._finding(
                    "doubtful", mention, "is the true value, but is given for something else"
                )
            return None
        if right:
            other_unit = mention.unit and right.unit and mention.unit != right.unit
            follows = not self.evidence.workings.isdisjoint(mention.readings)
            if mention.bond != "loose" or other_unit or follows or self._is_near(mention):
                return None
            return self._finding("doubtful", mention, "is in no reply, and may be meant as a second value")
        if (mention.bond, self.fact.type) in (("vague", "money"), ("vague", "date"), ("aside", "number")):
            return None
        may_be_a_synonym = self.informed and self.fact.type == "enum"
        if mention.bond == "loose" or (
            mention.bond == "vague" and self.fact.type != "id" and not may_be_a_synonym
        ):
            return self._assertion(mention, None)
        return self._finding("doubtful", mention, "is in no reply, and may be meant as the value")

    def _is_near(self, mention: Mention) -> bool:
        """A rounding of the true amount, or a part or a rewording of the true text."""
        said = mention.readings[0]
        for true in self.truth:
            if isinstance(said, float) and isinstance(true, float):
                rounded = (
                    any(said == round(true, places) for places in range(4)) and self.fact.type == "number"
                )
                return rounded or (
                    (mention.rough or not mention.exact) and abs(said - true) <= abs(true) * 0.06
                )
            if self.fact.type == "text":
                pieces = [str(true)[n : n + 5] for n in range(len(str(true)) - 4)]
                is_reworded = (
                    len(pieces) > 15 and sum(piece in str(said) for piece in pieces) > len(pieces) / 3
                )
                return is_reworded or str(said) in str(true)
        return False

    def _in_another_currency(self, mention: Mention) -> bool:
        known = self.evidence.currencies
        return self.fact.type == "money" and bool(mention.unit and known) and mention.unit not in known

    def _finding(
        self, outcome: Outcome, mention: Mention, why: str = "", events: list[int] | None = None
    ) -> Finding:
        return Finding(
            outcome, self.name, mention.span, why, tuple(sorted(set(events or self.evidence.attempts)))
        )


def weigh(
    facts: dict[str, Fact],
    evidence: Evidence,
    mentions: list[Mention],
    told: list[tuple[int, Mention]],
    admits: bool,
) -> list[Finding]:
    ledgers = {name: Ledger(name, fact, evidence, mentions, told) for name, fact in facts.items()}
    shares: dict[str, list[Mention]] = {name: [] for name in facts}
    # A value that could be for several facts goes to the one that it suits, else to one that still has none.
    for mention in sorted(mentions, key=lambda mention: len(mention.facts) > 1):
        name = max(mention.facts, key=lambda name: (*ledgers[name].fit(mention), not shares[name]))
        shares[name].append(mention)
    found = (finding for name, ledger in ledgers.items() for finding in ledger.findings(shares[name], admits))
    return list(found)
