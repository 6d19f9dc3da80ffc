"""Spread episodes over Dask workers. Each keeps its own servers and model warm, and sends the traces back."""

import itertools
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import anyio
from anyio.from_thread import start_blocking_portal

from brownout.core.errors import BrownoutError, HarnessError, UsageError, describe
from brownout.core.files import replace_file
from brownout.core.scratch import scratch_folder
from brownout.core.tasks import gather, ungrouped
from brownout.runner.episode import EpisodeSpec, play_episode
from brownout.runner.runner import Runner
from brownout.runner.settings import OpenAgent
from brownout.servers.processes.pool import ProxyPool
from brownout.traces.runs import Result

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 120
_IDLE_SECONDS = 5
_SMALLEST_BATCH = 4

Played = tuple[Mapping[str, str], list[tuple[Result, bytes]]]
"""The agent's details, and each result with its trace."""


async def play_on_cluster(
    address: str,
    open_agent: OpenAgent,
    episodes: Iterator[EpisodeSpec],
    jobs: int,
    runner: Runner,
    begin: Callable[[Mapping[str, str]], None],
) -> None:
    """Dask plays a lost worker's batch again. Only a whole batch comes back, so each episode is kept once."""
    try:
        from distributed import Client
    except ImportError:
        raise UsageError(
            '--cluster needs Dask: in a clone of Brownout, run `pip install ".[cluster]"`'
        ) from None
    try:
        client: Any = await Client(address, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HarnessError(f"cannot reach a Dask scheduler at {address}: {describe(error)}") from None
    run, begun, in_flight = secrets.token_hex(8), False, 0

    async def play_batch(batch: list[EpisodeSpec]) -> None:
        nonlocal begun, in_flight
        try:
            details, played = await client.submit(_play_batch, run, open_agent, batch, jobs, pure=False)
        except BrownoutError:
            raise
        except Exception as error:
            raise HarnessError(f"the cluster failed: {describe(error)}") from None
        if not begun:
            begun = True
            begin(details)
        for result, trace in played:
            replace_file(runner.folder.trace_of(result), trace)
            runner.keep(result)
        in_flight -= 1

    try:
        with ungrouped():
            async with anyio.create_task_group() as tasks:
                is_drained = False
                while in_flight or not is_drained:
                    # Two each, so that no worker waits for us, and the rest stays out of memory.
                    for _ in range(2 * await _workers(client, address) - in_flight):
                        if is_drained := not (
                            batch := list(itertools.islice(episodes, max(jobs, _SMALLEST_BATCH)))
                        ):
                            break
                        in_flight += 1
                        tasks.start_soon(play_batch, batch)
                    await anyio.sleep(0.05)
    finally:
        with anyio.CancelScope(shield=True):
            await client.close()


async def _workers(client: Any, address: str) -> int:
    try:
        with anyio.fail_after(_NO_WORKER_SECONDS):
            while not (workers := len(await client.nthreads())):
                await anyio.sleep(0.2)
    except TimeoutError:
        raise HarnessError(
            f"the cluster at {address} has had no worker for {_NO_WORKER_SECONDS} seconds"
        ) from None
    except Exception as error:
        raise HarnessError(f"lost the Dask scheduler at {address}: {describe(error)}") from None
    return workers


# On a worker.


class _Player:
    """It closes when it has been idle a while, so a run that is killed leaves nothing behind."""

    def __init__(self, open_agent: OpenAgent) -> None:
        with ExitStack() as stack:
            self.portal = portal = stack.enter_context(start_blocking_portal())
            self.pool = stack.enter_context(portal.wrap_async_context_manager(portal.call(ProxyPool)))
            self.agent = stack.enter_context(portal.wrap_async_context_manager(open_agent()))
            self.close = stack.pop_all().close
        self.users = self.uses = 0

    async def play(self, batch: Sequence[EpisodeSpec], jobs: int) -> list[tuple[Result, bytes]]:
        todo, results = iter(batch), []

        async def play_each() -> None:
            for episode in todo:
                results.append(await play_episode(episode, self.agent, self.pool, folder))

        with scratch_folder() as folder:
            await gather(play_each() for _ in range(jobs))
            return [(result, (folder / result.trace).read_bytes()) for result in results]


_players: dict[str, _Player] = {}
_lock = threading.Lock()


@contextmanager
def _warm(run: str, open_agent: OpenAgent) -> Iterator[_Player]:
    def retire(uses: int) -> None:
        with _lock:
            if player.uses == uses and not player.users and _players.get(run) is player:
                del _players[run]
                player.close()

    with _lock:
        player = _players[run] = _players.get(run) or _Player(open_agent)
        player.users, player.uses = player.users + 1, player.uses + 1
    try:
        yield player
    finally:
        with _lock:
            player.users -= 1
            timer = threading.Timer(_IDLE_SECONDS, retire, [player.uses])
        timer.daemon = True
        timer.start()


def _play_batch(run: str, open_agent: OpenAgent, batch: Sequence[EpisodeSpec], jobs: int) -> Played:
    with _warm(run, open_agent) as player:
        return dict(player.agent.details), player.portal.call(player.play, batch, jobs)
