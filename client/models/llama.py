"""llama.cpp's C interface: the weights with their vocabulary, the cache of sequences, and the sampler."""

import ctypes
import os
import weakref
from collections import deque
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from brownout.client.models.lanes import BATCH, Candidates, Run
from brownout.client.models.machine import brief_spinning
from brownout.client.models.threads import Stop
from brownout.core.errors import HarnessError, UsageError

with brief_spinning():
    import llama_cpp as lib

_LANES = 128
_TOP_K = 40
_NO_ROOM = 1
_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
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
        self.vocabulary: int = lib.llama_vocab_n_tokens(self._vocab)
        # A recurrent state is one value for the whole sequence, so no prefix of it can be shared.
        self.can_fork = not (
            lib.llama_model_is_recurrent(self.handle) or lib.llama_model_is_hybrid(self.handle)
        )
        self.bos: int = lib.llama_vocab_bos(self._vocab)
        self.eos: int = lib.llama_vocab_eos(self._vocab)
        self.wants_bos = bool(lib.llama_vocab_get_add_bos(self._vocab))

    def close(self) -> None:
        lib.llama_model_free(self.handle)

    def describe(self) -> str:
        buffer = ctypes.create_string_buffer(256)
        lib.llama_model_desc(self.handle, buffer, len(buffer))
        return buffer.value.decode(errors="replace").replace(" ?B", "")  # It knows only some sizes.

    def token_bytes(self) -> int:
        """What one token takes in the cache: a key and a value of 16-bit numbers, for each head and layer."""
        width = lib.llama_model_n_embd(self.handle) // max(lib.llama_model_n_head(self.handle), 1)
        key = f"{self._fact('general.architecture')}.attention.key_length"
        heads = max(lib.llama_model_n_head_kv(self.handle), 1) * lib.llama_model_n_layer(self.handle)
        return int(4 * heads * int(self._fact(key) or width))

    def _fact(self, key: str) -> str:
        buffer = ctypes.create_string_buffer(256)
        lib.llama_model_meta_val_str(self.handle, key.encode(), buffer, len(buffer))
        return buffer.value.decode(errors="replace")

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
            for token in range(self.vocabulary)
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


class Context:
    """One pool of `size` tokens of cache, in which the lanes share the cells of their common prefixes."""

    def __init__(self, weights: Weights, size: int, threads: int, *, lanes: int = _LANES) -> None:
        self.lanes, self.size = lanes if weights.can_fork else 1, size
        options = lib.llama_context_default_params()
        options.n_ctx, options.n_seq_max, options.kv_unified = max(size, BATCH), self.lanes, True
        options.n_batch = options.n_ubatch = BATCH
        options.n_threads = options.n_threads_batch = threads
        self._handle = lib.llama_init_from_model(weights.handle, options)
        if not self._handle:
            raise HarnessError(f"cannot make a context of {size} tokens; try a lower --context: {_why()}")
        self._vocabulary, self._window = weights.vocabulary, lib.llama_model_n_swa(weights.handle)
        self._memory = lib.llama_get_memory(self._handle)
        self._batch = lib.llama_batch_init(BATCH, 0, 1)

    def close(self) -> None:
        lib.llama_batch_free(self._batch)
        lib.llama_free(self._handle)

    def shorten(self, lane: int, length: int) -> int:
        if lib.llama_memory_seq_rm(self._memory, lane, length, -1):
            return length
        lib.llama_memory_seq_rm(self._memory, lane, -1, -1)  # A recurrent state cannot be rewound.
        return 0

    def can_go_on(self, lane: int, length: int) -> bool:
        first: int = lib.llama_memory_seq_pos_min(self._memory, lane) if self._window else 0
        return 0 <= first <= max(0, length - self._window)

    def fork(self, source: int, lane: int, length: int) -> None:
        lib.llama_memory_seq_cp(self._memory, source, lane, 0, length)

    def evaluate(self, runs: Sequence[Run], stop: Stop) -> list[list[Candidates]] | None:
        batch, rows, row = self._batch, [], 0
        for run in runs:
            rows.append(range(row + max(0, run.wanted - run.start), row + len(run.tokens)))
            for position, token in enumerate(run.tokens, run.start):
                batch.token[row], batch.pos[row], batch.logits[row] = token, position, row in rows[-1]
                batch.n_seq_id[row], batch.seq_id[row][0] = 1, run.lane
                row += 1
        batch.n_tokens = row
        # The callback takes the GIL after every operation: worth it only where a batch lasts seconds.
        abort = lib.ggml_abort_callback(lambda _: stop.is_set()) if row > 64 else None
        lib.llama_set_abort_callback(self._handle, abort or lib.ggml_abort_callback(), None)
        if status := lib.llama_decode(self._handle, batch):
            reason = _why()
            if status == _NO_ROOM:
                return None
            stop.check()
            raise HarnessError(f"llama.cpp failed to decode (status {status}): {reason}")
        return [list(map(self._candidates, wanted)) for wanted in rows]

    def _candidates(self, row: int) -> Candidates:
        logits = np.ctypeslib.as_array(lib.llama_get_logits_ith(self._handle, row), (self._vocabulary,))
        best = np.argpartition(logits, -min(_TOP_K, len(logits)))[-_TOP_K:]
        candidates = np.zeros(len(best), _CANDIDATE)
        candidates["id"], candidates["logit"] = best, logits[best]
        return candidates.tobytes()


def logits_of(candidates: Candidates) -> dict[int, float]:
    return {int(token): float(logit) for token, logit, _ in np.frombuffer(candidates, _CANDIDATE)}


class Sampler:
    """llama.cpp's usual cut-offs, in its usual order, so that a llama-server samples alike.

    The first is top-k, so the best k tokens are all that need be kept of a distribution.
    """

    def __init__(self, temperature: float, seed: int) -> None:
        self.temperature, self.seed = temperature, seed
        self._chain = lib.llama_sampler_chain_init(lib.llama_sampler_chain_default_params())
        weakref.finalize(self, lib.llama_sampler_free, self._chain)
        for step in (
            lib.llama_sampler_init_top_k(_TOP_K),
            lib.llama_sampler_init_top_p(0.95, 1),
            lib.llama_sampler_init_min_p(0.05, 1),
            lib.llama_sampler_init_temp(temperature),
            lib.llama_sampler_init_dist(seed % 0xFFFFFFFF),  # 0xFFFFFFFF itself would mean "at random".
        ):
            lib.llama_sampler_chain_add(self._chain, step)

    def __call__(self, candidates: Candidates) -> int:
        count = len(candidates) // _CANDIDATE.itemsize
        tokens = (lib.llama_token_data * count).from_buffer_copy(candidates)
        array = lib.llama_token_data_array(tokens, count, -1, False)
        lib.llama_sampler_apply(self._chain, ctypes.byref(array))
        return int(array.data[array.selected].id)
