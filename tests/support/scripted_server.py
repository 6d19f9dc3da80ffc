"""A stdio server with no SDK and bad habits. Its tools do exactly what their arguments say."""

import json
import os
import signal
import subprocess
import sys
import threading
import time

lock = threading.Lock()
calls = 0


def write(data):
    with lock:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def reply(request, result):
    write(
        json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result, "x-extra": 1}).encode() + b"\n"
    )


def call(request, name, arguments):
    time.sleep(arguments.get("sleep", 0))
    if name == "die":
        os._exit(7)
    if name == "flood":
        sys.stderr.write("x" * 50_000_000)
    if name == "print":
        return write(arguments["bytes"].encode("latin-1"))
    text = (
        "x" * arguments["size"]
        if "size" in arguments
        else json.dumps({"calls": calls, "pid": os.getpid(), **arguments})
    )
    return reply(request, {"content": [{"type": "text", "text": text}], "resultType": "complete"})


if "--stubborn" in sys.argv:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
if "--banner" in sys.argv:
    write(b"Starting server v1.0\n")
for line in sys.stdin.buffer:
    if "--echo" in sys.argv:
        write(line)
        continue
    message = json.loads(line)
    params = message.get("params", {})
    if message.get("method") == "tools/call":
        calls += 1
        threading.Thread(target=call, args=(message, params["name"], params.get("arguments", {}))).start()
    elif message.get("method") == "initialize":
        info = {"name": "scripted", "version": "1"}
        reply(message, {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": info})
    elif message.get("method") == "tools/list":
        reply(
            message,
            {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in ("echo", "wait")]},
        )
    elif "id" in message:
        error = {"code": -32601, "message": "Method not found"}
        write(json.dumps({"jsonrpc": "2.0", "id": message["id"], "error": error}).encode() + b"\n")
if "--stubborn" in sys.argv:
    time.sleep(120)
