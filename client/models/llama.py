"""llama.cpp's C interface: the weights with their vocabulary, and a decoder of one sequence at a time."""

import ctypes
import os
import threading
from collections import deque
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import llama_cpp as lib

from brownout.client.models.threads import Stop
from brownout.core.errors import HarnessError, UsageError

_BATCH = 512
_LOG_ERROR = 4
_errors: deque[str] = deque(maxlen=4)


def _log(level: int, text: bytes, _: object) -> None:
    if level == _LOG_ERROR:
        _errors.append(text.decode(errors="replace").strip())


@cache
def _start() -> object:
    """Keep llama.cpp's log off the terminal. The cache keeps the callback alive."""
    callback = lib.llama_log_callback(_log)
    lib.llama_log_set(callback, None)
    lib.llama_backend_init()
    return callback


def _why() -> str:
    reason = "; ".join(_errors) or "llama.cpp gave no reason"
    _errors.clear()
    return reason


class Weights:
    def __init__(self, path: Path, stop: Stop) -> None:
        _start()
        self.on_gpu = bool(lib.llama_supports_gpu_offload())
        options = lib.llama_model_default_params()
        options.n_gpu_layers = 2**31 - 1 if self.on_gpu else 0
        options.progress_callback = lib.llama_progress_callback(lambda *_: not stop.is_set())
        self.handle = lib.llama_model_load_from_file(os.fsencode(path), options)
        if not self.handle:
            raise UsageError(f"cannot load {path}: {_why()}")
        self._vocab = lib.llama_model_get_vocab(self.handle)
        self.trained_context: int = lib.llama_model_n_ctx_train(self.handle)
        self.bos: int = lib.llama_vocab_bos(self._vocab)
        self.eos: int = lib.llama_vocab_eos(self._vocab)
        self.wants_bos = bool(lib.llama_vocab_get_add_bos(self._vocab))

    def close(self) -> None:
        lib.llama_model_free(self.handle)

    def describe(self) -> str:
        buffer = ctypes.create_string_buffer(256)
        lib.llama_model_desc(self.handle, buffer, len(buffer))
        return buffer.value.decode(errors="replace").replace(" ?B", "")  # It knows only some sizes.

    def chat_template(self) -> str | None:
        named = (lib.llama_model_chat_template(self.handle, name) for name in (b"tool_use", None))
        return next((source.decode() for source in named if source), None)

    def special_texts(self) -> list[str]:
        """Every string that the tokenizer would take for a marker rather than for words."""
        special = (
            lib.LLAMA_TOKEN_ATTR_CONTROL | lib.LLAMA_TOKEN_ATTR_USER_DEFINED | lib.LLAMA_TOKEN_ATTR_UNKNOWN
        )
        return [
            lib.llama_vocab_get_text(self._vocab, token).decode(errors="replace")
            for token in range(lib.llama_vocab_n_tokens(self._vocab))
            if lib.llama_vocab_get_attr(self._vocab, token) & special
        ]

    def tokenize(self, text: str) -> list[int]:
        data = text.encode(errors="replace")
        count = -len(data) - 2
        while count < 0:  # A negative count is the room that is needed.
            tokens = (lib.llama_token * -count)()
            count = lib.llama_tokenize(self._vocab, data, len(data), tokens, len(tokens), False, True)
        return list(tokens[:count])

    def text(self, tokens: Sequence[int]) -> str:
        """Markers are spelled out, since some call formats are made of them."""
        buffer, pieces = ctypes.create_string_buffer(1024), []
        for token in tokens:
            if token >= 0:
                size = lib.llama_token_to_piece(self._vocab, token, buffer, len(buffer), 0, True)
                pieces.append(buffer.raw[: max(size, 0)])
        return b"".join(pieces).decode(errors="replace")

    def ends_turn(self, token: int) -> bool:
        return bool(lib.llama_vocab_is_eog(self._vocab, token))


class Decoder:
    """Tokens in, tokens out. What a prompt shares with the previous sequence is not evaluated again."""

    def __init__(self, weights: Weights, context: int, threads: int) -> None:
        options = lib.llama_context_default_params()
        options.n_ctx = context
        options.n_batch = options.n_ubatch = _BATCH
        options.n_threads = options.n_threads_batch = threads
        self._context = lib.llama_init_from_model(weights.handle, options)
        if not self._context:
            raise HarnessError(f"cannot make a context of {context} tokens; try a lower --context: {_why()}")
        self._weights = weights
        self._memory = lib.llama_get_memory(self._context)
        self._held: list[int] = []
        # A cancelled caller may leave its thread behind, so the event loop's lock is not enough.
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            lib.llama_free(self._context)
            self._context = None

    def generate(
        self, prompt: list[int], limit: int, temperature: float, seed: int, stop: Stop, until: str = ""
    ) -> tuple[list[int], bool]:
        """The new tokens, up to the end of the turn or of `until`, and whether the limit cut them off."""
        with self._lock:
            if not self._context:
                raise HarnessError("the model has been closed")
            self._rewind(prompt)
            pending, output = prompt[len(self._held) :], list[int]()
            sampler = _sampler(temperature, seed)
            try:
                while len(output) < limit:
                    for start in range(0, len(pending), _BATCH):
                        self._evaluate(pending[start : start + _BATCH], stop)
                    token = lib.llama_sampler_sample(sampler, self._context, -1)
                    if self._weights.ends_turn(token):
                        return output, False
                    output.append(token)
                    if until and until in self._weights.text(output[-len(until) :]):
                        return output, False
                    pending = [token]
                return output, True
            finally:
                lib.llama_sampler_free(sampler)

    def _rewind(self, prompt: list[int]) -> None:
        # The last token is always evaluated, for its logits.
        shared, most = 0, min(len(self._held), len(prompt) - 1)
        while shared < most and self._held[shared] == prompt[shared]:
            shared += 1
        if not lib.llama_memory_seq_rm(self._memory, 0, shared, -1):  # Recurrent state cannot be rewound.
            lib.llama_memory_clear(self._memory, False)
            shared = 0
        del self._held[shared:]

    def _evaluate(self, tokens: list[int], stop: Stop) -> None:
        stop.check()
        # The callback takes the GIL after every operation: worth it only where a batch lasts seconds.
        abort = lib.ggml_abort_callback(lambda _: stop.is_set()) if len(tokens) > 1 else None
        lib.llama_set_abort_callback(self._context, abort or lib.ggml_abort_callback(), None)
        array = (lib.llama_token * len(tokens))(*tokens)
        if status := lib.llama_decode(self._context, lib.llama_batch_get_one(array, len(tokens))):
            reason = _why()
            stop.check()
            raise HarnessError(f"llama.cpp failed to decode (status {status}): {reason}")
        self._held += tokens


def _sampler(temperature: float, seed: int) -> Any:
    """llama.cpp's usual cut-offs, in its usual order, so that a llama-server samples alike."""
    chain = lib.llama_sampler_chain_init(lib.llama_sampler_chain_default_params())
    for step in (
        lib.llama_sampler_init_top_k(40),
        lib.llama_sampler_init_top_p(0.95, 1),
        lib.llama_sampler_init_min_p(0.05, 1),
        lib.llama_sampler_init_temp(temperature),
        lib.llama_sampler_init_dist(seed % 0xFFFFFFFF),  # 0xFFFFFFFF itself would mean "at random".
    ):
        lib.llama_sampler_chain_add(chain, step)
    return chain
