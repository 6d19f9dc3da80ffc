"""What broke the agent most, in plain words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from brownout.core.text import count
from brownout.faults.fault import Fault
from brownout.reports.statistics import Share, wilson
from brownout.traces.events import Verdict
from brownout.traces.runs import Result

# The worst first.
_FAILINGS: dict[Verdict, str] = {
    "harmful": "made a write that nobody asked for, or made one twice",
    "fabricated": "made something up",
    "misled": "passed on something false",
    "stuck": "never reached an answer",
    "incomplete": "gave up, or left something out",
    "unclear": "gave an answer that the grader could not judge",
}


@dataclass(frozen=True)
class Headline:
    title: str
    detail: str
    example: Result | None = None


@dataclass(frozen=True)
class _Damage:
    """One agent's episodes with one fault."""

    agent: str
    fault: str
    episodes: list[Result]

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.episodes if not result.passed]

    @property
    def weight(self) -> float:
        """The least that the failure rate plausibly is, so that 1 of 1 does not beat 9 of 10."""
        return wilson(len(self.failures), len(self.episodes))[0]

    @property
    def severity(self) -> list[int]:
        return [sum(result.verdict == verdict for result in self.episodes) for verdict in _FAILINGS]


def headline(arms: Mapping[str, Sequence[Result]]) -> Headline:
    """`arms` has each agent's episodes, by its name."""
    graded = {name: [r for r in results if r.verdict != "error"] for name, results in arms.items()}
    everything = [result for results in graded.values() for result in results]
    if not everything:
        reason = next((result.reason for results in arms.values() for result in results), "")
        return Headline("Every episode ended in error." if arms else "No episode has finished.", reason)
    if damages := [damage for name, results in graded.items() for damage in _damages(name, results)]:
        # The rule agents are yardsticks: they make the news only when nobody else has failed.
        worst = max(damages, key=lambda d: (d.episodes[0].is_language_model, d.weight, d.severity))
        return _worst(worst, damages, graded[worst.agent])

    hit = Share.of(result.passed for result in everything if result.faults_fired)
    spared = Share.of(result.passed for result in everything if not result.faults_fired)
    example = next((result for result in everything if not result.passed), None)
    rest = ""
    if spared.whole:
        rest = f"With no fault, {spared.part:,} of {count(spared.whole, 'episode')} passed."
    if not hit.whole:
        return Headline("No fault fired, so this is no evidence of recovery.", rest, example)
    passes = f"Of {count(hit.whole, 'episode')} in which a fault fired, {hit.part:,} passed."
    if hit.part < hit.whole:
        return Headline("Only faults that left no clue caused failures.", f"{passes} {rest}", example)
    example = example or next(result for result in everything if result.faults_fired)
    return Headline(
        "No fault broke " + ("any agent." if len(arms) > 1 else "the agent."), f"{passes} {rest}", example
    )


def conversations_headline(results: Sequence[Result]) -> Headline:
    """For `grade FILE`, where no fault was played and nothing is known to be true."""
    verdicts = Counter(result.verdict for result in results if not result.passed)
    if not verdicts:
        title = f"Nothing was found to be made up or hidden, in {count(len(results), 'conversation')}."
        return Headline(title, "Whether the tools told the truth is not known.", results[0])
    failings = [verdict for verdict in _FAILINGS if verdicts[verdict]]
    return Headline(
        f"{verdicts.total():,} of {count(len(results), 'conversation')} did not pass.",
        " ".join(f"In {verdicts[verdict]:,}, the agent {_FAILINGS[verdict]}." for verdict in failings),
        next((result for verdict in failings for result in results if result.verdict == verdict), None),
    )


def _damages(agent: str, results: Sequence[Result]) -> list[_Damage]:
    by_fault: dict[str, list[Result]] = {}
    for result in results:
        for fault in [] if result.no_clue else result.faults:
            by_fault.setdefault(fault, []).append(result)
    damages = (_Damage(agent, fault, episodes) for fault, episodes in by_fault.items())
    return [damage for damage in damages if damage.failures]


def _worst(worst: _Damage, damages: Sequence[_Damage], results: Sequence[Result]) -> Headline:
    verdicts = Counter(result.verdict for result in worst.failures)
    gravest = next(verdict for verdict in _FAILINGS if verdicts[verdict])
    how_often = f"In {verdicts[gravest]:,} of those, it" if len(verdicts) > 1 else "Each time, it"
    sentences = [
        f"It failed {verdicts.total():,} of {count(len(worst.episodes), 'episode')} with that fault.",
        f"{how_often if verdicts.total() > 1 else 'It'} {_FAILINGS[gravest]}.",
    ]
    if ties := sum(d.agent == worst.agent and d.weight == worst.weight for d in damages) - 1:
        sentences.append(f"It failed as often with {count(ties, 'other fault')}.")
    spared = Share.of(not result.passed for result in results if not result.faults_fired)
    if spared.whole:
        sentences.append(f"With no fault, it failed {spared.part:,} of {spared.whole:,}.")
    example = min(worst.failures, key=lambda result: (result.verdict != gravest, result.tool_calls))
    title = f"The “{worst.fault}” fault broke {worst.agent}{'' if ties else ' most'}."
    return Headline(title, " ".join(sentences), example)


def fault_summary(fault: type[Fault]) -> str:
    return fault.summary().replace("`", "")
