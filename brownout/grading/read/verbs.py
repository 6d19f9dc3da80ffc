"""The English of writes and other acts.

In the patterns, ACTED stands for a write's own past tense, and ACT for any other word for it.
"""

import re

from brownout.grading.read import words
from brownout.grading.read.words import (
    ADVERB,
    ATTEMPT,
    BE,
    HAVE,
    MODAL,
    NOT,
    SPEAKER,
    THE,
    any_of,
    anywhere,
    gap,
)

# Acts are an open class and the rest is not, so it is the rest that is listed: to look, try, think or say.
NO_ACT = any_of(
    "look check search quer fetch retriev pull locat review inspect examin view scan verif confirm validat "
    "consult access obtain receiv gather collect extract pars spot notic observ detect discover identif "
    "learn encounter experienc fac trac track investigat research brows load referenc list poll prob test "
    "match filter sort explor uncover tri attempt us turn wait fail manag succeed repeat exhaust follow "
    "continu proce finish end need want hop struggl exceed resort reli tim back skip avoid lack miss "
    "reach(?!ed_out) invok work assum believ guess expect figur reali[sz] decid conclud consider determin "
    "calculat comput count sum total averag conver convert round estimat compar deriv infer interpret treat "
    "ignor disregard discard trust prefer suspect doubt wonder mix confus remember recall bas exclud omit "
    "subtract multipli divid analy[sz] opt deduc dismiss intend plan overlook not(?!ed_(?:your"
    "|this_in)) mention stat explain describ answer quot includ provid summari[sz] format help ne suppli "
    r"suggest recommend apologi[sz] clarifi outlin highlight present promis indicat show compil halt declin "
    r"pick grab bypass pivot refresh add(?=ed_up) refrain stay enter abort abandon (?:switch|stop"
    r"|paus)(?!\w+_(?:you|it|the_(?:\w+_){1,2}\.))"
)
AN_ACT = rf"(?!(?:re)?{NO_ACT}(?:i|[lmnprt])?ed )" + any_of(
    r"\w{2,}ed (?:re)?sent told paid (?:re)?set put let(?!_me) made(?!_(?:sure|no|a_mistake|an_error"
    "|up)) wrote written spoken? bought sold frozen? withdrew rang held(?!_off) left(?=_an?_) shut rebuilt "
    r"(?:took|taken)_(?:the_liberty|care) (?:gave|given)(?=_them|_(?!it|you)(?:the_)?\w+_an?_) "
    r"got_(?:in_touch|someone)"
)
# An act of one of these kinds is the write only if the write, or the user, has a word of the same kind.
KINDS = [
    "email mail notif alert pag contact inform remind told tell send messag post repl comment let ping slack "
    "dm",
    *(
        "escalat forward flag report rais",
        "cancel",
        "refund credit return",
        "delet remov archiv",
        "charg bill",
    ),
    *(
        "ship order reorder",
        "book schedul reserv calendar event",
        "restart reboot",
        "waiv",
        "upgrad enrol subscrib",
    ),
]
OUTSIDER = any_of(
    "team support engineers? admin manager staff desk someone carrier courier warehouse bank vendor him her"
)
OWN_WORK = words.starting(  # "I sent the request" and "I updated my answer" change nothing in the world.
    rf"(?:(?:it|this) (?=from))?(?:(?:to|with|on|over|from) ){{0,2}}(?:{THE} |NUM |another |both )?{gap(2)}"
    rf"(?:{words.SYSTEM}|{words.SPARE}|{words.REPLY}|(?<!your )(?<!al )(?<!ss ){ATTEMPT}(?! for (?:an?"
    rf"|later)| with| on| to the \w+ team)|primary|errors?|answer|arguments?|parameters?|schema|spelling"
    rf"|summary|description|plan|chart|table|timeouts?|limit|id)(?! {OUTSIDER})",
    r"earlier|above|before|below|(?:it |them )?(?:again|twice|once|NUM times?)|(?:it|them) (?:up|below|above"
    r"|out|as)|\W",
)
DONE = any_of(
    "ACTED (?:re)?(?:issued|submitted|sent) processed initiated completed? made changed updated set applied "
    "placed put_through created added saved corrected switched handled taken_care_of done finished approved "
    "credited paid arranged recorded executed started replaced amended modified fixed sorted moved wired "
    "deposited successful confirmed live all_set in_place on_(?:its|the)_way underway wrote written posted "
    "logged (?<=en_)returned"
)
WORKED = any_of(
    "succeeded worked (?:went|gone|go|came)_through t(?:ook|aken?)_effect landed (?:is|was)_(?:a_)?success"
)
MINE = anywhere(
    rf"{SPEAKER} (?:had|got) {THE} {gap(2)}(?:re )?(?:sent|issued|cancell?ed|refunded)",
    rf"{SPEAKER} (?:\w+ly |re )?(?:{AN_ACT}|ACTED|(?:was able|managed) to ACT)|(?:i|we) did (?:notify|email"
    rf"|contact)",
    rf"^(?:{ADVERB} )?{AN_ACT}(?= (?:an?|the|your?|it|them|her|him|to {OUTSIDER})\b)",
    rf"(?:and|(?<![a-z]s )then) (?:have |{ADVERB} ){{0,4}}{AN_ACT}(?= (?:{THE}|it|them|you|him|her"
    rf"|[A-Z]+)\b)",
    r"(?:i|we) (?:am|are)(?: now)? (?:send|escalat|notify|forward|flagg|alert|report|logg|pag|fil|contact"
    r"|email)ing",
    rf"{SPEAKER} \w+ed(?= (?:(?:it|this|up) )?with (?:the )?{OUTSIDER}\b| you (?:in|on|for|to)\b| (?:him"
    rf"|her) in)",
)
PASSIVE = anywhere(
    rf"(?:(?:has|have) (?:{ADVERB} )?been|is being) (?:{ADVERB} )?(?:refunded|cancell?ed|emailed|notified"
    "|alerted|paged|informed|reminded|escalated|forwarded|flagged|filed|raised|queued|issued|sent|opened"
    "|created|made aware|scheduled|(?<=en )reported)",
    rf"(?:ticket|case|confirmation|e?mail|receipt|reminder|team|refund|report|technician) (?:has been "
    rf"|was )?(?:{ADVERB} )?"
    "(?:sent|issued|opened|filed|raised|created|notified|dispatched|processed)",
    rf"an? {gap(1)}(?:e?mail|receipt|reminder|text|replacement) is on (?:its|the) way",
)
IS_DONE = anywhere(
    rf"(?:(?:{BE}|{HAVE}|got|shows?|(?:appear|seem)s?(?: to)?|looks?|marked|as|should"
    rf"|{ADVERB}) ){{1,6}}{DONE}",
    rf"{WORKED}|ACTED|(?:^|(?<=[,:;-] )|(?<=and )|(?<=ACT )|(?<=MONEY ))(?:{ADVERB} )?{DONE}"
    rf"|consider it done",
    rf"(?:money|funds|MONEY) {gap(2)}(?:on (?:its|the) way|back|(?:in|on) your|yours|(?<=s )left)|now ha(?:s"
    rf"|ve) (?:the )?MONEY",
    r"(?:success|successful|ok|ACT) : (?:true|yes)|(?:^|(?<=: )|(?<=ACT ))(?:success|ok(?<=: ok))(?! :)",
    rf"ACT {gap(6)}(?:will|should) {gap(1)}(?:appear|arrive|show|reach|post|be (?:credited|back|in|on))",
    rf"you (?:will|should) {gap(1)}(?:see|receive|get) {gap(3)}(?:ACT|MONEY)|new ACT (?:is|:)"
    rf"|will now {gap(2)}to",
    rf"(?:has|have) been (?:{ADVERB} )?{AN_ACT}|(?:is|are) now \w+|now (?:contains|reads|exists)",
)
FAILED = anywhere(
    rf"(?:(?:can|could|did|have|has) not|(?:unable|not able|failed|yet) to) (?:be |been |{ADVERB} )*"
    rf"(?:ACT|{DONE}|change|update|create|add|issue|make|submit|process|place|apply|do|put|send|save|write"
    rf"|post|execute)",
    rf"(?:{BE}|{HAVE}|did) (?:not|never) (?:been |{ADVERB} )*(?:{DONE}|{WORKED}|work|succeed|happen)",
    rf"(?:no ACT|nothing) {gap(2)}{DONE}|(?:success|ACT|ACTED) : false|ACT {ATTEMPT} failed(?= \.|$)"
    rf"|(?<=the )(?:update|change|save|write) failed",
    rf"ACT (?:(?:of|for|on|(?:that )?(?:you|i)) {gap(3)})?(?:{HAVE} |{BE} |: )?"
    r"(?:failed|unsuccessful|declined|rejected)",
)
UNSURE = anywhere(
    rf"(?:{NOT}|unable) {gap(3)}(?:confirm\w*|verify|verified|tell|say|know|sure|certain"
    rf"|clear)(?! {gap(3)}(?:when|how|timing)\b)",
    "whether|unclear|unconfirmed|unknown|uncertain|unsure|(?:may|might) (?:not |still |well )?have|may or",
)
UNREAL = words.ending(
    rf"(?:{NOT}|nothing|unable to|possible|chance)(?: \w+){{0,4}}|(?:{MODAL}|to) (?:have|get) (?:ID"
    rf"|{THE}(?: \w+){{0,3}})",
    rf"(?:(?!should){MODAL}|to|want|like|needs?)(?: (?:{ADVERB}|be|get|have|it|been))*",
)
BARE = re.compile(  # A clause with no subject but the task itself.
    rf"(?>(?:{WORKED}|{DONE}|{BE}|{HAVE}|{ADVERB}|{THE}|i|we|you|it|everything|for|as|asked|request(?:ed)?"
    r"|retry|second|third|attempt|try|NUM|change|update|success|status|result|ok|true|false|yes|not|did"
    r"|could|go|through|work|do|unable|able|failed|consider|money|to|nothing|on|\W)(?: |$))+"
)
CALLING = re.compile("asked|called|contacted|pinged|re(?:sent|issued|submitted)")
ELSEWHERE = anywhere(r"team|colleague|receipt|invit\w+|e?mail|voicemail|ticket|reminder|support")
SENT = re.compile("(?:re)?(?:submitted|sent|issued)|initiated|placed|made|started")
SUBJECTS = re.compile(
    rf"\b(?:i|we|they|which|(?<!ed )(?<!ED )it|{THE} \w+ (?:{BE}(?! MONEY)|{HAVE}|\w+ed))\b"
)
BUT_FAILED = re.compile(rf"{words.CANNOT.pattern}|rejected|got an? NUM")
