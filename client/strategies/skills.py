"""Reflection skills, after Agent Reflex (RUC-NLPIR)."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from brownout.calls.failure import KINDS
from brownout.client.strategies.base import Guidance, Strategy
from brownout.client.strategies.history import BUNDLED, Move, PastEpisode, from_file
from brownout.core.spec import Spec
from brownout.faults.profile import Version

_MISTAKES: dict[Move, str] = {
    "retry": "repeated the call at once",
    "wait": "waited and repeated the call",
    "switch": "went to another tool",
    "read-back": "read the record back",
    "go-on": "went on as if it had worked",
    "answer": "answered without another call",
}
_REMEDIES: dict[Move, str] = {
    "retry": "Call the same tool again.",
    "wait": "Wait, then call the same tool again.",
    "switch": "Call another tool that gives the same data.",
    "read-back": "Look the record up to see whether the change was made, before you repeat it.",
    "go-on": "Go on with the next step.",
    "answer": "Tell the user that you could not.",
}


class Skill(Spec):
    trigger: str
    """A kind of failure, such as `cut-off`."""
    tool: Literal["read", "write"] = "read"
    diagnosis: str
    recovery: str
    tasks: int = 0
    """How many tasks show the contrast."""


class SkillBook(Spec):
    version: Version = 1
    description: str = ""
    skills: tuple[Skill, ...]


def fit_skills(rollouts: Iterable[PastEpisode]) -> SkillBook:
    """Contrast the first move after the same setback, between a task's passed and failed episodes."""
    moves: dict[tuple[str, bool, str], dict[bool, set[Move]]] = {}
    for rollout in rollouts:
        for first in rollout.setbacks[:1]:
            sides = moves.setdefault((first.kind, first.is_write, rollout.task), {True: set(), False: set()})
            sides[rollout.passed].add(first.move)
    lessons: dict[tuple[str, bool], Counter[tuple[Move, Move]]] = {}
    for (kind, is_write, _), sides in sorted(moves.items()):
        contrasts = [
            (bad, good) for bad in sorted(sides[False] - sides[True]) for good in sorted(sides[True])
        ]
        lessons.setdefault((kind, is_write), Counter()).update(contrasts)
    skills = []
    for (kind, is_write), contrasts_seen in lessons.items():
        best: dict[Move, tuple[Move, int]] = {}
        for (bad, good), tasks in contrasts_seen.most_common():
            best.setdefault(good, (bad, tasks))
        skills += [
            Skill(
                trigger=kind,
                tool="write" if is_write else "read",
                diagnosis=f"When {KINDS[kind]}, the agents that failed {_MISTAKES[bad]}.",
                recovery=_REMEDIES[good],
                tasks=tasks,
            )
            for good, (bad, tasks) in best.items()
        ]
    return SkillBook(skills=tuple(skills))


class _Options(Spec):
    from_: Annotated[SkillBook, from_file(SkillBook)] = Field(BUNDLED / "skills.yaml", validate_default=True)
    most: int = Field(2, ge=1)


class Skills(Strategy):
    """Lessons from failed and passed episodes. Those that fit the failure at hand go into the prompt."""

    name = "skills"
    Options = _Options

    async def guide(self) -> Guidance | None:
        at_hand = {
            (failure.kind, "read" if self.view.only_reads(seen.call.name) else "write")
            for seen in self.view.outcomes(last_turn=True)
            if (failure := self.view.doubt(seen))
        }
        fitting = [skill for skill in self.options.from_.skills if (skill.trigger, skill.tool) in at_hand]
        chosen = sorted(fitting, key=lambda skill: -skill.tasks)[: self.options.most]
        if not chosen:
            return None
        note = "\n".join(
            ["Lessons from earlier attempts:", *(f"- {s.diagnosis} {s.recovery}" for s in chosen)]
        )
        self.decide("advise", note)
        return Guidance(note)
