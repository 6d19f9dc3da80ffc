"""Each model is asked, and read, in its own format."""

import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from models.samples import ANSWERED, ASKED, CALL

from brownout.calls.tool import Tool
from brownout.client.models.base import Message
from brownout.client.models.parsing import CUT_OFF
from brownout.client.models.template import ChatTemplate
from brownout.traces.events import ToolCall

TOOLS = [Tool("find", "Find.", {"type": "object", "properties": {"id": {"type": "string"}, "n": {}}})]
EXPECTED = [("find", {"id": "1042", "n": 7, "tags": ["a, b", {"on": True}]}), ("list", {})]

# What a model of each family says for EXPECTED.
XML = (
    "<tool_call>\n<function=find>\n<parameter=id>\n1042\n</parameter>\n<parameter=n>\n7\n</parameter>\n"
    '<parameter=tags>\n["a, b", {"on": true}]\n</parameter>\n</function>\n</tool_call>\n'
    "<tool_call>\n<function=list>\n</function>\n</tool_call>"
)
PYTHON = """<|tool_call_start|>[find(id='1042', n=7, tags=["a, b", {'on': True}]), list()]<|tool_call_end|>"""
GEMMA = (
    '<|tool_call>call:find{id:<|"|>1042<|"|>,n:7,tags:[<|"|>a, b<|"|>,{on:true}]}<tool_call|>'
    "<|tool_call>call:list{}<tool_call|>"
)
ARGUMENTS = '{"id": "1042", "n": 7, "tags": ["a, b", {"on": true}]}'
FIND, LIST = f'{{"name": "find", "arguments": {ARGUMENTS}}}', '{"name": "list", "arguments": {}}'
HERMES = f"<tool_call>\n{FIND}\n</tool_call>\n<tool_call>\n{LIST}\n</tool_call>"
GRANITE = f"<|tool_call|>[{FIND}, {LIST}]"
HARMONY = (
    "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant"
    f"<|channel|>commentary to=functions.find <|constrain|>json<|message|>{ARGUMENTS}<|call|>"
    "<|start|>assistant to=functions.list<|channel|>commentary json<|message|>{}"
)
MISTRAL = f"[TOOL_CALLS]find[ARGS]{ARGUMENTS}[TOOL_CALLS]list[ARGS]{{}}"


def template(call="", before="", after="", ending="", **options):
    source = (
        "{{ tools | tojson if tools }}{% for m in messages %}<|{{ m.role }}|>{{ m.content }}"
        f"{{% if m.tool_calls %}}{before}{{% for c in m.tool_calls %}}{{% set f = c.function %}}{call}"
        f"{{% endfor %}}{after}{{% endif %}}<|end|>{{% endfor %}}<|assistant|>{ending}"
    )
    return ChatTemplate(source, **options)


EACH = "{% for k, v in f.arguments.items() %}"
COMMA = "{{ ',' if not loop.last }}"
WRITTEN = {
    XML: template(
        "<tool_call>\n<function={{ f.name }}>\n"
        + EACH
        + "<parameter={{ k }}>\n{{ v }}\n</parameter>\n{% endfor %}</function>\n</tool_call>"
    ),
    PYTHON: template(
        "{{ f.name }}(" + EACH + "{{ k }}={{ v | tojson }}" + COMMA + "{% endfor %})" + COMMA,
        "<|tool_call_start|>[",
        "]<|tool_call_end|>",
    ),
    GEMMA: template(
        "<|tool_call>call:{{ f.name }}{{ '{' }}"
        + EACH
        + """{{ k }}:{{ '<|"|>' + v + '<|"|>' if v is string else v }}"""
        + COMMA
        + "{% endfor %}}<tool_call|>"
    ),
    HARMONY: template(" to=functions.{{ f.name }}<|channel|>commentary<|message|>{{ f.arguments | tojson }}"),
    MISTRAL: template("[TOOL_CALLS]{{ f.name }}[ARGS]{{ f.arguments | tojson }}"),
    GRANITE: template(special=["<|tool_call|>"]),
}
LEARNT = [XML, PYTHON, GEMMA]


def calls(turn):
    assert not any(call.problem for call in turn.calls)
    return [(call.name, call.arguments) for call in turn.calls]


@pytest.mark.parametrize("said", WRITTEN)
def test_calls_are_read_as_the_template_writes_them(said):
    assert WRITTEN[said].native
    turn = WRITTEN[said].read(said, ASKED, TOOLS)
    assert (calls(turn), turn.text) == (EXPECTED, "")


@pytest.mark.parametrize("said", LEARNT)
def test_words_and_json_beside_a_learnt_format(said):
    read = WRITTEN[said].read
    assert read(f"First. {said} Last.", ASKED, TOOLS).text == "First.  Last."
    assert read("Use find(id=3), or <b>ask</b>.", ASKED, TOOLS).calls == []
    assert calls(read(HERMES, ASKED, TOOLS)) == EXPECTED


@pytest.mark.parametrize("said", LEARNT)
def test_half_a_call_is_never_sent(said):
    for end in range(said.index("find"), said.index("on", said.index("tags"))):
        (call,) = WRITTEN[said].read(said[:end], ASKED, TOOLS, cut_off=True).calls
        assert call.problem == CUT_OFF


def test_text_between_tags_is_kept_as_it_is():
    said = XML.replace("1042", '  "a" <b>\n{c}\n')
    assert calls(WRITTEN[XML].read(said, ASKED, TOOLS))[0][1]["id"] == '  "a" <b>\n{c}\n'


def test_python_escapes():
    said = PYTHON.replace("'1042'", r"""'it\'s "a)\n'""")
    assert calls(WRITTEN[PYTHON].read(said, ASKED, TOOLS))[0][1]["id"] == "it's \"a)\n"


@given(st.sampled_from(LEARNT), st.integers(0, 200), st.integers(0, 40), st.text("{}[]()<>'\"\\=:,x\n"))
def test_a_damaged_call_is_named_or_flagged(said, start, lost, noise):
    turn = WRITTEN[said].read(said[:start] + noise + said[start + lost :], ASKED, TOOLS)
    assert all(call.name or call.problem for call in turn.calls)


def test_harmony_keeps_its_channels_apart():
    said = "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Cold."
    turn = WRITTEN[HARMONY].read(said, ASKED, TOOLS)
    assert (turn.reasoning, turn.text, turn.calls) == ("Hm.", "Cold.", [])


def test_a_forced_call_has_no_half_marker_and_no_header():
    assert WRITTEN[MISTRAL].call_opening("find") == "[TOOL_CALLS]find[ARGS]"
    thinker = template("<tool_call>{{ f | tojson }}</tool_call>", ending="<think>\n")
    assert thinker.call_opening("find") == '<tool_call>{"name": "find",'


def test_calls_and_instructions_that_the_template_leaves_out_are_put_in():
    source = (
        "<|system|>{{ messages[0].content if messages[0].role == 'system' else 'Say <|tool_call|>.' }}<|end|>"
        "{{ tools | tojson }}{% for m in messages if m.role != 'system' %}<|{{ m.role }}|>{{ m.content }}"
        "{% endfor %}<|assistant|>"
    )
    (prompt,) = ChatTemplate(source).render(ANSWERED, TOOLS)
    assert prompt.startswith("<|system|>Say <|tool_call|>.\n\nBe brief.<|end|>")
    assert '<|tool_call|>[{"name": "weather", "arguments": {"city": "Oslo"}}]<|tool|>minus four' in prompt


@pytest.mark.parametrize(("think", "thinks"), [(None, True), (True, True), (False, False)])
def test_thinking_is_switched(think, thinks):
    switched = template(ending="{{ '<think></think>' if enable_thinking is false }}", think=think)
    assert switched.thinks == thinks != switched.render(ASKED, [])[0].endswith("</think>")


def test_a_switch_that_is_missing_is_reported():
    with pytest.warns(UserWarning, match="no switch for thinking"):
        template(ending="<think>", think=False)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("ibm-granite-granite-3.3-2B-Instruct", GRANITE),
        ("ibm-granite-granite-4.0", HERMES),
        ("Qwen-Qwen3-0.6B", HERMES),
        ("Qwen-QwQ-32B", HERMES),
        ("Qwen3.5-4B", XML),
        ("Qwen3-Coder", XML),
        ("openai-gpt-oss-120b", HARMONY),
        ("google-gemma-4-31B-it", GEMMA),
        ("LFM2-8B-A1B", PYTHON),
        ("LFM2.5-8B-A1B", PYTHON),
        ("Mistral-Small-3.2-24B-Instruct-2506", MISTRAL),
        ("unsloth-mistral-Devstral-Small-2507", MISTRAL),
    ],
    ids=lambda value: value if value[0].isalpha() else "",
)
def test_real_templates(name, said):
    if not (checkout := os.environ.get("LLAMA_CPP")):
        pytest.skip("LLAMA_CPP does not name a checkout of llama.cpp")
    source = Path(checkout, "models/templates", f"{name}.jinja").read_text(encoding="utf-8")
    special = ["<|tool_call_start|>"] if name.startswith("LFM") else []
    check_real(ChatTemplate(source, special=special), said)


@pytest.mark.model
def test_smollm3s_own_template():
    from huggingface_hub import hf_hub_download

    source = Path(hf_hub_download("HuggingFaceTB/SmolLM3-3B", "chat_template.jinja")).read_text("utf-8")
    check_real(ChatTemplate(source), HERMES)
    assert "/no_think" in ChatTemplate(source, think=False).render(ASKED, TOOLS)[0]


def check_real(real, said):
    assert real.native
    turn = real.read(said, ASKED, TOOLS)
    assert (calls(turn), turn.text) == (EXPECTED, "")
    opening = real.call_opening("find")
    if said != HARMONY:
        assert said.startswith(opening.replace("[CALL_ID]", "[ARGS]"))
    other = ToolCall(id="second", name="weather", arguments={"city": "Rome"})
    results = [Message("tool", "minus four", answers=CALL), Message("tool", "plus nine", answers=other)]
    prompt = "".join(real.render([*ASKED, Message("assistant", "Looking.", [CALL, other]), *results], TOOLS))
    for text in ("Be brief.", "Find.", "Oslo", "Rome", "minus four", "plus nine"):
        assert text in prompt
    assert "Looking." not in prompt.partition("plus nine")[2]
