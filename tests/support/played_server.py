"""A stdio server that plays the replies in a JSON file, and logs each call beside it.

The file gives each tool its listing's keys and its `replies`, of which the last repeats. A reply is a text, a
whole result, or {"after": seconds, "progress": bool, "ask": bool, "reply": ...}.
"""

import json
import queue
import sys
import threading
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path


def entry(folder, tools):
    """For a client's config. The calls that reach it are in `reached(folder)`."""
    (script := folder / "played.json").write_text(json.dumps(tools))
    script.with_suffix(".log").write_text("")
    return {"command": sys.executable, "args": [__file__, str(script)]}


def reached(folder, tool=None):
    calls = map(json.loads, (folder / "played.log").read_text().splitlines())
    return [call["arguments"] for call in calls if tool in (None, call["name"])]


def error(text):
    return {"content": [{"type": "text", "text": text}], "isError": True}


@asynccontextmanager
async def behind_proxy(folder, tools, *options, **client_options):
    from mcp import Client, StdioServerParameters

    server = entry(folder, tools)
    words = ["-m", "brownout", "proxy", *map(str, options), "--", server["command"], *server["args"]]
    async with Client(StdioServerParameters(command=sys.executable, args=words), **client_options) as client:
        yield client


class _Server:
    def __init__(self, script):
        self.tools, self.log = json.loads(script.read_text()), script.with_suffix(".log")
        self.counts, self.answers, self.lock = Counter(), queue.Queue(), threading.Lock()

    def send(self, **message):
        with self.lock:
            print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)

    def handle(self, message):
        method = message.get("method")
        if method is None:
            self.answers.put(message)
        elif method == "tools/call":
            name, arguments = message["params"]["name"], message["params"].get("arguments") or {}
            with self.log.open("a") as log:
                print(json.dumps({"name": name, "arguments": arguments}), file=log)
            replies = self.tools[name]["replies"]
            reply = replies[min(self.counts[name], len(replies) - 1)]
            self.counts[name] += 1
            threading.Thread(target=self.answer, args=(message, reply), daemon=True).start()
        elif method == "initialize":
            about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "played", "version": "1"}}
            self.send(id=message["id"], result={"protocolVersion": "2025-11-25", **about})
        elif method == "tools/list":
            listed = [
                {"name": name, "inputSchema": {"type": "object"}, **t} for name, t in self.tools.items()
            ]
            tools = [{key: tool[key] for key in tool.keys() - {"replies"}} for tool in listed]
            self.send(id=message["id"], result={"tools": tools})
        elif "id" in message:
            self.send(id=message["id"], error={"code": -32601, "message": "Method not found"})

    def answer(self, request, reply):
        if isinstance(reply, dict) and "reply" in reply:
            self.linger(request, reply)
            reply = reply["reply"]
        result = {"content": [{"type": "text", "text": reply}]} if isinstance(reply, str) else reply
        self.send(id=request["id"], result=result)

    def linger(self, request, how):
        if how.get("ask"):
            form = {"type": "object", "properties": {}}
            self.send(
                id="ask", method="elicitation/create", params={"message": "Sure?", "requestedSchema": form}
            )
            self.answers.get()
        for step in range(round(how.get("after", 0) * 10)):
            time.sleep(0.1)
            if how.get("progress"):
                token = request["params"]["_meta"]["progressToken"]
                self.send(method="notifications/progress", params={"progressToken": token, "progress": step})


if __name__ == "__main__":
    server = _Server(Path(sys.argv[1]))
    for line in sys.stdin:
        server.handle(json.loads(line))
