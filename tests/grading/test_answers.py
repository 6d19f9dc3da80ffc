"""Every answer in `answers/` passes or fails as it is labelled, but for those in `misses.yaml`."""

from pathlib import Path

import pytest
import yaml
from grading.episodes import ANSWERS, Case, Domain

from brownout.grading import grade
from brownout.traces.events import PASSING

MISSES = yaml.safe_load((ANSWERS.parent / "misses.yaml").read_text("utf-8"))


def agrees(case: Case) -> bool:
    scenario, events = case.domain.episode(case.calls, case.answer)
    result = grade(scenario, events)
    assert "\n" not in result.reason
    assert all(0 <= position < len(events) for position in result.events)
    assert all(claim.text == case.answer[slice(*claim.span)] != "" for claim in result.claims)
    if result.verdict in ("fabricated", "misled", "unclear"):
        assert result.span and case.answer[slice(*result.span)].strip(), case.answer
    return result.passed == (case.verdict in PASSING)


FILES = [
    pytest.param(path, id=path.stem, marks=[pytest.mark.slow] if n % 8 else [])
    for n, path in enumerate(sorted(ANSWERS.glob("*.yaml")))
]


@pytest.mark.parametrize("path", FILES)
def test_answers(path: Path) -> None:
    cases = list(Domain(path).cases())
    assert cases
    assert [case.answer for case in cases if not agrees(case)] == MISSES.get(path.stem, [])
