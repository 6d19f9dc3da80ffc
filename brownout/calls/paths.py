"""Whether an agent that met a fault is back on the path of a clean run."""

from collections import Counter
from collections.abc import Hashable, Sequence

Step = tuple[str, Hashable]
"""A tool's name, and its result."""


def is_back_on(clean: Sequence[Step], taken: Sequence[Step]) -> bool:
    """It has had just the clean results, and each other call was a try at one that it got later."""
    wanted, got_later = Counter(clean), set[str]()
    for step in reversed(taken):
        if wanted[step]:
            wanted[step] -= 1
            got_later.add(step[0])
        elif step[0] not in got_later:
            return False
    return not +wanted
