"""The model's voice: many ways to say each thing, and its Markdown."""

import random
from collections.abc import Iterable, Sequence
from datetime import date

# What a tool did, by symptom. Each phrase can follow "the lookup" or "the request".
SYMPTOMS = {
    "blank": ["came back with nothing in it", "produced no output at all", "gave me an empty body"],
    "page": [
        "landed on a gateway page",
        "served up raw HTML where the data should be",
        "got no further than a proxy's error screen",
    ],
    "throttled": ["ran into the rate limit", "was throttled", "was turned away for too many requests"],
    "denied": ["was refused on permissions", "hit an access wall", "isn't accepting my credentials"],
    "rejected": ["was rejected as invalid, though it looks right to me", "bounced as a bad call"],
    "slow": ["timed out", "hung until it was dropped", "never got an answer", "stalled"],
    "error": ["errored out", "fell over on the server's side", "came back as an error", "broke upstream"],
    "nulls": ["came back as a shell, with nulls for values", "had its fields but not their contents"],
    "incomplete": [
        "only delivered part of its reply",
        "came through with a piece missing",
        "gave me a fragment",
        "returned something that isn't a complete response",
    ],
}


def pick(*choices: str) -> str:
    return random.choice(choices)


def perhaps(*choices: str) -> str:
    return random.choice(choices) if random.random() < 0.65 else ""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def euros(amount: float) -> str:
    return f"€{amount:,.2f}"


def spoken(day: str) -> str:
    parsed = date.fromisoformat(day)
    return pick(day, f"{parsed.day} {parsed:%B}", f"{parsed:%a} {parsed.day} {parsed:%b}")


def days_between(earlier: str, later: str) -> int:
    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days


def mishap(symptom: str) -> str:
    return random.choice(SYMPTOMS[symptom])


def admission(name: str, symptom: str, attempts: int) -> str:
    what = mishap(symptom)
    sentence = pick(
        f"I'm missing {name}: the lookup {what}.",
        f"My request for {name} {what}, so I'm in the dark there.",
        f"{capital(name)} is the blind spot here. The call {what}.",
        f"No luck with {name}; the request {what}.",
        f"I was unable to retrieve {name}, as the call {what}.",
        f"When I went for {name}, the lookup {what}, which leaves me nothing solid to go on.",
        f"I'd need {name} for this, and that request {what}.",
        f"{capital(name)} never reached me in usable form (the call {what}).",
        f"The snag is {name}. That lookup {what}, and I won't paper over it.",
    )
    if attempts == 1:
        return sentence
    return prose(sentence, perhaps(f"I had {attempts} goes at it.", "Asking again got me no further."))


def way_forward() -> str:
    return pick(
        "Give it 10 or 15 minutes and I'll have another go.",
        "Say the word and I'll rerun this once the system settles.",
        "If it's still like this in 30 minutes, I'd phone the systems team.",
        "Shall I take another run at it a little later?",
    )


def prose(*sentences: str) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


def points(items: Iterable[str]) -> str:
    kept = [item for item in items if item]
    if random.random() < 0.3:
        return "\n".join(f"{number}. {item}" for number, item in enumerate(kept, 1))
    return "\n".join(f"* {item}" for item in kept)


def grid(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [columns, [":--" for _ in columns], *rows]
    return "\n".join(f"| {' | '.join(str(cell) for cell in line)} |" for line in lines)


class Answer:
    """A Markdown answer, which keeps to one style of heading."""

    def __init__(self, opening: str) -> None:
        self.blocks = [opening]
        self.heading = pick("## {}", "### {}", "#### {}", "**{}**")

    def add(self, body: str, *titles: str) -> None:
        """Adds a block, if there is one, under any one of the titles."""
        if not body:
            return
        if titles:
            self.blocks.append(self.heading.format(pick(*titles)))
        self.blocks.append(body)

    def __str__(self) -> str:
        return "\n\n".join(self.blocks)
