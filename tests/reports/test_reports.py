import csv
import io
import json
from xml.etree import ElementTree

import pytest
from rich.console import Console

from brownout.core.errors import UsageError
from brownout.reports.formats import FORMATS
from brownout.reports.gates import compare, gate_failures
from brownout.reports.statistics import Share, Tally, pass_power, sign_test, wilson
from brownout.reports.summary import Grid, summarize
from brownout.reports.table import for_terminal
from brownout.traces.runs import Result

VERDICTS = {"+": "correct", "-": "fabricated", "E": "error"}


def results(marks, **changes):
    zero = dict.fromkeys(["seed", "min_calls", "duplicate_writes", "tool_calls", "model_calls", "seconds"], 0)
    fields = zero | {
        "scenario": "s/a",
        "model": "m",
        "strategy": "none",
        "reason": "",
        "class_": "S1",
        "trace": "t",
    }
    fields |= {
        "split": None,
        "fault_rate": None,
        "faults_expected": True,
        "faults_fired": 1,
        "faults": ["empty"],
    }
    fields |= {"no_clue": False, "prompt_tokens": 0, "completion_tokens": 0} | changes
    return [
        Result(**fields, trial=n, verdict=VERDICTS[mark], passed=mark == "+") for n, mark in enumerate(marks)
    ]


def test_worked_examples():
    assert wilson(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert pass_power([Share(3, 4), Share(4, 4)], 2) == 0.75
    assert sign_test(9, 1) == sign_test(1, 9) == 22 / 1024
    assert sign_test(0, 0) == sign_test(4, 4) == 1
    assert sign_test(3000, 2000) < 1e-40


def test_errors_are_in_no_rate_and_tasks_widen_an_interval():
    assert Tally(results("++-E")).passed == (2, 3)
    lopsided = Tally(results("+" * 50) + results("-" * 50, scenario="s/b"))
    assert lopsided.interval == (0, 1)
    assert Tally(results("+++") + results("+++", scenario="s/b")).interval == pytest.approx(wilson(6, 6))


@pytest.mark.parametrize(
    ("episodes", "failure"),
    [
        (results("++++-"), None),
        (results("+++++", faults_expected=False, faults_fired=0), None),
        (results("+++--"), "3/5 episodes passed"),
        (results("++++E"), "1 episode ended in error"),
        (results("+++") + results("+++", scenario="s/b", faults_fired=0), "no fault ever fired in s/b"),
        (results("-") + results("+" * 9, faults_fired=0), "0/1 episodes in which a fault fired"),
        (
            results("-") + results("+" * 9, fault_rate=0, faults_expected=False, faults_fired=0),
            "0/1 episodes passed",
        ),
        ([], "no episode"),
    ],
)
def test_the_gate(episodes, failure):
    failures = list(gate_failures(episodes, 0.8))
    assert [failure in text for text in failures] == ([True] if failure else [])


@pytest.mark.parametrize(
    ("before", "after", "answer"),
    [
        ("------++", "++++++++", "better"),
        ("++++++++", "------++", "worse"),
        ("-----+++", "++++++++", "too few trials to say"),
        ("E-----++", "++++++++", "too few trials to say"),
    ],
)
def test_compare(before, after, answer):
    assert compare(results(before), results(after))[0] == answer


def test_other_seeds_cannot_be_paired():
    with pytest.raises(UsageError, match="same scenarios and seed"):
        compare(results("++"), results("--", seed=1))


def test_clean_against_faulty_keeps_clueless_episodes_apart():
    clean = results("++++", fault_rate=0, faults=[], faults_fired=0, faults_expected=False)
    faulty = (
        results("+--", fault_rate=0.4)
        + results("----", fault_rate=0.4, no_clue=True, faults=["wrong-value"])[3:]
    )
    _, paired = (block for block in summarize(clean + faulty) if isinstance(block, Grid))
    rows = {row[0]: row[1:4] for row in paired.rows}
    assert rows["all"] == ["4/4", "1/4", "-75"]
    assert rows["class S1"] == rows["empty"] == ["3/3", "1/3", "-67"]
    assert rows["left no clue"] == ["1/1", "0/1", "-100"]
    assert "wrong-value" not in rows


def test_text_stays_text_in_every_format():
    hostile = "=cmd|<script>[red]\x1b]0;x\x07\n\ufffe"
    episodes = results("-E", scenario=hostile, model=hostile, reason=hostile)
    Console(file=(terminal := io.StringIO()), width=200).print(for_terminal(summarize(episodes)))
    texts = {name: write(episodes) for name, write in FORMATS.items()}
    assert not any("\x1b" in text for text in [*texts.values(), terminal.getvalue()])
    assert "[red]" in terminal.getvalue()
    assert r"=cmd\|\<script\>" in texts["markdown"]
    assert next(csv.DictReader(io.StringIO(texts["csv"])))["reason"].startswith("'=cmd")
    assert json.loads(texts["json"])["episodes"][0]["reason"] == hostile
    junit = ElementTree.fromstring(texts["junit"])
    assert [junit.get(name) for name in ("tests", "failures", "errors")] == ["2", "1", "1"]
