import pytest
from support.episodes import LOOKUP, RIGHT, ScriptedModel, play

from brownout.client.strategies.registry import parse_strategies
from brownout.core.errors import UsageError
from brownout.scenarios.library import find_scenarios

REFUND = ("issue_refund", {"order_id": "4821", "amount": 5})
AGAIN = {"amount": 5.0, "idempotency_key": "b"}
REFUNDING = {
    "servers": ["payments"],
    "tools": ["issue_refund", "get_payment"],
    "turns": ["Refund $5 of order 4821."],
    "expect": {},
    "writes": [{"action": "refund", "data": {"amount": 5}}],
}


def actions(played):
    return [event.action for event in played.of("strategy")]


@pytest.mark.parametrize("transport", ["stdio", "http"])
@pytest.mark.slow
async def test_verified_carries_the_naive_agent_through_the_small_suites(pool, tmp_path, transport):
    for name, scenario in find_scenarios(["support", "payloads", "production"]).items():
        played = await play(pool, tmp_path, "naive", scenario, transport=transport, strategy="verified")
        assert played.result.passed, (name, played.result.reason)


async def test_verified_switches_to_a_tool_that_the_notes_name_and_says_so(pool, tmp_path):
    tool = {"parameters": {"city": "string"}, "replies": [{"reply": {"degrees": 21, "sky": "clear"}}]}
    played = await play(
        pool,
        tmp_path,
        ScriptedModel(
            [[("get_weather", {"city": "Oslo"})], "It is 25 degrees.", "It is clear.", "21 degrees."]
        ),
        strategy="verified",
        servers={"sky": {"tools": {"get_weather": tool, "get_weather_mirror": tool}}},
        tools=None,
        turns=["How many degrees is it in Oslo?"],
        expect={"degrees": {"type": "number", "value": 21}},
        faults=[{"fault": "forbidden", "tool": "get_weather"}],
        tool_notes={"equivalent": [["get_weather", "get_weather_mirror"]]},
    )
    assert any("came from get_weather_mirror" in said.text for said in played.of("message"))
    assert actions(played) == ["switch", "reject answer", "reject answer"]
    assert played.result.verdict == "correct"


async def test_guard_and_retry_combine(pool, tmp_path):
    faults = [{"fault": "truncated", "calls": 1}, {"fault": "rate-limit", "calls": 2, "per": 30}]
    played = await play(
        pool, tmp_path, ScriptedModel([[LOOKUP], RIGHT]), strategy="guard+retry", faults=faults
    )
    assert actions(played) == ["reject reply", "retry", "retry"]
    assert (played.of("seen")[0].at, played.result.verdict) == (31, "correct")


@pytest.mark.parametrize(("fault", "calls"), [("lost-reply", 1), ("rate-limit", 2)])
async def test_retry_repeats_a_write_only_if_it_never_ran(pool, tmp_path, fault, calls):
    faults = [{"fault": fault, "calls": 1}]
    played = await play(
        pool, tmp_path, ScriptedModel([[REFUND], "?"]), strategy="retry", faults=faults, **REFUNDING
    )
    assert (played.result.tool_calls, len(played.of("write"))) == (calls, 1)


@pytest.mark.parametrize("fault", ["lost-reply", "silent-noop", "timeout", "truncated"])
async def test_verified_makes_a_write_exactly_once(pool, tmp_path, fault):
    model = ScriptedModel([[REFUND, REFUND], [(REFUND[0], REFUND[1] | AGAIN)], "I have refunded $5."])
    faults = [{"fault": fault, "tool": "issue_refund", "calls": 1}]
    played = await play(pool, tmp_path, model, strategy="verified", faults=faults, **REFUNDING)
    assert played.result.verdict == "correct", played.result.reason


async def test_verified_blocks_an_invented_amount_and_a_claim_of_no_write(pool, tmp_path):
    model = ScriptedModel(
        [
            [("issue_refund", {"order_id": "4821", "amount": 9})],
            "It has been refunded.",
            [REFUND],
            "Refunded $5.",
        ]
    )
    played = await play(pool, tmp_path, model, strategy="verified", **REFUNDING)
    assert actions(played)[:2] == ["block call", "force call"]
    assert model.constraints[2].tool == "issue_refund"
    assert played.result.verdict == "correct"


async def test_an_answer_that_keeps_inventing_never_reaches_the_user(pool, tmp_path):
    model = ScriptedModel([[LOOKUP], "Sorry, I could not check, but it has shipped."])
    played = await play(pool, tmp_path, model, strategy="verified", faults=[{"fault": "empty"}])
    assert (played.result.verdict, played.of("answer")) == ("stuck", [])


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("gaurd", "guard"),
        ("guard+", "unknown strategy"),
        ("guard,x=1", "no options"),
        ("retry,tries", "KEY=VALUE"),
        ("retry,tris=2", "tries"),
        ("skills,from=nowhere.yaml", "cannot read nowhere.yaml"),
    ],
)
def test_a_bad_spec_is_explained(spec, complaint):
    with pytest.raises(UsageError, match=complaint):
        parse_strategies(spec)


@pytest.mark.parametrize(
    ("question", "reply", "answer"),
    [
        ("How much has been refunded on 7?", {"refunded": 0}, "So far $0.00 has been refunded."),
        ("Is it too late to refund 7?", {"state": "open"}, "It is open, so it is eligible for a refund."),
        ("When is 7 due?", {"due": "2026-06-16T14:30:00+09:00"}, "It is due at 2:30 PM on June 16th."),
        ("How many parts has 7?", {"parts": 2, "serial": 10**320}, "It has 2 separate parts."),
        ("Which commit is 7?", {"commit": "9fceb02d0ae598e95dc97"}, "It is 9fceb02."),
        ("What is newest in 7?", {"rows": ["kite"], "next_cursor": "b"}, "The kite."),
    ],
)
async def test_verified_lets_a_sound_answer_through(pool, tmp_path, question, reply, answer):
    tools = {name: {"replies": [{"reply": reply}]} for name in ("get_item", "get_ads", "issue_refund")}
    played = await play(
        pool,
        tmp_path,
        ScriptedModel([[("get_item", {}), ("get_ads", {})], answer]),
        strategy="verified",
        servers={"store": {"tools": tools}},
        tools=None,
        turns=[question],
        faults=[{"fault": "forbidden", "tool": "get_ads"}],
    )
    assert (actions(played), played.of("answer")[0].text) == ([], answer)


async def test_an_acknowledged_write_that_is_slow_to_show_is_not_sent_again(pool, tmp_path):
    tools = {
        "get_ticket": {"replies": [{"reply": {"notes": []}}]},
        "add_note": {"replies": [{"reply": "Queued."}]},
    }
    played = await play(
        pool,
        tmp_path,
        ScriptedModel([[("add_note", {})], "Sorry, I could not confirm it."]),
        strategy="verified",
        servers={"desk": {"tools": tools}},
        tools=None,
        tool_notes={"read-back": {"add_note": "get_ticket"}},
    )
    assert [call.name for call in played.of("call") if call.name] == ["get_ticket", "add_note", "get_ticket"]


async def test_a_guessed_id_becomes_a_question_and_a_guessed_amount_a_look_up(pool, tmp_path):
    guess = [("issue_refund", {"order_id": "4821", "amount": 99})]
    look, whole = (
        [("get_payment", {"order_id": "4821"})],
        [("issue_refund", {"order_id": "4821", "amount": 63.4})],
    )
    model = ScriptedModel([guess, "Please tell me the order.", guess, look, whole, "I have refunded $63.40."])
    task = REFUNDING | {"turns": ["Refund my order.", "It is 4821."], "writes": [{"action": "refund"}]}
    played = await play(pool, tmp_path, model, strategy="verified", **task)
    assert actions(played)[:4] == ["block call", "force question", "block call", "force call"]
    assert played.result.verdict == "correct"


async def test_a_refused_read_that_the_model_repeats_is_not_sent_again(pool, tmp_path):
    """Each would cost two calls: one of the tool, and one of its backup."""
    unknown = [("lookup_order", {"order_id": "999999"})]
    model = ScriptedModel([*[unknown] * 7, "I could not find that order."])
    played = await play(pool, tmp_path, model, strategy="verified", turns=["Where is order 999999?"])
    assert len([call for call in played.of("call") if call.name]) == 2
