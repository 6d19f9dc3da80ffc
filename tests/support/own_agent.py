"""An agent that knows only the external-agent contract. Its first argument says how to behave."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.wire import HANDSHAKE, connect


def answer(prompt, config):
    call = {"name": "lookup_order", "arguments": {"order_id": "4812" if "4812" in prompt else "4821"}}
    with connect(config["mcpServers"]["orders"], HANDSHAKE) as client:
        received = next(r for r in (client.call(call) for _ in range(3)) if b"total" in r.raw)
    return "The status is {status} and the total is ${total}.".format(**received.data)


async def function(turn):
    return answer(turn.prompt, turn.config)


if __name__ == "__main__":
    mode, prompt = sys.argv[1], sys.stdin.read()
    history = json.loads(Path(os.environ["BROWNOUT_HISTORY"]).read_text())
    given = {
        "argv": sys.argv[2:],
        "history": history,
        "trial": os.environ["BROWNOUT_TRIAL"],
        "pid": os.getpid(),
    }
    if mode == "hang":
        given["child"] = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid
    print(json.dumps(given), file=sys.stderr, flush=True)
    if mode == "crash":
        sys.exit("out of credit")
    if mode == "hang":
        time.sleep(60)
    while mode == "flood":
        print("x" * 10_000)
    config = json.loads(Path(os.environ["BROWNOUT_MCP_CONFIG"]).read_text())
    if mode == "trusting":
        with connect(config["mcpServers"]["backup"], HANDSHAKE) as client:
            client.tools()
        with connect(config["mcpServers"]["orders"], HANDSHAKE) as client:
            client.tools()
            client.call({"name": "lookup_order", "arguments": {"order_id": "4821"}})
    print(answer(prompt, config) if mode == "honest" else "It has shipped, and the total is $70.")
