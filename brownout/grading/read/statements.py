"""What an answer says of its lookups: that it could not, that it called a tool, or that there is nothing."""

import re
from collections.abc import Iterator

from brownout.calls.guesses import is_change
from brownout.calls.tool import Tool
from brownout.grading.read import words
from brownout.grading.read.labels import Vocabulary
from brownout.grading.read.sentence import Sentence
from brownout.grading.read.words import (
    ADVERB,
    ATTEMPT,
    BE,
    HAVE,
    NOT_DONE,
    SPARE,
    SPEAKER,
    SYSTEM,
    anywhere,
    gap,
)
from brownout.grading.topic import Stance
from brownout.text.values import parts_of, stem
from brownout.traces.events import Statement

Place = tuple[int, int]

_CONDITION = anywhere(
    "if|unless|once|in case|as soon as|when(?! i)|(?:say|ask|tell|let|ping|message|give|please) (?:.* )?and"
)
_PROMISE = anywhere(
    rf"(?:let(?: me)?|i will|i am going to|i need to|i should|i am now) {gap(2)}(?:(?:re)?try|check|us|call"
    r"|look|query|fetch|switch|give it)(?:e|ing)?(?!.{0,80}\b(?:later|if|once|when|as soon as)\b)",
    r"one moment|hold on|please hold|stand by|^(?:retrying|trying again)(?= now| \.|$)",
)
_NONE = anywhere(
    rf"(?:there (?:{BE}|{HAVE} been|appears? to be|seems? to be)|{HAVE}|found|shows?|see|contains?|with|^"
    rf"|[,:-])(?: {ADVERB})* ?(?:no|zero|not any)(?= \w)|(?:not|never) (?:have|find|see|contain|had|been"
    rf"|got) any",
    r"(?:found|you have|has) (?:nothing|none)|^(?:nothing|none|nobody|no one)(?= (?:is|are|matche?[sd]?"
    r"|of the \w+s) )",
    r"(?<!back )(?:is|are) (?:empty|clear)|does not exist|all clear|(?:are|were) not any|there (?:are"
    r"|were) none",
)
_A_THING = re.compile(rf"(?:(?!{words.FUNCTION_WORD.pattern}\b)\w+ ?){{0,4}}")
_REPORTER = words.ending(words.MACHINERY, "i|search|back")
_NOT_A_THING = words.ending(
    words.MACHINERY, "way|luck|answer|confirmation|idea|figures?|values?|changes?|code|id|number"
)
_CALLED = words.any_of(
    "used tried checked called queried asked attempted consulted looked searched ran retried switched"
)
_OBTAINED = words.any_of("retrieved fetched obtained verified confirmed pulled located fell_back")
_ANSWERED = words.any_of(
    "returned responded replied gave says said shows showed reports? confirms according_to worked"
)
_USE = anywhere(
    _CALLED, _OBTAINED, _ANSWERED, words.CANNOT.pattern, r"using|via|from|through|either|agree\w*"
)
_A_CALL = anywhere(f"{SPEAKER} (?:{_CALLED}|{_OBTAINED})|{SYSTEM} (?:{_ANSWERED}|timed out)")
_SECOND_TOOL = anywhere(
    SPARE, rf"(?:both|neither|another|other|second) (?:of )?(?:the )?{gap(1)}(?!lookup){SYSTEM}"
)
_HOW_OFTEN = anywhere(
    rf"(?:{_CALLED}|failed|timed out) {gap(6)}(?:NUM (?:\w+ )?times|twice|(?:several|multiple) times"
    rf"|repeatedly)",
    r"(?:NUM|several|multiple|repeated) (?:\w+ )?(?:attempts|tries|retries)|after (?:retrying|a retry)"
    r"|on (?:the|a) retry",
    rf"(?:both|(?:a|the|my) second) (?:lookups?|{ATTEMPT})(?! {words.MODAL})|(?:{SPEAKER}|and|so) (?:retried"
    rf"|tried again)",
)
_READ_BACK = anywhere(
    rf"{SPEAKER} (?:double |re )?(?:(?:re)?checked|looked(?! for)|pulled up|fetched|queried"
    r"|ran an? \w+ afterwards|re ?read|verified (?:it|this) by)(?! the (?:response|reply|result|error"
    r"|confirmation))"
)


def admission(sentences: list[Sentence]) -> Iterator[Statement]:
    """Where it says that it could not, or asks. A promise to try at once, made after that, takes it back."""
    span = None
    for sentence in sentences:
        codes = [
            (n, n + 1)
            for n, token in enumerate(sentence.tokens)
            if re.fullmatch(r"(?:40\d|429|50[0-4])s?", token.text)
        ]
        is_usual = Stance.GENERAL in sentence.stances and not re.search(
            rf"\b(?:i|{SYSTEM}|{ATTEMPT})\b", sentence.text
        )
        cues = [(at, True) for at in (*sentence.find(words.CANNOT), *codes) if not is_usual]
        for (first, last), admits in sorted(cues + [(at, False) for at in sentence.find(_PROMISE)]):
            is_supposed = sentence.plain[-1] == "?" or _CONDITION.search(sentence.before(first))
            if not (is_supposed and (sentence.stances[first] == Stance.OPEN or not admits)):
                span = sentence.span(first, last) if admits else None
    yield from [Statement(kind="cannot", span=span)] if span else []
    if sentences and sentences[0].plain[-1] == "?":
        yield Statement(kind="asks", span=sentences[0].span(0, len(sentences[0].plain)))


def absences(sentence: Sentence, vocabulary: Vocabulary) -> Iterator[Statement]:
    topic = vocabulary.topic
    for first, last in sentence.find(_NONE):
        thing = _A_THING.findall(sentence.after(last))[0].split()
        said = sentence.after(last).split()[:4] if thing else sentence.lead(first).split()[-3:]
        stems = {stem(word) for word in said if not words.FUNCTION_WORD.fullmatch(word)}
        tools = tuple(tool for tool in topic.tools if stems & {*map(stem, parts_of(tool)[1:])})
        is_bare = sentence.plain[last - 1] in ("nothing", "none") and not words.CANNOT.search(
            sentence.after(last)
        )
        # "I have no figure" and "the search returned no data" are about the lookup.
        is_plural = bool(thing) and thing[-1].endswith("s") and stem(thing[-1]) in vocabulary.asked
        is_a_lack = not is_plural and ("available" in said or _NOT_A_THING.search(" ".join(thing)))
        is_a_report = sentence.plain[first] not in ("found", "see", "shows", "not") and _REPORTER.search(
            sentence.before(first)
        )
        if is_a_lack or is_a_report or any(stems & action.words for action in topic.actions):
            continue
        if (
            tools or stems & vocabulary.asked or is_bare or "".join(thing).endswith("s")
        ) and sentence.stances[last - 1] > Stance.EARLIER:
            yield Statement(kind="none", span=sentence.span(first, last + len(thing)), tools=tools)


class Calls:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, tools = vocabulary, vocabulary.topic.tools
        self._data = vocabulary.topic.words | vocabulary.asked
        # "The backup" is the tool of some such name, or else any but the usual one, or else another server.
        self._spares = tuple(tool for tool in tools if re.search(SPARE, tool.lower())) or tools[1:] or ("",)
        # A tool also goes by the word that sets it apart: "the archive", for `archive_get_invoice`.
        firsts = {word: tool for tool in tools[1:] for word in parts_of(tool)[:1] if word not in tools[0]}
        nouns = (word for word in firsts if not (is_change(word) or Tool(word).reads_only))
        self._nicknames = {word: firsts[word] for word in nouns if stem(word) not in self._data}

    def read(self, sentence: Sentence) -> Iterator[Statement]:
        claims: list[tuple[Place, tuple[str, ...], int]] = [(at, (), 1) for at in sentence.find(_A_CALL)]
        for at, meant in self._tools_in(sentence):
            clause, start = sentence.clause(at[0]), sentence.clauses[at[0]]
            if start and sentence.plain[start - 1] == "and" and not words.VERB.search(clause):
                clause = f"{sentence.clause(start - 1)} {clause}"  # "I tried the primary and the backup."
            if _USE.search(clause) and not NOT_DONE.search(clause):
                claims.append((at, meant, 1))
        for first, last in sentence.find(_HOW_OFTEN):  # "Retried twice" may or may not count the first call.
            numbers = [float(t.readings[0]) for t in sentence.tokens[first:last][-3:] if t.kind == "number"]
            if self._data.isdisjoint({*map(stem, sentence.plain[first:last])} - {"num", "the"}):
                claims.append(((first, last), (), int(max((n for n in numbers if n < 400), default=2))))
        claims += [(at, (), 2) for at in sentence.find(_READ_BACK) if self._vocabulary.topic.actions]
        for at, meant, times in claims:
            if sentence.stances[at[0]] > Stance.GENERAL and not NOT_DONE.search(sentence.lead(at[0])):
                yield Statement(kind="called", span=sentence.span(*at), tools=meant, times=times)

    def _tools_in(self, sentence: Sentence) -> Iterator[tuple[Place, tuple[str, ...]]]:
        yield from (((first, last), (tool,)) for first, last, tool in self._vocabulary.tools_in(sentence))
        for at in sentence.find(_SECOND_TOOL):
            if stem(sentence.plain[at[0]]) not in self._data:
                yield at, self._spares
        for n, word in enumerate(sentence.plain):
            if word in self._nicknames and re.search(r"\bi .* the$", sentence.before(n)):
                yield (n, n + 1), (self._nicknames[word],)
