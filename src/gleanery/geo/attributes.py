"""Which attributes of a feature stand for a property."""

import re
from functools import lru_cache

from gleanery.learning.names import Lexicon, name_words
from gleanery.ontology import Property
from gleanery.ontology.model import labels_of

# A label with one further word passes, and with two does not.
_LEAST = 0.5
_WHOLE = 0.8  # a label or its synonym, with no other word
_INNER = 0.8  # for one step of a dotted name
_TEXT_STEPS = ("text", "value", "characterstring", "localisedcharacterstring")
_SHAPEFILE_NAME = 10  # letters; a longer name is cut
# A year, a unit, a language, or a word such as `max`.
_ADJUNCT = re.compile(r".*\d.*|(?!id|no|nr|cd|num|key|err|pct|src).{1,3}|long|short|total|sqkm")
_ABOUT_A_VALUE = re.compile(r"(?i)\.(?:uom|lang)$|(?:^|\.)(?:name_?space|file_?name)$")


class Naming:
    def __init__(self, prop: Property) -> None:
        self._lexicon = Lexicon(prop)
        self._own = {_bare(label) for label in (prop.name, *labels_of(prop))}
        self.keys_among = lru_cache(maxsize=1024)(self._keys_among)
        self.score = lru_cache(maxsize=4096)(self._score)

    def _keys_among(self, keys: tuple[str, ...]) -> list[str]:
        """Those that name the property, the best first.

        Beside `scheme`, `scheme.title` is an XML attribute about that value, and no title.
        """
        known = set(keys)
        found = (k for k in keys if self.score(k) >= _LEAST)
        found = (k for k in found if self.score(k) > 1 or k.rpartition(".")[0] not in known)
        return sorted(found, key=self.score, reverse=True)

    def _score(self, key: str) -> float:
        """How well the attribute's name fits the property.

        Above 1 for the property's own name or label, so that it beats any synonym.
        """
        bare = _bare(key)
        if bare in self._own:
            return 2.0
        if len(key) == _SHAPEFILE_NAME and bare and any(own.startswith(bare) for own in self._own):
            return 1.0
        if _ABOUT_A_VALUE.search(key):
            return 0.0
        score = self._match(key)
        *outer, last = key.split(".")
        if outer and last.lower() in _TEXT_STEPS:  # as INSPIRE's `siteName.spelling.text`
            return max(score, min(_INNER, max(map(self._match, outer))))
        return max(score, _INNER * self._match(last)) if outer else score

    def _match(self, name: str) -> float:
        """How well one name fits the property's labels, from 0 to 1.

        With further words, the label must be the head: `lake_area` is an area, `area_code` none.

        The head ends an English name, and begins a Russian or Persian one.
        """
        score = self._lexicon.label(name)
        if not _LEAST <= score < _WHOLE:
            return score
        words = [word for word in name_words(name) if not _ADJUNCT.fullmatch(word)]
        ends = (words[-n:] if name.isascii() else words[:n] for n in (1, 2))
        return score if any(self._lexicon.label(" ".join(end)) >= _WHOLE for end in ends) else 0.0


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
