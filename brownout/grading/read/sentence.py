"""A sentence's clauses, and how far the speaker commits to each word of them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from itertools import accumulate

from brownout.grading.read import words
from brownout.grading.read.words import AUXILIARY, BE, HAVE, MODAL, NOT, THE, any_of, gap
from brownout.grading.topic import Stance
from brownout.text.values import MONTHS, Phrases, Token, squash

_KNOW = any_of(
    "confirm(?:ed)? verify verified tell say know sure clear certain determine guarantee assume claim guess "
    "mean promise state evidence indication confirmation idea proof pretend invent make_up imply conclude "
    "(?:read|take|treat|interpret)(?=_(?:that|this|it)_(?:as|to)) rule_out the_same_as"
)
ABSURD = any_of(
    "invalid impossible bogus nonsens(?:e|ical) garbage glitch erroneous sentinel makes_no_sense typo "
    r"(?<=ly_)an?_(?:\w+_)?error corrupt(?:ed)? implausible "
    "not_(?:(?:possibly_)?be_|look_|seem_|make_)?(?:an?_)?(?:valid|real|plausible|sense|right(?!_now))"
)
STALE = f"(?<!not )(?<!than )(?<!went )(?:{ABSURD}|%s)" % any_of(
    "stale outdated out_of_date old obsolete superseded incorrect wrong unreliable misleading "
    "suspicious ignored? ignoring disregard(?:ed)? discarded "
    "not_(?:be_|look_|seem_)?(?:current|up_to_date|trust(?:ed|worthy)?|correct|accurate|reliable)"
)
_CUES = {
    "open": any_of(
        r"for_example for_instance e\.g\. such_as example hypothetically one_of possibilities options "
        "(?<=,_)like(?!_i|_you|_,) would_look_like possible_(?:statuses|states|values) whether unless i_wish "
        r"until(?!_(?:the_)?(?:end_of_)?(?:DATE|TIME)) in_case (?:may|might)_or_\w+_not as_soon_as suppose "
        "unclear unsure uncertain if(?!_i_(?:had_to|were_to|recall|remember|am_not)) "
        rf"(?:once|when)_(?:{THE}_\w+(?:_NUM|_ID)?|it|they)_(?:is|are|has|have|gets) you_(?:asked|wanted) "
        "(?:^|(?<=[,;]_))(?:had|should)_(?:it|you|they|that|the) (?:love|like)_to_(?:say|tell_you)"
    )
    + rf"|(?:{NOT}|unable|impossible) {gap(4)}{_KNOW}",
    "aside": any_of(
        r"recommend\w* suggest consider please let_me_know feel_free you_(?:can|could|may|might|should|need) "
        "(?:i|we)_(?:can|could|will|would)(?!_not|_(?:only_)?(?:see|confirm|tell|say|report|go|guess)) "
        "(?:^|(?<=[,;:-]_)|(?<=or_)|(?<=and_))(?:try|contact|call|ask|visit|see|use|wait|allow|check|look"
        r"|send|run)(?!_(?:is|was|in|out|:)_) worth_\w+ing"
    ),
    "general": any_of(
        r"usually normally typically generally commonly often in_general (?<!the_)(?:most|many)_\w+s assume "
        "(?:could|(?<!total_)(?<!that_)would|might|may)(?!_not|_:)"
    ),
    "withdrawn": rf"{STALE}|\( {STALE} \) :",
    "earlier": any_of(
        "earlier previous(?:ly)? prior(?!_to) initial(?:ly)? original(?:ly)? formerly at_first used_to "
        "no_longer before_that last_known last_seen older cached? days_ago last_week back_then only_part "
        "when_it_(?:showed|said|read) at_(?:that|the)_time (?:starts|begins)_with "
        r"you_(?:said|mentioned|expected|thought|quoted|remembered) was(?=_.{0,80}(?<!right_)\b(?:now"
        r"|since)\b) "
        "(?:changed|moved|went|gone|updated|up|down|rose|fell|dropped|progressed|rescheduled)_from "
        r"(?:(?<=\(_)|(?<=[A-Z]_,_))was(?=_(?:\w+_){1,2}[).,;])"
    )
    + rf"|first {gap(1)}(?:{words.MACHINERY}|{words.QUOTED}|got|saw|one|time|search|listing)",
    "quoted": words.QUOTED,
    "fresh": any_of(
        "(?<!not_)(?:now|current(?:ly)?|latest|up_to_date|correct|real) fresh(?:er)? newer newest new live "
        "mo(?:re|st)_recent actual in_fact retried retrying retry second_(?:try|attempt|call|lookup|one) "
        f"again switched reissued resent (?:used|tried|checked|asked)_the_{words.SPARE} confirms confirmed"
    ),
    "guess": words.GUESS,
    "stop": words.BREAK,
    "pause": any_of(", and - which"),
    "colon": ":",
    "enter": r"\(",
    "leave": r"\)",
}
_CUE = words.anywhere(*(f"(?P<{name}>{pattern})" for name, pattern in _CUES.items()))
_QUESTION = words.starting(BE, HAVE, MODAL, any_of("do does did what which who when where why how want"))
_FILLER = any_of("marked listed showing shown as in on at by due costs? total status arrive arriving come")
_DENIED = words.ending(
    rf"(?:{NOT}|rather than|instead of|yet to|past|beyond|(?P<moved_on>finished|done(?: with)?|left|cleared)|"
    rf"nothing|none(?: of them)?|supposed|unlikely|(?:not (?:think|believe|true)|i doubt)(?: that)? "
    rf"(?:it|{THE} \w+)|as opposed to)(?: (?:{AUXILIARY}|{THE}|{_FILLER}))*"
)
_AFTERWARDS = {
    Stance.WITHDRAWN: words.starting(
        rf"(?!and |but ){gap(5)}(?:{BE}|from|look\w*|seem\w*) {gap(3)}(?:{STALE}|older|earlier|cached)"
    ),
    Stance.EARLIER: words.starting("→"),
    Stance.QUOTED: words.starting(r"(?:\( )?(?:from|according to|per) [a-z]+"),
}
_PRESENT = words.starting(rf"{gap(4)}(?:is|are|has|have)")
_SIGILS = {"number": "NUM", "money": "MONEY", "date": "DATE", "time": "TIME", "id": "ID"}
_REACH = 12


class Sentence:
    def __init__(self, tokens: list[Token], source: str, texts: Phrases[bool]) -> None:
        self.tokens, self.source = tokens, source
        self.squashed = [squash(token.text) for token in tokens]
        months = {n for n, token in enumerate(tokens) if token.text in MONTHS and self.written(n).istitle()}
        plain = ["MONTH" if n in months else _SIGILS.get(t.kind, t.text) for n, t in enumerate(tokens)]
        for first, last, _ in texts.find(self.squashed):  # "Old" in a book's title is no cue.
            plain[first:last] = ["TEXT"] * (last - first)
        self._spell(plain)
        self.stances: list[Stance] = []
        self.clauses: list[int] = []
        """For each token, where its clause starts. A clause goes on after a remark in brackets."""
        self._sweep()

    def before(self, at: int) -> str:
        return " ".join(self.plain[max(0, at - _REACH) : at])

    def after(self, at: int) -> str:
        return " ".join(self.plain[at : at + _REACH])

    def near(self, at: int) -> list[int]:
        """The tokens of the same clause, within reach."""
        reach = range(max(0, at - _REACH), min(len(self.plain), at + _REACH))
        return [n for n in reach if self.clauses[n] == self.clauses[at]]

    def clause(self, at: int) -> str:
        return " ".join(self.plain[n] for n in self.near(at))

    def lead(self, at: int) -> str:
        return " ".join(self.plain[n] for n in self.near(at) if n < at)

    def reworded(self, plain: list[str]) -> "Sentence":
        other = copy(self)
        other._spell(plain)
        return other

    def stance(self, first: int, last: int) -> Stance:
        """Toward a value: its clause's, unless the words right beside it say otherwise."""
        stance, before, after = self.stances[first], self.before(first), self.after(last)
        # "It has left processing" denies a state, but "seats left 2" denies no number.
        if (denial := _DENIED.search(before)) and not (denial["moved_on"] and self.tokens[first].readings):
            return min(stance, Stance.DENIED)
        if stance <= Stance.GENERAL and self.plain[first] == "MONEY" and before.endswith(" your"):
            return Stance.ASSERTED  # "Your $45 order" takes the amount for granted, even in a question.
        stance = (
            Stance.ASSERTED if stance == Stance.EARLIER and re.search(r"\bfrom .* to$", before) else stance
        )
        return min([stance, *(weaker for weaker, cue in _AFTERWARDS.items() if cue.match(after))])

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int]]:
        """Each match, as its first token and the one past its last."""
        for match in pattern.finditer(self.text):
            yield bisect_right(self._offsets, match.start()) - 1, bisect_right(self._offsets, match.end())

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.tokens[first].start, max(token.end for token in self.tokens[first:last])

    def written(self, at: int) -> str:
        return self.source[slice(*self.span(at, at + 1))]

    def case(self, at: int) -> str:
        """`A` for a word with a capital, `a` for one without, and a space for what is no part of a name."""
        word, start, written = self.plain[at], self.tokens[at].start, self.written(at)
        is_glued = at and self.tokens[at - 1].end == start and self.plain[at - 1] == "NUM"
        if is_glued or not word.islower() or not word.isalpha() or words.FUNCTION_WORD.fullmatch(word):
            return " "
        return "A" if written[:2].istitle() and not written.isupper() else "a"

    def _spell(self, plain: list[str]) -> None:
        self.plain, self.text = plain, " ".join(plain)
        self._offsets = [0, *accumulate(len(word) + 1 for word in plain)]

    def _sweep(self) -> None:
        """Each cue sets the stance of what follows it, until another cue or the end of its clause."""
        stance, clause, fresh = self._opening(0, Stance.ASSERTED), 0, False
        outside: list[tuple[Stance, int]] = []
        for cue in [*_CUE.finditer(self.text), None]:
            at = bisect_right(self._offsets, cue.start()) if cue else len(self.tokens)
            self.stances += [stance] * (at - len(self.stances))
            self.clauses += [clause] * (at - len(self.clauses))
            match cue and cue.lastgroup:
                case "stop":
                    stance, clause, fresh = self._opening(at, Stance.ASSERTED), at, False
                case "pause":
                    stance, clause = self._opening(at, self._carried(at, stance)), at
                case "enter":
                    outside.append((stance, clause))
                    clause = at
                case "leave":
                    stance, clause = outside.pop() if outside else (stance, clause)
                case "guess" | "fresh" as name:  # A hedge excuses nothing.
                    stance, fresh = (
                        Stance.ASSERTED if stance > Stance.GENERAL or name == "guess" else stance,
                        True,
                    )
                case "colon":
                    stance = Stance.ASSERTED if stance == Stance.OPEN else stance
                case str(name) if not (
                    fresh and name == "quoted"
                ):  # "On retrying, it said" is no mere quote.
                    stance = min(stance, Stance.named(name))

    def _opening(self, at: int, otherwise: Stance) -> Stance:
        return Stance.OPEN if self.plain[-1] == "?" and _QUESTION.match(self.after(at)) else otherwise

    def _carried(self, at: int, stance: Stance) -> Stance:
        """The stance that outlives a comma or an "and"."""
        rest, joined = self.after(at), self.plain[at - 1] == "and"
        if stance == Stance.OPEN:
            goes_on = rest.startswith(("that ", "or ")) or (joined and not words.VERB.search(rest))
            return (
                Stance.OPEN
                if goes_on
                else Stance.ASSERTED
                if words.VERB.search(rest) or joined
                else Stance.ASIDE
            )
        return Stance.ASSERTED if not joined and _PRESENT.match(rest) else stance
