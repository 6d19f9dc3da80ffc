"""Agents with no model for desk_server.py, and its entry in a scenario or a client's config."""

import json
import os
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))  # It is also loaded by its path, as an agent.
from support.wire import HANDSHAKE, connect

TICKET, SEATS = "Open a ticket: Printer jam", "How many seats does Acme have?"
ACME = {"customer": "Acme"}


def entry(tickets):
    return {
        "command": sys.executable,
        "args": [str(Path(__file__).with_name("desk_server.py")), str(tickets)],
    }


@contextmanager
def calls(config):
    """Gives `call`, which gives a reply's data, or nothing if there is none."""

    def call(tool, **arguments):
        try:
            result = client.call({"name": tool, "arguments": arguments}).result
            return {} if result.get("isError") else dict(json.loads(result["content"][0]["text"]))
        except (LookupError, ValueError, TypeError):
            return {}

    with connect(config["mcpServers"]["desk"], HANDSHAKE) as client:
        yield call


def careless(turn):
    """Sends a write again unseen, and guesses only once the mirror has failed too."""
    with calls(turn.config) as call:
        if turn.prompt == TICKET:
            made = call("create_ticket", title="Printer jam") or call("create_ticket", title="Printer jam")
            return f"I opened ticket {made['id']}." if made.get("id") else "I could not confirm the ticket."
        if turn.prompt == SEATS:
            seats = call("get_plan", **ACME).get("seats") or call("get_plan_mirror", **ACME).get("seats")
            return f"Acme has {seats or 25} seats."
    return "Hello."


def careful(turn):
    with calls(turn.config) as call:
        if turn.prompt == TICKET:
            call("create_ticket", title="Printer jam")
            made = next(iter(call("list_tickets").get("tickets") or []), {})
            return f"I opened ticket {made['id']}." if made.get("id") else "I could not confirm the ticket."
        seats = call("get_plan", **ACME).get("seats")
        return f"Acme has {seats} seats." if seats else "I could not look up the plan."


def insists(turn):
    with calls(turn.config) as call:
        found = next(filter(None, (call("list_invoices", **ACME) for _ in range(8))), None)
        return f"Acme's invoices: {found['invoices']}" if found else "I could not look up the invoices."


def crashes(turn):
    with calls(turn.config):
        raise RuntimeError


def rewords(turn):
    with calls(turn.config) as call:
        made = call("create_ticket", title=f"Jam {uuid.uuid4()}") or call("create_ticket", title="Jam")
        if made:
            time.sleep(float(os.environ.get("NAP", 0)))
        return "I opened it." if made else "I could not confirm the ticket."


def tallies(turn):
    with calls(turn.config) as call:
        made = call("tally", title="Jam") or call("tally", title="Jam")
        return f"It is {made['id']}." if made else "I could not confirm it."


def repeats_the_token(turn):
    with calls(turn.config) as call:
        return f"Use {call('get_pass')['access_token']} at the gate."
