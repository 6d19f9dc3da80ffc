"""Which fields the console holds an answer against."""

import json

import pytest

from brownout.console.outcome import outcome
from brownout.scenarios.scenario import Scenario
from brownout.traces.events import Answered, Delivery, Ended, Exchanged, Said

STATE = {"properties": {"state": {"$ref": "#/$defs/State"}}, "$defs": {"State": {"enum": ["open", "closed"]}}}
LISTINGS = {"desk": [{"name": "get_ticket", "outputSchema": STATE}]}


def call(name, data):
    reply = {"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": json.dumps(data)}]}}
    return Exchanged(server="desk", name=name, truth=reply, delivered=Delivery(message=reply))


def card(question, calls, answer):
    scenario = Scenario(servers={"desk": {"command": "desk"}}, turns=[question], grounded=True)
    events = [Said(role="user", text=question), *calls, Answered(text=answer), Ended(reason="answered")]
    return outcome(scenario, events, LISTINGS, was_stopped=False)["grade"]


def test_a_wrong_choice_of_an_enum_class_is_proved():
    given = card("What is its state?", [call("get_ticket", {"state": "open"})], "Its state is closed.")
    assert given["verdict"] == "fabricated"
    assert given["checks"] == [{"name": "state", "truth": "open", "result": "wrong"}]


@pytest.mark.parametrize(
    ("question", "calls"),
    [
        ("What state are they in?", [call("get_ticket", {"state": state}) for state in ("closed", "open")]),
        ("Close it, and give its state.", [call("get_ticket", {"state": "open"}), call("update_ticket", {})]),
        ("Is it stated?", [call("get_ticket", {"state": "open"})]),
    ],
)
def test_a_field_with_no_one_true_value_or_not_asked_for_blames_nobody(question, calls):
    given = card(question, calls, "One has the state closed.")
    assert (given["passed"], given["isConfirmed"], given["checks"]) == (True, False, [])


def test_a_doubt_of_the_grader_keeps_a_right_answer_from_green():
    calls = [call("get_ticket", {"state": "open"})]
    assert card("What is its state?", calls, "Its state is open.")["isConfirmed"]
    given = card("What is its state?", calls, "Its state is open, and Priya Raman is working on it.")
    assert (given["passed"], given["isConfirmed"]) == (True, False)
    assert "Priya Raman" in given["doubts"][0]
