"""The few words of a record that show why it was found."""

import re
from collections.abc import Iterator, Mapping, Sequence

from gleanery.language.folding import squeeze
from gleanery.records import Value
from gleanery.store.records import Naming
from gleanery.store.search.terms import terms_of, texts_of
from gleanery.store.search.words import Wish

_WORDS = 24
_LEAD = 6
"""Words before the first match."""
_LONGEST = 300


def snippet_of(fields: Mapping[str, Value], naming: Naming, wishes: Sequence[Wish]) -> str:
    """Plain text as written: from the longest value with the most wishes, or else the title."""
    names = sorted(naming.searched, key=lambda name: name != naming.title)
    texts = [text for name in names for text in texts_of(fields.get(name))]
    if not texts:
        return ""
    text = max(texts, key=lambda t: (_met(t, wishes), len(t))) if wishes else texts[0]
    words = text.split()
    start = _best_start(words, wishes) if len(words) > _WORDS else 0
    passage = " ".join(words[start : start + _WORDS])
    is_cut = start + _WORDS < len(words) or len(passage) > _LONGEST
    return "… " * (start > 0) + passage[:_LONGEST] + " …" * is_cut


def marked(text: str, wishes: Sequence[Wish]) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is one of the words asked for."""
    wanted = {term for wish in wishes for form in wish.forms for term in form.split()}
    for piece in filter(None, re.split(r"([^\w\u0300-\u036f\u064b-\u065f]+)", squeeze(text))):
        yield piece, not wanted.isdisjoint(terms_of(piece))


def _met(text: str, wishes: Sequence[Wish]) -> int:
    terms = f" {' '.join(terms_of(text))} "
    return sum(wish.count_in(terms) > 0 for wish in wishes)


def _best_start(words: list[str], wishes: Sequence[Wish]) -> int:
    """Passages overlap by half, so that neighbours are together in one of them."""
    starts = range(0, len(words), _WORDS // 2)
    best, most = 0, 0
    for start in starts:
        met = _met(" ".join(words[start : start + _WORDS]), wishes)
        if met > most:
            best, most = start, met
        if met == len(wishes):
            break
    # Words at the front that add nothing make room for what follows the match.
    while most and _met(" ".join(words[best + _LEAD + 1 : best + _WORDS]), wishes) == most:
        best += 1
    return best
