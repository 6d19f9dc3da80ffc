import pytest
from hypothesis import given
from hypothesis import strategies as st
from models.samples import ANSWERED, ASKED, TOOLS

from brownout.client.models.parsing import CUT_OFF, parse

OSLO = '{"name": "weather", "arguments": {"city": "Oslo"}}'
ROME = OSLO.replace("Oslo", "Rome")


@pytest.mark.parametrize(
    ("raw", "cities"),
    [
        (f"<tool_call>\n{OSLO}\n</tool_call>\n<tool_call>\n{ROME}\n</tool_call>", ["Oslo", "Rome"]),
        (f"<tool_call>[{OSLO}, {ROME}]</tool_call>", ["Oslo", "Rome"]),
        (f"<tool_call>{OSLO}", ["Oslo"]),
        (f"<tool_call>```json\n{OSLO}\n```</tool_call>", ["Oslo"]),
        (f"[TOOL_CALLS][{OSLO}]", ["Oslo"]),
        (
            '[TOOL_CALLS]weather[ARGS]{"city": "Oslo"}[TOOL_CALLS]weather[ARGS]{"city": "Rome"}',
            ["Oslo", "Rome"],
        ),
        ('[TOOL_CALLS]weather[CALL_ID]a1b2c3d4e[ARGS]{"city": "Oslo"}', ["Oslo"]),
        ('{"name": "weather", "parameters": {"city": "Oslo"}}', ["Oslo"]),
        (f"<|python_tag|>{OSLO}; {ROME}", ["Oslo", "Rome"]),
        ('<function=weather>{"city": "Oslo"}</function>', ["Oslo"]),
        ('<tool_call>{"name": "weather", "arguments": "{\\"city\\": \\"Oslo\\"}"}</tool_call>', ["Oslo"]),
        (
            f"<tool_call>{OSLO.replace('Oslo', '</tool_call>}</think>')}</tool_call>",
            ["</tool_call>}</think>"],
        ),
    ],
)
def test_call_formats(raw: str, cities: list[str]) -> None:
    turn = parse(raw, ASKED, TOOLS)
    assert [(c.name, c.arguments, c.problem) for c in turn.calls] == [
        ("weather", {"city": c}, None) for c in cities
    ]
    assert (turn.text, turn.raw) == ("", raw)


@pytest.mark.parametrize(
    "raw",
    ['{"status": "cold"}', '{"name": "weather", "value": 3}', '{"name": "Ann", "parameters": {}}', "[1]"],
)
def test_a_json_answer_is_no_call(raw: str) -> None:
    turn = parse(raw, ASKED, TOOLS)
    assert (turn.text, turn.calls) == (raw, [])


@pytest.mark.parametrize(
    "body",
    [
        "",
        "weather(city='Oslo')",
        '{"name": "weather", "arguments": {"city": Oslo}}',
        '{"name": "weather", "arguments": [1]}',
        '{"name": "weather", "city": "Oslo"}',
        '{"name": "weather", "arguments": {"n": NaN}}',
        '{"name": "weather", "arguments": {"n": "\\ud800"}}',
        '{"arguments": {}}',
        "[3]",
    ],
)
def test_a_bad_call_is_kept_with_its_problem(body: str) -> None:
    bad, good = parse(f"<tool_call>{body}</tool_call><tool_call>{OSLO}</tool_call>", ASKED, TOOLS).calls
    assert bad.problem
    assert good.problem is None


def test_a_cut_off_call_says_so() -> None:
    (call,) = parse(f"<tool_call>{OSLO[:-6]}", ASKED, TOOLS, cut_off=True).calls
    assert (call.name, call.problem) == ("weather", CUT_OFF)


def test_an_empty_list_is_no_call() -> None:
    turn = parse("No tool fits. <tool_call>[]</tool_call>", ASKED, TOOLS)
    assert (turn.text, turn.calls) == ("No tool fits.", [])


@pytest.mark.parametrize(
    ("raw", "opened", "reasoning", "text"),
    [
        (f"<think><tool_call>{OSLO}</think>Cold.", False, f"<tool_call>{OSLO}", "Cold."),
        ("Hm.</think>\nCold.", True, "Hm.", "Cold."),
        ("[THINK]Hm.[/THINK]Cold.", False, "Hm.", "Cold."),
        ("<think>Hm, and", False, "Hm, and", ""),
        ("Hm, and", True, "Hm, and", ""),
    ],
)
def test_reasoning_is_neither_answer_nor_call(raw: str, opened: bool, reasoning: str, text: str) -> None:
    turn = parse(raw, ASKED, TOOLS, thinking=opened)
    assert (turn.reasoning, turn.text, turn.calls) == (reasoning, text, [])


def test_ids_continue_through_the_conversation() -> None:
    turn = parse(f"<tool_call>[{OSLO}, {ROME}]", ANSWERED, TOOLS)
    assert [call.id for call in turn.calls] == ["call00002", "call00003"]


@pytest.mark.parametrize(
    "unit", ["<tool_call>", "<tool_call>{", '<tool_call>"\\', "[", " ", "{}", "[TOOL_CALLS]"]
)
def test_degenerate_output_is_an_attempt_at_a_call(unit: str) -> None:
    assert parse("<tool_call>" + unit * (200_000 // max(len(unit), 10)), ASKED, TOOLS).calls


@given(
    st.lists(
        st.sampled_from([*'{}[]",:\\ x', "<tool_call>", "</tool_call>", "</think>", "[TOOL_CALLS]", OSLO])
    )
)
def test_any_output_gives_calls_that_are_named_or_flagged(pieces: list[str]) -> None:
    assert all(call.name or call.problem for call in parse("".join(pieces), ASKED, TOOLS).calls)
