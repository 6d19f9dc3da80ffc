"""Episodes per minute in process, and on llama-server with eight slots, in turns.

    python benchmarks/llama_server.py [SUITE] [--server PATH] [--trials 5] [--rounds 2] [--model M]

Build llama-server on this machine: a packaged one may be several times slower. Both sides get the same file,
episodes and threads, and start each round with an empty cache. Loading the model is left out. Who goes first
alternates, so that a change in the machine's speed falls on both.

Each round also times a plain evaluation of one prompt. No token can cost less than that.
"""

import argparse
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import anyio
import httpx2
import llama_cpp
from inference import Stopwatch

from brownout.client.models import hub
from brownout.client.models.base import ModelSettings
from brownout.client.models.machine import usable_cores
from brownout.client.models.registry import DEFAULT_MODEL
from brownout.client.models.threads import Stop
from brownout.core.errors import HarnessError, UsageError
from brownout.runner.run import play_run
from brownout.runner.setup import settings_for
from brownout.traces.runs import RunFolder

SLOTS = 8
PLAIN_PROMPT = 512


@contextmanager
def llama_server(program: str, model: Path, pool: int) -> Iterator[str]:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = {
        "-m": model,
        "-c": pool,
        "-np": SLOTS,
        "-t": usable_cores(),
        "--host": "127.0.0.1",
        "--port": port,
    }
    command = [program, "-kvu", *(str(word) for option in options.items() for word in option)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(httpx2.HTTPError):
                    if httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success:
                        break
                time.sleep(0.2)
            else:
                raise HarnessError(f"this did not start: {' '.join(command)}")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()


def plain_token_seconds(model: Path) -> float:
    threads = usable_cores()
    llama = llama_cpp.Llama(
        str(model), n_ctx=1024, n_threads=threads, n_threads_batch=threads, flash_attn=True, verbose=False
    )
    llama.eval([100] * 8)  # So that the weights are in memory.
    began = time.perf_counter()
    llama.eval(list(range(100, 100 + PLAIN_PROMPT)))
    seconds = time.perf_counter() - began
    llama.close()
    return seconds / PLAIN_PROMPT


def play(options: argparse.Namespace, model: str, url: str | None = None) -> tuple[float, str]:
    """Episodes a minute, and the cells of its row."""
    settings = settings_for(
        [options.suite],
        models=[model],
        transport="stdio",
        trials=options.trials,
        split=options.split,
        jobs=SLOTS if url else None,
        sampling=ModelSettings(base_url=url, max_tokens=options.max_tokens),
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder, watch = RunFolder(Path(scratch)), Stopwatch()
        anyio.run(play_run, settings, folder, watch)
        results, details = folder.results(), folder.info()["models"][model]
    if errors := [result for result in results if result.verdict == "error"]:
        raise HarnessError(f"{len(errors)} episodes on {model} ended in an error, so its time means nothing")
    seconds, passed = watch.ended - watch.began, sum(result.passed for result in results)
    rate = len(results) / seconds * 60
    cells = [
        details["tools"],
        f"{seconds:.0f}",
        f"{watch.first_ended - watch.began:.0f}",
        f"{rate:.1f}",
        f"{passed} of {len(results)}",
        str(sum(result.model_calls for result in results)),
        f"{watch.tokens:,} at {seconds / watch.tokens * 1000:.1f} ms" if watch.tokens else "",
    ]
    return rate, " | ".join(cells)


def main(options: argparse.Namespace) -> None:
    if not (program := shutil.which(options.server)):
        raise UsageError(f"there is no program {options.server}: give its path with --server")
    name = options.model.removeprefix("hf:")
    path = Path(name) if name == options.model else hub.fetch(name, Stop())[0]

    def served() -> tuple[float, str]:
        with llama_server(program, path, options.server_pool) as url:
            return play(options, "openai:local", url)

    sides = [("in process", lambda: play(options, str(path))), ("llama-server", served)]
    print("| round | | tools | seconds | first ended | episodes a minute | passed | model calls | tokens |")
    print("| --- " * 9 + "|", flush=True)
    ratios, plain = [], []
    for number in range(1, options.rounds + 1):
        rates = {}
        plain.append(plain_token_seconds(path))
        for title, side in sides if number % 2 else reversed(sides):
            rates[title], cells = side()
            print(f"| {number} | {title} | {cells} |", flush=True)
        ratios.append(rates["in process"] / rates["llama-server"])
    each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
    print(f"\nRatio: {statistics.geometric_mean(ratios):.2f} (by round: {each}).")
    print(f"A token of a plain prompt, by round: {', '.join(f'{s * 1000:.1f} ms' for s in plain)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suite", nargs="?", default="support")
    parser.add_argument("--server", default="llama-server")
    parser.add_argument("--server-pool", type=int, default=16384, help="its -c")
    parser.add_argument("--trials", type=int, default=5)
    parser.add_argument("--split", choices=["train", "test"])
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--model", default=DEFAULT_MODEL, help="hf:ORG/REPO or a GGUF file")
    parser.add_argument("--max-tokens", type=int, default=384, help="the same on both sides")
    try:
        main(parser.parse_args())
    except (HarnessError, UsageError) as error:
        sys.exit(str(error))
