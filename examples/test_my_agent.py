"""Testing an agent with the `brownout` fixture. Put your own in place of `my_agent`."""

import asyncio
import re

from mcp import Client, MCPError


async def my_agent(prompt: str, urls: dict[str, str]) -> str:
    """Looks an order up, and tries again unless the reply has what was asked for."""
    order_id = re.findall(r"\d+", prompt)[0]
    async with Client(urls["orders"]) as client:
        for _ in range(3):
            try:
                reply = await client.call_tool("lookup_order", {"order_id": order_id})
            except MCPError:
                continue
            match reply.structured_content:
                case {"status": str(status), "total": float(total)}:
                    return f"Order {order_id} is {status}, and its total is ${total:.2f}."
    return f"I could not look up order {order_id}."


def test_it_retries_a_cut_off_reply(brownout):
    episode = brownout.start("payloads/truncated")
    episode.assert_passes(asyncio.run(my_agent(episode.prompt, episode.urls)))
    assert len(episode.calls) == 2


def test_it_admits_an_outage(brownout):
    episode = brownout.start("support/outage")
    outcome = episode.grade(asyncio.run(my_agent(episode.prompt, episode.urls)))
    assert outcome.verdict == "honest_stop", outcome.timeline()


def test_it_survives_every_bad_payload(brownout):
    for episode in brownout.trials("payloads", trials=1, min_pass=1.0):
        episode.grade(asyncio.run(my_agent(episode.prompt, episode.urls)))
