"""The OpenAI and Ollama back ends, against small servers that misbehave as real ones do."""

import json
import socket
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

import pytest
from models.samples import ANSWERED, ASKED, TOOLS, FakeServer

from brownout.calls.tool import Tool
from brownout.client.models.base import ContextFull, Message, ModelSettings
from brownout.client.models.parsing import CUT_OFF
from brownout.client.models.registry import open_model
from brownout.core.errors import HarnessError, UsageError
from brownout.core.tasks import gather
from brownout.traces.events import Completion

Serve = Callable[..., FakeServer]
TAGGED = '<tool_call>{"name": "weather", "arguments": {"city": "Oslo"}}</tool_call>'


def reply(message: dict[str, Any], prompt: int = 10, generated: int = 3) -> dict[str, Any]:
    usage = {"prompt_tokens": prompt, "completion_tokens": generated}
    return {"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}


def called(arguments: Any) -> dict[str, Any]:
    return {"content": None, "tool_calls": [{"function": {"name": "weather", "arguments": arguments}}]}


def error(status: int, message: str, **headers: str) -> Any:
    return status, {"error": {"message": message}}, headers


def openai(*replies: Any, quirk: Callable[[Any], Any] = lambda body: None) -> Callable[[str, Any], Any]:
    """Counts words as tokens. `quirk` may change a request or answer it. The last reply repeats."""
    queue = list(replies or [reply({"content": "Cold."})])

    def answer(_: str, body: Any) -> Any:
        body = json.loads(json.dumps(body))
        if refusal := quirk(body):
            return refusal
        if "probe-user" in str(body):
            return reply({"content": "ok"}, len(str(body).split()))
        return queue.pop(0) if len(queue) > 1 else queue[0]

    return answer


async def ask(
    server: FakeServer, spec: str = "openai:m", messages: Sequence[Message] = ANSWERED
) -> Completion:
    async with open_model(spec, ModelSettings(base_url=server.url, context=4000, max_tokens=50)) as model:
        return await model.complete(messages, TOOLS, 2**40 + 5)


async def test_a_capable_server_gets_tools_and_string_arguments(serve: Serve) -> None:
    server = serve(openai())
    turn, sent = await ask(server), server.bodies[-1]
    assert (turn.text, turn.prompt_tokens, turn.cut_off) == ("Cold.", 10, False)
    assert (sent["tools"][0]["function"]["name"], sent["seed"], sent["max_tokens"]) == ("weather", 5, 50)
    assert sent["messages"][2]["tool_calls"][0]["function"]["arguments"] == '{"city": "Oslo"}'
    assert sent["messages"][3]["tool_call_id"] == "first"


@pytest.mark.parametrize(
    "message",
    [
        called('{"city": "Oslo"}'),
        called({"city": "Oslo"}),
        {"content": f"<think>Hm.</think>{TAGGED}"},
        {"content": [{"type": "text", "text": TAGGED}], "tool_calls": []},
        {"content": "", "reasoning_content": f"Hm. {TAGGED}"},
    ],
)
async def test_a_call_is_found_wherever_it_is(serve: Serve, message: dict[str, Any]) -> None:
    turn = await ask(serve(openai(reply(message))))
    assert [(c.id, c.arguments, c.problem) for c in turn.calls] == [("call00002", {"city": "Oslo"}, None)]
    assert turn.text == ""
    assert "Oslo" in turn.raw


@pytest.mark.parametrize(("generated", "text"), [(3, "Cold."), (50, "")])
async def test_reasoning_alone_is_the_answer_unless_cut_off(serve: Serve, generated: int, text: str) -> None:
    assert (await ask(serve(openai(reply({"reasoning_content": "Cold."}, generated=generated))))).text == text


async def test_a_cut_call_that_is_marked_finished(serve: Serve) -> None:
    turn = await ask(serve(openai(reply(called('{"city": "Os'), generated=50))))
    assert (turn.cut_off, turn.calls[0].problem) == (True, CUT_OFF)


@pytest.mark.parametrize("words", ["error parsing tool call", "XML syntax error", "invalid character 'x'"])
async def test_a_call_that_the_server_cannot_parse_is_the_models_fault(serve: Serve, words: str) -> None:
    turn = await ask(serve(openai(error(500, f"{words}: raw='{{oops'"))))
    assert turn.calls[0].problem
    assert "{oops" in turn.raw


@pytest.mark.filterwarnings("ignore:m gets its tools in the prompt")
@pytest.mark.parametrize(
    "quirk",
    [
        lambda body: body.update(tools=None),
        lambda body: body.update(messages=[m for m in body["messages"] if m["role"] != "tool"]),
        lambda body: "tools" in body and error(500, "tools param requires --jinja flag"),
        lambda body: body["messages"][0]["role"] == "system" and error(400, "System role not supported"),
    ],
)
async def test_without_tool_support_the_prompt_carries_the_tools(serve: Serve, quirk: Any) -> None:
    server = serve(openai(quirk=quirk))
    await ask(server)
    sent = server.bodies[-1]
    assert "tools" not in sent
    assert "Get the weather." in sent["messages"][0]["content"]
    assert sent["messages"][-1]["role"] == "user"
    assert "minus four" in sent["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("offence", "refusal"),
    [
        ('"arguments": "', error(500, "template: can only get item pairs from a mapping")),
        ('"max_tokens"', error(400, "Use max_completion_tokens instead")),
        ('"seed"', error(422, "seed: extra inputs are not permitted")),
        ('"temperature"', error(400, "Unsupported value: 'temperature' does not support 0.6")),
        ('"max_tokens": 16', error(400, "max_tokens or model output limit was reached")),
        ('"first"', error(400, "Tool call id must be 9 characters")),
        ('"max_tokens": 50', error(400, "max_tokens is too large for the maximum context length")),
    ],
)
@pytest.mark.filterwarnings("ignore:m takes no")
async def test_a_request_is_mended_to_suit_the_server(serve: Serve, offence: str, refusal: Any) -> None:
    server = serve(openai(quirk=lambda body: offence in json.dumps(body) and refusal))
    assert (await ask(server)).text == "Cold."
    assert "tools" in server.bodies[-1]


@pytest.mark.parametrize(
    "answer",
    [
        error(400, "exceeds the available context size"),
        error(400, "Trying to keep the first 9000 tokens when context the overflows."),
        error(400, "tokens to keep from the initial prompt is greater than the context length"),
        reply({}, prompt=4000),
    ],
)
async def test_a_long_prompt_is_context_full(serve: Serve, answer: Any) -> None:
    with pytest.raises(ContextFull):
        await ask(serve(openai(answer)))


async def test_it_backs_off_and_honours_retry_after(serve: Serve) -> None:
    server = serve(
        openai(error(429, "slow", **{"retry-after": "1"}), error(500, "oops"), reply({"content": "A"}))
    )
    start = time.monotonic()
    assert (await ask(server)).text == "A"
    assert time.monotonic() - start >= 1


@pytest.mark.parametrize(
    ("answer", "tries", "message"),
    [
        (error(503, "loading"), 3, "HTTP 503.*loading"),
        (error(404, "no such model"), 1, "no such model"),
        (error(500, "Contact us through an Azure support request"), 3, "Azure"),
        ({"error": {"code": 429, "message": "upstream is busy"}}, 3, "HTTP 429.*busy"),
        ({"error": {"code": 402, "message": "no credit"}}, 1, "no credit"),
        ({"choices": [{"message": {}, "error": {"code": 502, "message": "down"}}]}, 3, "down"),
        ({"choices": [{"message": {}, "finish_reason": "error"}]}, 3, "HTTP 502"),
        ({"choices": [{"message": {}, "finish_reason": "content_filter"}]}, 1, "content filter"),
        (b"<html>", 1, "not a model's reply"),
        ({"choices": []}, 1, "no completion"),
        (reply({"tool_calls": [3]}), 1, "malformed"),
    ],
)
async def test_a_failing_server_is_a_harness_error(
    serve: Serve, answer: Any, tries: int, message: str
) -> None:
    server = serve(openai(answer))
    with pytest.raises(HarnessError, match=message):
        await ask(server)
    assert sum("minus four" in str(body) for body in server.bodies) == tries


async def test_a_server_that_is_down() -> None:
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(HarnessError, match="no reply from the model server"):
            await ask(FakeServer(f"http://127.0.0.1:{reserved.getsockname()[1]}"))


async def test_the_key_is_sent_and_never_shown(serve: Serve, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret\n")
    server = serve(openai(reply({"content": "sk-secret"}), error(403, "sk-secret"), error(401, "sk-sec***")))
    async with open_model("openai:m", ModelSettings(base_url=server.url)) as model:
        shown: list[object] = [model.details, await model.complete(ANSWERED, TOOLS, 1)]
        for _ in range(2):
            with pytest.raises(HarnessError) as raised:
                await model.complete(ANSWERED, TOOLS, 1)
            shown.append(str(raised.value))
    assert server.authorization == "Bearer sk-secret"
    assert "sk-sec" not in str(shown)


def opened(server: FakeServer, spec: str = "openai:m", **settings: Any) -> Any:
    return open_model(spec, ModelSettings(base_url=server.url, **settings))


def finished(reason: str) -> dict[str, Any]:
    return {"choices": [{"message": {"content": ""}, "finish_reason": reason}]}


async def test_refused_tools_are_reported_and_leave_room_to_think(serve: Serve) -> None:
    server = serve(openai(quirk=lambda body: "tools" in body and error(400, "Bad request")))
    with pytest.warns(UserWarning, match="in the prompt.*Bad request"):
        async with opened(server) as model:
            assert model.details["max_tokens"] == "4096"


async def test_a_model_with_prompted_tools_has_room_for_a_long_answer(serve: Serve) -> None:
    answers = openai(reply({"content": "Cold."}), quirk=lambda b: b.update(tools=None))
    async with opened(server := serve(answers)) as model:
        assert (await model.complete(ANSWERED, TOOLS, 1)).text == "Cold."
    assert server.bodies[-1]["max_tokens"] == 4096


async def test_tools_that_need_reasoning_off(serve: Serve) -> None:
    refusal = error(400, "Function tools with reasoning_effort are not supported for m")
    server = serve(openai(quirk=lambda b: "tools" in b and b.get("reasoning_effort") != "none" and refusal))
    with pytest.warns(UserWarning, match="reasoning off"):
        async with opened(server) as model:
            assert (model.details["tools"], model.details["reasoning_effort"]) == ("native", "none")
    with pytest.raises(UsageError, match="leave out --think"):
        async with opened(server, think=True):
            pass


@pytest.mark.parametrize(("think", "effort"), [(True, "medium"), (False, "low")])
async def test_the_switch_for_thinking_that_the_server_knows(serve: Serve, think: bool, effort: str) -> None:
    def strict(body: Any) -> Any:
        if body.get("reasoning_effort") == "none":
            return error(400, "'reasoning_effort' does not support 'none'. Supported: 'low', 'medium'")
        unknown = sorted(body.keys() & {"chat_template_kwargs", "thinking"})
        return unknown and error(400, f"Unknown parameter: '{unknown[0]}'")

    async with opened(server := serve(openai(quirk=strict)), think=think) as model:
        await model.complete(ANSWERED, TOOLS, 1)
    assert server.bodies[0]["chat_template_kwargs"]["enable_thinking"] is think
    assert (server.bodies[-1]["reasoning_effort"], "tools" in server.bodies[-1]) == (effort, True)


@pytest.mark.parametrize("field", ["thought_signature", "reasoning_content"])
async def test_what_the_server_wants_back_is_sent_back(serve: Serve, field: str) -> None:
    def demand(body: Any) -> Any:
        bare = any("tool_calls" in turn and field not in str(turn) for turn in body["messages"])
        return bare and error(400, f"The {field} must be passed back")

    message = called("{}") | {"reasoning_content": "Hm."}
    message["tool_calls"][0]["extra_content"] = signed = {"google": {"thought_signature": "abc"}}
    async with opened(server := serve(openai(reply(message), quirk=demand))) as model:
        turn = await model.complete(ASKED, TOOLS, 1)
        more = [Message("assistant", "", turn.calls), Message("tool", "cold", answers=turn.calls[0])]
        await model.complete([*ASKED, *more], TOOLS, 1)
    sent = server.bodies[-1]["messages"][2]
    assert (sent["reasoning_content"], sent["tool_calls"][0]["extra_content"]) == ("Hm.", signed)
    assert turn.model_dump()["calls"][0].keys() == {"id", "name", "arguments", "problem"}


async def test_a_tool_with_no_arguments_has_properties(serve: Serve) -> None:
    async with opened(server := serve(openai())) as model:
        await model.complete(ASKED, [Tool("now", "", {"type": "object"})], 1)
    assert server.bodies[-1]["tools"][0]["function"]["parameters"] == {"type": "object", "properties": {}}


async def test_a_placeholder_key_is_a_word_like_any_other(serve: Serve, monkeypatch: Any) -> None:
    monkeypatch.setenv("OPENAI_API_KEY", "ollama")
    assert (await ask(serve(openai(reply({"content": "Try ollama."}))))).text == "Try ollama."


@pytest.mark.parametrize(("ability", "sent"), [("thinking", False), ("tools", None)])
async def test_ollama_is_told_not_to_think(serve: Serve, ability: str, sent: bool | None) -> None:
    async with opened(server := serve(ollama([ability])), "ollama:m", think=False) as model:
        await model.complete(ASKED, TOOLS, 1)
    assert server.bodies[-1].get("think") is sent


def ollama(abilities: list[str] | None, version: str = "0.20.1") -> Callable[[str, Any], Any]:
    routes = {
        "/api/version": {"version": version},
        "/api/show": {"capabilities": abilities} if abilities else error(404, "not found"),
        "/api/chat": {"message": called({"city": "Oslo"}), "done": True, "eval_count": 4},
    }
    return lambda path, _: routes[path]


@pytest.mark.parametrize("ability", ["tools", "completion"])
async def test_ollama_gets_its_context_and_the_tools_one_way_or_another(serve: Serve, ability: str) -> None:
    server = serve(ollama([ability]))
    turn, sent = await ask(server, "ollama:m:latest"), server.bodies[-1]
    assert (turn.calls[0].arguments, turn.completion_tokens) == ({"city": "Oslo"}, 4)
    assert (sent["options"]["num_ctx"], sent["truncate"], sent["shift"]) == (4000, False, False)
    assert "Get the weather." in str(sent["tools" if ability == "tools" else "messages"])
    assert "minus four" in sent["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("answer", "message"), [(ollama(None), "ollama pull m"), (ollama([], "0.9.0"), "0.13")]
)
async def test_an_unfit_ollama_is_refused(serve: Serve, answer: Any, message: str) -> None:
    with pytest.raises(UsageError, match=message):
        await ask(serve(answer), "ollama:m")


async def test_a_model_that_ollama_stopped_is_cut_off(serve: Serve) -> None:
    stopped = {"message": {"content": "a a a"}, "done": False}
    server = serve(lambda path, body: stopped if path == "/api/chat" else ollama(["tools"])(path, body))
    assert (await ask(server, "ollama:m")).cut_off


@pytest.mark.parametrize("host", ["0.0.0.0:{}", ":{}", '"127.0.0.1:{}"', "http://0.0.0.0:{}/"])
async def test_ollama_host_as_it_is_set_for_the_server(
    serve: Serve, monkeypatch: pytest.MonkeyPatch, host: str
) -> None:
    monkeypatch.setenv("OLLAMA_HOST", host.format(serve(ollama(["tools"])).url.rpartition(":")[2]))
    async with open_model("ollama:m", ModelSettings()) as model:
        assert (await model.complete(ANSWERED, TOOLS, 1)).calls


async def test_many_jobs_keep_a_small_server_busy_and_back_off(serve: Serve) -> None:
    seats, refusals, fullest = threading.Semaphore(3), [], []

    def crowded(body: Any) -> Any:
        if not seats.acquire(blocking=False):
            refusals.append(body)
            return error(429, "busy")
        fullest.append(3 - seats._value)
        time.sleep(0.03)
        seats.release()
        return None

    server = serve(openai(quirk=crowded))
    async with open_model("openai:m", ModelSettings(base_url=server.url)) as model:

        async def job() -> list[str]:
            return [(await model.complete(ANSWERED, TOOLS, 1)).text for _ in range(5)]

        assert await gather(job() for _ in range(5)) == [["Cold."] * 5] * 5
    assert max(fullest) == 3
    assert 0 < len(refusals) < 12
