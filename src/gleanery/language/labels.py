"""Words that pages print beside a value, across languages."""

import re
from functools import cache, lru_cache

from gleanery.language.folding import fold, phrase
from gleanery.language.tables import keys_by_entry, table

_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_BETWEEN_WORDS = re.compile(r"[^\w,]{2,}|[^\w, ]")
_AFTER_THE_HEAD = re.compile(r" (?:of|in|per|for|to|from|by|at|on) .*")


@lru_cache(maxsize=4096)
def equivalents(label: str) -> tuple[str, ...]:
    """The label's known synonyms and translations, folded, the label itself first.

    A label that heads a row means that row. Any other means every row that lists it, as the
    Russian `срок` does; the rows' other labels are not followed further.
    """
    found = (same for key in _row_names(label) for same in _rows()[key])
    return tuple(dict.fromkeys((phrase(label), *found)))


@lru_cache(maxsize=4096)
def kind_of(label: str) -> str | None:
    """The sort of value that a property of this name asks for: a key of `kinds.txt`, or None.

    The whole label decides, then its head noun, then the English names of its rows in
    `labels.txt`, which is how a name in another language is understood.
    """
    name = phrase(_CAMEL_HUMP.sub(" ", label))
    # Russian and Persian put the head noun first.
    opening = [] if name.isascii() else _row_names(name.partition(" ")[0])
    return next(filter(None, map(_english_kind, (name, *_row_names(label), *opening))), None)


@lru_cache(maxsize=20_000)
def is_known_label(text: str) -> bool:
    """Whether the text is the label of some property, in any language."""
    return len(text) < 40 and phrase(text) in _index()


@cache
def label_words() -> frozenset[str]:
    """Every word that some label has."""
    return frozenset(" ".join(_index()).split())


def _english_kind(name: str) -> str | None:
    """The kind of the whole name, or else of the longest ending of the phrase that heads it."""
    kinds = keys_by_entry("kinds")
    head = _AFTER_THE_HEAD.sub("", name).split()
    if name.startswith(("number of ", "no of ", "num ", "count of ")) and name not in kinds:
        return "few" if _english_kind(name.split()[-1]) == "few" else "many"
    endings = (" ".join(head[start:]) for start in range(len(head)))
    forms = (form for part in (name, *endings) for form in _forms(part))
    return next((kinds[form] for form in forms if form in kinds), None)


def _forms(name: str) -> tuple[str, ...]:
    """The name, then what may be its English singular or plural."""
    return name, name.removesuffix("s"), f"{name}s", re.sub(r"ies$", "y", name)


def _row_names(label: str) -> list[str]:
    for name in (phrase(label), phrase(_CAMEL_HUMP.sub(" ", label))):
        for form in _forms(name) if name else ():
            if form in _index():
                return [form] if form in _rows() else _index()[form]
    return []


@cache
def _index() -> dict[str, list[str]]:
    """Each label with the names of the rows that have it."""
    index: dict[str, list[str]] = {}
    for key, row in _rows().items():
        for label in row:
            index.setdefault(label, []).append(key)
    return index


@cache
def _rows() -> dict[str, tuple[str, ...]]:
    """Each row's labels as phrases. A row is folded whole, which is faster than label by label."""
    return {
        key: (key, *map(str.strip, _BETWEEN_WORDS.sub(" ", fold(",".join(labels))).split(",")))
        for key, labels in table("labels").items()
    }
