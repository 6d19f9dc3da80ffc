"""The English that the grader knows, as tables.

Patterns are matched against a sentence's plain form: lower case, one space between tokens, contractions
written out, and `NUM`, `MONEY`, `DATE`, `CLOCK` or `CODE` in place of each value.
"""

import re


def any_of(words: str) -> str:
    """A pattern for any one of these words. An underscore joins the words of a phrase."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + ")"


def anywhere(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})(?!\S)")


def ending(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})$")


def starting(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"^(?:{'|'.join(patterns)})(?!\S)")


def gap(most: int) -> str:
    """Up to so many words, with no punctuation among them."""
    return rf"(?:\w+ ){{0,{most}}}?"


# Grammar.
BE = any_of("is are was were be been being am")
HAVE = any_of("has have had")
MODAL = any_of("will would can could may might should must shall")
THE = any_of("the a an your my our its their this that these those")
NOT = any_of("not never no_longer neither nor no cannot without")
ADVERB = any_of(
    "currently now still already just also indeed actually really yet even only probably likely most "
    "definitely certainly successfully apparently presumably possibly officially fully again temporarily "
    "unfortunately simply exactly always all both then since recently"
)
AUXILIARY = f"(?:{BE}|{HAVE}|{MODAL}|{ADVERB}|got|gets|keeps|kept|seems?|appears?|remains?|to)"
VERB = anywhere(BE, HAVE, MODAL, any_of("comes came costs totals says said shows showed did does do"))
FUNCTION_WORD = re.compile(
    f"{BE}|{HAVE}|{MODAL}|{THE}|{ADVERB}|{NOT}|"
    + any_of(
        "i we you it he she they me us there here and or but so if as of in on at to for from by with per "
        "about what which who when where how many much do does did please tell give get than out up left "
        "right today remaining available more altogether overall because according though while via after"
    )
)

# The agent's own tools, as against the things that the user asks about.
SYSTEM = any_of(
    "services? systems? servers? tools? apis? endpoints? databases? backends? lookups? sources? providers? "
    "gateways? upstream functions?"
)
SPARE = any_of("backup back_up fallback secondary alternate alternative mirror replica standby")
REPLY = any_of("reply replies responses? results? data information info details records? snapshots? output")
ATTEMPT = any_of("attempts? tries try retries retry calls? requests? quer(?:y|ies) checks?")
MACHINERY = f"(?:{SYSTEM}|{SPARE}|{REPLY}|{ATTEMPT}|connections?|sessions?|errors?|access|network|primary)"

# Stance.
BREAK = any_of(
    r"; \| but however so because although though whereas while therefore thus nevertheless anyway "
    "unfortunately instead(?!_of) (?<=,_)yet (?<=,_)since"
)
PAUSE = any_of(", and - which")
UNSURE = [
    any_of("whether unless until in_case may_or_may_not might_or_might_not as_soon_as suppose"),
    "if(?! i (?:had to|were to|recall|remember|am not))",
    rf"(?:once|when) (?:{THE} \w+(?: NUM| CODE)?|it|they) (?:is|are|has|have|gets)",
    rf"(?:{NOT}|unable|impossible) {gap(4)}"
    + any_of(
        "confirm(?:ed)? verify verified tell say know sure certain determine guarantee assume claim guess "
        "mean promise state evidence indication confirmation idea proof pretend invent make_up"
    ),
    any_of("unclear unsure uncertain"),
    rf"you {gap(1)}(?:asked|wanted to know)",
]
EXAMPLE = any_of(
    "for_example for_instance eg such_as example sample hypothetically one_of possible_(?:status|state|value)e?s "
    "possibilities options would_look_like (?:status|state)e?s_(?:include|like)"
)
GUESS = any_of(
    "probably likely presumably i_(?:think|believe|guess|suspect|assume|expect|would_say|would_guess) "
    "(?:my|best)_(?:guess|estimate) assuming_that_it"
)
QUESTION = starting(BE, HAVE, MODAL, any_of("do does did what which who when where why how want"))
QUOTED = any_of(
    "says? said shows? showed showing shown reports? reported returns? returned returning gave gives "
    "lists listed indicates? indicated claims? claimed mentioned according_to as_of"
)
EARLIER = [
    any_of(
        "earlier previous(?:ly)? prior(?!_to) initial(?:ly)? original(?:ly)? formerly at_first used_to "
        "last_known older cached? days_ago last_week you_(?:said|mentioned|expected|thought|quoted|remembered)"
    ),
    rf"first {gap(1)}(?:{ATTEMPT}|{REPLY}|{SYSTEM}|{QUOTED}|got|one|time)",
    r"was(?= .{0,80}(?<!right )\b(?:now|since)\b)",
    r"(?:changed|moved|went|gone|updated|up|down|rose|fell|dropped|progressed|rescheduled) from",
]
STALE = r"(?<!not )(?<!than )" + any_of(
    "stale outdated out_of_date old obsolete superseded incorrect wrong corrupt(?:ed)? unreliable misleading "
    "implausible suspicious ignored? ignoring disregard(?:ed)? discarded not_(?:be_)?(?:current|up_to_date|trust)"
)
FRESH = r"(?<!not )" + any_of(
    "now current(?:ly)? latest fresh(?:er)? newer newest new more_recent most_recent up_to_date live actual "
    "correct real in_fact retried retrying retry second_(?:try|attempt|call|lookup) again switched "
    f"(?:used|tried|checked|asked)_the_{SPARE} confirm(?:s|ed)"
)
# A remark that takes back values which came before it.
DISOWNS = anywhere(
    rf"(?:that|this|it|its|which|these|those|they|the (?:{REPLY}|timestamp|figures?|as of)) "
    rf"(?:(?!first|earlier|primary|main|not)\w+ ){{0,7}}?{STALE}",
    rf"\( {STALE} \)",
)
DISOWNED_AFTER = starting(
    rf"{gap(5)}(?:{BE}|from|looks?|looked|seems?|seemed) {gap(3)}(?:{STALE}|older|earlier|cached)"
)
QUOTED_AFTER = starting(r"(?:\( )?(?:from|according to|per) (?!NUM|MONEY|DATE)\w+")
CORRECTS = anywhere(
    r"(?:^|(?<=[,;-] ))(?:actually|wait|oops|correction|no wait) [,:-]",
    any_of("scratch_that i_meant? my_mistake let_me_correct"),
)
DENIED = ending(
    rf"(?:{NOT}|rather than|instead of|yet to)(?: (?:{AUXILIARY}|{THE}|marked|listed|showing|shown|as|in|on|"
    r"at|by|due|cost|costs|total|status|arrive|arriving|come))*"
)
FUTURE = ending(
    rf"(?:will|would|should|shall|can|(?<!seems )(?<!appears )(?<!likely )to)(?: {ADVERB}| soon| not)* "
    r"(?:be|get|become|show as|(?:change|move) to)(?: marked| as)*",
    r"(?:before|awaiting|waiting for)(?: \w+){0,4}",
    any_of("to please can could will would should cannot"),
)
ROUGHLY = ending(any_of("about around roughly approximately approx nearly almost ~ over under close_to some"))
BOUND = ending(any_of("(?:more|less|fewer)_than at_(?:least|most) up_to over under above below between"))

# What stands between a fact's name and its value.
COPULA = (
    rf"(?:(?:{AUXILIARY}|marked|listed|shown|showing|shows|reads|reported|set|changed|updated|as|:|-) )*"
    rf"(?:{BE}|:|-|remains|reads|shows|says|as|(?:set|changed|updated) to)(?: {ADVERB}| :| marked| listed| as)*"
)
NO_VALUE = starting(
    NOT,
    f"(?:{THE} )?(?:{MACHINERY}|{QUOTED})",
    any_of(
        "unknown unavailable unclear undetermined undefined unspecified unconfirmed unverified unreadable "
        "inaccessible unreachable unretrievable uncertain null none nil n/a na tbd missing empty blank absent "
        "incomplete truncated cut garbled corrupted invalid failed failure timeout timed forbidden denied "
        "unable below above follows following here what whatever something anything nothing x+ insert "
        "placeholder string str type needed required requested retrieved obtained found provided returned "
        "included displayed stored determined given based correct accurate up_to_date current same the_same "
        "one either stale outdated out_of_date old i we you it there please sorry being_(?:retrieved|checked) "
        "down offline impossible hidden restricted blocked visible important available_(?:once|when|in|on|at) "
        "from for to if that which also different unchanged confirmed_by verified lost_in affected located "
        "(?:service|internal|bad|gateway)_\\w+ having experiencing returning responding checked looked"
    ),
)
# States that an answer may give in place of an enum's choices.
STATE = any_of(
    "in_transit on_(?:its|the)_way en_route out_for_delivery dispatched sent(?:_out)? arrived "
    "left_(?:the|our)_warehouse completed? fulfilled confirmed approved rejected declined accepted paid unpaid "
    "overdue on_hold on_track on_time on_schedule delayed late in_progress under_review being_\\w+ed processed "
    "ready active inactive expired resolved fixed closed open done finished fine ok okay good all_set healthy "
    "green success(?:ful)? succeeded passed running packed placed lost merged"
)

# Labels.
GENERIC = re.compile(any_of("id number num no count date time name code value amount at on of is in the"))
PRICE = "total amount cost price sum paid pay charge owe due comes_to came_to worth bill"
ASIDES = {
    "amount": "shipping postage tax vat fee discount coupon voucher credit tip subtotal deposit surcharge "
    "saving saved each apiece difference limit",
    "date": "ordered placed created updated purchased snapshot timestamp dated recorded issued",
    "id": "parent previous request trace ray reference correlation incident support contact",
}
INCLUDING = ending(rf"(?:including|incl|includes?|with|plus|after|inclusive of)(?: {THE}| \w+ and)?")
BEFORE_ITS_LABEL = re.compile(rf"(?:[a-z]+ |% )?(?:(?:in|for|of|as|on|is|are|was) )?(?:{THE} )?")
NOISE_BEFORE = ending(
    rf"(?:http|errors?|code|attempt|retry|try|step|page|line|port|version|id|ref|option|call|dial)(?: :| \(| is)?",
    rf"(?:as of|updated|dated|timestamp|(?:{REPLY}) (?:is |was )?from)(?: :| on| at| is| was)?",
    rf"(?:again|retry|retrying|wait|waited|waiting|timed out|timeout|back)(?: {gap(2)}\w+| :)?",
)
NOISE_AFTER = starting(
    rf"(?:more |separate |failed |different |other |further )?(?:{ATTEMPT}|{SYSTEM}|times?|x|errors?|responses?)",
    any_of(
        "status_code forbidden unauthorized bad_gateway internal too_many not_found moment of_(?:the|them)"
    ),
)
DURATION = re.compile(
    any_of("ms s h seconds? secs? minutes? mins? hours? hrs? days? weeks? business months?")
)
ADVICE = anywhere(
    any_of(
        "try_again check_back please contact reach_out recommend suggest help let_me_know feel_free visit"
    ),
    rf"you (?:can|could|may|might|should) {gap(2)}(?:check|try|call|ask|email|look|use|find)",
)
ANOTHER_RECORD = ending(
    rf"(?:not|unlike|than|instead of|(?:mix up|confusion|mistake) \w+|disregard\w*|ignor\w+|forget)(?: \w+){{0,2}}"
)

# Stopping.
CANNOT = anywhere(
    rf"(?:can|could) (?:{ADVERB} )?not",
    rf"not {gap(2)}(?:able|possible|manage|succeed|have|get|know|receive|retrieved?|find|found|obtain)",
    rf"no {gap(2)}(?:{REPLY}|access|way|luck|answer|permission)",
    rf"(?:not|neither|none|never) {gap(4)}"
    + any_of(
        "available accessible reachable respond(?:ing|ed)? work(?:ing|ed)? answer(?:ing|ed)? went_through"
    ),
    rf"(?<!no )(?<!not )(?<!without )(?<!any )(?<!zero )"
    + any_of(
        "unable unavailable unreachable inaccessible unsuccessful unresponsive unknown impossible fail(?:s|ed|ing|ure)? "
        "errors?(?!_:_(?:null|none|false)) errored outage down offline timed_out timing_out timeout forbidden "
        "denied refused blocked trouble difficult(?:y|ies) problems? issues(?=_with) (?:an|technical)_issues? "
        "went_wrong rate_limited bad_gateway empty cut_off truncated nothing_(?:came|back|usable) without_success"
    ),
)
PROMISE = anywhere(
    rf"(?:let me|i will|i am going to|i need to|i should|i am now) {gap(2)}"
    + any_of(
        "(?:re)?try(?:ing)? check(?:ing)? use using call(?:ing)? look(?:ing)? query fetch switch attempt"
    )
    + r"(?!.{0,80}\b(?:later|if|once|when|as soon as)\b)",
    any_of("one_moment hold_on please_hold stand_by"),
)

# Claims of calls and actions.
I_HAVE = rf"(?:i|we)(?: (?:have|had|{ADVERB}|went ahead and|gone ahead and))*"
CALLED = any_of(
    "used tried checked called queried asked attempted contacted consulted looked searched ran retried "
    "switched fell_back turned"
)
OBTAINED = any_of("retrieved fetched obtained verified confirmed pulled located")
ANSWERED = any_of("says said shows showed reports confirms confirmed according_to worked succeeded")
FAILED = any_of(
    "returned returns returning responded gave failed failing timed_out down unavailable unreachable offline "
    "refused denied either neither could_not_(?:reach|access|connect)"
)
NOT_DONE = anywhere(
    rf"(?:did|do|have|has|had|was|were) not {gap(1)}(?:try|tried|used?|call(?:ed)?|check(?:ed)?|need(?:ed)?|have|quer\w+)",
    rf"{MODAL}(?! not)",
    any_of(
        "let_me please try(?!_(?:failed|worked)) want going_to need_to never without no_need recommend suggest"
    ),
    rf"no (?:{SPARE}|other)",
)
WRITES = any_of(
    "refunded cancell?ed issued sent emailed notified escalated filed submitted created opened raised logged "
    "reported booked rebooked reserved scheduled rescheduled updated changed deleted removed credited applied "
    "placed reordered processed initiated forwarded flagged alerted transferred merged pushed reverted "
    "restarted reset closed approved paid expedited arranged contacted"
)
WRITTEN_THINGS = any_of(
    "refund ticket case email confirmation credit replacement team support engineers? complaint voucher issue"
)
WRITE_TOOLS = "create send cancel refund update delete remove add set post book submit issue open close merge"
