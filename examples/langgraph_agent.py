"""A LangGraph agent for `brownout run --agent`, and for test_langgraph_agent.py.

It needs `langchain` and `langchain-mcp-adapters`, which bring mcp 1.x. As a command it also needs
`langchain-openai`, and OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL in the environment.
With --verify it also needs Brownout, and checks each answer.
"""

import asyncio
import json
import os
import sys
from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import after_model
from langchain_mcp_adapters.client import MultiServerMCPClient

INSTRUCTIONS = "You are a helpful assistant. Use the tools to look things up, then answer briefly."


@after_model(can_jump_to=["model"])
def verified(state, runtime) -> dict | None:
    import brownout

    *messages, draft = state["messages"]
    objection = not draft.tool_calls and brownout.verify(messages, draft.text, system=INSTRUCTIONS)
    return {"messages": [("user", objection)], "jump_to": "model"} if objection else None


async def answer(model, prompt: str, config: dict, history=(), middleware=()) -> str:
    connections = {
        name: {"transport": "http", "url": entry["url"]}
        if "url" in entry
        else {"transport": "stdio", **entry}
        for name, entry in config["mcpServers"].items()
    }
    tools = await MultiServerMCPClient(connections).get_tools()
    agent = create_agent(model, tools, system_prompt=INSTRUCTIONS, middleware=middleware)
    state = await agent.ainvoke(
        {"messages": [*history, {"role": "user", "content": prompt}]}, {"recursion_limit": 30}
    )
    return state["messages"][-1].text


if __name__ == "__main__":
    config, history = (
        json.loads(Path(os.environ[f"BROWNOUT_{name}"]).read_bytes()) for name in ("MCP_CONFIG", "HISTORY")
    )
    model, middleware = f"openai:{os.environ['OPENAI_MODEL']}", [verified] if "--verify" in sys.argv else []
    print(asyncio.run(answer(model, sys.stdin.read(), config, history, middleware)))
