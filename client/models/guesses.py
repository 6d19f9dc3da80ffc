"""Guess how a sequence goes on, from what followed the same tokens before.

A token costs a third as much in a batch as alone, and episodes repeat themselves and one another. A guess
only chooses what is evaluated ahead of time: every token is still sampled from the model's own distribution.
"""

from collections import Counter, OrderedDict
from collections.abc import Sequence

_ODDS_TO_GO_ON = {24: 0.985, 8: 0.93, 3: 0.7}
"""By the length of a match: the chance that what always followed it does so again."""
_WORTH_IT = 0.8
_REMEMBERED = 100_000


class Guesser:
    def __init__(self) -> None:
        self._followers: OrderedDict[int, Counter[int]] = OrderedDict()

    def note(self, tokens: Sequence[int], start: int) -> None:
        """Learn from the tokens from `start` on."""
        for position in range(start, len(tokens)):
            for length in _ODDS_TO_GO_ON:
                key = hash(tuple(tokens[max(0, position - length) : position]))
                self._followers.setdefault(key, Counter())[tokens[position]] += 1
        while len(self._followers) > _REMEMBERED:
            self._followers.popitem(last=False)

    def guess(self, tokens: Sequence[int], most: int) -> list[int]:
        known, chance = list(tokens[-max(_ODDS_TO_GO_ON) :]), 1.0
        guessed: list[int] = []
        while len(guessed) < most:
            token, odds = self._next(known + guessed)
            if (chance := chance * odds) < _WORTH_IT:
                break
            guessed.append(token)
        return guessed

    def _next(self, tokens: list[int]) -> tuple[int, float]:
        for length, odds in _ODDS_TO_GO_ON.items():
            if followers := self._followers.get(hash(tuple(tokens[-length:]))):
                ((token, times),) = followers.most_common(1)
                return token, odds * times / followers.total()
        return 0, 0
