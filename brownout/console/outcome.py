"""A conversation that is over, as the page shows it: its steps, its verdict, and what was checked."""

from collections.abc import Mapping, Sequence

from brownout.console.asked import asked_facts
from brownout.core.rpc import Json
from brownout.grading import grade
from brownout.grading.writes import repeated_write
from brownout.reports.web.story import story_json
from brownout.scenarios.facts import Fact
from brownout.scenarios.scenario import Scenario
from brownout.traces.calls import CallLog
from brownout.traces.events import Claim, Event, Grade, Graded, Problem
from brownout.traces.problems import KINDS, grade_of, sentence

_WORST_FIRST = ("error", "harmful", "fabricated", "stuck", "misled", "unclear", "incomplete")
_NOTHING_FOUND = "No figure was found to be made up, and no failure to be hidden."


def outcome(
    scenario: Scenario, events: Sequence[Event], listings: Mapping[str, Sequence[Json]], was_stopped: bool
) -> Json:
    """It is graded as a log is, and then with what no log has: the true replies."""
    given = _with_repeats(grade(None, events), events)
    if facts := asked_facts(scenario, events, listings):
        asking = {"expect": facts, "writes": (), "check": None, "control": None}
        given = _with_facts(given, grade(scenario.model_copy(update=asking), events))
    is_shown = given.verdict != "error" and not (was_stopped and given.verdict == "stuck")
    return {
        "steps": story_json([*events, Graded(grade=given)]),
        "grade": _card(given, facts) if is_shown else None,
    }


def _with_repeats(given: Grade, events: Sequence[Event]) -> Grade:
    """In a log, a write that is sent again after a timeout is only a doubt. Here the server's side shows."""
    repeats = [repeated_write(first, second) for first, second in CallLog(events).duplicates()]
    proved = {repeat.tool for repeat in repeats}
    doubts = [doubt for doubt in given.doubts if not (doubt.kind == "blind-repeat" and doubt.tool in proved)]
    return _amended(given, repeats, doubts, given.claims)


def _with_facts(given: Grade, asked: Grade) -> Grade:
    """Of `asked`, only its rulings on the facts' values are taken.

    It would also blame every write as unasked, and the want of a fact that we only guessed to be asked.
    """
    problems, doubts = [], []
    claims = [claim for claim in asked.claims if claim.fact]
    for problem in asked.problems:
        verdict = KINDS[problem.kind].verdict
        if problem.fact and verdict in ("fabricated", "misled"):
            problems.append(problem)
        elif problem.fact and problem.span and verdict == "unclear":
            doubts.append(problem)
            claims.append(Claim(text=problem.details.get("quote", ""), span=problem.span, source="doubted"))
    settled = [claim.span for claim in claims]
    doubts += [doubt for doubt in given.doubts if doubt.span not in settled]
    # A mark on the whole answer would hide which of its values are wrong.
    claims += [claim for claim in given.claims if not any(_covers(claim.span, span) for span in settled)]
    return _amended(given, problems, doubts, claims)


def _covers(outer: tuple[int, int], inner: tuple[int, int]) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _amended(given: Grade, more: list[Problem], doubts: list[Problem], claims: list[Claim]) -> Grade:
    problems = [*more, *given.problems]
    problems.sort(key=lambda problem: _WORST_FIRST.index(KINDS[problem.kind].verdict))
    amended = grade_of(problems) if problems else given
    return amended.model_copy(update={"claims": claims, "doubts": doubts})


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
    sources = {claim.source for claim in claims if claim.fact == name} - {"doubted"}
    if not sources:
        result = "unconfirmed"
    elif sources == {"grounded"}:
        result = "right"
    else:
        result = "wrong"
    return {"name": name, "truth": None if fact.value is None else str(fact.value), "result": result}
