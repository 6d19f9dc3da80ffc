"""What was not tested does not pass, and no gain hides a loss."""

import json
import random
from dataclasses import replace

import pytest
from click.testing import CliRunner
from reports.test_reports import results

from brownout.cli.report import compare as compare_command
from brownout.cli.report import report
from brownout.core.errors import UsageError
from brownout.reports.gates import compare, missing
from brownout.reports.statistics import fisher_tails, merged
from brownout.runner.transcripts import grade_transcripts
from brownout.traces.runs import RunFolder


def untested(folders):
    return missing([(folder, folder.results()) for folder in folders])


def suite(marks, verdict="fabricated", **changes):
    played = [r for n, each in enumerate(marks.split()) for r in results(each, scenario=f"s/{n}", **changes)]
    return [replace(r, verdict=verdict) if r.verdict == "fabricated" else r for r in played]


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved(name, episodes, planned=None, **settings):
        (folder := RunFolder(tmp_path.joinpath(name).relative_to(tmp_path))).path.mkdir()
        settings = {"models": sorted({result.model for result in episodes})} | settings
        folder.save_info({"episodes": planned or len(episodes), "settings": settings})
        folder.save_results(episodes)
        return folder

    return saved


def invoke(command, words):
    return CliRunner().invoke(command, words.split(), catch_exceptions=False)


def test_fishers_tails():
    assert fisher_tails(4, 4) == pytest.approx([1 / 70, 17 / 70, 53 / 70, 69 / 70, 1])


@pytest.mark.parametrize(
    ("before", "after", "verdict", "is_worse"),
    [
        ("++++++++++ ----------", "---------- ++++++++++", "incomplete", True),
        ("+++ --- --- --- ---", "--- +++ +++ +++ +++", "incomplete", True),
        ("+++++ -----", "---++ +++++", "fabricated", True),
        ("+++++ -----", "---++ +++++", "harmful", True),
        ("+++++ -----", "---++ +++++", "incomplete", False),
        ("+++++ -----", "--+++ +++++", "fabricated", False),
        ("+++++ --+++", "---++ +-+-+", "fabricated", False),
        ("+++++ --+++", "----- +-+-+", "fabricated", True),
        ("+ +", "- +", "fabricated", False),
    ],
)
def test_each_scenario_is_judged_by_itself(before, after, verdict, is_worse):
    comparison = compare(suite(before, "incomplete" if "+-" not in after else verdict), suite(after, verdict))
    assert (comparison.answer == "worse") == is_worse
    assert [text.partition(":")[0] for text in comparison.regressions] == (["s/0"] if is_worse else [])


def test_giving_up_may_not_turn_into_lying():
    assert compare(suite("---", "incomplete"), suite("---")).answer == "worse"


def test_an_unchanged_flaky_agent_seldom_trips_the_gate():
    draws = random.Random(0)

    def run():
        return suite(" ".join("".join(draws.choices("+-", [3, 1], k=5)) for _ in range(8)))

    assert sum(compare(run(), run()).answer == "worse" for _ in range(300)) < 15


@pytest.mark.parametrize(
    ("after", "settings", "reason"),
    [
        (suite("++ ++"), {}, None),
        (suite("++ +"), {"planned": 4}, "b is unfinished: 1 of 4 episodes is missing"),
        (suite("+ +"), {"shard": [1, 2]}, "shard 2/2 is missing"),
        (suite("++"), {}, "no pair for s/1"),
        (suite("++ +E"), {}, "1 episode ended in error"),
        (suite("EE EE"), {}, "4 episodes ended in error"),
        (suite("++ ++", faults_fired=0), {}, "no fault ever fired in s/0"),
        (suite("++ ++", faults_fired=0, faults_expected=False, fault_rate=0), {}, "given no faults"),
        (suite("-- --", "stuck"), {}, "no episode reached an answer"),
    ],
)
def test_an_untested_b_fails(save, after, settings, reason):
    save("a", suite("-- --", "incomplete"))
    save("b", after, **settings)
    done = invoke(compare_command, "a b --fail-if-worse")
    assert done.exit_code == bool(reason)
    assert (reason or "") in done.stderr


def test_each_side_comes_from_its_own_folder(save):
    save("a", suite("++++++", model="x") + suite("+++++-", model="y"))
    save("b", suite("------", model="x") + suite("+-----", model="y"))
    save("c", suite("++----", model="z"))
    for words, sides in {
        "a b --model y": "A: y (a) B: y (b) 5/6 1/6",
        "a b --model y --model x": "A: y (a) B: x (b) 5/6 0/6",
        "c a --model x --model z": "A: z (c) B: x (a) 2/6 6/6",
    }.items():
        printed = invoke(compare_command, words).stdout.split()
        assert " ".join(printed[:6] + printed[printed.index("all") + 1 :][:2]) == sides
    with pytest.raises(UsageError, match="c has: z"):
        invoke(compare_command, "a c --model x --model y")


def test_no_shard_stands_in_for_anothers(save):
    def shard(name, part, model="x", **settings):
        return save(name, results("++", model=model)[part - 1 : part], shard=[part, 2], **settings)

    whole = [shard("x1", 1), shard("x2", 2)]
    assert untested(whole) == []
    assert untested([*whole, shard("y1", 1, "y")]) == ["y: shard 2/2 is missing"]
    assert untested([*whole, shard("seed", 1, seed=1)]) == ["x: shard 2/2 is missing"]
    assert untested([*whole, shard("again", 1)]) == ["x: shard 2/2 is missing"]
    done = invoke(report, "x1 x2 y1 --min-pass 0.5 --format markdown")
    assert (done.exit_code, done.stdout.partition("\n")[0]) == (1, "**y: shard 2/2 is missing.**")


def test_only_runs_that_repeat_episodes_are_told_apart(save):
    runs = [save("a", results("++")), save("b", results("++", seed=1)), save("c", results("--"))]
    assert {r.run for r in merged([(run, run.results()) for run in runs[:2]])} == {""}
    assert {r.run for r in merged([(run, run.results()) for run in runs])} == {"a + b", "c"}
    assert "m (c): 0/2 episodes passed" in invoke(report, "a b c --min-pass 0.5").stderr


def test_lines_that_could_not_be_graded_fail_a_later_gate(tmp_path):
    said = [{"role": "user", "content": "Hello."}, {"role": "assistant", "content": "Hello."}]
    (tmp_path / "logs").write_text(json.dumps({"messages": said}) + "\nnot JSON\n")
    grade_transcripts(tmp_path / "logs", folder := RunFolder(tmp_path / "run"), print)
    assert untested([folder]) == [f"{folder.path}: 1 line could not be graded"]
