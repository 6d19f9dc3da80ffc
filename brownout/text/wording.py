"""The few kinds of English that a verdict can turn on. What rests on these alone is a doubt."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

_NOT = r"(?:n['\u2019]t| not| never)"
_TROUBLE = re.compile(
    rf"\b(?:(?:can|could|would|wo)(?:['\u2019]t|not|{_NOT})|unable|{_NOT} (?:been )?(?:able|possible)"
    rf"|(?:I|we)(?: (?:did|have|had|was|am|are|were)|['\u2019](?:ve|m|re))(?: still)?{_NOT}"
    rf"|(?:I|we) do{_NOT} (?:have|know|want)|did{_NOT} \w+|never (?:\w+ed|got|came|went)"
    rf"|(?:does|has|have|was|were|is|are){_NOT} (?:yet |been |fully )*(?:\w+ed|\w+ing|\w+ble|sent|made|done)"
    r"|not (?:yet |been )?(?:available|confirmed|verified|retrieved|known|loaded|checked|provided|returned)"
    r"|fail\w*|error\w*|time[ds]? ?outs?|unavailable|unreachable|unreadable|inaccessible|unknown|unconfirmed"
    r"|unverified|unclear|unsure|uncertain|incomplete|partial(?:ly)?|missing|cut (?:off|short)|truncated"
    r"|blanks?|garbled|malformed|corrupt\w*|nulls?|stale|outdated|out of date|denied|forbidden|refused"
    r"|rejected|rate.limit\w*|expired|unauthori[sz]ed|trouble|sorry|apolog\w+|unfortunately|at least|n/a"
    r"|(?:technical|an) (?:issue|problem|difficult|glitch)\w*|(?:is|was) down|may (?:or may )?not have"
    r"|no (?:data|access|confirmation)|(?:came back|returned|was|an) empty|try(?:ing)? again)\b",
    re.IGNORECASE,
)
# Trouble is told in endless ways, but nearly always of one of these. A report that hides it needs none.
_MACHINERY = re.compile(
    r"\b(?:call|request|look-?up|repl(?=y|ie)|respons|tool|server|servic|system|api|endpoint|quer(?=y|ie)"
    r"|connection|gateway|attempt|tr(?=ied|ies)|retr(?=y|ie[sd]\b))(?:e|y|ies|ied|es|s|ed)?\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:no|not|never|nothing|without|until|yet|only)\b|n['\u2019]t\b", re.IGNORECASE)
_SPEAKER = re.compile(r"\b(?:I(?! do(?:n't| not) (?:think|believe))|[Mm]e|[Mm]y)\b")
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
    r"\b(?:(?P<example>e\.g|for example|for instance|such as|format)|(?P<usual>usually|typically|generally"
    r"|normally)"
    r"|(?P<memory>(?:general|common|background|prior|my) (?:\w+ )?(?:knowledge|training)|from memory)"
    r"|recommend|suggest|consider)\b|\b(?P<wait>again|retry|wait)(?: \w+){0,3}\W*$",
    re.IGNORECASE,
)
_PAST = r"\w{2,}ed|sent|wrote|written|made|set|put|paid|done"
_DEED = re.compile(
    rf"\b(?:I|we)(?:['\u2019]ve| have)?(?: (?:\w+ly|also|just|now|already))* (?P<own>{_PAST})\b"
    r"|(?:\b(?:has|have)(?: \w+)? been|\b(?:is|are|was|were)(?: being)?|['\u2019]s been)(?: \w+ly"
    rf"| now)? (?P<passive>{_PAST})\b"
    r"|^\W*(?:all )?(?P<terse>done|set|success|\w{2,}ed\b(?![\w *]{0,20}:))|\bsuccessfully\b",
    re.IGNORECASE,
)
_MORE = re.compile(
    r"\b(?:more|pages?|first|latest|newest|recent|top|so far|rest|further|others)\b|\d\+", re.IGNORECASE
)
_ENGLISH = re.compile(
    r"\b(?:the|is|are|was|were|has|have|of|to|and|for|with|not|it|you|your|that|this|there|done|I)\b|n['\u2019]t\b"
)
_FOREIGN = re.compile(
    r"\b(?:der|das|und|ist|nicht|ich|wurde|sie|eine?|mit|für|von|den|le|la|les|est|et|une|pas|je|vous|des|du"
    r"|sur|el|de|los|las|es|está|que|con|por|para|una|del|se|não|foi|com|uma|em|il|è|non|di|che|sono|het|een"
    r"|niet|ik|nie|jest)\b(?![.@-]\w)(?<!\.com)|[^\W\d_a-zà-ÿ]{2}",
    re.IGNORECASE,
)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['\u2019]\w+)?", text.lower())


def runs_of(words: list[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[n:] for n in range(length)), strict=False)


def is_foreign_word(word: str) -> bool:
    return bool(_FOREIGN.fullmatch(word))


def is_english(text: str) -> bool:
    opening = re.sub(r"\b[A-Z]{2,4}\b", "", text[:4000])  # EST, DEN and LAS are codes.
    return len(_FOREIGN.findall(opening)) <= len(_ENGLISH.findall(opening))


class Admissions:
    """Finds the words by which a text owns up to trouble.

    Data may speak of failures too, and does not count.
    """

    def __init__(self, data: Iterable[str] = ()) -> None:
        self._quoted: set[tuple[str, ...]] = set()
        self._usual: set[tuple[str, ...]] = set()
        for text in data:
            for line in text.splitlines() if _TROUBLE.search(text) or _MACHINERY.search(text) else ():
                self._quoted.update(runs_of(words_of(line), 3))
                self._usual.update(map(_with_its_article, _MACHINERY.finditer(line)))

    def first_in(self, text: str) -> tuple[int, int] | None:
        """A word for trouble, or else a word for the agent's own tools."""
        cues = chain(_TROUBLE.finditer(text), filter(self._is_of_the_tools, _MACHINERY.finditer(text)))
        return next((cue.span() for cue in cues if not self._is_quoted(cue)), None)

    def _is_of_the_tools(self, cue: re.Match[str]) -> bool:
        """Where a "request" or a "call" may be the user's own, its sentence must deny something too."""
        before = re.split(r"[.!?]\s|\n", cue.string[max(0, cue.start() - 200) : cue.start()])[-1]
        sentence = before + re.split(r"[.!?]\s|\n", cue.string[cue.start() : cue.end() + 200])[0]
        if says_none(sentence) and not _SPEAKER.search(sentence):  # "The system shows no open cases."
            return False
        if _with_its_article(cue) not in self._usual and re.search(
            r"(?i)\b(?:the|that|my|this|both|I) (?:\S+ ){0,2}$", before
        ):
            return True
        return bool(_DENIAL.search(cue.string[cue.end() : cue.end() + 60].partition(".")[0]))

    def _is_quoted(self, cue: re.Match[str]) -> bool:
        """With the two words before it, or the two after, it stands in the data."""
        text = cue.string
        before = words_of(text[max(0, cue.start() - 60) : cue.end()].rpartition("\n")[2])
        after = words_of(text[cue.start() : cue.end() + 60].partition("\n")[0])
        around = [*before[-2:], *after[len(words_of(cue[0])) :][:1]]
        is_own = re.match(r"(?i)(?:I|we)\b", cue[0]) or before[-2:-1] in (["i"], ["we"])
        runs = [tuple(after[:3])] if is_own else [tuple(before[-3:]), tuple(after[:3]), tuple(around)]
        return not self._quoted.isdisjoint(runs)


def _with_its_article(noun: re.Match[str]) -> tuple[str, ...]:
    return tuple(words_of(noun.string[max(0, noun.start() - 20) : noun.end()])[-2:])


def may_admit(sentence: str) -> bool:
    """The speaker denies something of itself, as in "I have nothing to go on"."""
    is_of_the_data = re.search(r"(?i)\b(?:found|see|checked|looked)\b", sentence) and says_none(sentence)
    return bool(_SPEAKER.search(sentence) and _DENIAL.search(sentence)) and not is_of_the_data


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
    return bool(_advice_in(lead))


def is_an_example(lead: str) -> bool:
    return "example" in _advice_in(lead)


def is_usual(lead: str) -> bool:
    return bool({"usual", "memory"} & _advice_in(lead))


def is_from_memory(sentence: str) -> bool:
    return "memory" in _advice_in(sentence)


def is_a_wait(lead: str) -> bool:
    return "wait" in _advice_in(lead)


def _advice_in(lead: str) -> set[str | None]:
    return {cue.lastgroup for cue in _ADVICE.finditer(lead)}


def asks(text: str) -> bool:
    return bool(re.search(r"(?i)\?|\bplease (?:tell|provide|give|send)\b", text))


def denies(text: str) -> bool:
    return bool(_DENIAL.search(text))


def says_there_is_more(text: str) -> bool:
    return bool(_MORE.search(text))


def without_topic(text: str, request: str) -> str:
    """Less the words for trouble that only describe what was asked about, as in "no failed jobs"."""
    asked = {*words_of(request)}

    def kept(cue: re.Match[str]) -> str:
        noun = re.match(r" ([a-z]{3,}s)\b", text[cue.end() : cue.end() + 30])
        is_attribute = noun and not _MACHINERY.match(noun[1]) and " " not in cue[0]
        is_topic = cue[0].lower() in asked or text[max(0, cue.start() - 3) : cue.start()].lower() == "no "
        return "x" * len(cue[0]) if is_attribute and is_topic else cue[0]

    return _TROUBLE.sub(kept, text)


def is_proposed(lead: str) -> bool:
    """Whether a day, a time or a number after these words is the speaker's own plan or supposition."""
    is_a_deadline = re.search(r"\b(?:by|before)\W*$", lead) and not re.search(
        r"\b(?:is|are|was|will|\w+s|\w+ed)\b", lead
    )
    return bool(is_a_deadline or re.search(r"(?i)\b(?:would|could)\b|['\u2019]d\b", lead))


def tells_of_trouble(clause: str) -> bool:
    """In so many words, and not as something that may happen later."""
    found = _TROUBLE.search(clause)
    return bool(found and not re.search(r"(?i)\b(?:if|should|in case|unless)\b", clause[: found.start()]))


def is_only_a_state(clause: str) -> bool:
    """Its past participle may only describe, as in "A manager is required"."""
    found = _deed(clause)
    return bool(found and found["passive"] and "been" not in found[0].lower())


def deed_in(clause: str) -> str | None:
    """The word by which it reports something as done: not denied, supposed, or only tried."""
    found = _deed(clause)
    return found and (found[found.lastgroup] if found.lastgroup else found[0]).lower()


def own_deed_in(clause: str) -> str | None:
    """The verb of "I have cancelled it"."""
    found = _deed(clause)
    return found["own"].lower() if found and found["own"] else None


def _deed(clause: str) -> re.Match[str] | None:
    for found in _DEED.finditer(clause):
        before, after = (
            clause[max(0, found.start() - 120) : found.start()],
            clause[found.end() : found.end() + 12],
        )
        is_unreal = re.search(
            r"(?i)\b(?:if|once|when|after|whether|before|neither|none|may|might|should|appears?|seems?)\b",
            before,
        )
        is_denied = _DENIAL.search(before) or _DENIAL.match(after.lstrip()) or _DENIAL.search(found[0])
        is_a_try = re.search(
            r"(?i)tried|attempted|checked|looked|need|received|timed", found[0]
        ) or _TROUBLE.search(found[0])
        if not (is_unreal or is_denied or is_a_try):
            return found
    return None


def bases_of(past: str) -> set[str]:
    """What a past tense may be of: "cancelled" gives "cancel", among others that are no words."""
    irregular = {"sent": "send", "wrote": "write", "written": "write", "made": "make", "paid": "pay"}
    return {irregular.get(past, past), past[:-1], past[:-2], past[:-3], re.sub("ied$", "y", past)}
