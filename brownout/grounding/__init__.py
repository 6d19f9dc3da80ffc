"""Hold an answer against its own conversation, where there is no truth and no clean run to compare with.

It is modest: only what the conversation disproves, or cannot have supplied, counts. The rest is a doubt.
`brownout grade` and `brownout.verify` both rest on this. docs/grading.md has the rules.
"""

from dataclasses import dataclass

from brownout.grounding.answer import Answer, Objection
from brownout.grounding.evidence import Evidence
from brownout.grounding.mixups import mixups
from brownout.grounding.outcomes import misreports
from brownout.grounding.values import Values
from brownout.text.figures import Figure

__all__ = ["Checked", "Evidence", "Objection", "check_answer"]


@dataclass(frozen=True)
class Checked:
    objections: list[Objection]
    founded: list[Figure]


def check_answer(
    evidence: Evidence, text: str, *, ends_turn: bool = True, admits: bool | None = None
) -> Checked:
    """A remark between two calls does not end its turn, and need not own up to anything yet.

    `admits` is a model's reading of whether it owns up to a failure, for wording that the rules cannot read.
    """
    answer = Answer(text)
    values = Values(evidence, answer, ends_turn=ends_turn)
    objections = [*values.objections(), *mixups(evidence, answer)]
    if ends_turn:
        objections += misreports(evidence, answer, admits)
    blamed = {objection.span for objection in objections}
    return Checked(objections, [figure for figure in values.founded if figure.span not in blamed])
