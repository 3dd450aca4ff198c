"""Words that pages print beside a value, across languages."""

import re
from functools import cache, lru_cache

from gleanery.language.folding import phrase
from gleanery.language.tables import table

_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


@lru_cache(maxsize=4096)
def equivalents(label: str) -> tuple[str, ...]:
    """The label's known synonyms and translations, folded, the label itself first.

    A label that heads a row means that row. Any other means every row that lists it, as the
    Russian `срок` does; the rows' other labels are not followed further.
    """
    own = phrase(label)
    rows = _rows()
    for name in (own, phrase(_CAMEL_HUMP.sub(" ", label))):
        for form in (name, name.removesuffix("s"), f"{name}s"):
            found = [rows[form]] if form in rows else [row for row in rows.values() if form in row]
            if found:
                return tuple(dict.fromkeys((own, *(same for row in found for same in row))))
    return (own,)


@cache
def label_words() -> frozenset[str]:
    """Every word that some label has."""
    return frozenset(word for row in _rows().values() for label in row for word in label.split())


@cache
def _rows() -> dict[str, tuple[str, ...]]:
    return {key: (key, *map(phrase, labels)) for key, labels in table("labels").items()}
