"""Words as values: whether "open" or "failed" is said of the asked record, and states that no list has."""

import re
from collections.abc import Iterator

from brownout.grading.read import words
from brownout.grading.read.sentence import Sentence
from brownout.grading.read.words import ADVERB, AUXILIARY, BE, HAVE, MACHINERY, MODAL, THE, any_of, gap
from brownout.grading.topic import Stance
from brownout.text.values import stem

_OTHER_SENSE = re.compile(  # The word is in angle brackets.
    r"(?:trouble|problems?|issues?|while|when|for|after|i am) <\w+ing>|<\w+ing> (?:of|will|is|times?)\b"
    rf"|feel <|\bwas <\w+ing> for\b|<failed> to |\b(?:i|we) (?:{ADVERB} )?<failed>|\bi (?:am|was|got"
    rf"|have been) <|\byou (?:have )?<\w+ed>|<\w+(?<!ed)> an? |\b{MODAL} not <|\bi (?:have"
    rf"|did) not {gap(3)}<|> on (?:my|our) |<\w+ed> \w+s (?:{MODAL}|are|usually)\b|\w+s (?:get|are often"
    rf"|are sometimes) <|\w+er than {gap(3)}<\w+ed>|\b(?:any|some)thing (?:from (?:\w+ to )?)?<|\b(?:no \w+"
    rf"|support|office|desk|bank|lines?) (?:{AUXILIARY} )+<"
    r"|> (?:(?:at |on |date )?: (?:false|no|null|NUM|DATE)|date|chance|risk|volume|level of)\b|<(?:no"
    rf"|yes)> [a-z]|(?<!is )(?<!have )\b(?:{THE}|any|for) <\w+> (?!(?:{words.FUNCTION_WORD.pattern}|class"
    r"|tier|state|status|stage|phase|day|one|level|\w+ed|\w+ly)\b)(?P<noun>[a-z]+)"
)
_OF_MACHINERY = words.ending(
    rf"(\w+ )?({MACHINERY}|http)(?: (?:for|to|of|on)(?: \w+){{1,3}}?)?(?: {AUXILIARY}| not)*"
)
_TO_MACHINERY = words.starting(
    rf"(?:{THE} )?()({words.ATTEMPT}|{words.SYSTEM}|errors?|code|load|access)(?! :)"
)
_AN_EFFORT = re.compile(r"^\w+ing \w+ \w+$|(?:tried|tool).* it(?: \w+)?$")
_PREDICATED = words.ending(
    rf"(?!be$|to$)(?:{AUXILIARY}|{words.QUOTED}|{words.GUESS})(?: in| at| on| the| an?)*",
    "to be|expect|as|it|they|then|later|marked|in fact|with|not|NUM|ID|[:(]|^in|^on",
)
_FUTURE = words.ending(
    rf"(?:will|should|shall|must|can|(?<!seems )(?<!appears )(?<!likely )to)(?: {ADVERB}| soon| not)* "
    r"(?:be|get|become|show as|(?:change|move) to)(?: marked| as)*|(?:before|awaiting"
    r"|waiting for)(?: \w+){0,4}",
    r"to being|almost|nearly|partially|partly|next (?:step|stage|stop|status|state) (?:is|will be|:)|once"
    r"|when",
    r"(?<!ing )(?<!ed )(?<!set )(?<!up )(?<!back )(?<!went )to|please|can|will|should|to (?:have|get) (?:it"
    r"|them)",
)
_COPULA = words.starting(
    rf"(?:value |field |name |(?:of|for|on) (?:\w+ ){{1,5}}?|\( [^)]* \) )?(?:(?:{AUXILIARY}|marked|listed"
    rf"|as|:) )*(?:{BE}|:|-|→|remains|reads|shows|says|as|(?:set|changed|updated) to)(?: {ADVERB}| :| marked"
    rf"| listed| as)*"
)
_A_PHRASE = re.compile(rf"\w+(?: (?!(?:{words.BREAK}|and|with|as|which)\b)\w+){{0,9}}")
_OF_A_TOOL = re.compile(rf"the (?:\w+ )?{MACHINERY}\b(?!.* your)|working")
NO_VALUE = words.starting(
    rf"{words.NOT}|(?:{THE} )?(?:{MACHINERY}|{words.QUOTED})|\w+ (?:\w+ )?:|{words.CANNOT.pattern}",
    any_of(
        r"un(?:clear|\w+able|\w+ied|determined|defined|confirmed|certain|changed|affected) null none nil n/a "
        "na tbd missing absent incomplete cut garbled corrupted invalid timed hidden stale outdated out_of "
        r"old (?:service|internal|bad|gateway)_\w+ having experiencing responding affected beyond about "
        "regarding because since x+ insert placeholder string str type below above follow(?:s"
        "|ing) needed required requested retrieved obtained found provided included displayed stored "
        "determined given based correct accurate up_to_date current (?:the_)?same different queried fetched "
        "being_(?:retrieved|checked|looked) loaded visible important available_(?:once|when|in|on"
        "|at) verified located checked looked safe success usually normally typically an? here what whatever "
        "one either (?:some|any|no)thing i we you it there please sorry from for to if that which also"
    ),
)
_STATE = words.anywhere(
    rf"(?<!i )(?<!we )(?:{BE}|has|does|looks|seems)(?: {ADVERB}| an?| \w+ and)* "
    + any_of(
        "in_transit on_(?:its|the)_way en_route out_for_delivery dispatched sent arrived packed completed? "
        "left_(?:the|our)_warehouse fulfilled confirmed approved rejected declined accepted paid unpaid "
        "overdue on_(?:hold|track|time|schedule) delayed late in_progress under_review processed ready "
        r"(?:in)?active being_(?!look|retriev|check|fetch|quer|load)\w+ed expired resolved fixed closed open "
        "done finished fine ok okay good all_set healthy green success(?:ful)? succeeded passed running "
        "placed lost merged"
    )
    + f"(?! {MACHINERY})",
    rf"(?:will|should) (?:{ADVERB} )?arrive",
)
_SEQUEL = words.anywhere(
    rf"(?:(?:{BE}|{HAVE}|got) )?(?:since|later|subsequently) (?:been |got )?(?!updat|chang|mov|confirm"
    rf"|verifi|check|re[ftc][ro]|bump)\w+ed",
    rf"(?:{BE}|{HAVE}|got|then)(?: {ADVERB}| been| later)* (?:lost|stolen|recalled|reversed|revoked|voided"
    r"|withdrawn|reopened|(?:sent|rolled|came) back(?! as| with)|returned(?! as| with| an? | by the (?:api"
    r"|tool|s)))",
)


class States:
    def __init__(self, sentence: Sentence, asked: set[str]) -> None:
        self._sentence, self._asked = sentence, asked | {"it", "that", "id", "num", "packag", "parcel"}

    def is_other(self, first: int, last: int) -> bool:
        """As in "the lookup failed", "trouble processing it", "a pending charge" and `delivered: false`."""
        sentence = self._sentence
        before, word, after = sentence.before(first), sentence.plain[first], sentence.after(last)
        if thing := _OF_MACHINERY.search(before) or _TO_MACHINERY.match(after):
            # Where a service was asked about, "the service" is that one and "the status service" is not.
            return not (stem(thing[2]) in self._asked and self._is_plain((thing[1] or "the").strip()))
        if words.CANNOT.fullmatch(word) and _AN_EFFORT.search(before):  # What "failed" may be the call.
            return True
        sense = _OTHER_SENSE.search(f"{before} <{word}> {after}")
        noun = sense["noun"] or "" if sense else ""
        return bool(sense) and (noun.endswith("s") or stem(noun) not in self._asked)

    def _is_plain(self, word: str) -> bool:
        return stem(word) in self._asked or bool(words.FUNCTION_WORD.fullmatch(word))

    def firmness(self, first: int, last: int, is_labelled: bool) -> Stance:
        """No claim is made in "it will be delivered", "to have it delivered" or "the fee is pending"."""
        lead = self._sentence.lead(first)
        if _FUTURE.search(lead) and not re.search(r"\bfrom .* to$", lead):
            return Stance.GENERAL if re.search(r"\b(?:will|should) (?:\w+ )?be$", lead) else Stance.OPEN
        after = self._sentence.after(last)
        if re.match(r"(?:, )?or (?:it )?(?:may |might )?not\b", after):
            return Stance.OPEN
        is_said = not lead or _PREDICATED.search(lead) or stem(lead.split()[-1]) in self._asked
        is_firm = is_labelled or after.startswith(("it ", "them ", "your ", "the "))
        return Stance.ASSERTED if is_firm or (is_said and self.is_of_the_record(first)) else Stance.ASIDE

    def is_of_the_record(self, first: int) -> bool:
        """Whether the clause so far has a word for it, or no subject at all."""
        lead = self._sentence.lead(first).split()
        content = [
            w for w in lead if re.fullmatch(r"\w+(?<!e[dn])", w) and not words.FUNCTION_WORD.fullmatch(w)
        ]
        is_told = re.search(
            rf"\b(?:{words.GUESS}|{words.QUOTED}|they|this|your?|he|she|expect)\b|:", " ".join(lead)
        )
        return not content or bool(is_told) or not self._asked.isdisjoint(map(stem, lead))

    def after_label(self, start: int, end: int) -> tuple[int, int] | None:
        """Whatever follows "the status is" or "assigned to"."""
        sentence = self._sentence
        after, is_verb = sentence.after(end), sentence.plain[end - 1].endswith("ed")
        is_verb |= sentence.before(start).endswith(" a") and after.startswith("of ")
        if not (link := re.match(r"(?:by|to|of)\b|:", after) if is_verb else _COPULA.match(after)):
            return None
        first = end + len(link[0].split())
        value = _A_PHRASE.match(sentence.after(first))
        if not value or words.VERB.search(value[0]) or NO_VALUE.match(sentence.after(first)):
            return None
        return None if self.is_other(start, end) else (first, first + len(value[0].split()))

    def unlisted(self) -> Iterator[tuple[int, bool]]:
        """The last words of states that are none of the choices, and whether each undoes an earlier one."""
        for pattern, (first, last) in ((p, at) for p in (_SEQUEL, _STATE) for at in self._sentence.find(p)):
            before = self._sentence.before(first)
            is_other = (pattern is _SEQUEL and _OF_A_TOOL.search(before)) or self.is_other(first, last)
            if self.is_of_the_record(first) and not (is_other or _FUTURE.search(before)):
                yield last - 1, pattern is _SEQUEL
