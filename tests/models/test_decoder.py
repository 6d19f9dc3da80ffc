"""The sharing of computation, on a stand-in cache that checks how it is used, and then on a real model."""

import math
import random
from collections import deque

import anyio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brownout.client.models.decoder import ON_A_CPU, AtOnce, Decoder, Job
from brownout.client.models.threads import Stop
from brownout.core.seeds import derive_seed
from brownout.core.tasks import gather


def follows(tokens):
    return bytes([derive_seed(tokens) % 4, derive_seed(tokens, 1) % 4])


class CountingCache:
    """What follows depends on all that a lane really holds. Forks share the `size` cells."""

    follows = staticmethod(follows)

    def __init__(self, lanes, size=math.inf, rewinds=True, window=math.inf):
        self.lanes, self.size, self.rewinds, self.window = lanes, size, rewinds, window
        self.first = [0] * lanes
        self.held = [[] for _ in range(lanes)]
        self.evaluated, self.batches = [], 0
        self.shapes = []

    def shorten(self, lane, length):
        del self.held[lane][length if self.rewinds or length == len(self.held[lane]) else 0 :]
        if not self.held[lane]:
            self.first[lane] = 0
        return len(self.held[lane])

    def can_go_on(self, lane, length):
        return self.first[lane] <= max(0, length - self.window)

    def fork(self, source, lane, length):
        assert not self.held[lane]
        self.held[lane] = self.held[source][:length]
        self.first[lane] = self.first[source]

    def evaluate(self, runs, stop):
        if (
            len({id(cell) for lane in self.held for cell in lane}) + sum(len(run.tokens) for run in runs)
            > self.size
        ):
            return None
        assert len({run.lane for run in runs}) == len(runs)
        self.batches += 1
        self.shapes.append([len(run.tokens) for run in runs])
        for run in runs:
            assert run.start == len(self.held[run.lane])
            assert self.can_go_on(run.lane, run.start), "its window has lost cells"
            self.first[run.lane] = max(0, run.start - self.window)
            for token in run.tokens:
                self.held[run.lane].append([token])
                self.evaluated.append(tuple(cell[0] for cell in self.held[run.lane]))
        sequences = [[cell[0] for cell in self.held[run.lane]] for run in runs]
        return [
            [self.follows(tokens[: last + 1]) for last in range(run.wanted, len(tokens))]
            for run, tokens in zip(runs, sequences, strict=True)
        ]


def job(prompt, seed):
    return Job(prompt, random.Random(seed).choice, lambda tokens: tokens[-1] == 0, limit=12)


def alone(prompt, seed):
    output, draws = [], random.Random(seed)
    while len(output) < 12 and output[-1:] != [0]:
        output.append(draws.choice(follows(prompt + output)))
    return output


def finish(decoder, jobs):
    while left := [job for job in jobs if not job.finished]:
        decoder.step(left, Stop())
    assert not any(job.failure for job in jobs)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    prompts=st.lists(st.lists(st.integers(1, 2), min_size=1, max_size=20), min_size=1, max_size=14),
    shape=st.sampled_from(
        [(32, math.inf), (4, math.inf), (32, 32), (2, 40), (1, 32, False), (32, math.inf, True, 3)]
    ),
)
def test_each_job_gets_what_it_would_get_alone(prompts, shape):
    jobs = [job(prompt, seed) for seed, prompt in enumerate(prompts)]
    finish(Decoder(CountingCache(*shape)), jobs)
    assert [job.output for job in jobs] == [alone(prompt, seed) for seed, prompt in enumerate(prompts)]


async def test_concurrent_trials_evaluate_each_distinct_prefix_once():
    decoder = Decoder(cache := CountingCache(32))
    prompts = [[1] * 700 + [2 + trial % 2] * 5 for trial in range(10)]
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(decoder.serve)
        outputs = await gather(decoder.generate(job(prompt, seed)) for seed, prompt in enumerate(prompts))
        tasks.cancel_scope.cancel()
    assert outputs == [alone(prompt, seed) for seed, prompt in enumerate(prompts)]
    assert len({tuple(output) for output in outputs}) > 2, "samples are not shared"
    assert len(cache.evaluated) == len(set(cache.evaluated))
    assert cache.batches <= 4 + 2 * max(map(len, outputs))


def test_conversations_that_overflow_the_cache_do_not_keep_pushing_one_another_out():
    decoder = Decoder(cache := CountingCache(128, 1500))
    going = {Job([10 + n // 4] * 150 + [n] * 10, min, lambda _: False, 10): 3 for n in range(40)}
    while going:
        decoder.step(list(going), Stop())
        for done in [job for job in going if job.finished]:
            if turns := going.pop(done) - 1:
                going[Job(done.prompt + done.output + [7] * 20, min, lambda _: False, 10)] = turns
    assert len(cache.evaluated) < 1.3 * len(set(cache.evaluated))


def play(decoder, episodes=16, turns=4):
    """Long conversations on one prefix. Gives the number of batches at which each ended."""
    going, ends = [Job([9] * 200 + [10 + n] * 10, min, lambda _: False, 10) for n in range(episodes)], []
    while going:
        decoder.step(going, Stop())
        for done in [job for job in going if job.finished]:
            going.remove(done)
            if done.progress + 1 < turns:
                going.append(
                    Job(done.prompt + done.output + [7] * 60, min, done.is_over, 10, done.progress + 1)
                )
            else:
                ends.append(decoder._cache.batches)
    return ends


def test_the_furthest_episodes_finish_first_and_little_is_evaluated_again():
    ends = play(Decoder(cache := CountingCache(32, 1500), AtOnce(4, 4)))
    assert ends[0] < ends[-1] / 3
    assert len(cache.evaluated) < 1.1 * len(set(cache.evaluated))


def test_a_large_batch_never_spans_many_sequences_that_share_little():
    decoder = Decoder(cache := CountingCache(128), AtOnce(16, 16))
    cache.follows = lambda tokens: bytes([1 + len(tokens) % 7])  # So that guesses could fill a batch.
    finish(decoder, [Job([10 + n] * (100 + n), min, lambda _: False, 80) for n in range(16)])
    assert max(map(len, cache.shapes)) == 16
    assert max(len(shape) for shape in cache.shapes if sum(shape) >= 64) <= 5


@pytest.mark.parametrize(("own_tokens", "together"), [(10, 24), (600, 8)])
def test_more_sequences_advance_together_if_they_are_alike(own_tokens, together):
    decoder = Decoder(cache := CountingCache(128), ON_A_CPU)
    cache.follows = lambda tokens: bytes([derive_seed(tokens[-700:]) % 200])
    cache.evaluated = deque(maxlen=0)
    finish(decoder, [Job([9] * 50 + [10 + n] * own_tokens, min, lambda _: False, 5) for n in range(24)])
    assert max(map(len, cache.shapes)) == together


def test_a_large_pool_is_not_left_full_of_finished_episodes():
    play(Decoder(cache := CountingCache(32), AtOnce(2, 2), kept=500))
    assert len({id(cell) for lane in cache.held for cell in lane}) < 1500
    assert len(cache.evaluated) == len(set(cache.evaluated))


def test_a_job_that_waits_for_a_whole_tile_keeps_its_cells():
    decoder = Decoder(cache := CountingCache(32, 300))
    finish(decoder, [Job([10 + n] * 15, min, lambda _: False, 20) for n in range(11)])
    assert len(cache.evaluated) < 1.08 * len(set(cache.evaluated))


def test_a_loop_is_guessed_ahead_and_a_wrong_guess_changes_nothing():
    def looping(tokens):
        return bytes([9 if len(tokens) == 150 else 1 + len(tokens) % 7])

    decoder = Decoder(cache := CountingCache(32))
    cache.follows = looping
    finish(decoder, [loop := Job([8] * 10, min, lambda _: False, 300)])
    assert loop.output == [looping([0] * length)[0] for length in range(10, 310)]
    assert cache.batches < 80
    assert sum(map(len, cache.held)) < 310, "wrong guesses do not stay in the cache"


@pytest.mark.model
def test_a_real_models_distributions_match_the_plain_path(small_gguf):
    from brownout.client.models.llama import Context, Sampler, Weights, logits_of

    weights = Weights(small_gguf, Stop())
    topics = ("the sea", "a train", "the sea at night", "a cat")
    prompts = [
        weights.tokenize(f"<|im_start|>user\nWrite about {t}.<|im_end|>\n<|im_start|>assistant\n")
        for t in topics
    ]

    def generate(lanes, size, replays):
        """The distributions that each job met. It samples its own tokens, or replays another run's."""
        met = [[] for _ in replays]

        def sampler(index, own):
            def sample(candidates):
                met[index].append(logits_of(candidates))
                return replays[index][len(met[index]) - 1] if replays[index] else own(candidates)

            return sample

        jobs = [
            Job(prompts[n % 4], sampler(n, Sampler(1, n)), lambda _: False, 24) for n in range(len(replays))
        ]
        finish(decoder := Decoder(Context(weights, size, 1, lanes=lanes)), jobs)
        decoder.close()
        return [job.output for job in jobs], [logits for steps in met for logits in steps]

    def probabilities(logits):
        total = sum(map(math.exp, logits.values()))
        return {token: math.exp(logit) / total for token, logit in logits.items()}

    # Too small a cache for all of them, so that lanes are also evicted and evaluated again.
    outputs, shared = generate(64, 512, [None] * 32)
    _, plain = generate(1, 512, outputs)
    weights.close()
    pairs = [(probabilities(one), probabilities(other)) for one, other in zip(shared, plain, strict=True)]
    distances = [sum(abs(p.get(t, 0) - q.get(t, 0)) for t in p | q) / 2 for p, q in pairs]
    assert sum(distances) / len(distances) < 0.04
    assert max(distances) < 0.2
