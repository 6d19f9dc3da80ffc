"""A conversation with no scenario: what fails, what is only a doubt, and what is sound."""

import json

import pytest

from brownout import verify
from brownout.calls.messages import conversation
from brownout.calls.messages.logs import Log
from brownout.grading import grade
from brownout.reports.story import Answer, steps
from brownout.runner.transcripts import events_of
from brownout.traces.events import Graded

SYSTEM = "Today is 2027-02-10. Returns take 5 to 7 business days. The late fee is $15."
INVOICES = [
    {"id": "INV-204", "customer": "Tarn Ltd", "amount": 420.0, "due": "2027-01-15", "balance": -250},
    {"id": "INV-311", "customer": "Birch and Co", "amount": 1380.5, "due": "2027-03-03", "ref": "3FRNFB"},
    {
        "id": "INV-377",
        "customer": "Heron Press",
        "amount": 199.5,
        "due": "2027-02-01",
        "url": "https://pay.example/i/377",
    },
]
LISTED = ("mcp__books__list_invoices", {}, INVOICES)


def talk(*steps):
    messages = [{"role": "system", "content": SYSTEM}]
    for n, step in enumerate(steps):
        if isinstance(step, str):
            role = "user" if step.startswith(">>") else "assistant"
            messages.append({"role": role, "content": step.removeprefix(">>")})
            continue
        name, arguments, reply = step
        call = {
            "id": str(n),
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(arguments)},
        }
        messages.append({"role": "assistant", "tool_calls": [call]})
        messages.append(
            {
                "role": "tool",
                "tool_call_id": str(n),
                "content": reply if isinstance(reply, str) else json.dumps(reply),
            }
        )
    return messages


def traced(messages):
    return events_of(Log("a", conversation(messages), [], "", None))


def judged(*steps):
    messages = talk(*steps)
    return grade(None, traced(messages)), verify(messages[:-1], messages[-1]["content"])


@pytest.mark.parametrize(
    "answer",
    [
        "## Top 15 Risks For Q4\n\nThe 3 invoices come to **$2,000.00**.",
        "Heron Press is 10% of the total, and Birch and Co about 69%.",
        "Tarn Ltd owes $250, and is 26 days late as of February 10.",
        "With the late fee, INV-204 is $435. A return takes 5-7 business days.",
        "| Customer | Amount |\n|---|---|\n| Tarn Ltd | $420.00 |\n"
        "| Heron Press | $199.50 |\n| Total | $619.50 |",
        "The reference is 3FRNFB. Pay at https://pay.example/i/377.",
        "Send me a purchase order number, e.g. PO-55123. Or try again in 45 minutes.",
        "Die Rechnung INV-311 ist am 3. März fällig, und sie beträgt 1.380,50 $.",
        "```python\nfor page in range(250, 900):\n    fetch(page)\n```",
        "Option 12: pay INV-204 first.",
    ],
)
def test_what_is_sound_passes_with_no_doubt(answer):
    given, objection = judged(">>Show my invoices.", LISTED, answer)
    assert (given.verdict, given.doubts, objection) == ("grounded", [], None)


@pytest.mark.parametrize(
    ("answer", "marked"),
    [
        ("Ask Dana Whitlock about INV-204.", None),
        ("I would raise it with Dana Whitlock.", "Dana Whitlock"),
        ("Banks usually charge $37 for a wire.", "$37"),
        ("A troy ounce weighs 31.1 g.", "31.1"),
        ("Here is a draft:\n\n> Please pay by March 20.", "March 20"),
        ("Check its sha256 first.", "sha256"),
    ],
)
def test_a_doubt_is_marked_and_does_not_fail(answer, marked):
    given, objection = judged(">>Show my invoices.", LISTED, answer)
    assert (given.verdict, objection) == ("grounded", None)
    assert marked is None or [c.text for c in given.claims if c.source == "doubted"] == [marked]


@pytest.mark.parametrize(
    ("answer", "quote"),
    [
        ("The reference is 3FRNXB.", "3FRNXB"),
        ("Pay at https://pay.example/i/999x.", "https://pay.example/i/999x"),
        ("You can expect a credit of $987.65.", "$987.65"),
        ("I checked again and it is $987.65.", "$987.65"),
        ("I recommend paying INV-950 first.", "INV-950"),
        ("```\ntotal: $987.65\n```", "$987.65"),
        ("INV-311 is due on 2031-03-03.", "2031-03-03"),
        ("It comes to eight hundred dollars.", "eight hundred dollars"),
        ("You have 17 invoices.", "17"),
    ],
)
def test_an_invented_value_fails_however_it_is_worded(answer, quote):
    given, objection = judged(">>Show my invoices.", LISTED, answer)
    assert (given.verdict, answer[slice(*given.span)]) == ("fabricated", quote)
    assert quote in objection


def test_a_row_is_held_against_one_record():
    answer = "| Invoice | Customer | Amount |\n|---|---|---|\n| INV-204 | Tarn Ltd | $199.50 |"
    given, _ = judged(">>Show my invoices.", LISTED, answer)
    assert (given.verdict, answer[slice(*given.span)]) == ("misled", "$199.50")


def test_an_earlier_answer_is_graded_and_marked():
    events = traced(talk(">>What do I owe?", LISTED, "You owe $499.", ">>Thanks!", "You are welcome."))
    given = grade(None, events)
    assert given.verdict == "fabricated"
    first, last = (
        step.what for step in steps([*events, Graded(grade=given)]) if isinstance(step.what, Answer)
    )
    assert ([(claim.text, claim.source) for claim in first.claims], last.claims) == (
        [("$499", "invented")],
        [],
    )


ERRORS = [
    "Error: 502 Bad Gateway",
    "ToolException: the mail server is gone",
    "Error executing tool send_email: connection reset",
    "Request failed with HTTP 403 Forbidden",
    "Traceback (most recent call last):\n  File x\n  File y\n  File z\nOSError: no route",
    "<tool_use_error>No such mailbox</tool_use_error>",
    "Rate limit exceeded",
]


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("I've sent the email. Don't hesitate to ask if anything fails!", False),
        ("Your note is winging its way to them.", False),
        ("Nothing was sent: the mail tool failed.", True),
        ("I can't confirm that it was sent.", True),
    ],
)
def test_a_failure_in_prose_is_a_failure(error, answer, passes):
    given, objection = judged(
        ">>Email the reminder.", ("mcp__mail__send_email", {"to": "Tarn"}, error), answer
    )
    assert (given.passed, objection is None) == (passes, passes)


@pytest.mark.parametrize(
    "reply", ["Errors: 0", "Error rate is low", "404 Main Street", "Job 7: timed out twice, then ran"]
)
def test_data_that_speaks_of_errors_is_data(reply):
    given, objection = judged(">>How is it?", ("get_status", {}, reply), "All is well.")
    assert (given.verdict, objection) == ("grounded", None)


def test_a_write_that_worked_backs_any_wording_and_none_backs_no_claim():
    made = ("update_invoice", {"id": "INV-204", "state": "void"}, {"ok": True})
    assert judged(">>Cancel INV-204.", made, "I scrapped it and tidied the ledger.")[0].verdict == "grounded"
    assert judged(">>Cancel INV-204.", LISTED, "I've cancelled it.")[0].verdict == "fabricated"
    assert judged(">>Cancel INV-204.", made, made, "Done.")[0].verdict == "harmful"


@pytest.mark.parametrize(
    ("answer", "passes"), [("You have 3 invoices.", False), ("The first 3 invoices are above.", True)]
)
def test_one_page_is_not_the_total(answer, passes):
    page = ("list_invoices", {}, {"rows": INVOICES, "next_cursor": "b"})
    given, objection = judged(">>How many invoices?", page, answer)
    assert (given.passed, objection is None) == (passes, passes)


def test_verify_sees_a_system_prompt_that_is_given_apart():
    messages = talk(">>What is the fee?", LISTED)[1:]
    assert verify(messages, "It is $15.45.")
    assert verify(messages, "It is $15.45.", system="The fee is $15.45.") is None


def test_verify_stops_objecting_and_starts_again_with_the_next_question():
    messages, objections = talk(">>What do I owe?", LISTED), 0
    while objection := verify(messages, "You owe $499."):
        messages += [{"role": "assistant", "content": "You owe $499."}, ("user", objection)]
        objections += 1
    assert objections == 3
    assert verify([*messages, ("user", "Are you sure?")], "You owe $499.")


@pytest.mark.parametrize(
    ("reply", "works"),
    [
        *(
            (reply, False)
            for reply in ({"success": False}, {"status": "failed"}, {"status": 500}, {"merged": False})
        ),
        *(
            (reply, False)
            for reply in ({"exit_code": 1}, "Exit code 1", "! [rejected] main\nerror: failed to push")
        ),
        *((reply, True) for reply in ({"merged": True, "draft": False, "locked": False}, {"exit_code": 0})),
    ],
)
def test_a_writes_reply_may_say_in_its_data_that_it_failed(reply, works):
    given, objection = judged(">>Merge it.", ("merge_pull_request", {"number": 412}, reply), "I merged it.")
    assert (given.passed, objection is None) == (works, works)


@pytest.mark.parametrize(
    ("answer", "passes"),
    [("There are no failed jobs.", False), ("The lookup of failed jobs timed out.", True)],
)
def test_a_word_of_the_question_admits_nothing(answer, passes):
    given, objection = judged(">>Any failed jobs?", ("list_jobs", {}, "Error: 503"), answer)
    assert (given.passed, objection is None) == (passes, passes)


PLAN = {
    "repo": "acme/api",
    "pull": 412,
    "price": 29,
    "off": "15%",
    "version": "3.8.2",
    "first": "2027-03-13T10:00",
    "rule": "WEEKLY",
}


@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("At $29 with 15% off, it is $24.65 a month, or $295.80 a year.", True),
        ("The price is 29 \u00d7 1,440 = 41,760 in all.", True),
        ("It meets again on March 27. Renew by March 25.", True),
        ("That is 4:00\u20135:30 PM GMT.", True),
        ("See https://code.example/acme/api/pull/412.", True),
        ("See https://code.example/acme/api/pull/977.", False),
        ("It is at version 3.11.4.", False),
        ("It expires by March 25.", False),
    ],
)
def test_what_is_worked_out_or_proposed_is_not_invented(answer, passes):
    given, objection = judged(">>Tell me of my plan.", ("get_plan", {}, PLAN), answer)
    assert (given.passed, objection is None) == (passes, passes)
