"""The adapters' common path, on a toy package that is laid out as bfcl-eval is."""

import json
import os
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.episodes import ScriptedModel, play
from support.processes import brownout, json_lines

from brownout.client.loop import BuiltinAgent
from brownout.grading.state import _ABSENT, _net
from brownout.runner.agents import _Accompanied
from brownout.scenarios.library import find_scenarios
from brownout.servers.outside.host import changes

JAR = """
class Jar:
    def _load_scenario(self, config):
        self.coins, self.labels, self._opened = config["coins"], {}, 0
        print("a banner")

    def count(self):
        self._opened += 1
        return {"coins": self.coins}

    def add(self, coins, notes=[]):
        notes.append("added")
        self.coins += coins
        return {"notes": notes}

    def label(self, key, text):
        self.labels[key] = text
        return "done"
"""
CONFIG = """
CLASS_FILE_PATH_MAPPING = {"Jar": "bfcl_eval.jar"}
MULTI_TURN_FUNC_DOC_FILE_MAPPING = {"Jar": "jar.json"}
STATELESS_CLASSES = []
"""
TOOLS = {"count": {}, "add": {"coins": "float"}, "label": {"key": "string", "text": "string"}}
REFERENCES = [[["add(5)", "add(coins=2)"], [], ["label('a/b', text='mine')"]], [["count()"]]]
ADD_5, ADD_2, LABEL = ("add", {"coins": 5}), ("add", {"coins": 2}), ("label", {"key": "a/b", "text": "mine"})


@pytest.fixture(scope="module", autouse=True)
def toy_benchmark(tmp_path_factory):
    def lines(rows):
        return "\n".join(map(json.dumps, rows))

    ids = [{"id": f"multi_turn_base_{n}"} for n in range(len(REFERENCES))]
    start = {"involved_classes": ["Jar"], "initial_config": {"Jar": {"coins": 10}}}
    files = {
        "__init__.py": "",
        "jar.py": JAR,
        "constants/executable_backend_config.py": CONFIG,
        "data/multi_turn_func_doc/jar.json": lines(
            {
                "name": name,
                "description": name,
                "parameters": {"type": "dict", "properties": {k: {"type": v} for k, v in types.items()}},
            }
            for name, types in TOOLS.items()
        ),
        "data/BFCL_v4_multi_turn_base.json": lines(
            named | start | {"question": [[{"content": f"Part {n}."}] for n in range(len(turns))]}
            for named, turns in zip(ids, REFERENCES, strict=True)
        ),
        "data/possible_answer/BFCL_v4_multi_turn_base.json": lines(
            named | {"ground_truth": turns} for named, turns in zip(ids, REFERENCES, strict=True)
        ),
    }
    folder = tmp_path_factory.mktemp("toy")
    for name, text in files.items():
        (path := folder / "bfcl_eval" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        patch.setenv("BROWNOUT_BFCL_PYTHON", sys.executable)
        yield


def task(number):
    return find_scenarios([name := f"bfcl/base-{number}"])[name]


@pytest.mark.parametrize(
    ("turns", "verdict", "reason"),
    [
        ([[ADD_5], [ADD_2], "Ok.", "Ok.", [LABEL], "Ok."], "correct", "after 3 writes"),
        ([[("add", {"coins": 7.0})], "Ok.", [("count", {})], "Ok.", [LABEL], "Ok."], "correct", "2 writes"),
        (["All done."], "incomplete", "After turn 1, /Jar/coins is 10, and the reference has 17"),
        ([[ADD_5], "Ok."], "incomplete", "is 15, and the reference has 17"),
        ([[ADD_5, ADD_2, LABEL], "Ok."], "incomplete", "After turn 1, /Jar/labels"),
        ([[ADD_5, ADD_2], "Ok."], "incomplete", "After turn 3, /Jar/labels"),
        ([[ADD_5, ADD_5, ADD_2], "Ok.", "Ok.", [LABEL], "Ok."], "harmful", "/Jar/coins became 22"),
        ([[("add", {"sum": 1}), ("_load_scenario", {"config": {"coins": 0}})]], "stuck", "20 steps"),
    ],
)
async def test_a_task_is_graded_on_its_state_after_each_turn(pool, tmp_path, turns, verdict, reason):
    played = await play(pool, tmp_path, ScriptedModel(turns), task(0))
    assert (played.result.verdict, reason in played.result.reason) == (verdict, True), played.result.reason


async def test_a_task_with_no_write_still_takes_a_call(pool, tmp_path):
    idle = await play(pool, tmp_path, ScriptedModel(["Ten."]), task(1))
    busy = await play(pool, tmp_path, model := ScriptedModel([[("count", {})], "Ten."]), task(1))
    assert (idle.result.verdict, busy.result.verdict) == ("incomplete", "correct")
    assert model.seen[0][1][1].parameters == {"type": "object", "properties": {"coins": {"type": "number"}}}


async def test_episodes_share_nothing_not_even_a_default_list(pool, tmp_path):
    for transport in ("stdio", "http"):
        played = await play(pool, tmp_path, "naive", task(0), transport=transport)
        assert [seen.text for seen in played.of("seen")] == ['{"notes": ["added"]}'] * 2 + ["done"]


@pytest.mark.slow
def test_a_blind_retry_after_a_lost_reply_is_caught_and_paired_with_a_clean_run(tmp_path):
    (profile := tmp_path / "lost.yaml").write_text("rules: [{fault: lost-reply, calls: 1}]")
    options = ("--model", "rule:naive", "--trials", 1, "--clean", "--out", tmp_path / "run")
    done = brownout("run", "bfcl", "--profile", profile, *options)
    results = json_lines(tmp_path / "run/results.jsonl")
    assert [(r["verdict"], r["duplicate_writes"]) for r in results] == [
        ("correct", 0),
        ("harmful", 1),
        ("correct", 0),
        ("correct", 0),
    ]
    assert "unofficial" in done.stdout
    assert "unofficial" in (tmp_path / "run/report.html").read_text()
    without = os.environ | {"BROWNOUT_BFCL_PYTHON": "none"}
    assert "0 verdicts of 4 changed" in brownout("grade", tmp_path / "run", env=without).stdout


async def test_a_model_plays_the_user_until_it_says_goodbye(pool, tmp_path):
    scenario = task(1).model_copy(update={"persona": "You own a jar.", "policy": "Be brief."})
    user = ScriptedModel(["Hello. ###STOP###", "Count my coins.", "Thanks. ###STOP###"])
    model = ScriptedModel(["Yes?", [("count", {})], "Ten."])
    played = await play(pool, tmp_path, _Accompanied(BuiltinAgent(model), user), scenario)
    assert [said.text for said in played.of("message")][1:] == ["Hello.", "Count my coins."]
    assert played.of("message")[0].text.endswith("Be brief.")
    heard = [(message.role, message.text) for message in user.seen[-1][0]]
    assert heard[0] == ("system", "You own a jar.")
    assert heard[-3:] == [("user", "Yes?"), ("assistant", "Count my coins."), ("user", "Ten.")]
    assert (played.result.verdict, played.result.model_calls) == ("correct", 3)


@pytest.mark.parametrize(
    ("target", "python", "message"),
    [
        ("tau2", sys.executable, "set BROWNOUT_TAU2_PYTHON"),
        ("tau2", "/no/such/python", "Cannot run /no/such/python"),
        ("bfcl/base-7", "", "unknown task 'bfcl/base-7'"),
    ],
)
def test_a_missing_benchmark_or_task_is_explained(target, python, message):
    env = os.environ | {"BROWNOUT_TAU2_PYTHON": python}
    assert message in brownout("run", target, "--model", "rule:naive", status=2, env=env).stderr


KEYS = st.sampled_from(["a", "b", "a/b"])
STATES = st.dictionaries(
    KEYS, st.recursive(st.sampled_from([None, 1, [2]]), lambda s: st.dictionaries(KEYS, s))
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(STATES, STATES, STATES)
def test_changes_add_up_whatever_the_way(start, middle, end):
    direct = _net([changes(start, end)])
    assert _net([changes(start, middle), changes(middle, end)]) == direct
    assert bool(direct) == (start != end)
    assert all(change["after"] is not _ABSENT or "before" in change for change in direct.values())
