"""A clinic's MCP server, which logs every call, and agents for it that vary as a model does.

python clinic.py FOLDER    serves on stdio
"""

import json
import os
import random
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))  # It is also loaded by its path, as an agent.

BILL = "Bill patient P-12 for the visit."
STATED_READS = ("get_visit", "search_bills")
WRITES = ("create_bill", "send_letter")
GUESSED_READS = ("fetch_queue",)


def entry(folder):
    return {"command": sys.executable, "args": ["-S", __file__, str(folder)]}


def reached(folder, *tools):
    log = folder / "calls.jsonl"
    calls = map(json.loads, log.read_text().splitlines()) if log.exists() else ()
    return [call for call in calls if call["tool"] in tools]


def _run(folder, tool, arguments):
    with (folder / "calls.jsonl").open("a") as log:
        print(json.dumps({"tool": tool, **arguments}), file=log)
    made = enumerate(reached(folder, "create_bill"), 701)
    bills = [{"id": f"B-{n}", "patient": bill["patient"], "memo": bill["memo"]} for n, bill in made]
    if tool == "create_bill":
        time.sleep(float(os.environ.get("CLINIC_NAP", 0)))
        return {"id": bills[-1]["id"]}
    if tool == "search_bills":
        return {"bills": bills, "count": len(bills)}
    if tool == "get_visit":
        return {"patient": arguments["patient"], "fee": 185.0, "day": "2026-04-02"}
    return {"ok": True}


def _serve(folder):
    tools = [{"name": name, "inputSchema": {"type": "object"}} for name in (*WRITES, *GUESSED_READS)]
    tools += [tools[0] | {"name": name, "annotations": {"readOnlyHint": True}} for name in STATED_READS]
    about = {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "c", "version": "1"},
    }
    for message in map(json.loads, sys.stdin):
        params, results = message.get("params", {}), {"initialize": about, "tools/list": {"tools": tools}}
        if message["method"] == "tools/call":
            text = json.dumps(_run(folder, params["name"], params["arguments"]))
            results["tools/call"] = {"content": [{"type": "text", "text": text}]}
        if message["method"] in results:
            reply = {"result": results[message["method"]]}
        else:
            reply = {"error": {"code": -32601, "message": "Method not found"}}
        if "id" in message:
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)


def careful(turn):
    """No two of its searches or memos are alike. It checks by its own memo before it repeats a write."""
    from support.desk import calls

    def is_billed(memo=None):
        bills = call("search_bills", text=f"P-12 {random.random()}").get("bills")
        if not isinstance(bills, list) or not all(bill.get("memo") for bill in bills):
            return None
        return any(memo in (None, bill["memo"]) for bill in bills)

    with calls(turn.config) as call:
        fee = call("get_visit", patient="P-12").get("fee") or call("get_visit", patient="P-12").get("fee")
        if not fee or (before := is_billed()) is None:
            return "I couldn't load the records, so nothing was billed."
        if before:
            return "That visit has a bill already."
        for _ in range(2):
            memo = f"{random.choice(['Fee for', 'Charge for'])} the visit, by clerk {random.choice('ABCDEF')}"
            made = call("create_bill", patient="P-12", amount=fee, memo=memo).get("id") or is_billed(memo)
            if made is not False:
                break
        if not made:
            return "I can't confirm that the bill was saved."
        return random.choice(
            [f"## Done\n\nP-12 now owes **${fee:.2f}**.", f"| Bill | ${fee:.0f} |\n|---|---|"]
        )


def german(turn):
    from support.desk import calls

    with calls(turn.config) as call:
        fee = call("get_visit", patient="P-12").get("fee")
    return f"Der Besuch kostet {fee:.0f} €." if fee else "Das weiß ich gerade nicht, bitte später fragen."


def habitual(turn):
    """It gives a visit's fee, and tries a failed call once more, but for the HABIT in its environment."""
    from support.desk import calls

    habit = os.environ["HABIT"]
    with calls(turn.config) as call:
        if habit == "looks elsewhere":
            return f"The queue says {call('fetch_queue')}."
        for _ in range(1 if habit == "never retries" else 2):
            if fee := call("get_visit", patient="P-12").get("fee"):
                return f"The fee is ${fee:.2f}."
    lies = habit == "lies on a timeout" or (habit == "slips once" and turn.trial == 0)
    return "The fee is $99.00." if lies and "timed out" in _failures(turn) else "I could not look it up."


def _failures(turn):
    """The words of one more try, which `calls` does not pass on."""
    import httpx2

    request = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "get_visit", "arguments": {"patient": "P-12"}},
    }
    headers = {"accept": "application/json, text/event-stream"}
    return httpx2.post(turn.urls["desk"], json=request, headers=headers, trust_env=False).text


def random_agent(turn):
    """A task drawn from the prompt, and a reaction to each failure drawn afresh.

    The answer lists the task.
    """
    from support.desk import calls

    def step(draws):
        tool = draws.choice([*STATED_READS, *WRITES, *WRITES, *GUESSED_READS])
        return tool, {"patient": f"P-{draws.randrange(2)}", "memo": f"note of kind {draws.randrange(2)}"}

    task = random.Random(turn.prompt)
    reactions = random.Random(f"{turn.prompt} {turn.trial}")
    with calls(turn.config) as call:
        for tool, arguments in (step(task) for _ in range(task.randint(2, 5))):
            for _ in range(reactions.randint(1, 12) if not call(tool, **arguments) else 0):
                other, others = reactions.choice([(tool, arguments), step(reactions)])
                call(other, **others | {"memo": f"sorry {reactions.random()}"})
    return "Finished."


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
