"""Choose what goes into one batch, so that llama.cpp's attention is cheap.

Attention has two forms on a CPU. In a batch of under 64 tokens, each token reads its own sequence's cells.
In a larger batch, 64 tokens at a time read the cells of all their sequences together, at a fifth of the price
for a cell. That suits a prompt. It is dear for one token each of many sequences that share little.
"""

from collections.abc import Sequence

from brownout.client.models.lanes import Goal, distinct

_TOGETHER = 64
_APART = 60
"""The largest batch of whole tiles in which each token attends by itself."""
_SAVING = 5
_FEW = 8
"""A sequence that lacks no more tokens than this is being generated, and has no prompt to be read."""


def next_batch(goals: Sequence[Goal], distances: Sequence[int]) -> list[Goal]:
    """The goals to advance, of these in their order of priority.

    A goal's distance is how many of its tokens have yet to be evaluated. Prompts go first, and by themselves.
    """
    prompts: list[Goal] = []
    unread = 0
    for goal, distance in zip(goals, distances, strict=True):
        if distance > _FEW and unread < _TOGETHER:
            prompts.append(goal)
            unread += distance
    if prompts:
        return prompts

    sequences = [goal.tokens for goal in goals]
    usual_length = sum(map(len, sequences)) / len(sequences)
    if distinct(sequences) < _SAVING * usual_length:
        return list(goals)
    return _with_guesses_that_fit(goals, _APART - sum(distances))


def _with_guesses_that_fit(goals: Sequence[Goal], room: int) -> list[Goal]:
    fitted = []
    for goal in goals:
        fitted.append(Goal(goal.tokens, goal.guess[: max(room, 0)]))
        room -= len(goal.guess)
    return fitted
