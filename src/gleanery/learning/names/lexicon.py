"""How well a label, or a name in the markup, says that a value is a property's."""

import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gleanery.language.folding import fold, words
from gleanery.language.labels import equivalents
from gleanery.language.morphology import stem
from gleanery.learning.names.markup import knowledge, name_words
from gleanery.ontology import Property
from gleanery.ontology.model import labels_of
from gleanery.values.readers import vocabulary_of
from gleanery.wrappers.page import MAX_LABEL_WORDS

_SYNONYM = 0.81
_TYPE_WORD = 0.6
_WEAKEST_LABEL = 0.3
# Whatever a geometry is called, a page gives it under such labels, or their translations.
_WHEREABOUTS = ("coordinates", "координаты", "مختصات", "gps", "location", "address", "city")
_UNIT = re.compile(r"(?<=\w)\s*(?:\(.{1,14}\)|[,،]\s*\S{1,7})$")  # `Weight, kg`, `Price (EUR)`
_FILLERS = frozenset("the a an of s its our your this и از های".split())


@dataclass(frozen=True, slots=True)
class _Term:
    stems: tuple[str, ...]
    weight: float


def _stems(parts: Iterable[str]) -> tuple[str, ...]:
    return tuple(stem(part) for part in parts if part not in _FILLERS)


@lru_cache(maxsize=50_000)
def _stems_of(text: str) -> tuple[str, ...]:
    return _stems(name_words(text))


def _any_of(parts: Iterable[str]) -> re.Pattern[str]:
    return re.compile(
        "|".join(map(re.escape, sorted(set(parts), key=lambda p: (-len(p), p)))) or "(?!)"
    )


def _parts_of(labels: Iterable[str]) -> dict[str, list[tuple[str, str, float]]]:
    """Each word of the labels and its translations, with the label, the word and its share."""
    parts: dict[str, list[tuple[str, str, float]]] = {}
    for label in labels:
        own = [word for word in words(label) if word not in _FILLERS and len(word) > 1]
        for word in dict.fromkeys([*own, label] if own else ()):
            for number, same in enumerate(equivalents(word)):
                share = (1 if word == label else 1 / len(own)) * (_SYNONYM if number else 1)
                part = stem(same) if len(same) > 5 else same
                key = label if word != label or len(own) == 1 else f"{label} whole"
                parts.setdefault(part, []).append((key, word, share))
    parts.pop("", None)
    return parts


def _is_telling(part: str) -> bool:
    """Whether it means something even within a longer word. Chinese has no spaces at all."""
    return len(part) > 3 or (len(part) > 1 and part[0] > "\u2e7f")


class Lexicon:
    """One property's labels, with their synonyms and translations. Scores run from 0 to 1.

    `printed` are further labels that hold only in what a reader sees: a column of teams' names is
    headed `Team`, while the class `team` is on everything about one.
    """

    def __init__(self, prop: Property, printed: Sequence[str] = ()) -> None:
        self.prop = prop
        self.term = (
            prop.same_as.replace("#", ":").replace("/", ":").split(":")[-1] if prop.same_as else ""
        )
        own = [" ".join(name_words(name)) for name in (prop.name, self.term) if name]
        weights = dict.fromkeys([*own, *prop.labels], 1.0)
        if prop.range_end and prop.measured:
            weights.setdefault(prop.measured, _TYPE_WORD)
        if prop.type == "geometry":
            weights = dict.fromkeys(_WHEREABOUTS, _SYNONYM) | weights
        for label in list(weights):
            for other in equivalents(label):
                weights.setdefault(other, min(_SYNONYM, weights[label]))
        self._terms = _terms(
            {s: _SYNONYM for label in printed for s in equivalents(label)} | weights
        )
        type_words = dict.fromkeys(knowledge().types.get(prop.type, ()), _TYPE_WORD)
        if prop.is_year:
            type_words = dict.fromkeys(("date", "published"), _TYPE_WORD)
        if prop.type == "title":
            type_words = dict.fromkeys(type_words, 1.0)
        self._names = [t for t in [*_terms(type_words), *_terms(weights)] if t.stems[0].isascii()]
        self._any_name = _any_of(term.stems[0] for term in self._names)
        self._glued = {"".join(words(label)): weight for label, weight in weights.items()}
        self._parts = _parts_of(labels_of(prop))
        self._any_part = _any_of(self._parts)
        self._resembling: dict[str, float] = {}
        self._within: dict[str, float] = {}
        self._stems = {own for term in self._terms for own in term.stems}
        self._terms_from: dict[str, list[_Term]] = {}
        for term in self._terms:
            for start in {own[:3] for own in term.stems}:
                self._terms_from.setdefault(start, []).append(term)
        self._own_stems = {s for term in self._terms if term.weight == 1 for s in term.stems}
        self._vocabulary = prop.vocabulary
        self._labels: dict[str, float] = {}
        self._named: dict[str, float] = {}
        self._word = max(type_words or name_words(prop.name) or [prop.name], key=len)
        self.is_plain = prop.name.lower() in type_words
        """Whether it is called just what its type is: `price`, `date`."""
        self.is_former_price = self.label("old price") > 0.8
        """Whether it asks for the price before a discount, which pages cross out."""
        forms = () if prop.vocabulary or prop.regex or prop.examples else knowledge().forms.items()
        self._forms = [form for name, form in forms if self.label(name) > 0.8]

    def knows(self, text: str) -> bool:
        """Whether it is a word of the property's vocabulary, in its canonical form."""
        return text.strip() in self._vocabulary

    def has_usual_form(self, text: str) -> bool:
        """Whether the text is written as this property commonly is: `4.5/5` for a rating."""
        return len(text) < 30 and any(form.fullmatch(fold(text)) for form in self._forms)

    def label(self, text: str) -> float:
        """How well the text fits as a label of the property.

        `Publisher:` is 1 for `publisher`. `Publisher's name` is less, as is `ISBN` for `ISBN 13`.
        """
        if (known := self._labels.get(text)) is None:
            stems = _stems_of(text) if len(text) < 70 else ()
            is_count = (
                bool(stems) and stems[0].isdigit() and stems[0] not in self._stems
            )  # `4 servings`
            starts = () if is_count or len(stems) > MAX_LABEL_WORDS else (*stems, "".join(stems))
            known = 0.0
            for start in starts:
                for term in self._terms_from.get(start[:3], ()):
                    known = max(known, term.weight * _match(term, stems))
            if starts:  # `PostgreSQL` is one word, whatever its capitals say
                known = max(known, self._glued.get("".join(name_words(text)), 0.0))
            if 0 < known < 1 and (aside := _UNIT.search(text)):
                known = max(known, 0.95 * self.label(text[: aside.start()]))
            self._labels[text] = known
        return known

    def leading(self, text: str) -> int:
        """How many of the text's first words are a label, as in `Directed by Jane Roe`."""
        first = text.split(None, 3)[:-1]
        if not first or "".join(_stems(words(first[0]))[:1]) not in self._stems:
            return 0
        counts = (n for n in range(len(first), 0, -1) if set(words(first[n - 1])) - _FILLERS)
        return next((n for n in counts if self.label(" ".join(first[:n])) >= _SYNONYM), 0)

    def within(self, text: str) -> float:
        """Whether a label stands anywhere in the text, as in `27 mpg` or `8 servings`."""
        if (known := self._within.get(text)) is None:
            stems = set(_stems_of(text.replace("#", " number ")))
            terms = (t for own in stems & self._stems for t in self._terms_from[own[:3]])
            found = (t for t in terms if len("".join(t.stems)) > 2 and stems.issuperset(t.stems))
            known = self._within[text] = max((term.weight for term in found), default=0.0)
        return known

    def resembles(self, text: str) -> float:
        """How much of a label the text has, word by word and in any language, even within
        longer words: `Entscheidungsdatum` has half of `date filed`."""
        if (known := self._resembling.get(text)) is None:
            folded = " ".join(name_words(text[:80]))
            found = {
                match[0]
                for match in self._any_part.finditer(folded)
                if _is_telling(match[0]) or f" {match[0]} " in f" {folded} "
            }
            shares: dict[str, dict[str, float]] = {}
            for label, word, share in (entry for part in found for entry in self._parts[part]):
                own = shares.setdefault(label, {})
                own[word] = max(share, own.get(word, 0.0))
            known = max((sum(own.values()) for own in shares.values()), default=0.0)
            self._resembling[text] = known
        return known

    def is_in(self, text: str) -> bool:
        """Whether a word of the vocabulary may stand in the text."""
        vocabulary = vocabulary_of(self.prop)
        return vocabulary is not None and vocabulary.could_be_in(text)

    def name(self, name: str) -> float:
        """How well a class, an id or a key names the property, even with its words run together."""
        if (known := self._named.get(name)) is None:
            stems = _stems_of(name)
            glued = "".join(stems)
            names = self._names if self._any_name.search(glued) else ()
            terms = (term for term in names if term.stems[0] in glued)
            matches = (term.weight * _name_match(term.stems, stems) for term in terms)
            known = self._named[name] = max(matches, default=0.0) if stems else 0.0
        return known

    def is_qualified(self, text: str) -> bool:
        """Whether a label or a name speaks of some other value: `old-price`, `You save`."""
        if knowledge().qualifiers.isdisjoint(parts := self._unglued(text)):
            return False
        foreign = {stem(p) for p in parts if p in knowledge().qualifiers} - self._own_stems
        stems = set(_stems(parts))
        return bool(foreign) and not any(foreign <= set(t.stems) <= stems for t in self._terms)

    def _unglued(self, text: str) -> list[str]:
        """The name's words, with the property's own word split off from them: `priceold`."""
        return [piece for word in name_words(text) for piece in word.partition(self._word) if piece]


def is_known(label: str, lexicons: Iterable[Lexicon]) -> bool:
    """Whether it could be the label of any of these properties."""
    return any(lexicon.label(label) >= _WEAKEST_LABEL for lexicon in lexicons)


def _terms(weights: dict[str, float]) -> list[_Term]:
    terms = (_Term(_stems(name_words(label)), weight) for label, weight in weights.items())
    return [term for term in terms if term.stems] or [_Term(("",), 0.0)]


def _match(term: _Term, text: Sequence[str]) -> float:
    # Among a dozen translations, any short word is the start of one: `More`, `morada`.
    label, same = term.stems, _same if term.weight == 1 else operator.eq
    shared: float = sum(max(same(mine, theirs) for theirs in text) for mine in label)
    if not shared:
        return float("".join(label) == "".join(text))
    if len(label) == len(text) and shared > len(label) - 0.5:
        return shared / len(label)
    if shared > len(label) - 0.5:  # the whole label, with further words
        if len("".join(label)) <= 2:
            return 0.3 / (len(text) - 1)  # `by` in `Sold by`
        return 0.8 * shared / len(label) * float((len(label) / len(text)) ** 0.4)
    if shared > len(text) - 0.5 and len("".join(text)) > 2:  # a part of the label
        return 0.55 * shared / len(text)
    return 0.0


def _same(mine: str, theirs: str) -> float:
    if mine == theirs:
        return 1.0
    if len(mine) > 5 and theirs == f"{mine}er":
        return 0.65  # `Publisher: Vintage (June 2009)` also says when it was published
    is_short_for = len(theirs) >= 3 and len(mine) > len(theirs) + 2 and mine.startswith(theirs)
    return 0.8 if is_short_for and theirs.isalpha() and len(theirs) <= 4 else 0.0


def _name_match(label: Sequence[str], name: Sequence[str]) -> float:
    glued_label, glued_name = "".join(label), "".join(name)
    if glued_label == glued_name:
        return 1.0
    if len(glued_label) <= 2:
        return 0.0
    if all(part in name for part in label):
        return 0.9 if name[-1] in label else 0.7
    return 0.6 if len(glued_label) >= 4 and glued_label in glued_name else 0.0
