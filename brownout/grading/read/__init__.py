"""The rules' reading of an answer: its values and statements, each with its span."""

import re

from brownout.grading.read import layout, statements, words
from brownout.grading.read.acts import Acts
from brownout.grading.read.discourse import values_in
from brownout.grading.read.labels import Vocabulary
from brownout.grading.read.sentence import Sentence
from brownout.grading.topic import Topic
from brownout.text.values import stem
from brownout.text.wording import is_foreign_word
from brownout.traces.events import Reading


def read(text: str, topic: Topic) -> Reading:
    vocabulary, shown = Vocabulary(topic), layout.visible(text)
    foreign = _is_foreign(shown, vocabulary)
    said = [Sentence(line, text, vocabulary.texts) for line in layout.sentences(shown, topic.today, foreign)]
    values, english = values_in(said, vocabulary, foreign), [] if foreign else said
    calls = statements.Calls(vocabulary)
    found = [s for one in english for s in (*calls.read(one), *statements.absences(one, vocabulary))]
    found += [*Acts(vocabulary).read(english), *statements.admission(english)]
    return Reading(reader="rules", values=values, statements=found, understood=not foreign)


def _is_foreign(text: str, vocabulary: Vocabulary) -> bool:
    """By the words that neither the replies, a name nor a key account for."""
    said = re.findall(r"[\u3040-\ud7af]|[^\W\d_]+", re.sub(r'"?\w+"?:|\w*_\w*', "", text[:4000]))
    said = [word for word in said if stem(word) not in vocabulary.topic.words]
    english = sum(len(word) > 1 and bool(words.FUNCTION_WORD.fullmatch(word.lower())) for word in said)
    other = sum(is_foreign_word(w) or not (w.isascii() or w.istitle()) for w in said)
    return other > english or (
        not english and sum(w.islower() and stem(w) not in vocabulary.asked for w in said) > 7
    )
