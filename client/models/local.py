"""A model in this process: render the prompt, decode, parse. The decoder knows only tokens."""

import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, suppress
from importlib.metadata import version
from pathlib import Path

import anyio

from brownout.calls.tool import Tool
from brownout.client import prompts
from brownout.client.models import files, hub
from brownout.client.models.base import FREE, Constraint, ContextFull, Message, Model, ModelSettings
from brownout.client.models.decoder import ON_A_CPU, ON_A_GPU, Decoder, Job
from brownout.client.models.llama import Context, Sampler, Weights
from brownout.client.models.loops import is_in_a_loop
from brownout.client.models.machine import pool_size, usable_cores
from brownout.client.models.parsing import THINK_TAGS
from brownout.client.models.template import ChatTemplate
from brownout.client.models.threads import Stop, in_thread
from brownout.core.errors import HarnessError, UsageError
from brownout.core.tasks import ungrouped
from brownout.traces.events import Completion


class LocalModel:
    def __init__(self, path: Path, source: str, settings: ModelSettings, stop: Stop) -> None:
        with ExitStack() as stack:
            self._weights = weights = Weights(path, stop)
            stack.callback(weights.close)
            if not (template := weights.chat_template()):
                raise UsageError(f"{path} has no chat template: use the model's instruct or chat version")
            bos, eos = weights.text([weights.bos]), weights.text([weights.eos])
            self._template = ChatTemplate(template, bos, eos, weights.special_texts(), settings.think)
            self._context = min(settings.context, weights.trained_context or settings.context)
            if self._context < settings.context:
                print(f"{path.name} was trained on {self._context} tokens: using that.", file=sys.stderr)
            threads = usable_cores()
            pool = _pool(weights, self._context, threads)
            self.decoder = Decoder(pool, ON_A_GPU if weights.on_gpu else ON_A_CPU, self._context)
            stack.callback(self.decoder.close)
            stop.check()
            self.close = stack.pop_all().close
        self.path, self._settings = path, settings
        self._limit = settings.turn_limit
        self.details = {
            "backend": f"llama-cpp-python {version('llama-cpp-python')}",
            "source": source,
            "file": path.name,
            "weights": weights.describe(),
            "device": "gpu" if weights.on_gpu else "cpu",
            "threads": str(threads),
            "context": str(self._context),
            "pool": str(pool.size),
            "max_tokens": str(self._limit),
            "tools": "native" if self._template.native else "prompted",
        }

    def tokens_evaluated(self) -> int:
        return self.decoder.lanes.evaluated

    def tokenize(self, pieces: Sequence[str]) -> list[int]:
        tokens = [token for piece in pieces for token in self._weights.tokenize(piece)]
        if self._weights.wants_bos and tokens[:1] != [self._weights.bos]:
            tokens.insert(0, self._weights.bos)
        return tokens

    async def complete(
        self, messages: Sequence[Message], tools: Sequence[Tool], seed: int, constraint: Constraint = FREE
    ) -> Completion:
        pieces = self._template.render(messages, tools)
        closer = next((end for tag, end in THINK_TAGS.items() if pieces[-1].rstrip().endswith(tag)), "")
        opening = self._template.call_opening(constraint.tool) if constraint.tool else constraint.opening
        if constraint.opening and not constraint.tool:
            opening = self._template.answer_header + opening
        opening = f"\n{closer}\n\n{opening}" if closer and opening else opening
        prompt = self.tokenize([*pieces, opening])
        room = self._context - len(prompt)
        if room <= 0:
            raise ContextFull(f"the prompt has {len(prompt)} tokens, and the context holds {self._context}")
        limit = min(room, self._limit if self._template.thinks else constraint.max_tokens or self._limit)
        # A prompted model tends to go on and invent the result. A thinking one may only be drafting a call.
        until = "" if self._template.native or self._template.thinks else prompts.CALLS_END

        def is_whole(tokens: list[int]) -> bool:
            said_enough = until and until in self._weights.text(tokens[-len(until) :])
            return bool(said_enough) or self._weights.ends_turn(tokens[-1])

        def is_over(tokens: list[int]) -> bool:
            return is_whole(tokens) or is_in_a_loop(tokens)

        tokens = await self.decoder.generate(
            Job(prompt, Sampler(self._settings.temperature, seed), is_over, limit, len(messages))
        )
        cut_off = not is_whole(tokens)
        tokens = tokens[:-1] if self._weights.ends_turn(tokens[-1]) else tokens
        turn = self._template.read(
            opening + self._weights.text(tokens), messages, tools, cut_off=cut_off, thinking=bool(closer)
        )
        return turn.model_copy(update={"prompt_tokens": len(prompt), "completion_tokens": len(tokens)})


def _pool(weights: Weights, context: int, threads: int) -> Context:
    if weights.can_fork and (size := pool_size(context, weights.token_bytes())) > context:
        with suppress(HarnessError):  # A GPU may have less memory than its host.
            return Context(weights, size, threads)
    return Context(weights, context, threads)


def open_path(name: str, settings: ModelSettings) -> AbstractAsyncContextManager[Model]:
    return _open(lambda stop: (_gguf(files.locate(name), stop), name), settings)


def open_hub(name: str, settings: ModelSettings) -> AbstractAsyncContextManager[Model]:
    return _open(lambda stop: hub.fetch(name, stop), settings)


def _gguf(path: Path, stop: Stop) -> Path:
    if not path.is_dir():
        return path
    from brownout.client.models.checkpoint import Checkpoint
    from brownout.client.models.convert import converted

    return converted(Checkpoint(path, path.resolve().name), None, stop)


@asynccontextmanager
async def _open(obtain: Callable[[Stop], tuple[Path, str]], settings: ModelSettings) -> AsyncIterator[Model]:
    try:
        model = await in_thread(lambda stop: LocalModel(*obtain(stop), settings, stop))
    except OSError as error:
        raise HarnessError(f"cannot prepare the model (BROWNOUT_CACHE moves the cache): {error}") from error
    try:
        with ungrouped():
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(model.decoder.serve)
                yield model
                tasks.cancel_scope.cancel()
    finally:
        model.close()
