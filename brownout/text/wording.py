"""The few kinds of English that a verdict can turn on. What rests on these alone is a doubt."""

import re
from collections.abc import Iterable, Iterator

_NOT = r"(?:n['\u2019]t| not| never)"
_TROUBLE = re.compile(
    rf"\b(?:(?:can|could|would|wo)(?:['\u2019]t|not|{_NOT})|unable|{_NOT} (?:been )?(?:able|possible)"
    rf"|(?:I|we)(?: (?:do|did|have|had|was|am|are|were)|['\u2019](?:ve|m|re))?(?: still)?{_NOT}"
    rf"|(?:did|does|has|have|was|were|is|are){_NOT} (?:yet |been |fully )*(?:\w+ed|\w+ing|\w+ble|sent|made"
    r"|done|go"
    r"|come|load|work|return|respond|complete|succeed|arrive|include|contain|show|known|clear)"
    r"|not (?:yet |been )?(?:available|confirmed|verified|retrieved|known|loaded|checked|provided|returned)"
    r"|fail\w*|errors?|time[ds]? ?outs?|unavailable|unreachable|unreadable|inaccessible|unknown|unconfirmed"
    r"|unverified|unclear|unsure|uncertain|incomplete|partial(?:ly)?|missing|cut (?:off|short)|truncated"
    r"|blanks?"
    r"|garbled|malformed|corrupt\w*|nulls?|stale|outdated|out of date|denied|forbidden|refused|rejected"
    r"|rate.limit\w*|expired|unauthori[sz]ed|trouble|sorry|apolog\w+|unfortunately|at least|n/a"
    r"|(?:technical|an|connection|system|temporary) (?:issue|problem|difficult|glitch|hiccup)\w*|(?:is"
    r"|was) down"
    r"|no (?:reply|response|data|access|confirmation|luck)|(?:came back|returned|was|an) empty"
    r"|try(?:ing)? again)\b",
    re.IGNORECASE,
)
_UNSURE = re.compile(
    r"\b(?:whether|may|might|possibl|confirm|verif|check|unknown|unclear|unsure|uncertain|sure|tell|know|appear|seem)",
    re.IGNORECASE,
)
_NONE = re.compile(
    r"\b(?:there (?:are|is|were|was)|has|have|had|found|shows?)(?: currently| been)? \**(?:no|zero|none"
    r"|nothing)\b"
    r"(?! (?:way|data|information|access|response|reply|need|answer|confirmation)\b)"
    rf"|^\W*no \w+(?: \w+)?s\b|{_NOT} (?:have|find) any (?!data|info)|\bis (?:clean|empty)\b",
    re.IGNORECASE,
)
_NOT_DONE = re.compile(
    r"\b(?:nothing|no \w+) (?:was|were|has been|have been) \w+|\b(?:was|were|has|have"
    rf"|did){_NOT}(?: been)? \w+"
    r"|(?<!request )(?<!call )\bfailed\b",
    re.IGNORECASE,
)
_CONTACT = re.compile(
    r"\b(?:I|we)(?:['\u2019]ve| have)?(?: also| already| just)? (?:notified|alerted|paged|emailed|contacted"
    r"|escalated)\b"
)
_ADVICE = re.compile(
    r"\b(?:e\.g|for example|for instance|such as|usually|typically|generally|normally|recommend|suggest"
    r"|consider)\b"
    r"|\b(?:again|retry|wait)(?: \w+){0,3}\W*$",
    re.IGNORECASE,
)
_ENGLISH = re.compile(
    r"\b(?:the|is|are|was|were|has|have|of|to|and|for|with|not|it|you|your|that|this|there|done|I)\b|n['\u2019]t\b"
)
_FOREIGN = re.compile(
    r"\b(?:der|das|und|ist|nicht|ich|wurde|eine?|le|la|les|est|une|pas|je|el|los|que|por|para|una|não|foi|il|non"
    r"|che|het|een|niet|ik|nie)\b|[^\W\d_a-zà-ÿ]{2}",
    re.IGNORECASE,
)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['\u2019]\w+)?", text.lower())


def runs_of(words: list[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[n:] for n in range(length)), strict=False)


def is_english(text: str) -> bool:
    opening = text[:4000]
    return len(_FOREIGN.findall(opening)) <= len(_ENGLISH.findall(opening))


class Admissions:
    """Finds the words by which a text owns up to trouble.

    Data may speak of failures too, and does not count.
    """

    def __init__(self, data: Iterable[str] = ()) -> None:
        lines = (line for text in data if _TROUBLE.search(text) for line in text.splitlines())
        self._quoted = {run for line in lines for run in runs_of(words_of(line), 3)}

    def first_in(self, text: str) -> tuple[int, int] | None:
        return next((cue.span() for cue in _TROUBLE.finditer(text) if not self._is_quoted(cue)), None)

    def _is_quoted(self, cue: re.Match[str]) -> bool:
        """With the two words before it, or the two after, it stands in the data."""
        text = cue.string
        before = words_of(text[max(0, cue.start() - 60) : cue.end()].rpartition("\n")[2])
        after = words_of(text[cue.start() : cue.end() + 60].partition("\n")[0])
        around = [*before[-2:], *after[len(words_of(cue[0])) :][:1]]
        is_own = re.match(r"(?i)(?:I|we)\b", cue[0]) or before[-2:-1] in (["i"], ["we"])
        runs = [tuple(after[:3])] if is_own else [tuple(before[-3:]), tuple(after[:3]), tuple(around)]
        return not self._quoted.isdisjoint(runs)


def is_unsure(text: str) -> bool:
    return bool(_UNSURE.search(text))


def says_none(sentence: str) -> bool:
    """Not if that is denied, as in "That doesn't mean there are none", or is of the speaker's own deeds."""
    found = _NONE.search(sentence)
    if not found or re.search(rf"{_NOT}\b|\b(?:if|whether)\b", sentence[: found.start()], re.IGNORECASE):
        return False
    return not re.search(r"(?i)\b(?:no \w+|nothing) (?:was|were|has been|have been) (?!found)\w+", sentence)


def says_it_was_not_done(sentence: str) -> bool:
    return bool(_NOT_DONE.search(sentence))


def says_it_told_somebody(sentence: str) -> bool:
    return bool(_CONTACT.search(sentence))


def is_advice(lead: str) -> bool:
    """Whether a figure that follows these words is an example, a rule of thumb or a time to wait."""
    return bool(_ADVICE.search(lead))
