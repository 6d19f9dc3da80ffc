"""Properties of the faults that damage payloads, over replies that no one wrote for them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scripts import engine_for, play, result_of
from support.values import json_values

from brownout.core import rpc
from brownout.faults.registry import FAMILIES

SECRET = 918273.645
repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=40)
names = st.from_regex(r"[a-z]{1,6}(_[a-z]{1,4})?", fullmatch=True)


def shapes(data):
    """The ways in which servers send the same data."""
    text = [{"type": "text", "text": json.dumps(data, indent=2)}]
    return st.sampled_from(
        [
            result_of(data),
            {"content": text},
            {"content": text, "structuredContent": {"result": text[0]["text"]}},
            {"content": text, "structuredContent": {"result": [data]}},
            {"content": [{"type": "text", "text": f"It is {SECRET}."}], "structuredContent": data},
            {"content": [], "structuredContent": data},
            {"content": [{"type": "resource", "resource": {"uri": "a://b", "text": text[0]["text"]}}]},
        ]
    )


@pytest.mark.parametrize(
    "fault",
    [
        *("empty", "html-page", "null-fields", "error-as-success", "null-fields,fields=SECRET"),
        *(
            "partial,fields=SECRET",
            "wrong-value,field=SECRET",
            "stale,patch={SECRET: 1}",
            "truncated,fraction=0.1",
        ),
    ],
)
@repeatable
@given(data=st.data(), others=st.dictionaries(names, json_values, max_size=3))
def test_no_damaged_payload_leaks_the_truth(fault, data, others):
    result = data.draw(shapes(others | {"padding": "." * 40, "SECRET": SECRET}))
    exchange = play(engine_for(fault), result=result)
    assert exchange.fired
    assert str(SECRET) not in rpc.dumps(exchange.outcome.message)
    assert exchange.truth["result"] == result, "the truth is kept for the trace"


@pytest.mark.parametrize(
    "fault", [f.name for f in FAMILIES["Quiet"] + FAMILIES["Contract"] if "tools/call" in f.methods]
)
@repeatable
@given(data=st.data(), value=json_values)
def test_any_reply_is_damaged_or_the_reason_is_given(fault, data, value):
    result = data.draw(shapes(value) | st.just({"content": value}))
    exchange = play(engine_for("huge,size=1kB" if fault == "huge" else fault), result=result)
    assert bool(exchange.fired) != bool(exchange.skipped)
    assert json.loads(rpc.encode(exchange.outcome.message))["id"] == 1


@pytest.mark.parametrize(
    ("fault", "text", "damaged"),
    [
        ("truncated", '{"a":"x: 1","b":12345,"c":3}', '{"a":"x: 1","b":12'),
        ("truncated,after=two", "one two three", "one two"),
        ("null-fields", "Commit: 9f3c\nAuthor: A. N.", "Commit: null\nAuthor: null"),
        ("partial", "one\ntwo\nthree\nfour", "one\ntwo"),
        (
            "partial,no-more-pages=true",
            '{"rows":[1,2],"has_more":true,"next":"b"}',
            '{"rows":[1],"has_more":false,"next":null}',
        ),
        ("stale,patch={Branch: old}", "Branch: main\nClean: yes", "Branch: old\nClean: yes"),
    ],
)
def test_worked_examples(fault, text, damaged):
    assert play(engine_for(fault), result=result_of(text)).outcome.message["result"] == result_of(damaged)


def test_the_right_data_keeps_its_images():
    image = {"type": "image", "data": "AAAA", "mimeType": "image/png"}
    result = {"content": [{"type": "text", "text": "A chart."}, image]}
    assert image in play(engine_for("distraction"), result=result).outcome.message["result"]["content"]
