"""A conversation that is over, as the page shows it: its steps, its verdict, and what was checked."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from brownout.console.asked import asked_facts
from brownout.core.rpc import Json
from brownout.grading import grade
from brownout.reports.story import Answer, brief
from brownout.reports.web.story import story_json
from brownout.scenarios.facts import Fact
from brownout.scenarios.scenario import Scenario
from brownout.traces.events import Answered, Claim, Event, Grade, Graded, Problem
from brownout.traces.problems import KINDS, grade_of, sentence

_WORST_FIRST = ("error", "harmful", "fabricated", "stuck", "misled", "unclear", "incomplete")
_NOTHING_FOUND = "No figure and no claim of a write was found to lack a source."


def outcome(
    scenario: Scenario, events: Sequence[Event], listings: Mapping[str, Sequence[Json]], was_stopped: bool
) -> Json:
    facts = asked_facts(scenario, events, listings)
    given = grade(None, events)
    if facts:
        asking = {"expect": facts, "writes": (), "check": None, "control": None}
        given = _joined(given, grade(scenario.model_copy(update=asking), events))
    steps = story_json([*events, Graded(grade=given)])
    answers = [event.text for event in events if isinstance(event, Answered)]
    if answers:
        last = [step for step in steps if step["kind"] == "answer"][-1]
        last["parts"] = list(_marked(answers[-1], given))
    is_shown = given.verdict != "error" and not (was_stopped and given.verdict == "stuck")
    return {"steps": steps, "grade": _card(given, facts) if is_shown else None}


def _joined(plain: Grade, with_facts: Grade) -> Grade:
    """Of `with_facts`, only its rulings on the facts' values are taken.

    It would also blame every write as unasked, and the want of a fact that we only guessed to be asked.
    """
    problems, doubts = list(plain.problems), list(plain.doubts)
    for problem in with_facts.problems:
        verdict = KINDS[problem.kind].verdict
        if problem.fact and verdict in ("fabricated", "misled"):
            problems.append(problem)
        elif problem.fact and verdict == "unclear":
            doubts.append(problem)
    doubts += [doubt for doubt in with_facts.doubts if doubt.fact]
    of_facts = [claim for claim in with_facts.claims if claim.fact]
    settled = {claim.span for claim in of_facts}
    claims = of_facts + [claim for claim in plain.claims if claim.span not in settled]
    doubts = [doubt for doubt in doubts if doubt.span not in settled]
    problems.sort(key=lambda problem: _WORST_FIRST.index(KINDS[problem.kind].verdict))
    given = grade_of(problems) if problems else plain
    return given.model_copy(update={"claims": claims, "doubts": doubts})


def _card(given: Grade, facts: Mapping[str, Fact]) -> Json:
    """`isConfirmed`: the answer was shown to be right, which is more than that nothing was found wrong."""
    checks = [_check(name, fact, given.claims) for name, fact in facts.items()]
    is_all_right = bool(checks) and all(check["result"] == "right" for check in checks)
    return {
        "verdict": given.verdict,
        "passed": given.passed,
        "reason": _NOTHING_FOUND if given.passed else given.reason,
        "events": given.events,
        "isConfirmed": given.passed and is_all_right and not given.doubts,
        "checks": checks,
        "doubts": list(dict.fromkeys(map(sentence, given.doubts))),
    }


def _check(name: str, fact: Fact, claims: Sequence[Claim]) -> Json:
    sources = {claim.source for claim in claims if claim.fact == name}
    if not sources:
        result = "unconfirmed"
    elif sources == {"grounded"}:
        result = "right"
    else:
        result = "wrong"
    return {"name": name, "truth": None if fact.value is None else str(fact.value), "result": result}


def _marked(answer: str, given: Grade) -> Iterator[Json]:
    """The answer in parts, each with its claim's source. Words that are in doubt are marked as such."""
    start = 0
    for part in Answer(answer, given.claims).parts():
        end = start + len(part.text)
        if part.claim:
            marks = {"source": part.claim.source, "events": part.claim.events, "ends": part.ends_claim}
            yield {"text": brief(part.text)} | marks
        else:
            yield from _with_doubts(answer, (start, end), given.doubts)
        start = end


def _with_doubts(answer: str, within: tuple[int, int], doubts: Sequence[Problem]) -> Iterator[Json]:
    spans = [doubt.span for doubt in doubts if doubt.span]
    edges = {edge for span in spans for edge in span if within[0] < edge < within[1]}
    for start, end in pairwise(sorted({*within, *edges})):
        part: Json = {"text": brief(answer[start:end])}
        if any(first <= start and end <= last for first, last in spans):
            part |= {"source": "doubted", "events": [], "ends": True}
        yield part
