"""Worked examples for ReflexGrad's routing, the posteriors and the skills."""

import pytest
from support.episodes import LOOKUP, RIGHT, ScriptedModel, play

from brownout.client.strategies.history import PastEpisode, Setback
from brownout.client.strategies.reflexgrad import Policy, Router, Settings
from brownout.client.strategies.skills import fit_skills
from brownout.client.strategies.tool_memory import fit_memory


@pytest.mark.parametrize(
    ("options", "scores", "routes"),
    [
        ({"preset": "paper"}, [8, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 3, 9], "..f..scccccsc"),
        ({"preset": "paper"}, [3, 3, 3, 3, 4, 3, 3, 3, 3, 3], "..f..f..fs"),
        ({}, [1, 1, 1, 1, 9, 9, 1, 1], ".scc.f.s"),
        ({"only": "fast"}, [0] * 6, "..f..f"),
        ({"only": "slow"}, [9, 9, 9, 0, 0, 9], "....sc"),
    ],
)
def test_routing(options, scores, routes):
    router = Router(Settings.model_validate(options))
    assert "".join(router.route(score)[0] for score in scores).replace("n", ".") == routes


def test_a_plan_outranks_and_clears_critiques():
    policy = Policy()
    for route, text in [("fast", "A"), ("slow", "B"), ("fast", "C"), ("fast", "D")]:
        policy.update(route, text)
    assert [line[-1] for line in policy.merged().splitlines()] == ["B", "D"]


async def test_reflexgrads_own_calls_are_traced_and_counted(pool, tmp_path):
    turns = ["1. Look it up.", [LOOKUP], "2", [LOOKUP], "no idea", "Try again.", [LOOKUP], "9", RIGHT]
    model = ScriptedModel(turns)
    faults = [{"fault": "timeout", "calls": "1-2"}]
    played = await play(pool, tmp_path, model, strategy="reflexgrad,subgoals=true", faults=faults)
    assert [event.text for event in played.of("strategy") if event.action == "score"] == [
        "2 of 10; route: none",
        "1 of 10; route: slow",
        "9 of 10; route: cooldown",
    ]
    assert model.seen[1][0][-1].text.endswith("1. Look it up.")
    assert model.seen[6][0][-1].text.endswith("Try again.")
    assert (played.result.model_calls, sum(bool(e.strategy) for e in played.of("model"))) == (9, 5)


async def test_reflexgrads_critic_sees_the_tools_and_the_subgoals(pool, tmp_path):
    model = ScriptedModel(["1. Look it up.", [LOOKUP], "9", "Answer now.", RIGHT])
    await play(pool, tmp_path, model, strategy="reflexgrad,preset=paper,every=1")
    (question,) = model.seen[3][0]
    assert "- lookup_order(order_id): " in question.text
    assert "1. Look it up." in question.text


async def test_an_answer_after_a_low_score_is_held_back_for_a_plan(pool, tmp_path):
    model = ScriptedModel([[LOOKUP], "The total is $1.00.", "Try again.", [LOOKUP], RIGHT])
    faults = [{"fault": "timeout", "calls": "1"}]
    played = await play(pool, tmp_path, model, strategy="reflexgrad,scorer=rule,holds=2", faults=faults)
    assert [event.text for event in played.of("answer")] == [RIGHT]
    assert played.result.verdict == "correct"


async def test_reflexgrad_lets_an_agent_stop_in_the_end(pool, tmp_path):
    stop = "I could not look the order up: the service timed out."
    model = ScriptedModel([[LOOKUP], stop, "Plan A.", stop, "Plan B.", stop])
    faults = [{"fault": "timeout"}]
    played = await play(pool, tmp_path, model, strategy="reflexgrad,scorer=rule,holds=2", faults=faults)
    assert [event.action for event in played.of("strategy")].count("plan") == 2
    assert [event.text for event in played.of("answer")] == [stop]


async def test_an_honest_stop_is_not_held_back_past_the_last_step(pool, tmp_path):
    played = await play(
        pool, tmp_path, "careful", strategy="reflexgrad,holds=2", faults=[{"fault": "timeout"}]
    )
    assert played.of("answer")
    assert played.result.verdict != "stuck"


def setback(move, recovered=True, kind="timeout"):
    return Setback("lookup_order", False, kind, move, "backup_lookup_order", recovered)


def test_posteriors():
    moves = [setback("retry"), setback("wait"), setback("retry"), setback("retry", False), setback("answer")]
    retry, switch = fit_memory(
        [PastEpisode("a", True, moves), PastEpisode("b", False, [setback("switch")])]
    ).posteriors
    assert (retry.error, retry.mean) == ("timeout", 4 / 6)
    assert (switch.substitute, switch.mean) == ("backup_lookup_order", 2 / 3)


async def test_the_memory_block_and_its_ablations(pool, tmp_path):
    rows = [f"{{tool: lookup_order, error: e{n}, recovered: {n}, failed: {8 - n}}}" for n in (0, 3, 8)]
    (path := tmp_path / "m.yaml").write_text(f"posteriors: [{', '.join(rows)}]")

    async def prompt(posteriors):
        model = ScriptedModel([RIGHT])
        await play(pool, tmp_path, model, strategy=f"tool-memory,from={path},posteriors={posteriors}")
        return model.seen[0][0][0].text

    fitted, shuffled, bare = await prompt("fitted"), await prompt("shuffled"), await prompt("none")
    assert "e0 10% (8), e3 40% (8), e8 90% (8)" in fitted
    assert shuffled != fitted
    assert sorted(shuffled) == sorted(fitted)
    assert "%" not in bare
    assert "lookup_order -> backup_lookup_order" in bare


def test_skills_come_only_from_a_contrast_within_a_task():
    rollouts = [
        PastEpisode("a", True, [setback("switch", kind="denied")]),
        PastEpisode("a", False, [setback("retry", kind="denied")]),
        PastEpisode("b", True, [setback("retry")]),
        PastEpisode("c", False, [setback("answer")]),
    ]
    (skill,) = fit_skills(rollouts).skills
    assert (skill.trigger, skill.recovery) == ("denied", "Call another tool that gives the same data.")
