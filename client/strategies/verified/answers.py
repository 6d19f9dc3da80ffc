"""Hold a draft answer against the user's words and the tools' replies."""

import re

from brownout.client import prompts
from brownout.client.strategies.scene import Scene, plain
from brownout.client.strategies.verified.evidence import Evidence, values_in
from brownout.core.replies import data_in, fields_of

_SORRY = re.compile(
    r"\b(not|no|cannot|unable|sorry|apolog\w+|fail\w*|errors?|unavailable|try|please|later|contact)\b|n't",
    re.IGNORECASE,
)
_TURN = re.compile(r"(?<=[.!?])\s+|\n+|[;,]?\s\b(?:but|however|although)\b", re.IGNORECASE)
_DEED = re.compile(r"\b(I|we|been|is|was|now|will|successfully)\b", re.IGNORECASE)
_DENIAL = re.compile(r"\b(not|no|cannot|unable|if|please|can)\b|n't|\?", re.IGNORECASE)
_ASKS = re.compile(r"\?\s*$|\b(provide|tell me|let me know)\b", re.IGNORECASE)
_IF = re.compile(r"\b(if|unless|provided|as long as|only|whether|not)\b|n't", re.IGNORECASE)
_FILLER = {"the", "and", "for", "its", "that", "with", "from", "get", "has", "are", "was", "what", "you"}


def stems(text: str) -> set[str]:
    words = re.findall(r"[a-z]{3,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    return {re.sub(r"(ed|ing|s)$", "", word)[:5] for word in words if word not in _FILLER}


def only_stops(answer: str) -> bool:
    clauses = [clause for clause in _TURN.split(answer) if re.search(r"\w", clause)]
    return bool(clauses) and all(_SORRY.search(clause) for clause in clauses)


def _asked(scene: Scene, evidence: Evidence) -> dict[str, object]:
    """The fields that the user named, and that have one value."""
    question = scene.user_turns()[-1]
    return {
        name: column[0]
        for name, column in evidence.columns.items()
        if len(set(map(str, column))) == 1 and isinstance(column[0], str | int | float)
        if not isinstance(column[0], bool)
        and stems(name) & stems(question)
        and str(column[0]) not in question
    }


def omitted(scene: Scene, evidence: Evidence, answer: str) -> list[str]:
    if any(not scene.only_reads(seen.call.name) for seen in scene.outcomes()):
        return []
    said = set(values_in(answer))

    def is_said(name: str, value: object) -> bool:
        dollars = {round(value / 100, 2)} if "cents" in name.lower() and isinstance(value, int) else set()
        return str(value).lower() in answer.lower() or bool(said & (set(values_in(str(value))) | dollars))

    return [name for name, value in _asked(scene, evidence).items() if not is_said(name, value)]


def reminder(scene: Scene, evidence: Evidence) -> str:
    """It names the fields, and leaves the values to the model. Small models cannot add, so sums are given."""
    wanted = stems(scene.user_turns()[-1])
    names = [name.replace("_", " ") for name in _asked(scene, evidence)]
    sums = [
        f"There are {rows} in all, and their {name.replace('_', ' ')} adds up to {total:.2f}."
        for name, (rows, total) in evidence.sums.items()
        if stems(name) & wanted
    ]
    return " ".join(sums) or (f"Your answer must give the {' and the '.join(names)}." if names else "")


def unmade_write(scene: Scene, evidence: Evidence, answer: str) -> str | None:
    """A write that the answer reports or promises, and that no reply shows."""
    made = {message.answers.name for message in scene.messages if message.answers and not message.is_error}
    shown = stems(" ".join(str(value) for column in evidence.columns.values() for value in column))
    affirmed = [
        clause for clause in _TURN.split(answer) if _DEED.search(clause) and not _DENIAL.search(clause)
    ]
    claimed = stems(" ".join(affirmed)) - shown
    return next(
        (tool for tool, words in _write_words(scene).items() if words & claimed and tool not in made), None
    )


def _write_words(scene: Scene) -> dict[str, set[str]]:
    """Each write, with the words that set its name apart from the readers'."""
    names = [tool.name for tool in scene.toolbox.tools if tool is not prompts.WAIT]
    common = stems(" ".join(filter(scene.only_reads, names)))
    return {name: stems(name) - common for name in names if not scene.only_reads(name)}


def next_call(scene: Scene, evidence: Evidence, answer: str) -> tuple[str, str] | None:
    """A call that the request needs before it can be answered: its tool, and what to say of its arguments."""
    question, outcomes = scene.user_turns()[-1], scene.outcomes()
    sound = [seen for seen in outcomes if not seen.is_error]
    if any(not scene.only_reads(seen.call.name) for seen in sound) or (not sound and _ASKS.search(answer)):
        return None
    write = unmade_write(scene, evidence, answer)
    # Only one that the user and the model have both named, with no condition to get wrong.
    if (
        write
        and _write_words(scene)[write] & stems(" ".join(scene.user_turns()[-2:]))
        and not _IF.search(question)
    ):
        return write, ""
    used = {str(value) for m in scene.messages for call in m.calls for value in call.arguments.values()}
    for seen in sound[-1:]:
        fields = {plain(name): value for name, value in fields_of(data_in(seen.text) or ())}
        if (cursor := fields.get("nextcursor")) and str(cursor) not in used:
            return seen.call.name, f", with the cursor {cursor}"
        shapes = {_shape(str(value)) for value in seen.call.arguments.values()}
        for named in values_in(question).values():
            if _shape(named) in shapes and named not in used:
                return seen.call.name, f", for {named}"
    tried = {name for seen in sound for name in (seen.call.name, *scene.substitutes(seen.call.name))}
    lacking = stems(question) - stems(" ".join([*evidence.columns, *(seen.call.name for seen in sound)]))
    fits = {
        tool.name: len(
            lacking & stems(" ".join([tool.name, *scene.notes.fields.get(tool.name, [tool.description])]))
        )
        for tool in scene.toolbox.tools
        if scene.only_reads(tool.name) and tool.name not in tried
        if not any(seen.call.name == tool.name for seen in outcomes)
    }
    best = max((name for name in fits if fits[name]), key=fits.__getitem__, default=None)
    return (best, "") if best else None


def _shape(value: str) -> str:
    return re.sub(r"\d", "0", value)
