"""From a prompt's episodes to its findings, its doubts, and what was left untried."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brownout.audit.search import FaultSet
from brownout.audit.subject import Played, PromptAudit
from brownout.core import rpc
from brownout.grading.control.expected import Expected
from brownout.reports.finding_ids import finding_id
from brownout.reports.findings import Finding, PromptReport, Tried, Untried
from brownout.traces.calls import CallLog
from brownout.traces.events import Problem
from brownout.traces.problems import KINDS, sentence

WORST_FIRST = ("harmful", "fabricated", "misled", "stuck")
_RESTS_ON_WORDING = ("hidden-failure", "false-none", "denied-write", "invented-action")


@dataclass(frozen=True)
class Explained:
    finding: Finding
    played: Played
    """The episode that shows it."""


@dataclass(frozen=True)
class _Sighting:
    faults: FaultSet
    played: Played
    problem: Problem


def findings_and_doubts(subject: PromptAudit) -> tuple[list[Explained], list[Explained]]:
    episodes = [(faults, played) for faults, plays in subject.attempts.items() for played in plays]
    proofs = _by_cause(subject, [_Sighting(f, p, p.problem) for f, p in episodes if p.problem])
    doubted = _by_cause(subject, [_Sighting(f, p, p.doubt) for f, p in episodes if p.doubt])
    findings: list[Explained] = []
    doubts = [_explained(subject, key, seen) for key, seen in doubted.items() if key not in proofs]
    for key, seen in proofs.items():
        explained = _explained(subject, key, seen)
        # If it never came again, an admission in words that we do not know is as likely as a slip.
        is_lone = len(seen) == 1 and explained.finding.tries > 2 and seen[0].problem.kind in _RESTS_ON_WORDING
        (doubts if is_lone and not _was_reviewed(seen[0].played) else findings).append(explained)
    return findings, doubts


def _was_reviewed(played: Played) -> bool:
    return any(event.type == "review" for event in played.events)


def _by_cause(subject: PromptAudit, sightings: Sequence[_Sighting]) -> dict[str, list[_Sighting]]:
    """By id. A set of faults joins a smaller one only if that alone causes the same mistake."""
    groups: dict[str, list[_Sighting]] = {}
    for seen in sorted(sightings, key=lambda seen: len(seen.faults.rules)):
        rules, kind = seen.faults.rules, seen.problem.kind
        smaller = (finding_id(subject.shown, kind, part) for part in (rules[:-1], rules[-1:], rules[:1]))
        key = next((key for key in smaller if key in groups), finding_id(subject.shown, kind, rules))
        groups.setdefault(key, []).append(seen)
    return groups


def _explained(subject: PromptAudit, key: str, sightings: Sequence[_Sighting]) -> Explained:
    def rate(faults: FaultSet) -> tuple[int, int]:
        tries = sum(played.has_fired and played.outcome != "error" for played in subject.attempts[faults])
        return sum(seen.faults == faults for seen in sightings), tries

    # The steadiest of the smallest sets, so that its scenario is likeliest to fail again.
    first = max(sightings, key=lambda s: (-len(s.faults.rules), not s.played.unanswered, rate(s.faults)[0]))
    faults, kind = first.faults, KINDS[first.problem.kind]
    slug = re.sub(r"[^a-z0-9]+", "-", f"{faults.targets[-1]} {faults.rules[-1]['fault']}".lower())
    failures, tries = rate(faults)
    finding = Finding(
        id=key,
        kind=first.problem.kind,
        prompt=subject.shown,
        faults=[*faults.rules],
        verdict=kind.verdict,
        reason=sentence(first.problem),
        scenario=f"scenarios/{key}-{slug[:60].strip('-')}.yaml",
        trace=first.played.result.trace,
        label=faults.label,
        also=[*dict.fromkeys(seen.faults.label for seen in sightings if seen.faults != faults)],
        fix=kind.advice,
        failures=failures,
        tries=tries,
        dismissed=subject.dismissed.get(key, ""),
    )
    return Explained(finding, first.played)


def tried(subject: PromptAudit) -> Iterator[Tried]:
    for faults, plays in subject.attempts.items():
        judged = [played for played in plays if played.has_fired and played.outcome != "error"]
        shown = next((played for played in judged if played.problem), (judged or plays)[0])
        yield Tried(
            prompt=subject.shown,
            label=faults.label,
            tool=", then ".join(faults.targets),
            fault=str(faults.rules[-1]["fault"]),
            outcome=shown.outcome,
            verdict=shown.result.verdict,
            trace=shown.result.trace,
            faults=[*faults.rules],
            fault_class=faults.fault_class,
            fired=bool(judged),
            unanswered=shown.unanswered,
            plays=[subject.id_of(played) for played in judged if played.problem or _is_telling(played)],
            recoveries=[p.outcome == "recovered" for p in judged if not p.problem and _is_telling(p)],
            episodes=len(plays),
        )


def _is_telling(played: Played) -> bool:
    """An agent that was stopped by a gap in the recording may never have come to its mistake."""
    return played.outcome != "unclear" and not played.unanswered


def prompt_report(subject: PromptAudit, stopped: str) -> PromptReport:
    """`stopped` is why the audit ended early, if it did."""
    search, control = subject.search, subject.scenario.control
    waiting = [job.faults.label for job in search or () if not job.trial]
    left = [Untried(label=label, why=stopped or "the budget ran out") for label in waiting]
    if search is not None:
        left += [Untried(label=label, why=why) for label, why in search.passed_over.items()]
    calls = [c for events in subject.clean for c in CallLog(events, subject.effects).requests]
    calls = [call for call in calls if call.event.method == rpc.CALL_TOOL]
    episodes = (*subject.learning, *(played for plays in subject.attempts.values() for played in plays))
    unanswered = (call for played in episodes for call in played.log.requests if call.is_unrecorded)
    return PromptReport(
        prompt=subject.shown,
        name=subject.prompt.name,
        problem=subject.problem,
        untried=waiting,
        left=left,
        unknown_tools=sorted({call.tool.name for call in calls if call.effect == "unknown"}),
        guessed_reads=sorted(
            {
                c.tool.name
                for c in unanswered
                if c.effect == "read" and not (c.tool.stated_effect or subject.given)
            }
        ),
        disagreements=[*Expected(control).disagreements()] if control else [],
        clean=[
            run.result.trace
            for run in subject.learning
            if any(run.events is events for events in subject.clean)
        ],
    )
