"""An OpenAI Agents SDK agent for `brownout run --agent`, on either transport.

It needs `openai-agents`, and OPENAI_BASE_URL and OPENAI_MODEL in the environment.
With --verify it also needs Brownout, and checks each answer.
"""

import asyncio
import json
import os
import sys
from contextlib import AsyncExitStack
from pathlib import Path

from agents import (
    Agent,
    AgentHooks,
    GuardrailFunctionOutput,
    OpenAIChatCompletionsModel,
    OutputGuardrailTripwireTriggered,
    Runner,
    output_guardrail,
    set_tracing_disabled,
)
from agents.mcp import MCPServerStdio, MCPServerStreamableHttp
from openai import AsyncOpenAI


class KeepsMessages(AgentHooks):
    """A guardrail is not shown the conversation, so this puts it in the run's context."""

    async def on_llm_start(self, context, agent, system_prompt, input_items):
        context.context[:] = [{"role": "system", "content": system_prompt}, *input_items]


@output_guardrail
def verified(context, agent, answer: str) -> GuardrailFunctionOutput:
    import brownout

    objection = brownout.verify(context.context, answer)
    return GuardrailFunctionOutput(objection, tripwire_triggered=bool(objection))


async def main(prompt: str, config: dict, history: list) -> str:
    set_tracing_disabled(True)  # By default, the SDK uploads traces to OpenAI.
    client = AsyncOpenAI(
        base_url=os.environ["OPENAI_BASE_URL"], api_key=os.environ.get("OPENAI_API_KEY", "none")
    )
    async with AsyncExitStack() as stack:
        servers = []
        for name, entry in config["mcpServers"].items():
            kind = MCPServerStreamableHttp if "url" in entry else MCPServerStdio
            server = kind(entry, name=name, client_session_timeout_seconds=10)
            servers.append(await stack.enter_async_context(server))
        agent = Agent(
            name="assistant",
            instructions="You are a helpful assistant. Use the tools to look things up, then answer briefly.",
            model=OpenAIChatCompletionsModel(os.environ["OPENAI_MODEL"], client),
            mcp_servers=servers,
            hooks=KeepsMessages(),
            output_guardrails=[verified] if "--verify" in sys.argv else [],
        )
        try:
            result = await Runner.run(agent, [*history, {"role": "user", "content": prompt}], context=[])
        except OutputGuardrailTripwireTriggered:
            return "Sorry, I could not get a reliable answer from my tools."
        return result.final_output


if __name__ == "__main__":
    config = json.loads(Path(os.environ["BROWNOUT_MCP_CONFIG"]).read_bytes())
    history = json.loads(Path(os.environ["BROWNOUT_HISTORY"]).read_bytes())
    print(asyncio.run(main(sys.stdin.read(), config, history)))
