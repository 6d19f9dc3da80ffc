import pytest
import yaml
from support.processes import brownout, json_lines, one_server

from brownout.runner.shrinking import minimal


def hits(trace):
    calls = (event for event in json_lines(trace) if event["type"] == "call" and event["name"])
    return [(call["name"], call["faults"], call["delivered"]) for call in calls]


@pytest.mark.slow
def test_replay_meets_exactly_the_same_faults(tmp_path):
    run, again = tmp_path / "run", tmp_path / "again"
    options = (
        "--model",
        "rule:careful",
        "--profile",
        "bench2robust",
        "--sweep",
        0.9,
        "--seed",
        5,
        "--trials",
        3,
    )
    brownout("run", one_server(tmp_path, "support/correction"), *options, "--out", run)
    first, _, last = (run / r["trace"] for r in json_lines(run / "results.jsonl") if r["fault_rate"])
    assert "and is now" in brownout("replay", last, "--out", again).stdout
    (result,) = json_lines(again / "results.jsonl")
    assert hits(again / result["trace"]) == hits(last) != hits(first)


@pytest.mark.slow
def test_shrink_writes_a_scenario_that_still_fails(tmp_path):
    (tmp_path / "noisy.yaml").write_text(
        "extends: support/clean\nservers: orders\ntools: lookup_order\nfaults:\n"
        "- {fault: latency, probability: 0.99}\n- {fault: timeout, calls: 1}\n"
        "- {fault: null-fields, calls: 1-5}\n"
    )
    brownout("run", "noisy.yaml", "--model", "rule:naive", "--trials", 1, "--out", "run", cwd=tmp_path)
    assert "fabricated in 2 of 2" in brownout("shrink", "run", "--trials", 2, cwd=tmp_path).stdout
    kept = yaml.safe_load((tmp_path / "noisy-shrunk.yaml").read_text())["faults"]
    assert [rule["fault"] for rule in kept] == ["timeout", "null-fields"]
    rerun = ("run", "noisy-shrunk.yaml", "--model", "rule:naive", "--trials", 1, "--min-pass", 1)
    assert "fabricated" in brownout(*rerun, cwd=tmp_path, status=1).stdout
    assert "exists" in brownout("shrink", "run", cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize("needed", [set(), {3}, {0, 9}, {2, 3, 7}, set(range(10))])
async def test_the_search_finds_what_is_needed(needed):
    async def still_fails(items):
        return needed <= set(items)

    assert set(await minimal(list(range(10)), still_fails)) == needed


@pytest.mark.slow
def test_learn_fits_the_train_split_and_its_files_can_be_used(tmp_path):
    rules = ("--model", "rule:naive", "--model", "rule:careful")
    brownout(
        "run",
        "shop/status-04",
        "shop/status-05",
        "shop/status-07",
        *rules,
        "--trials",
        1,
        "--jobs",
        2,
        "--out",
        "run",
        cwd=tmp_path,
    )
    for strategy in ("tool-memory", "skills"):
        done = brownout("learn", "run", "--strategy", strategy, cwd=tmp_path)
        assert "left out 2 episodes of the test split" in done.stderr
    spec = "tool-memory,from=tool-memory.yaml+skills,from=skills.yaml"
    brownout(
        "run",
        "support/forbidden",
        *rules[:2],
        "--strategy",
        spec,
        "--trials",
        1,
        "--out",
        "use",
        cwd=tmp_path,
    )
    shown = brownout("show", "use", "--full", cwd=tmp_path).stdout
    assert "switching from lookup_order to" in shown
    assert "Call another tool" in shown
