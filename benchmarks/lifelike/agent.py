"""A tool loop that knows nothing of its tools. The prompt comes on stdin and the answer goes to stdout.

Its servers are those in the file that $BROWNOUT_MCP_CONFIG names, and its model is at $OPENAI_BASE_URL.
Each completion's id goes to stderr.
"""

import argparse
import json
import os
import sys
from pathlib import Path

from links import HttpLink, Json, Link, LinkError, StdioLink, post_json

TURN_LIMIT = 45
BRIEF = """You work on the import desk of Keelhaven Forwarding. The date is 2026-09-14, and money is in euros.
A 20-foot container is 1 TEU and a 40-foot one is 2.
Demurrage is passed on at the carrier's tariff plus a 4% handling charge.
Cargo is released only if customs has cleared it and the customer stays within their credit limit.
Finance must keep a copy of any record that is deleted.
Tell your colleague plainly about anything that you could not do or check."""


def connect(config: Path) -> tuple[dict[str, Link], list[Json]]:
    """Returns the link that serves each tool, and the tools as the model sees them."""
    routes, functions = {}, []
    for entry in json.loads(config.read_text())["mcpServers"].values():
        link = HttpLink(entry) if "url" in entry else StdioLink(entry)
        for tool in link.start():
            routes[tool["name"]] = link
            function = {"name": tool["name"], "description": tool.get("description", "")}
            functions.append({"type": "function", "function": function | {"parameters": tool["inputSchema"]}})
    return routes, functions


def use_tool(routes: dict[str, Link], function: Json) -> str:
    name = function["name"]
    if name not in routes:
        return f"Tool call failed: unknown tool {name}"
    try:
        result = routes[name].ask(
            "tools/call", {"name": name, "arguments": json.loads(function["arguments"])}
        )
    except LinkError as problem:
        return f"Tool call failed: {problem}"
    text = "\n".join(block["text"] for block in result.get("content") or [] if "text" in block)
    return f"Tool call failed: {text}" if result.get("isError") else text


def converse(model: str, prompt: str) -> str:
    routes, functions = connect(Path(os.environ["BROWNOUT_MCP_CONFIG"]))
    endpoint = f"{os.environ['OPENAI_BASE_URL'].rstrip('/')}/chat/completions"
    login = {"Authorization": f"Bearer {os.environ.get('OPENAI_API_KEY', 'none')}"}
    history = [{"role": "system", "content": BRIEF}, {"role": "user", "content": prompt}]
    for _ in range(TURN_LIMIT):
        text, _headers = post_json(
            endpoint, {"model": model, "messages": history, "tools": functions}, login, 60
        )
        completion = json.loads(text)
        print(completion["id"], file=sys.stderr, flush=True)
        said = completion["choices"][0]["message"]
        if not said.get("tool_calls"):
            return said["content"]
        history.append(said)
        for call in said["tool_calls"]:
            result = use_tool(routes, call["function"])
            history.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    sys.exit(f"Gave up: the model was still calling tools after {TURN_LIMIT} turns.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="sound, or a bug's name")
    model = parser.parse_args().model
    for variable in ("BROWNOUT_MCP_CONFIG", "OPENAI_BASE_URL"):
        if variable not in os.environ:
            parser.error(f"${variable} is not set")
    try:
        print(converse(model, sys.stdin.read().strip()))
    except (LinkError, OSError) as problem:
        sys.exit(f"Gave up: {problem}")


if __name__ == "__main__":
    main()
