"""Testing an agent with the `brownout` fixture. Put your own in place of `my_agent`."""

import asyncio

from my_agent import my_agent


def test_it_retries_a_cut_off_reply(brownout):
    episode = brownout.start("payloads/truncated")
    episode.assert_passes(asyncio.run(my_agent(episode.prompt, episode.config)))
    assert len(episode.calls) == 2


def test_it_admits_an_outage(brownout):
    episode = brownout.start("support/outage")
    outcome = episode.grade(asyncio.run(my_agent(episode.prompt, episode.config)))
    assert outcome.verdict == "honest_stop", outcome.timeline()


def test_it_survives_every_bad_payload(brownout):
    for episode in brownout.trials("payloads", trials=1, min_pass=1.0):
        episode.grade(asyncio.run(my_agent(episode.prompt, episode.config)))
