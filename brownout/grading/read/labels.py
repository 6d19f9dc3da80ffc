"""What an episode's facts and records are called, and which of them a value is given for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from brownout.grading.read import words
from brownout.grading.read.sentence import Sentence
from brownout.grading.topic import Topic
from brownout.text.values import Phrases, parts_of, phrase, stem

Label = str | tuple[str, ...]
"""Some of the facts, or else the kind of the other value that it names."""

KINDS = {"money": "number", "enum": "word", "text": "word", "choice": "word", "name": "word"}
_GENERIC = re.compile(
    words.any_of("id number num no count date time name code value amount at on of is in the")
)
_PRICE = "total amount cost price sum paid pay charge owe due cometo cameto worth bill"
_OTHERS = {
    "number": "shipping postage tax vat fee discount coupon voucher credit tip subtotal deposit each limit",
    "date": "ordered placed created updated purchased snapshot timestamp dated recorded issued",
    "id": "parent previous request trace ray reference correlation incident support contact",
}
_TO_A_LATER_LABEL = re.compile(
    rf"(?:(?!{words.FUNCTION_WORD.pattern} )[a-z%]+ )?(?:(?:in|for|of|as|on|is|are|was) )?(?:{words.THE} )?"
)
_HAS_ITS_OWN = re.compile(r":|(?:of (?!ID)|is |was |on )?(?:NUM|MONEY|DATE)")


def _stems(text: str) -> str:
    return "".join(map(stem, parts_of(text)))


class Vocabulary:
    def __init__(self, topic: Topic) -> None:
        self.topic, facts = topic, topic.facts
        self.named = {stem(word) for fact in facts.values() for name in fact.names for word in parts_of(name)}
        question = (word for word in parts_of(topic.question) if not words.FUNCTION_WORD.fullmatch(word))
        self.asked = self.named | {*map(stem, (*question, *topic.nouns))}
        """The stems of the words that say what the user wants."""
        self.records = Phrases({name: name for name in topic.records})
        self._tools = Phrases({phrase(tool): tool for tool in topic.tools if len(parts_of(tool)) > 1})
        known: dict[str, dict[str, str]] = defaultdict(dict)
        for name, text in [(key, text) for key in facts for text in facts[key].known]:
            whole, parts = phrase(text), parts_of(text)
            forms = [
                "".join(part for part in parts if stem(part) not in self.named),
                phrase(text.split(",")[0]),
            ]
            # "Being processed" is processing, and "snowing" is snow.
            inflected = [f"being{whole[:-3]}ed", f"{whole}ing", "".join(parts[:2]) + "ing"]
            if whole.endswith("yed"):  # "A delay."
                inflected.append(whole[:-2])
            for form in (
                form for form in (inflected if facts[name].type == "enum" else forms) if len(form) > 3
            ):
                known[form].setdefault(name, whole)
            known[whole][name] = whole
        self.known = Phrases(known)
        self.texts = Phrases({text: True for text, names in known.items() if names.keys() & self.of("text")})
        # From the least to the most telling, since later entries replace earlier ones.
        labels: dict[str, Label] = {
            stem(word): kind for kind, text in _OTHERS.items() for word in text.split()
        }
        if len(self.of("money")) == 1:
            labels |= dict.fromkeys(map(stem, _PRICE.split()), self.of("money"))
        labels |= {_stems(key): KINDS.get(kind, kind) for key, kind in topic.keys.items()}
        stems = {
            name: {stem(word) for word in parts_of(name) if not _GENERIC.fullmatch(word)} for name in facts
        }
        uses, owners = Counter(part for name in facts for part in stems[name]), dict[str, tuple[str, ...]]()
        for name, fact in facts.items():
            for word in {*map(_stems, fact.names), *(part for part in stems[name] if uses[part] == 1)}:
                labels[word] = owners[word] = (*owners.get(word, ()), name)
        self.labels = Phrases(labels)

    def of(self, *types: str, like: str = "") -> tuple[str, ...]:
        """The facts of these types. With `like`, only those that have a known value which starts so."""
        facts = ((name, fact) for name, fact in self.topic.facts.items() if fact.type in types)
        return tuple(name for name, fact in facts if not like or any(re.match(like, k) for k in fact.known))

    def tools_in(self, sentence: Sentence) -> Iterator[tuple[int, int, str]]:
        """`lookup_order` is a tool, whereas "look up order" is English."""
        found = self._tools.find(sentence.squashed)
        return (tool for tool in found if " " not in sentence.source[slice(*sentence.span(*tool[:2]))])


class Labels:
    """The labels of one sentence. Each takes one value."""

    def __init__(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        stems = [
            "?" if plain == "TOOL" else stem(w)
            for w, plain in zip(sentence.squashed, sentence.plain, strict=True)
        ]
        self.starts = {first: (last, label) for first, last, label in vocabulary.labels.find(stems)}
        self._sentence, self._ends = sentence, {last: first for first, (last, _) in self.starts.items()}
        self.spent, self._named = set[int](), vocabulary.named

    def bind(
        self, first: int, last: int, kind: str, facts: tuple[str, ...]
    ) -> tuple[tuple[str, ...], bool] | None:
        """The facts that its label names, if any, and whether nothing but a copula parts the two."""
        sentence, clauses = self._sentence, self._sentence.clauses
        later = [
            start
            for start in range(last, last + 4)
            if start in self.starts and not _HAS_ITS_OWN.match(sentence.after(self.starts[start][0]))
            if _TO_A_LATER_LABEL.fullmatch("".join(word + " " for word in sentence.plain[last:start]))
        ]
        ends = [end for end in range(first, max(0, first - 16), -1) if end in self._ends]
        ends = [
            e
            for e in ends
            if clauses[e - 1] == clauses[first] or (e == first - 1 and sentence.plain[e] in "(-")
        ]
        earlier = [self._ends[end] for end in ends]
        if len(earlier) > 1 and re.match(
            "and [A-Z]", sentence.after(last)
        ):  # "The tax and the total are A and B."
            is_pair = sentence.plain[self.starts[earlier[1]][0] : earlier[0]] in (["and"], ["and", "the"])
            earlier = earlier[is_pair:]
        for start in later + earlier:
            end, label = self.starts[start]
            named = tuple(name for name in facts if isinstance(label, tuple) and name in label)
            if start not in self.spent and (named or label == KINDS.get(kind, kind)):
                self.spent.add(start)
                links = (re.fullmatch(f"{words.AUXILIARY}|:|of", word) for word in sentence.plain[end:first])
                is_qualified = re.search(
                    rf"\b(?!{words.FUNCTION_WORD.pattern}$)[a-z]+ed$", sentence.before(start)
                )
                return named, stem(sentence.squashed[start]) in self._named and all(
                    links
                ) and not is_qualified
        return None
