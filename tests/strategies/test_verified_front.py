"""The tool half of `verified`, as users deploy it: in the proxy, and around the official client."""

import json
import sys
from contextlib import asynccontextmanager

import pytest
from mcp import Client, StdioServerParameters
from support import desk
from support.processes import BROWNOUT, brownout, json_lines, listening

from brownout import Guard

JAM = {"title": "Jam"}


@pytest.fixture(params=["stdio", "http", "Guard"])
def verified(request, tmp_path):
    """The desk behind these faults and the tool half. `call` gives a reply's error flag and text."""

    @asynccontextmanager
    async def connected(*faults, **notes):
        file, server = tmp_path / "notes.yaml", desk.entry(tmp_path / "tickets")
        file.write_text(json.dumps(notes))
        rules = [f"--fault={fault}" for fault in faults]
        faulty = [*BROWNOUT, "proxy", *rules, "--", server["command"], *server["args"]]
        front = ["--verified", "--notes", str(file), "--", *faulty]

        async def call(tool, arguments):
            reply = await caller.call_tool(tool, arguments)
            return reply.is_error, "\n".join(block.text for block in reply.content)

        if request.param == "http":
            with listening(tmp_path / "log", "proxy", *front) as url:
                async with Client(url) as caller:
                    yield call
            return
        words = faulty if request.param == "Guard" else [*BROWNOUT, "proxy", *front]
        async with Client(StdioServerParameters(command=sys.executable, args=words[1:])) as client:
            caller = Guard(client, notes=file) if request.param == "Guard" else client
            yield call

    return connected


async def test_a_write_of_unknown_outcome_is_not_sent_again_and_another_is(verified, tmp_path):
    async with verified("lost-reply,calls=1", "forbidden,calls=2,form=result") as call:
        assert (await call("create_ticket", JAM))[0]
        is_error, text = await call("create_ticket", JAM)
        assert is_error
        assert "Not sent again" in text
        assert (await call("create_ticket", {"title": "Leak"}))[0]
        assert not (await call("create_ticket", {"title": "Leak"}))[0], "it was known to have failed"
    assert [ticket["title"] for ticket in json_lines(tmp_path / "tickets")] == ["Jam", "Leak"]


@pytest.mark.slow
async def test_the_notes_give_read_backs_whole_replies_equivalents_and_a_deadline(verified, tmp_path):
    faults = "lost-reply,tool=create_ticket", "partial,tool=get_plan", "hang,tool=list_invoices,calls=1"
    notes = {
        "read-back": {"create_ticket": "list_tickets"},
        "fields": {"get_plan": ["plan", "seats"]},
        "equivalent": [["get_plan", "get_plan_mirror"]],
        "deadline": "2s",
    }
    async with verified(*faults, **notes) as call:
        is_error, text = await call("get_plan", desk.ACME)
        assert (is_error, text.splitlines()[0]) == (False, '{"plan": "Enterprise", "seats": 140}')
        assert "came from get_plan_mirror" in text
        is_error, text = await call("create_ticket", JAM)
        assert (is_error, "T-101" in text) == (False, True)
        assert "INV-2041" in (await call("list_invoices", desk.ACME))[1]
    assert len(json_lines(tmp_path / "tickets")) == 1


@pytest.mark.parametrize("verified", ["stdio"], indirect=True)
async def test_it_forgets_a_write_in_time_and_names_a_tool_on_another_server(verified, tmp_path):
    faults = "lost-reply,tool=create_ticket,calls=1", "forbidden,tool=get_plan*"
    async with verified(*faults, remember=0, equivalent=[["get_plan", "crm_plan"]]) as call:
        await call("create_ticket", JAM)
        assert not (await call("create_ticket", JAM))[0]
        assert "Try crm_plan" in (await call("get_plan", desk.ACME))[1]


def test_bad_notes_are_refused_before_any_server_starts(tmp_path):
    (tmp_path / "notes.yaml").write_text("readbak: {}")
    words = "proxy", "--verified", "--notes", tmp_path / "notes.yaml", "--", "no-such-server"
    assert "readbak" in brownout(*words, status=2).stderr
