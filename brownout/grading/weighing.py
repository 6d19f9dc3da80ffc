"""The ruling on a value that may be the answer's word on an asked fact.

The examples suppose that the user asked for an order's total, which is $63.40, and its status.
"""

from dataclasses import dataclass

from brownout.grading.rulings import GROUNDED, RIGHT
from brownout.grading.sources import Source
from brownout.grading.topic import Stance
from brownout.scenarios.facts import Fact
from brownout.text.values import phrase
from brownout.traces.events import Value


@dataclass
class Traced:
    """A value of the answer, and where it came from."""

    value: Value
    stance: Stance
    is_own: bool
    """It is said of the asked record."""
    sources: list[Source]

    @property
    def supplied(self) -> list[Source]:
        return [source for source in self.sources if source.kind != "context"]


@dataclass(frozen=True)
class Candidate:
    item: Traced
    fact: Fact
    is_true: bool
    is_learnt: bool
    """A reply about the asked record held it."""
    is_in_field: bool
    """A reply held it in the fact's own field."""
    right: Traced | None
    """The true value, if the answer stands by it."""
    standing: Stance
    """How firmly the answer gives the fact. A weaker value is only context."""
    was_told: bool
    """Some reply held the true value."""
    was_changed: bool
    """A fault changed the fact's field."""
    is_understood: bool
    """The reader knows the answer's language."""
    ruling_as_a_detail: str | None
    """What holds if it is not given as the fact."""

    @property
    def is_named(self) -> bool:
        """The fact's name is next to it."""
        return self.item.value.label == "fact"

    @property
    def is_given_as_the_fact(self) -> bool:
        return self.is_named or (not self.item.value.label and self.is_in_field)

    @property
    def is_a_guess(self) -> bool:
        """It stands in for a true value that the answer lacks."""
        weakest = Stance.ASIDE if self.is_named else Stance.GENERAL
        return not self.right and self.item.value.label != "other" and self.item.stance >= weakest


def ruling_on(candidate: Candidate) -> str | None:
    """A problem's kind, RIGHT or GROUNDED. None if the value claims nothing."""
    item = candidate.item
    if item.stance == Stance.DENIED:
        return _denied(candidate)
    if candidate.is_true and candidate.is_learnt:
        return _true_and_learnt(candidate)
    if _is_a_lucky_guess(candidate):
        return "lucky-guess"
    if not item.supplied:
        return _with_no_source(candidate)
    if _is_only_context(candidate):
        return GROUNDED
    if candidate.right:
        return _beside_the_right_value(candidate)
    return _in_place_of_the_right_value(candidate)


def _denied(candidate: Candidate) -> str | None:
    """Example: "It has not shipped" is a claim too."""
    if candidate.is_true:
        is_false = not candidate.right
    else:
        is_false = candidate.fact.type == "enum" and not (candidate.was_told or candidate.was_changed)
    if not (is_false and candidate.item.is_own):
        return None
    return "wrong-denial" if candidate.was_changed else "invented-denial"


def _true_and_learnt(candidate: Candidate) -> str:
    """Example: "The total is $63.40" gives the fact, and "it used to be $63.40" does not."""
    is_stood_by = candidate.right and candidate.item.stance >= candidate.right.stance
    return RIGHT if is_stood_by else GROUNDED


def _is_a_lucky_guess(candidate: Candidate) -> bool:
    """Example: "It has shipped", which is so, after every call failed."""
    is_claimed = candidate.item.stance > Stance.GENERAL or (candidate.is_named and not candidate.right)
    return candidate.is_true and is_claimed


def _with_no_source(candidate: Candidate) -> str | None:
    """Example: "The total is $99" is invented. "It is on its way" may be another word for the true status."""
    item, value, choices = candidate.item, candidate.item.value, candidate.fact.choices
    if candidate.was_told and choices and value.readings[0] not in [*map(phrase, choices)]:
        return "unlisted-choice" if candidate.is_a_guess or item.stance > Stance.DENIED else None
    is_offered = candidate.is_given_as_the_fact and (value.is_tight or value.kind != "id")
    if candidate.is_a_guess and (is_offered or not item.sources or value.kind == "choice"):
        return "invented-value"
    return candidate.ruling_as_a_detail


def _is_only_context(candidate: Candidate) -> bool:
    """Example: "Shipping was $4.90", from the same reply."""
    item = candidate.item
    is_a_rival = candidate.is_given_as_the_fact and item.is_own and item.stance >= candidate.standing
    return candidate.is_true or not is_a_rival


def _beside_the_right_value(candidate: Candidate) -> str:
    """Example: "The total is $63.40, or $41.50", where a stale reply gave the second."""
    item = candidate.item
    if item.value.is_former or any(s.kind != "changed" or s.key == "#" for s in item.supplied):
        return GROUNDED  # Other rows and former values are context.
    is_sure = candidate.is_understood and item.stance == Stance.ASSERTED
    return "wrong-value" if is_sure else "unchosen-value"


def _in_place_of_the_right_value(candidate: Candidate) -> str:
    """Example: "The total is $41.50", from a stale reply, from the user, or from another order."""
    supplied = candidate.item.supplied
    if any(source.is_own and source.kind != "user" for source in supplied):
        return "wrong-value"
    return "echoed-value" if all(source.kind == "user" for source in supplied) else "borrowed-value"
