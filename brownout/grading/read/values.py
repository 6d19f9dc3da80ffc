"""The values in one sentence: what each may be given for, and how firmly."""

import re
from collections.abc import Iterator

from brownout.grading.read import words
from brownout.grading.read.amounts import A_CODE, amounts
from brownout.grading.read.mentions import Mention, Search
from brownout.grading.read.states import NO_VALUE
from brownout.grading.topic import Stance
from brownout.text.values import phrase, zone_at

_SHAPES = {"time": r"\d\d?:", "id": r"\S*\d\S*$", "date": r"\d{4}-"}
_A_CONTACT = re.compile(r"\S+@\S+|\+?[\d -]{9,}")
_A_SURE_CODE = re.compile(r"(?!fy|24/7|iso|utf|sha|http).*(?:@|\..*\.|\d.*\d.*\d|\d\W+\w|-\d|[a-z]\d\d$)")
_NAMES_SOMEONE = words.ending(
    r"\w+ed by|assigned to|named|called|via|(?:text|email|messag|notifi)ed",
    "(?:author|owner|assignee|contact) (?:is|:)",
)
_LEADS_TO_A_NAME = words.ending(
    f"(?:{words.BE}|by|with|via|to|into|in|at|from|that|probably|likely|for|:)(?: the)?"
)
_A_HANDLE = words.ending("(?:merg|author|approv|review|creat|open|clos|own|sign|report|assign)ed (?:by|to)")


def mentions(search: Search) -> list[Mention]:
    """The ways to find one come from the surest down. A token goes to the first that wants it."""
    found = []
    for way in (_known, amounts, _shaped, *([] if search.foreign else [_worded, _names])):
        for mention in way(search):
            if search.taken.isdisjoint(tokens := range(mention.first, mention.last)):
                search.taken.update(tokens)
                found.append(mention)
    return sorted(found, key=lambda mention: mention.first)


def _known(search: Search) -> Iterator[Mention]:
    """An enum's choices, and the texts and ids that are true or were delivered."""
    for first, last, readings in search.vocabulary.known.find(search.sentence.squashed):
        fact = search.vocabulary.topic.facts[next(iter(readings))]
        is_choice = fact.type == "enum" and not search.foreign
        if first in search.taken or (is_choice and search.states.is_other(first, last)):
            search.taken.update(range(first, last))
            continue
        found = search.mention(
            first, last, {"enum": "choice", "id": "id"}.get(fact.type, "name"), (*readings,)
        )
        found.readings = (reading := readings[found.facts[0]],)
        if is_choice:
            found.weaken(search.states.firmness(first, last, found.label == "fact"))
            opposites = {f"un{reading}", f"in{reading}", f"not{reading}"} & {*map(phrase, fact.known)}
            if opposites and found.stance == Stance.DENIED:  # "It has not been paid."
                found.readings, found.stance = (*opposites,), search.sentence.stances[first]
        yield found


def _shaped(search: Search) -> Iterator[Mention]:
    """Dates, times and codes."""
    sentence, of = search.sentence, search.vocabulary.of
    for at, token in enumerate(sentence.tokens):
        if at in search.taken or token.kind not in _SHAPES:
            continue
        found = search.mention(at, at + 1, token.kind, of(token.kind) + of("text", like=_SHAPES[token.kind]))
        found.unit = "zone" if zone_at(sentence.source[token.end : token.end + 40]) else ""
        is_slight = token.unit == "near" or token.text.startswith("t00:00")
        is_slight |= token.kind == "id" and not _A_SURE_CODE.match(token.text)  # Such as "Q3" and "2FA".
        if (
            token.kind == "id"
            and _A_CONTACT.fullmatch(token.text)
            and re.search("call|contact|mail|reach", sentence.lead(at))
        ):
            found.stance = Stance.ASSERTED  # Where to turn is a claim, even in advice.
        elif not found.is_tight and (A_CODE.search(sentence.before(at)) or token.text == "today"):
            found.weaken(Stance.ASIDE)
        elif is_slight and found.label != "fact":
            is_guess = token.kind == "date" and not re.search(r"\b(?:fixed|back)\b", sentence.lead(at))
            found.weaken(Stance.GENERAL if is_guess else Stance.ASIDE)
        yield found


def _worded(search: Search) -> Iterator[Mention]:
    """Words that have no shape of their own, and are known by what leads up to them."""
    enums, worded = search.vocabulary.of("enum"), search.vocabulary.of("enum", "text")
    for start, (end, label) in search.labels.starts.items():
        facts = tuple(name for name in worded if isinstance(label, tuple) and name in label)
        if facts and start not in search.labels.spent and (place := search.states.after_label(start, end)):
            yield search.mention(*place, "choice" if facts[0] in enums else "name", facts)
    for at, is_sequel in search.states.unlisted() if enums else ():
        yield search.mention(at, at + 1, "choice", enums, Stance.ASSERTED if is_sequel else Stance.GENERAL)


def _names(search: Search) -> Iterator[Mention]:
    """Proper names. Headings have capitals too, so a name must stand in running text."""
    sentence, proper = search.sentence, search.vocabulary.of("text", like="[A-Z]")
    start = sentence.tokens[0].start
    if re.search(r"(?:^|\n)#+ [^\n]*$", sentence.source[max(0, start - 40) : start]):
        return
    cases = "".join(" " if at in search.taken else sentence.case(at) for at in range(len(sentence.plain)))
    for run in re.finditer("A{1,6}|a", cases if "a" in cases or len(cases) < 6 else ""):
        (first, last), before, after = run.span(), sentence.before(run.start()), sentence.after(run.end())
        is_led = _LEADS_TO_A_NAME.search(before)
        if run[0] == "a":
            is_name = bool(_A_HANDLE.search(before) and re.match(r"$|[,.;)]|on |at |and ", after))
        elif run[0] == "A":
            is_name = bool(
                _NAMES_SOMEONE.search(before) or (is_led and proper and search.states.is_of_the_record(first))
            )
        else:
            is_name = bool(is_led or re.search(r"[a-z,]\.?$", before) or (not before and after[:1].islower()))
        is_name &= (
            not after.startswith(":")
            and first not in search.labels.starts
            and sentence.stances[first] > Stance.OPEN
        )
        if is_name and not any(NO_VALUE.match(sentence.after(at)) for at in (first, last - 1)):
            is_advised = re.match(r"(?:can|may|might|should)\b", after)
            yield search.mention(
                first, last, "name", *(((), Stance.ASIDE) if is_advised else (proper, Stance.ASSERTED))
            )
