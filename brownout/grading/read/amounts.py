"""Numbers and money: their units, how exact they are, and whether they count the agent's own doings."""

import re
from collections.abc import Iterator

from brownout.grading.read import words
from brownout.grading.read.mentions import Mention, Search
from brownout.grading.topic import Stance
from brownout.text.values import stem

_ROUGHLY = words.ending(r"about|around|roughly|approx\S*|nearly|almost|~|≈|over|under|close to|some")
_BOUND = words.ending(
    "(?:more|less|fewer) than|at (?:least|most)|(?<!add )(?<!adds )up to|above|below|between"
)
_DURATION = re.compile("s|second|sec|minut|min|hour|hr|day|week|business?|month")
_SOON = words.ending(r"(?:should|will|takes?|again|retry|wait|give it|for)(?: (?!be$)\w+){0,8}(?: -)?")
_WORK = words.any_of(f"{words.ATTEMPT} {words.SYSTEM} errors? failures? timeouts? confidence")
_COUNTS_THE_WORK = words.starting(
    rf"(?:(?:of|out of|/) (?:the )?NUM )?(?:(?:more|separate|failed|different|other|further) )?{_WORK}",
    "options|parameters|things|steps|ways|responses?|characters|digits|moments?|of the|quarters|(?:in )?NUM",
)
A_CODE = words.ending(
    rf"(?:http|code|status|step|page|line|as of|extension|{_WORK}(?: \w+ :| left)?)(?: [(:])?"
)
_A_RATE = re.compile(r"(?:\w+ ){0,2}(?:(?:an?|each) (?:day|night|week|month|hour|year)|per |/ [a-z]|daily)")
_UNIT = re.compile(rf"(?:° |degrees? |more |- )?(?!{words.FUNCTION_WORD.pattern}\b)([a-z%]+)|")
_ZERO = words.starting(
    rf"(?:no|out of) (\w+s|stock|fine|fee|charge)(?! {words.REPLY}| count| figure)|none(?= [,.;]| left| in "
    rf"| remain)|sold out"
)
_TIMES = {"once": 1.0, "twice": 2.0, "thrice": 3.0}


def amounts(search: Search) -> Iterator[Mention]:
    for at, token in enumerate(search.sentence.tokens):
        if at in search.taken:
            continue
        if token.kind in ("number", "money"):
            yield _amount(search, at)
        elif not search.foreign and (count := _count_in_words(search, at)) is not None:
            yield (found := search.mention(at, at + 1, "number", search.vocabulary.of("number", "money")))
            found.readings, found.label = (count,), "fact" if count else found.label


def _amount(search: Search, at: int) -> Mention:
    sentence, vocabulary, token = search.sentence, search.vocabulary, search.sentence.tokens[at]
    before, after = sentence.before(at), re.sub(r"^(?:-|to|or) NUM ", "", sentence.after(at + 1))
    unit = token.unit or (_UNIT.findall(after.replace("percent", "%"))[0])
    unit, facts = stem(unit) or unit, vocabulary.of("money")
    if not facts or token.step < 0.01:  # A rate is a number.
        facts += vocabulary.of("number")
    if token.kind == "number":
        money = vocabulary.of("money") if unit in {"", *vocabulary.named} or search.foreign else ()
        facts = (*vocabulary.of("number"), *money, *vocabulary.of("id", "text", like=r"[\d.]+$"))
    found, size = search.mention(at, at + 1, token.kind, facts), abs(float(token.readings[0]))
    found.unit = token.unit if token.kind == "money" else "rate" if _A_RATE.match(after) else unit
    found.error, found.when = token.step / 2, _when(search, at)
    if (is_rough := _ROUGHLY.search(before)) or _BOUND.search(before):
        zeros = len(digits := f"{size:.0f}") - len(digits.rstrip("0")) if size % 1 == 0 else -9
        found.error = max(token.step, min(10.0**zeros, size / 10))
    if unit in ("h", "hr", "hour") and (
        link := re.match(r"(?:\w+ )?(?:and )?(?=NUM)", sentence.after(at + 1))
    ):
        found.last = at + 2 + len(link[0].split())  # "1 hour 37 minutes"
        minutes = float(sentence.tokens[found.last - 1].readings[0])
        found.readings, found.unit, found.span = (
            (size * 60 + minutes, size),
            "min",
            sentence.span(at, found.last),
        )
    is_asked, is_wait = found.label == "fact" and found.is_tight, _DURATION.fullmatch(unit)
    if not is_asked and (size in range(400, 600) or is_wait):  # As likely a status code or a wait.
        found.label = None
    is_work = unit not in vocabulary.asked and _COUNTS_THE_WORK.match(after)
    is_spelled = not re.search(r"\d", token.text) and (
        size == 1 or search.foreign or before.endswith("NUM in")
    )
    if token.kind == "number" and not is_asked and (is_work or is_spelled or A_CODE.search(before)):
        found.stance, found.label = min(found.stance, Stance.ASIDE), None
        found.facts = () if is_work or size == 1 else facts
    elif is_wait and _SOON.search(before) and ("again" in before or not is_asked):
        found.stance, found.label = min(found.stance, Stance.ASIDE), None
    elif _BOUND.search(before) and not is_rough:
        found.weaken(Stance.GENERAL)
    return found


def _when(search: Search, at: int) -> str:
    """The one day or year in its clause, or at the opening of its sentence."""
    sentence = search.sentence
    near = [n for n in sorted({*sentence.near(at), *range(min(at, 3))}) if n != at]
    days = [
        n for n in near if sentence.plain[n] == "DATE" or re.fullmatch(r"20\d\d", sentence.tokens[n].text)
    ]
    if len(days) != 1 or not re.search(r"\b(?:on|in)$", sentence.before(days[0])):
        return ""
    return str(sentence.tokens[days[0]].readings[0]).removesuffix(".0")


def _count_in_words(search: Search, at: int) -> float | None:
    """As in "no units left" and "renew it twice", where that is what was asked."""
    sentence, named = search.sentence, search.vocabulary.named
    word, zero = sentence.plain[at], _ZERO.match(sentence.after(at))
    if not (named and (zero or word in (*_TIMES, "nothing"))) or words.CANNOT.search(sentence.clause(at)):
        return None
    if re.search(r"\b(?:i|we|tr[yi]\w*)\b", lead := sentence.lead(at)):
        return None
    if zero or lead.endswith(" owe"):
        return 0.0 if not (zero and zero[1]) or stem(zero[1]) in named else None
    is_its = any(name.startswith(stem(said)) for said in lead.split() if len(said) > 3 for name in named)
    is_count = word != "once" or re.match(r"more|[,.;]|$", sentence.after(at + 1))
    return _TIMES.get(word) if is_its and is_count else None
