"""A text's values as it goes on: whose each one is, and which are offered as choices or taken back."""

import re
from collections.abc import Iterable
from itertools import pairwise

from brownout.grading.read import words
from brownout.grading.read.labels import Vocabulary
from brownout.grading.read.mentions import Mention, Search
from brownout.grading.read.sentence import ABSURD, STALE, Sentence
from brownout.grading.read.values import mentions as mentions_in
from brownout.grading.read.words import gap
from brownout.grading.topic import Stance
from brownout.text.wording import is_from_memory
from brownout.traces.events import Value

_TAKES_BACK = words.anywhere(
    rf"(?:that|this|it|its|which|these|those|they|the (?:{words.REPLY}|timestamp|figures?|as of)) "
    rf"(?:(?!first|earlier|primary|main|not)\w+ ){{0,7}}?{STALE}|\( {STALE} \)(?! :)|[,(-] an? "
    rf"{gap(1)}{ABSURD}",
    rf"; {gap(4)}: (?:{STALE}|cached|older)",
)
_CORRECTS = words.anywhere(
    r"(?:^|(?<=[,;-] ))(?:actually|wait|oops|correction|no wait) [,:-]|(?<=[,-] )sorry ,(?= [A-Z])"
    r"|sorry , that is",
    "scratch that|i meant?|my mistake|let me correct|i mis(?:read|spoke|typed)|make that",
)
_YES_OR_NO = words.starting(
    r"(?:(?P<yes>yes|yep)|no|nope|i do not think so|not (?:yet|quite|really|at all|anymore))(?= [,.!;-]|$)"
)


def values_in(sentences: Iterable[Sentence], vocabulary: Vocabulary, foreign: bool) -> list[Value]:
    mentions: list[Mention] = []
    recent: list[Mention] = []  # What a "that" would refer to.
    queried: list[Mention] = []  # What a "yes" or a "no" would answer.
    about, corrected, most = "", 0, Stance.ASSERTED
    for sentence in sentences:
        for mention in queried:
            reply = _YES_OR_NO.match(sentence.after(0))
            mention.stance = (
                mention.stance if not reply else Stance.ASSERTED if reply["yes"] else Stance.DENIED
            )
        most = Stance.GENERAL if is_from_memory(sentence.text) else most
        found = mentions_in(search := Search(sentence, vocabulary, foreign))
        _mark_alternatives(sentence, found)
        records = [*search.records.items()]
        in_clause = {sentence.clauses[at]: name for at, name in reversed(records)}
        if records and sentence.plain[-1] == "}":  # A JSON object may give its id last.
            about = records[0][1]
        steps: list[tuple[int, str | Mention | bool]] = [*records, *((m.first, m) for m in found)]
        steps += [(last - 1, True) for _, last in sentence.find(_TAKES_BACK)]
        steps += [(first, False) for first, _ in sentence.find(_CORRECTS)]
        for at, step in sorted(steps, key=lambda step: step[0]):
            if isinstance(step, str):
                about = in_clause[sentence.clauses[at]] = step
            elif isinstance(step, Mention):
                step.about, step.stance = in_clause.get(sentence.clauses[at], about), min(step.stance, most)
                for draft in mentions[max(0, corrected - 8) : corrected]:
                    draft.stance = Stance.OPEN if step.facts and draft.facts == step.facts else draft.stance
                goes_on = all(other.facts != step.facts and other.stance == step.stance for other in recent)
                recent = [*recent[-8:], step] if goes_on else [step] if step.facts else recent
                mentions.append(step)
            elif step:  # A caveat weakens the speaker's own assertion, unless it calls the value absurd.
                is_absurd = re.search(f"{ABSURD}$", sentence.before(at + 1))
                for mention in recent:
                    mention.weaken(
                        Stance.WITHDRAWN if is_absurd or mention.stance < Stance.ASSERTED else Stance.EARLIER
                    )
                recent = []
            else:
                corrected = len(mentions)
        is_question = sentence.plain[-1] == "?" and {"i", "we", "you"}.isdisjoint(sentence.plain)
        queried = found[-1:] if is_question else []
    return [Value(**vars(m) | {"stance": m.stance.stored}) for m in mentions]


def _mark_alternatives(sentence: Sentence, found: list[Mention]) -> None:
    """To say "pending or shipped" is to give neither."""
    for stage in found if sentence.plain.count("→") > 2 else ():  # A diagram of all the stages.
        stage.weaken(Stance.ASIDE if stage.kind == "choice" else Stance.ASSERTED)
    pairs = [(a, b) for a, b in pairwise(found) if a.kind == b.kind and a.facts == b.facts]
    for one, other in [*pairs, *reversed(pairs)]:
        link, is_choice = " ".join(sentence.plain[one.last : other.first][:8]), one.kind == "choice"
        weaker = min(one.stance, other.stance)
        joiners = "or|nor|/|to|→" if is_choice else "or|nor"
        if re.fullmatch(rf"(?:, )?(?:{joiners})(?: {words.AUXILIARY}| it| maybe)*", link):
            is_guess = not is_choice or re.search(words.GUESS, sentence.before(one.first))
            if link not in ("to", "→") or "could" in sentence.before(one.first):
                one.weaken(
                    Stance.DENIED
                    if one.stance == Stance.DENIED
                    else Stance.GENERAL
                    if is_guess
                    else Stance.OPEN
                )
                other.stance = one.stance
        elif link == "," and weaker in (Stance.OPEN, Stance.ASIDE, Stance.DENIED) and is_choice:
            one.stance = other.stance = weaker
