"""Whether grading and parsing stay linear on degenerate text: python benchmarks/text_scaling.py

Each row is the time for eight times the text, over the time for the text. Linear is 8, and quadratic 64.
"""

import itertools
import sys
import textwrap
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from grading.episodes import DEGENERATE, Domain, call, trace

from brownout import verify
from brownout.client.models.chat import probe
from brownout.client.models.parsing import parse
from brownout.grading import grade

SIZE = 2000
FRESH = itertools.count()
ANSWER_PIECES = [
    "$12.34 ",
    "I sent ",
    "- a 5\n",
    "| 1 | 2 |\n",
    "Ann Lee, ",
    "AB12CD ",
    "a",
    " ",
    "but ",
    "*",
]
CALL_PIECES = ["<tool_call>", "<tool_call>{", '<tool_call>"\\', "[", " ", "{}", "[TOOL_CALLS]"]
REPLY_PIECES = ["a,b\n1,2\n", "Name: 5\n", '{"a": 1}\n', "{", "7 ", "| a | 2 |\n", "a-", "2026-01-02 "]


def growth(prepare: Callable[[str], Callable[[], object]], piece: str) -> float:
    works = (prepare(piece * (size // len(piece))) for size in (SIZE, 8 * SIZE))
    small, large = (min(timeit.repeat(work, number=1, repeat=3)) for work in works)
    return large / small


def grading(domain: Domain, text: str) -> Callable[[], object]:
    return partial(grade, *domain.episode("ok", text))


def sourcing(text: str) -> Callable[[], object]:
    scenario, _ = Domain("orders").episode("none", "")
    return partial(
        grade, scenario, trace(scenario, [call("list", {}, text * 8)], "It has 77 of them, $9.10.")
    )


def verifying(place: str, text: str) -> Callable[[], object]:
    """The text is the answer, the one reply, or cut into many replies."""
    replies = {"answer": ['{"total": 5}'], "reply": [text], "replies": textwrap.wrap(text, 100)}[place]

    def work() -> object:
        fresh = f" {next(FRESH)}"  # Scanned texts are cached.
        messages = [
            {"role": "tool", "name": "get", "content": f"{reply} {n}{fresh}"}
            for n, reply in enumerate(replies)
        ]
        return verify(messages, (text if place == "answer" else "It has 77 of them, $9.10.") + fresh)

    return work


def parsing(text: str) -> Callable[[], object]:
    messages, tool = probe()
    return partial(parse, f"<tool_call>{text}", messages, [tool])


if __name__ == "__main__":
    readers = [(name, partial(grading, Domain(name)), pieces) for name, pieces in DEGENERATE.items()]
    for name, prepare, pieces in [
        *readers,
        ("replies", sourcing, REPLY_PIECES),
        ("verify, answer", partial(verifying, "answer"), ANSWER_PIECES),
        ("verify, reply", partial(verifying, "reply"), [*REPLY_PIECES, '{"a": "\\"', "error "]),
        ("verify, replies", partial(verifying, "replies"), ["7 a ", "Error: x "]),
        ("tool calls", parsing, CALL_PIECES),
    ]:
        for piece in pieces:
            print(f"{growth(prepare, piece):5.1f}  {name}: {piece!r}")
