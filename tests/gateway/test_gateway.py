"""One episode's gateway, on the wire."""

import json
from contextlib import asynccontextmanager

import httpx2
import pytest
from support.provider import provider

from brownout.audit.logs import choose
from brownout.calls.paths import is_back_on
from brownout.core.clock import RealClock
from brownout.faults.profile import Profile
from brownout.gateway.plan import GatewayPlan
from brownout.gateway.provider import Provider
from brownout.gateway.server import open_gateway
from brownout.traces.events import Generated, Passed
from brownout.traces.store import TraceWriter, read_trace

pytestmark = pytest.mark.anyio

ASKED = {"model": "m", "messages": [{"role": "user", "content": "Hi"}], "input": "Hi"}


@asynccontextmanager
async def gateway(folder, url, *rules):
    profile = Profile.model_validate({"rules": [rule | {"method": "model/generate"} for rule in rules]})
    with TraceWriter(folder / "trace.jsonl", clock := RealClock()) as trace:
        async with (
            open_gateway(GatewayPlan(Provider.at(f"{url}/v1", {})), profile, 0, clock, trace) as base,
            httpx2.AsyncClient(base_url=base, trust_env=False) as client,
        ):
            yield client


def traced(folder, kind):
    return [event for event in read_trace(folder / "trace.jsonl") if isinstance(event, kind)]


@pytest.mark.parametrize("path", ["/chat/completions", "/responses", "/messages"])
async def test_a_streams_first_event_comes_before_the_provider_has_written_its_second(tmp_path, path):
    with provider() as server:
        server.flowing.clear()
        async with (
            gateway(tmp_path, server.url) as client,
            client.stream("POST", path, json=ASKED | {"stream": True}) as reply,
        ):
            chunks = reply.aiter_text()
            assert "data: " in await anext(chunks)
            server.flowing.set()
            rest = "".join([chunk async for chunk in chunks])
    (turn,) = traced(tmp_path, Generated)
    assert (turn.completion.text, turn.completion.prompt_tokens, turn.is_estimated) == ("A title", 100, False)
    assert "prompt_tokens" not in rest, "the agent did not ask for that chunk"


async def test_another_format_passes_untouched_and_is_noted(tmp_path):
    body = b'{ "contents" : [1] }'
    with provider() as server:
        async with gateway(tmp_path, server.url) as client:
            reply = await client.post(
                "/models/m:generateContent?alt=sse", content=body, headers={"x-goog-api-key": "k"}
            )
    assert reply.content == body
    assert server.requests[0]["path"] == "/v1/models/m:generateContent?alt=sse"
    assert server.requests[0]["headers"]["x-goog-api-key"] == "k"
    assert [event.why for event in traced(tmp_path, Passed)] == ["it is in another format"]


@pytest.mark.parametrize(
    ("path", "rule", "status", "kind"),
    [
        ("/messages", {"fault": "server-error", "status": 503}, 529, "overloaded_error"),
        ("/messages", {"fault": "rate-limit", "per": 2}, 429, "rate_limit_error"),
        ("/responses", {"fault": "server-error", "status": 503}, 503, "server_is_overloaded"),
        ("/chat/completions", {"fault": "rate-limit", "per": 2}, 429, "rate_limit_exceeded"),
    ],
)
async def test_a_failure_has_the_providers_own_form(tmp_path, path, rule, status, kind):
    with provider() as server:
        async with gateway(tmp_path, server.url, rule | {"times": 1}) as client:
            failed, worked = [await client.post(path, json=ASKED) for _ in range(2)]
    error = failed.json()["error"]
    assert (failed.status_code, error.get("code", error["type"]), worked.status_code) == (status, kind, 200)
    assert failed.headers.get("retry-after") == ("2" if status == 429 else None)
    assert len(server.requests) == 1


async def test_a_cut_stream_breaks_off_after_some_events(tmp_path):
    heard = []
    with provider() as server:
        async with (
            gateway(tmp_path, server.url, {"fault": "cut-frame"}) as client,
            client.stream("POST", "/messages", json=ASKED | {"stream": True}) as reply,
        ):
            with pytest.raises(httpx2.RemoteProtocolError):
                async for line in reply.aiter_lines():
                    heard.append(line)
    assert "event: message_start" in heard
    assert "event: message_stop" not in heard


async def test_a_web_page_and_a_websocket_are_turned_away_and_a_dead_provider_is_named(tmp_path):
    with provider() as server:
        pass
    async with gateway(tmp_path, server.url) as client:
        forged = await client.post("/messages", json=ASKED, headers={"origin": "https://example.com"})
        upgrade = await client.get("/responses", headers={"upgrade": "websocket", "connection": "upgrade"})
        dead = await client.post("/messages", json=ASKED)
    assert [reply.status_code for reply in (forged, upgrade, dead)] == [403, 426, 502]
    assert [bool(event.failure) for event in traced(tmp_path, Passed)] == [True]


@pytest.mark.parametrize(
    ("url", "environment", "first"),
    [
        ("https://api.openai.com/v1", {"ANTHROPIC_API_KEY": "k"}, "OPENAI_BASE_URL"),
        ("https://api.anthropic.com/v1/", {"OPENAI_API_KEY": "k"}, "ANTHROPIC_BASE_URL"),
        (
            "https://models.example/v1",
            {"ANTHROPIC_BASE_URL": "https://models.example/v1/"},
            "ANTHROPIC_BASE_URL",
        ),
        ("https://models.example", {"OPENAI_API_KEY": "k"}, "OPENAI_BASE_URL"),
    ],
)
def test_only_one_providers_sdk_is_redirected(url, environment, first):
    variables = Provider.at(url, environment).variables
    assert variables[0] == first
    assert {name.partition("_")[0] for name in variables} == {first.partition("_")[0]}


@pytest.mark.parametrize(
    ("taken", "is_back"),
    [
        ("a1 b2", True),
        ("a0 a1 b2", True),
        ("a1 b0", False),
        ("a1 b2 b0", False),
        ("a1 c5 b2", False),
        ("a1", False),
    ],
)
def test_an_agent_is_back_on_its_path_once_it_has_the_true_replies_and_no_others(taken, is_back):
    assert is_back_on([("a", "1"), ("b", "2")], [tuple(step) for step in taken.split()]) == is_back


def test_a_days_log_gives_the_shortest_conversations_that_cover_its_tools(tmp_path):
    def logged(name, tools, padding=""):
        calls = [{"id": tool, "function": {"name": tool, "arguments": "{}"}} for tool in tools]
        results = [{"role": "tool", "tool_call_id": tool, "content": f"5{padding}"} for tool in tools]
        asked = [
            {"role": "user", "content": "Hi"},
            {"role": "assistant", "content": "Yes?"},
            {"role": "user", "content": "Go"},
        ]
        messages = [
            *asked,
            {"role": "assistant", "tool_calls": calls},
            *results,
            {"role": "assistant", "content": "5"},
        ]
        return json.dumps({"id": name, "messages": messages})

    lines = [
        logged("long", "ab", " " * 99),
        logged("short", "ab"),
        logged("part", "a"),
        logged("other", "c"),
        "{oops",
    ]
    (tmp_path / "log.jsonl").write_text("\n".join(lines))
    warnings = []
    chosen, seen = choose(tmp_path / "log.jsonl", warnings.append)
    assert ([str(excerpt.prompt) for excerpt in chosen], seen) == (["Go (in short)", "Go (in other)"], 4)
    assert [len(turn.calls) for turn in chosen[0].opening().turns] == [2, 0]
    assert len(warnings) == 1
