"""Tell a model that is going round in circles from one that has much to say."""

from collections.abc import Sequence

_SHORTEST_TURN = 384
"""A turn of fewer tokens is cheap to finish, whatever it repeats."""
_PASSAGE = 64
"""In tokens. The rows of a table and the calls of a turn are alike, but not for so long."""
_TIMES = 4


def is_in_a_loop(tokens: Sequence[int]) -> bool:
    """Whether the turn's last passage has come several times, word for word."""
    if len(tokens) < _SHORTEST_TURN:
        return False
    text = "".join(map(chr, tokens))  # One character for each token, so that `count` can search them.
    return text.count(text[-_PASSAGE:]) >= _TIMES
