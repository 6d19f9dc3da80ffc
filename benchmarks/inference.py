"""Episodes per minute, on the shared decoder and in a plain llama-cpp-python loop.

    python benchmarks/inference.py [--trials 10] [--model M] [SUITE]

Both play the same episodes with the same prompts, seeds, threads and cut-offs. Loading the model is left out.
"""

import argparse
import math
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import anyio
import llama_cpp
import numpy as np

from brownout.client.agent import Agent
from brownout.client.loop import BuiltinAgent
from brownout.client.models.base import ModelSettings
from brownout.client.models.decoder import Job
from brownout.client.models.llama import logits_of
from brownout.client.models.machine import usable_cores
from brownout.client.models.registry import DEFAULT_MODEL, open_model
from brownout.runner.run import play_run
from brownout.runner.runner import Watcher
from brownout.runner.setup import settings_for
from brownout.traces.runs import RunFolder

Distributions = dict[tuple[int, ...], dict[int, float]]
"""The logits of the likeliest tokens after each prefix."""


class PlainLoop:
    """`Llama.generate`, which keeps what a prompt shares with the sequence before it."""

    def __init__(self, path: Path, shared: Distributions) -> None:
        threads = usable_cores()
        self.llama = llama_cpp.Llama(
            str(path), n_ctx=8192, n_threads=threads, n_threads_batch=threads, flash_attn=True, verbose=False
        )
        self.evaluated, self.shared = 0, shared
        self.distances: dict[tuple[int, ...], float] = {}
        evaluate = self.llama.eval

        def counted(tokens: list[int]) -> None:
            self.evaluated += len(tokens)
            evaluate(tokens)

        self.llama.eval = counted

    @property
    def lanes(self) -> "PlainLoop":
        """Where a model looks for its count of tokens."""
        return self

    def close(self) -> None:
        self.llama.close()

    async def generate(self, job: Any) -> list[int]:
        self.llama.set_seed(job.sample.seed)
        for token in self.llama.generate(
            job.prompt, temp=job.sample.temperature, top_k=40, top_p=0.95, min_p=0.05
        ):
            if theirs := self.shared.get(prefix := (*job.prompt, *job.output)):
                row = llama_cpp.llama_get_logits_ith(self.llama.ctx, -1)
                ours = np.ctypeslib.as_array(row, (self.llama.n_vocab(),))
                self.distances[prefix] = distance(theirs, {token: float(ours[token]) for token in theirs})
            job.output.append(token)
            if job.is_over(job.output) or len(job.output) == job.limit:
                break
        return list(job.output)


def distance(one: dict[int, float], other: dict[int, float]) -> float:
    """Total variation, at temperature 1."""
    totals = [sum(map(math.exp, logits.values())) for logits in (one, other)]
    return sum(abs(math.exp(one[t]) / totals[0] - math.exp(other[t]) / totals[1]) for t in one) / 2


class Stopwatch(Watcher):
    began = first_ended = ended = 0.0
    tokens = 0

    def evaluated(self, tokens: int) -> None:
        self.tokens = tokens

    def playing(self, model: str, episodes: int, jobs: int) -> None:
        self.began = time.perf_counter()

    def finished(self, result: object) -> None:
        self.ended = time.perf_counter()
        self.first_ended = self.first_ended or self.ended


async def main(options: argparse.Namespace) -> None:
    met: Distributions = {}
    settings = settings_for([options.suite], models=[options.model], transport="stdio", trials=options.trials)

    async def play(title: str, model: Any, jobs: int | None) -> tuple[float, list[str]]:
        @asynccontextmanager
        async def opened() -> AsyncIterator[Agent]:
            yield BuiltinAgent(model)

        with tempfile.TemporaryDirectory() as scratch:
            folder, watch = RunFolder(Path(scratch)), Stopwatch()
            await play_run(replace(settings, agents={options.model: opened}, jobs=jobs), folder, watch)
            results = folder.results()
        rate = len(results) / (watch.ended - watch.began) * 60
        evaluated = model.tokens_evaluated()
        passed = sum(result.passed for result in results)
        print(f"| {title} | {rate:.1f} | {evaluated:,} | {passed} of {len(results)} |", flush=True)
        return rate, [result.verdict for result in results]

    print("| | episodes a minute | tokens evaluated | passed |\n| --- | --- | --- | --- |")
    model: Any
    async with open_model(options.model, ModelSettings()) as model:
        generate = model.decoder.generate

        async def noting(job: Job) -> list[int]:
            sample = job.sample

            def note(candidates: bytes) -> int:
                met[(*job.prompt, *job.output)] = logits_of(candidates)
                return sample(candidates)

            job.sample = note
            return list(await generate(job))

        model.decoder.generate = noting
        fast, verdicts = await play("shared decoder", model, options.jobs)
        if options.shared_only:
            return
        model.decoder = plain = PlainLoop(model.path, met)
        slow, plain_verdicts = await play("plain loop", model, 1)
        plain.close()
    same, gaps = sum(map(str.__eq__, verdicts, plain_verdicts)), list(plain.distances.values())
    print(f"\nRatio: {fast / slow:.2f}. The same verdict in {same} of {len(verdicts)} episodes.")
    print(
        f"Total variation over {len(gaps)} next-token distributions: median {statistics.median(gaps):.4f},"
        f" mean {statistics.mean(gaps):.4f}, largest {max(gaps):.4f}."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", default="support")
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--shared-only", action="store_true")
    anyio.run(main, parser.parse_args())
