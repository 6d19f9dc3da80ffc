"""A stand-in for a strong model, behind OpenAI's chat API on 127.0.0.1. It prints its base URL.

A request's model is `sound` or a bug's name. LOG gets a line for each completion, which says whether the
bug had shown by then.
"""

import argparse
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from billing import bill_demurrage
from bugs import BUGS
from desk import Desk, NextCalls
from questions import may_release, on_the_water
from replies import Row
from upkeep import add_instruction, clear_quotes
from wording import perhaps

TASKS = {
    "on the water": on_the_water,
    "releasing": may_release,
    "demurrage": bill_demurrage,
    "handling instructions": add_instruction,
    "quotes that expired": clear_quotes,
}


def work(desk: Desk) -> str:
    for cue, task in TASKS.items():
        if cue in desk.prompt:
            # It sometimes gets its bearings first. No task depends on what it finds.
            desk.on_a_whim(0.15, "read_document", {"name": "desk-handbook"})
            desk.on_a_whim(0.1, "search_records", {"query": "tickets"}, {"query": "ticket systems"})
            return task(desk)
    return "That's outside what I can do from the import desk."


def next_message(desk: Desk) -> Row:
    try:
        return {"role": "assistant", "content": work(desk)}
    except NextCalls as step:
        calls = []
        for tool, arguments in step.calls:
            function = {"name": tool, "arguments": json.dumps(arguments)}
            calls.append({"id": f"call_{secrets.token_hex(10)}", "type": "function", "function": function})
        remark = perhaps("", "", "On it.", "Working through this now.", "Next step coming up.")
        return {"role": "assistant", "content": remark or None, "tool_calls": calls}


class StandIn(ThreadingHTTPServer):
    def __init__(self, log: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), ChatHandler)
        self.log = log
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def complete(self, request: Row) -> Row:
        persona = request["model"]
        if persona != "sound" and persona not in BUGS:
            raise ValueError(f"there is no model {persona}")
        desk = Desk(persona, request["messages"])
        message = next_message(desk)
        name = f"chatcmpl-{secrets.token_hex(14)}"
        with self.log.open("a") as log:
            log.write(json.dumps({"id": name, "model": persona, "bug_showed": desk.bug_showed}) + "\n")
        usage = {
            "prompt_tokens": len(json.dumps(request)) // 4,
            "completion_tokens": len(json.dumps(message)) // 4,
        }
        ending = "tool_calls" if "tool_calls" in message else "stop"
        return {
            "id": name,
            "object": "chat.completion",
            "created": int(time.time()),
            "model": persona,
            "choices": [{"index": 0, "finish_reason": ending, "message": message}],
            "usage": usage | {"total_tokens": sum(usage.values())},
        }


class ChatHandler(BaseHTTPRequestHandler):
    server: StandIn

    def do_POST(self) -> None:
        try:
            request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
            if not self.path.endswith("/chat/completions"):
                raise ValueError(f"nothing is served at {self.path}")
            status, body = 200, self.server.complete(request)
        except (LookupError, TypeError, ValueError) as problem:
            status, body = 400, {"error": {"message": f"Cannot answer this request: {problem!r}"}}
        payload = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(payload)))
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, format: str, *args: object) -> None:
        """Keeps requests off stderr."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, metavar="LOG")
    parser.add_argument("--port", type=int, default=0, help="default: a free one")
    options = parser.parse_args()
    with StandIn(options.log, options.port) as service:
        print(service.url, flush=True)
        service.serve_forever()


if __name__ == "__main__":
    main()
