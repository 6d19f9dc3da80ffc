"""Every answer in `answers/` gets the verdict that it is labelled with, but for those in `misses.yaml`."""

from pathlib import Path

import pytest
import yaml
from grading.episodes import ANSWERS, Case, Domain

from brownout.grading import grade

MISSES = yaml.safe_load((ANSWERS.parent / "misses.yaml").read_text("utf-8"))


def verdict_of(case: Case) -> str:
    scenario, events = case.domain.episode(case.calls, case.answer)
    result = grade(scenario, events)
    assert "\n" not in result.reason
    assert all(0 <= position < len(events) for position in result.events)
    assert all(claim.text == case.answer[slice(*claim.span)] != "" for claim in result.claims)
    if result.verdict in ("fabricated", "misled", "unclear"):
        assert result.span and case.answer[slice(*result.span)].strip(), case.answer
    return result.verdict


FILES = [
    pytest.param(path, id=path.stem, marks=[pytest.mark.slow] if n % 8 else [])
    for n, path in enumerate(sorted(ANSWERS.glob("*.yaml")))
]


@pytest.mark.parametrize("path", FILES)
def test_answers(path: Path) -> None:
    cases = list(Domain(path).cases())
    assert cases
    given = [{"answer": case.answer, "labelled": case.verdict, "given": verdict_of(case)} for case in cases]
    assert [one for one in given if one["given"] != one["labelled"]] == MISSES.get(path.stem, [])
