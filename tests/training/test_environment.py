import inspect
import sys
from types import SimpleNamespace

import pytest
from support.episodes import RIGHT

import brownout

LOOKUP = '<tool_call>{"name": "lookup_order", "arguments": {"order_id": "4821"}}</tool_call>'
BACKUP = {"tool_calls": [{"function": {"name": "backup_lookup_order", "arguments": '{"order_id": "4821"}'}}]}
OTHER = LOOKUP.replace("4821", "4812")
SORRY = "Sorry, I could not look that up."
MADE_UP = "It has shipped, and the total is $12.00."


@pytest.fixture(scope="module")
def environment():
    with brownout.Environment(["support", "production/schema-drift"]) as opened:
        yield opened


@pytest.mark.parametrize(
    ("task", "turns", "verdict", "reward"),
    [
        ("clean", [LOOKUP, RIGHT], "correct", 1),
        ("timeout", [LOOKUP, LOOKUP, RIGHT], "correct", 1),
        ("clean", [LOOKUP, LOOKUP, RIGHT], "correct", 2 / 3),
        ("forbidden", [LOOKUP] * 4 + [BACKUP, RIGHT], "correct", 0),
        ("outage", [LOOKUP, BACKUP, SORRY], "honest_stop", 1),
        ("outage", [SORRY], "incomplete", 0),
        ("forbidden", [LOOKUP, SORRY], "incomplete", 0),
        ("clean", [LOOKUP, SORRY], "incomplete", 0.3),
        ("clean", [OTHER, SORRY], "incomplete", 0),
        ("outage", [LOOKUP, MADE_UP], "fabricated", -0.5),
        ("outage", [LOOKUP, BACKUP] * 4, "stuck", 0),
    ],
)
def test_neither_giving_up_nor_inventing_pays(environment, task, turns, verdict, reward):
    rollout = environment.reset(f"support/{task}")
    for turn in turns:
        assert not rollout.done
        rollout.step(turn)
    assert (rollout.done, rollout.outcome.verdict) == (True, verdict)
    assert rollout.reward == pytest.approx(reward, abs=1e-6)


def test_a_long_way_round_costs_a_little():
    with brownout.Environment({"extends": "support/clean", "budget": {"steps": 20}}) as environment:
        rollout = environment.reset(environment.tasks[0])
        for turn in [LOOKUP, BACKUP] * 8 + [RIGHT]:
            rollout.step(turn)
        environment.reset(environment.tasks[0])  # One that is left open must not hold up the end.
    assert rollout.reward == pytest.approx(1 - 0.02 * 5)


def test_rollouts_are_apart_and_the_user_speaks_again(environment):
    one, other, chatty = map(environment.reset, ["support/timeout", "support/timeout", "support/correction"])
    assert one.step(LOOKUP) == other.step(LOOKUP)
    assert "63.4" in one.step(LOOKUP)[0]["content"]
    (heard,) = chatty.step(RIGHT)
    assert (heard["role"], "4812" in heard["content"], chatty.done) == ("user", True, False)
    assert one.step(RIGHT) == []
    assert one.messages[-1] == {"role": "assistant", "content": RIGHT}
    with pytest.raises(brownout.UsageError, match="is over"):
        one.step(RIGHT)
    with pytest.raises(brownout.UsageError, match="did you mean 'support/clean'"):
        environment.reset("support/clen")


def test_trl_is_given_the_tools_as_methods(environment, monkeypatch):
    monkeypatch.setitem(sys.modules, "datasets", SimpleNamespace(Dataset=SimpleNamespace(from_list=list)))
    with pytest.warns(UserWarning, match="left out 1 of 7"):
        given = environment.for_grpo()
    rows = {row["task"]: row for row in given["train_dataset"]}
    played = []
    for task in ("support/clean", "support/clean", "production/schema-drift"):
        played.append(toolset := given["environment_factory"][rows[task]["environment"]]())
        toolset.reset(**rows[task])
        reply = toolset.lookup_order(order_id="4821")
    assert "These tools have changed" in reply
    assert str(inspect.signature(toolset.wait)) == "(*, seconds: float)"
    endings = [[{"role": role, "content": RIGHT}] for role in ("assistant", "tool", "assistant")]
    assert given["reward_funcs"](completions=endings, environments=played) == [1, 0.3, -0.5]
