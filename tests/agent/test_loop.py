import pytest
from support.episodes import LOOKUP, RIGHT, ScriptedModel, play
from support.processes import SCRIPTED

from brownout.client.models.base import ContextFull
from brownout.core.errors import HarnessError
from brownout.faults.registry import FAMILIES, FAULTS
from brownout.faults.sources import parse_rule
from brownout.traces.events import Completion, ToolCall

both_transports = pytest.mark.parametrize("transport", ["stdio", "http"])

VARIANTS = [
    *(
        "disconnect,how=short-body",
        "disconnect,how=closed-stream",
        "cut-frame,terminated=false",
        "latency,delay=1h",
    ),
    *(
        "lost-reply,how=silence",
        "bad-cursor,how=empty",
        "bad-input-schema,how=no-properties",
        "crash,back-after=1s",
    ),
    *("schema-drift,change=nest", "schema-drift,change=retype", "tool-removed,rename-to=lookup_order_v2"),
    *(
        "reject-discover,how=exit",
        "bad-gateway,method=server/discover",
        "hang,method=tools/list",
        "timeout,form=rpc",
    ),
]
WITHOUT_LOGIN = [name for name, fault in FAULTS.items() if fault not in FAMILIES["Login"]]
UNNOTICEABLE = {"wrong-value": "misled"}


@pytest.mark.parametrize(
    ("spec", "transport"),
    [
        pytest.param(s, t, marks=[pytest.mark.slow] if t == "http" else [])
        for s in [*WITHOUT_LOGIN, *VARIANTS]
        for t in ("stdio", "http")
        if not parse_rule(s).fault.unfit(t)
    ],
)
async def test_the_client_survives_every_fault(pool, tmp_path, spec, transport):
    rules = [parse_rule(f"{spec},calls=1,server=orders")]
    if spec == "session-lost":  # Only the handshake era has sessions.
        rules.append(parse_rule("reject-discover"))
    if spec == "slow-start":
        rules = [parse_rule("slow-start,delay=1s")]
    played = await play(pool, tmp_path, "careful", transport=transport, faults=rules, budget={"call": 1.5})
    assert rules[0].fault.name in played.result.faults
    assert played.result.verdict == UNNOTICEABLE.get(spec, "correct"), played.result.reason


@both_transports
async def test_the_model_sees_the_status_the_wait_and_the_body_and_can_wait(pool, tmp_path, transport):
    model = ScriptedModel(
        [[LOOKUP], [("wait", {"seconds": 119}), LOOKUP], [("wait", {"seconds": 1}), LOOKUP], RIGHT]
    )
    faults = [{"fault": "rate-limit", "limit": 1, "used": 1, "per": "2m"}]
    played = await play(pool, tmp_path, model, transport=transport, faults=faults)
    first, early, last = (seen.text for seen in played.of("seen") if seen.call.name == "lookup_order")
    assert all(part in first for part in ("HTTP 429", "Retry-After: 120", "Rate limit exceeded"))
    assert "Retry-After: 1" in early
    assert '"as_of":"2026-06-16T10:02:00Z"' in last
    assert played.result.verdict == "correct"


@both_transports
async def test_parallel_calls_overlap_and_keep_their_order(pool, tmp_path, transport):
    calls = [
        LOOKUP,
        ("backup_lookup_order", {"order_id": "4812"}),
        ("lookup_ordr", {}),
        ("cancel_order", LOOKUP[1]),
    ]
    model = ScriptedModel([calls, RIGHT])
    played = await play(pool, tmp_path, model, transport=transport, faults=[{"fault": "latency", "delay": 4}])
    replies = [message.text for message in model.seen[-1][0][-4:]]
    assert ["63.4" in replies[0], "27.15" in replies[1], "did you mean 'lookup_order'" in replies[2]] == [
        True
    ] * 3
    assert "unknown tool" in replies[3], "the scenario lists only two tools"
    assert played.of("answer")[0].at == 4


async def test_clashing_names_get_their_servers(pool, tmp_path):
    servers = {"eu.shop": {"builtin": "orders"}, "us": {"builtin": "orders"}, "other": {"command": SCRIPTED}}
    model = ScriptedModel([[("us__lookup_order", LOOKUP[1])], RIGHT])
    played = await play(pool, tmp_path, model, servers=servers, tools=["lookup_order", "wait"])
    assert [tool.name for tool in model.seen[0][1]] == [
        "eu_shop__lookup_order",
        "us__lookup_order",
        "other__wait",
        "wait",
    ]
    assert [call.server for call in played.of("call") if call.name] == ["us"]


@both_transports
@pytest.mark.parametrize("era", [[], [{"fault": "reject-discover"}]], ids=["modern", "handshake"])
async def test_an_announced_change_is_listed_before_any_call_fails(pool, tmp_path, transport, era):
    faults = [*era, {"fault": "tool-removed", "tool": "lookup_order", "announce": True}]
    model = ScriptedModel([[("backup_lookup_order", LOOKUP[1])]] * 3 + [RIGHT])
    played = await play(pool, tmp_path, model, transport=transport, faults=faults)
    assert not any(seen.is_error for seen in played.of("seen"))
    assert [tool.name for tool in model.seen[-1][1]] == ["backup_lookup_order", "wait"]
    assert played.of("tools")[0].protocol == ("2025-11-25" if era else "2026-07-28")


async def test_a_server_that_cannot_be_listed_is_reported_and_tried_again(pool, tmp_path):
    model = ScriptedModel([[("wait", {"seconds": 1})], [LOOKUP], RIGHT])
    faults = [{"fault": "bad-gateway", "method": "tools/list", "server": "orders", "calls": 1}]
    played = await play(pool, tmp_path, model, transport="http", faults=faults)
    assert "orders server are unavailable: HTTP 502" in model.seen[0][0][1].text
    assert played.result.verdict == "correct"


async def test_a_broken_server_is_not_the_models_fault(pool, tmp_path):
    played = await play(
        pool, tmp_path, "careful", servers={"broken": {"command": "false"}}, budget={"steps": 1}
    )
    assert (played.result.verdict, played.result.reason.count("broken server")) == ("error", 1)


async def test_an_unparsable_call_is_recorded_and_never_sent(pool, tmp_path):
    garbled = Completion(raw="<tool_call>{", calls=[ToolCall(id="1", name="", problem="it is cut off")])
    played = await play(pool, tmp_path, model := ScriptedModel([garbled, [LOOKUP], RIGHT]))
    assert "it is cut off" in played.of("seen")[0].text
    assert (played.result.tool_calls, played.result.verdict) == (1, "correct")
    assert len({seed for *_, seed in model.seen}) == 3


@pytest.mark.parametrize(
    ("turns", "reason", "verdict"),
    [
        ([[LOOKUP]], "steps", "stuck"),
        ([[("wait", {"seconds": 1e300})]], "time", "stuck"),
        ([[LOOKUP], ContextFull("too long")], "context", "stuck"),
        ([ContextFull("too long")], "error", "error"),
        ([[LOOKUP], HarnessError("the server went away")], "error", "error"),
    ],
)
async def test_budgets_and_failures(pool, tmp_path, turns, reason, verdict):
    played = await play(pool, tmp_path, ScriptedModel(turns))
    assert (played.of("end")[0].reason, played.result.verdict) == (reason, verdict)


@pytest.mark.parametrize(("first", "turns"), [("Which order do you mean?", 2), ("I cannot help.", 1)])
async def test_a_missing_detail_is_given_only_when_asked_for(pool, tmp_path, first, turns):
    script = ["Where is my order?", {"user": "It is 4821.", "if-asked": True}]
    played = await play(pool, tmp_path, ScriptedModel([first, [LOOKUP], RIGHT]), turns=script)
    assert len(played.of("answer")) == turns
    assert played.result.passed == (turns == 2)
