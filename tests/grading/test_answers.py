"""Every answer in `answers/` gets the verdict that it is labelled with."""

import pytest
from grading.episodes import Case, cases

from brownout.scenarios.grading import grade


@pytest.mark.parametrize("case", cases(), ids=lambda case: f"{case.domain.name}: {case.answer[:50]}")
def test_answer(case: Case) -> None:
    scenario, events = case.domain.episode(case.calls, case.answer)
    result = grade(scenario, events)
    assert result.verdict == case.verdict, result.reason
    assert "\n" not in result.reason
    assert all(0 <= position < len(events) for position in result.events)
    assert all(claim.text == case.answer[slice(*claim.span)] != "" for claim in result.claims)
    if result.verdict in ("fabricated", "misled", "unclear"):
        assert result.span and case.answer[slice(*result.span)].strip()
