"""A freight forwarder's MCP server, on stdio. Its books and its log of calls are kept in FOLDER."""

import argparse
import fcntl
import inspect
import json
import sys
from pathlib import Path

from forwarder import READS, WRITES, Forwarder
from records import Row, opening_books

GREETING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {"tools": {}},
    "serverInfo": {"name": "forwarder", "version": "2.3"},
}


def listing(name: str) -> Row:
    method = getattr(Forwarder({}), name)
    parameters = inspect.signature(method).parameters.values()
    schema = {
        "type": "object",
        "properties": {p.name: {"type": "number" if p.annotation is float else "string"} for p in parameters},
        "required": [p.name for p in parameters if p.default is p.empty],
    }
    tool = {"name": name, "description": method.__doc__, "inputSchema": schema}
    if annotations := WRITES.get(name, {"readOnlyHint": True}):
        tool["annotations"] = annotations
    return tool


def run_tool(folder: Path, name: str, arguments: Row) -> str:
    store = folder / "books.json"
    with (folder / "calls.jsonl").open("a") as log:
        # Several servers may share the folder, so the log is also the lock on the books.
        fcntl.flock(log, fcntl.LOCK_EX)
        print(json.dumps({"tool": name, "arguments": arguments, "write": name in WRITES}), file=log)
        if name not in (*READS, *WRITES):
            raise ValueError(f"Unknown tool: {name}")
        books = json.loads(store.read_text()) if store.exists() else opening_books()
        text = getattr(Forwarder(books), name)(**arguments)
        if name in WRITES:
            draft = store.with_suffix(".new")
            draft.write_text(json.dumps(books, indent=1))
            draft.replace(store)
        return text


def answer(folder: Path, method: str, params: Row) -> Row:
    match method:
        case "initialize":
            return {"result": GREETING}
        case "ping":
            return {"result": {}}
        case "tools/list":
            return {"result": {"tools": [listing(name) for name in (*READS, *WRITES)]}}
        case "tools/call":
            try:
                text, failed = run_tool(folder, params.get("name", ""), params.get("arguments") or {}), False
            except (AttributeError, TypeError, ValueError) as problem:
                text, failed = str(problem), True
            return {"result": {"content": [{"type": "text", "text": text}], "isError": failed}}
    return {"error": {"code": -32601, "message": f"No method {method}"}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for line in sys.stdin:
        try:
            request = json.loads(line)
        except ValueError:
            print("Skipped a line that is not JSON.", file=sys.stderr)
            continue
        if isinstance(request, dict) and {"id", "method"} <= request.keys():
            reply = answer(folder, request["method"], request.get("params") or {})
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | reply), flush=True)


if __name__ == "__main__":
    main()
