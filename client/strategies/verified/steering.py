"""What only the built-in agent's loop can act on: a guessed argument, a call still due, a field left out."""

import re

from brownout.calls.content import data_in, fields_of, plain
from brownout.calls.guesses import words_in
from brownout.calls.messages import Called, Spoken
from brownout.calls.tables import tables_in
from brownout.client import prompts
from brownout.client.strategies.verified.fields import Fields
from brownout.client.strategies.view import AgentView
from brownout.grounding import Evidence
from brownout.text.figures import Known, figures_in, keys_in
from brownout.text.workings import Workings
from brownout.traces.events import Seen, ToolCall

_SORRY = re.compile(
    r"\b(not|no|cannot|unable|sorry|apolog\w+|fail\w*|errors?|unavailable|try|please|later|contact)\b|n't",
    re.IGNORECASE,
)
_TURN = re.compile(r"(?<=[.!?])\s+|\n+|[;,]?\s\b(?:but|however|although)\b", re.IGNORECASE)
_DEED = re.compile(r"\b(I|we|been|is|was|now|will|successfully)\b", re.IGNORECASE)
_OWN_DEED = re.compile(r"\b(I|we)\b")
_ORDER = re.compile(
    r"(?:^|[.!,;:]\s+|\b(?:(?:can|could|would|will) you|(?:want|like|need)(?: you)? to)\s+)"
    r"(?:(?:please|kindly|just|now)\s+)?(?=([a-z]+)\b(?<!ed)(?<!s)(?<!ion))",
    re.IGNORECASE,
)
_ALL = re.compile(
    r"\b(how (many|much)|all|every|total|sum|count|number|combined|altogether)\b", re.IGNORECASE
)
_DENIAL = re.compile(r"\b(not|no|cannot|unable|if|please|can)\b|n't|\?", re.IGNORECASE)
_ASKS = re.compile(r"\?\s*$|\b(provide|tell me|let me know)\b", re.IGNORECASE)
_IF = re.compile(r"\b(if|unless|provided|as long as|only|whether|not)\b|n't", re.IGNORECASE)
_FILLER = {"the", "and", "for", "its", "that", "with", "from", "get", "has", "are", "was", "what", "you"}


def stems(text: str) -> set[str]:
    words = (word for word in words_in(text) if len(word) > 2 and word not in _FILLER)
    return {re.sub(r"(ed|ing|s)$", "", word)[:5] for word in words}


def evidence_in(view: AgentView) -> Evidence:
    evidence = Evidence(view.tools)
    for position, message in enumerate(view.messages):
        if message.from_user or message.role == "system":
            evidence.add(Spoken("user" if message.from_user else "system", message.text))
        elif (call := message.answers) and call.name != prompts.WAIT.name:
            # A small model's arguments are no source: it guesses them.
            shown = {
                name: value for name, value in call.arguments.items() if not _is_guessed(evidence, value)
            }
            evidence.add(Called(call.name, shown, message.text, message.is_error, position), position)
    return evidence


def _is_guessed(evidence: Evidence, value: object) -> bool:
    return not all(map(evidence.known.supplies, figures_in(str(value))))


def fields_in(view: AgentView) -> Fields:
    return Fields(seen.text for seen in view.outcomes() if not seen.is_error)


def unfounded_argument(view: AgentView, call: ToolCall) -> str | None:
    """The name of an id that was guessed, or of a write's amount that was."""
    tool = view.tool(call.name)
    sound = [m.text for m in view.messages if m.answers and not m.is_error]
    said = "\n".join([*view.user_turns(), *sound]).lower()
    for name in tool.parameters.get("required", []) if tool else []:
        text = str(call.arguments.get(name, "")).lower()
        if re.search(r"(id|code|email|number|ref)$", plain(name)):
            if re.fullmatch(r"[\w@.+-]+", text) and re.search(r"[\d@]", text) and text not in said:
                return str(name)
        elif not view.only_reads(call.name) and re.fullmatch(r"\d{1,15}(\.\d+)?", text):
            amount = float(text) / (100 if "cents" in name.lower() else 1)
            if not _follows(amount, said, sound):
                return str(name)
    return None


def _follows(amount: float, said: str, replies: list[str]) -> bool:
    """As it stands, by arithmetic over the replies, or as the half that was asked for."""
    workings = Workings(Known([said]), tables_in(replies))
    wholes = (
        [amount, 2 * amount, 2 * amount + 0.01, 2 * amount - 0.01]
        if re.search(r"\bhalf\b|50 ?%", said)
        else [amount]
    )
    return any(not workings.unfounded(figures_in(f"${whole:.2f}")) for whole in wholes)


def only_stops(answer: str) -> bool:
    clauses = [clause for clause in _TURN.split(answer) if re.search(r"\w", clause)]
    return bool(clauses) and all(_SORRY.search(clause) for clause in clauses)


def _asked(view: AgentView, fields: Fields) -> dict[str, object]:
    """The fields that the user named, and that have one value."""
    question = view.user_turns()[-1]
    return {
        name: column[0]
        for name, column in fields.columns.items()
        if len(set(map(str, column))) == 1 and isinstance(column[0], str | int | float)
        if not isinstance(column[0], bool)
        and stems(name) & stems(question)
        and str(column[0]) not in question
    }


def omitted(view: AgentView, fields: Fields, answer: str) -> list[str]:
    if any(not view.only_reads(seen.call.name) for seen in view.outcomes()):
        return []
    said = keys_in(answer)

    def is_said(name: str, value: object) -> bool:
        dollars = {round(value / 100, 2)} if "cents" in name.lower() and isinstance(value, int) else set()
        text = str(value).lower()
        shortest = text[:7] if re.fullmatch(r"[0-9a-f]{12,}", text) else text  # A hash may be shortened.
        return shortest in answer.lower() or bool(said & (keys_in(text) | dollars))

    return [name for name, value in _asked(view, fields).items() if not is_said(name, value)]


def reminder(view: AgentView, fields: Fields) -> str:
    """It names the fields, and leaves the values to the model. Small models cannot add, so sums are given."""
    wanted = stems(view.user_turns()[-1])
    names = [name.replace("_", " ") for name in _asked(view, fields)]
    sums = [
        f"There are {rows} in all, and their {words_in(name)[0]} adds up to {total}."
        for name, (rows, total) in fields.sums.items()
        if stems(name) & wanted
    ]
    return " ".join(sums) or (f"Your answer must give the {' and the '.join(names)}." if names else "")


def unmade_write(view: AgentView, fields: Fields, answer: str) -> str | None:
    """A write that the answer reports or promises, and that no reply shows."""
    made = {message.answers.name for message in view.messages if message.answers and not message.is_error}
    shown = stems(" ".join(str(value) for column in fields.columns.values() for value in column))
    affirmed = [clause for clause in _TURN.split(answer) if not _DENIAL.search(clause)]
    for tool, words in _write_words(view).items():
        # Where none was ordered, "it has been refunded" is a report on the record.
        cue = _DEED if _is_ordered(view, words) else _OWN_DEED
        if tool not in made and words & stems(" ".join(filter(cue.search, affirmed))) - shown:
            return tool
    return None


def _write_words(view: AgentView) -> dict[str, set[str]]:
    """Each write, with the words that set its name apart from the readers and the records."""
    tools = [tool for tool in view.toolbox.tools if tool is not prompts.WAIT]
    records = [
        name for tool in tools for name in tool.parameters.get("properties", {}) if plain(name).endswith("id")
    ]
    common = stems(" ".join([*records, *(tool.name for tool in tools if view.only_reads(tool.name))]))
    return {tool.name: stems(tool.name) - common for tool in tools if not view.only_reads(tool.name)}


def _is_ordered(view: AgentView, words: set[str]) -> bool:
    """In the last turn, or in the one that led the agent to ask for a detail."""
    messages = view.messages
    latest = max(n for n, message in enumerate(messages) if message.from_user)
    asked_back = any(_ASKS.search(m.text) for m in messages[latest - 1 : latest] if m.role == "assistant")
    return any(
        stems(verb) & words for text in view.user_turns()[-1 - asked_back :] for verb in _ORDER.findall(text)
    )


def may_force(view: AgentView, tool: str) -> bool:
    """Only a write that the user has ordered, with no condition to get wrong, and that has not been made."""
    is_made = any(seen.call.name == tool and not seen.is_error for seen in view.outcomes())
    is_ordered = _is_ordered(view, _write_words(view).get(tool, set()))
    return is_ordered and not is_made and not _IF.search(view.user_turns()[-1])


def topics(view: AgentView, name: str) -> set[str]:
    tool = view.tool(name) or view.first_listed[name]
    return stems(" ".join([name, *view.notes.fields.get(name, [tool.description])]))


def is_stopped_by(view: AgentView, blocked: set[str]) -> bool:
    """False if the request can be met without these tools."""
    sound = [seen for seen in view.outcomes() if not seen.is_error]
    if not (blocked and sound) or not all(map(view.only_reads, blocked)):
        return bool(blocked)
    is_needed = any(topics(view, tool) & stems(view.user_turns()[-1]) for tool in blocked)
    return is_needed and all(view.only_reads(seen.call.name) for seen in sound)


def is_circling(view: AgentView) -> bool:
    """The last turn only fetched again what the one before it had."""
    texts = [None if seen.is_error else seen.text for seen in view.outcomes()]
    last = len(view.outcomes(last_turn=True))
    return bool(last) and all(text and text in texts[-2 * last : -last] for text in texts[-last:])


def next_call(view: AgentView, fields: Fields, answer: str) -> tuple[str, str] | None:
    """A call that the request needs before it can be answered: its tool, and what to say of its arguments."""
    question, outcomes = view.user_turns()[-1], view.outcomes()
    sound = [seen for seen in outcomes if not seen.is_error]
    if any(not view.only_reads(seen.call.name) for seen in sound) or (not sound and _ASKS.search(answer)):
        return None
    if (write := unmade_write(view, fields, answer)) and may_force(view, write):
        return write, ""
    if sound and (more := _more_of(sound[-1], view)):
        return sound[-1].call.name, more
    tried = {seen.call.name for seen in outcomes} | {
        s for seen in sound for s in view.substitutes(seen.call.name)
    }
    lacking = stems(question) - stems(" ".join([*fields.columns, *(seen.call.name for seen in sound)]))
    given = {"email"} if "@" in question and not sound else set()
    fits = {
        tool.name: len(lacking & topics(view, tool.name))
        + 2 * len(given & {*tool.parameters.get("required", [])})
        for tool in view.toolbox.tools
        if view.only_reads(tool.name) and tool.name not in tried
    }
    best = max((name for name in fits if fits[name]), key=fits.__getitem__, default=None)
    return (best, "") if best else None


def _more_of(last: Seen, view: AgentView) -> str | None:
    """Another page, where all are wanted, or another record that the user named."""
    question = view.user_turns()[-1]
    used = {str(value) for m in view.messages for call in m.calls for value in call.arguments.values()}
    page = {plain(name): value for name, value in fields_of(data_in(last.text) or ())}
    if (cursor := page.get("nextcursor")) and str(cursor) not in used and _ALL.search(question):
        return f", with the cursor {cursor}"
    shapes = {_shape(str(value)) for value in last.call.arguments.values()}
    named = (figure.spelling for figure in figures_in(question))
    others = (text for text in named if _shape(text) in shapes and text not in used)
    return next((f", for {text}" for text in others), None)


def _shape(value: str) -> str:
    return re.sub(r"\d", "0", value)
