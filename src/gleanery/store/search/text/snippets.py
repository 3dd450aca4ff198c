"""The few words of a record that show why it was found."""

import re
from collections.abc import Iterator, Mapping, Sequence

from gleanery.language.folding import squeeze
from gleanery.records import Value
from gleanery.store.records import IdentityRules
from gleanery.store.search.text.keywords import Keyword
from gleanery.store.search.text.terms import terms_of, texts_of

_WORDS = 24
_LEAD = 6
"""How many words are shown before the first match."""
_LONGEST = 300


def snippet_of(
    fields: Mapping[str, Value], rules: IdentityRules, keywords: Sequence[Keyword]
) -> str:
    """A passage as written, from the longest value with the most keywords, or else the title."""
    names = sorted(rules.searched, key=lambda name: name != rules.title)
    texts = [text for name in names for text in texts_of(fields.get(name))]
    if not texts:
        return ""
    text = max(texts, key=lambda t: (_met(t, keywords), len(t))) if keywords else texts[0]
    words = text.split()
    start = _best_start(words, keywords) if len(words) > _WORDS else 0
    passage = " ".join(words[start : start + _WORDS])
    is_cut = start + _WORDS < len(words) or len(passage) > _LONGEST
    return "… " * (start > 0) + passage[:_LONGEST] + " …" * is_cut


def marked(text: str, keywords: Sequence[Keyword]) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is one of the words asked for."""
    wanted = {term for keyword in keywords for form in keyword.forms for term in form.split()}
    for piece in filter(None, re.split(r"([^\w\u0300-\u036f\u064b-\u065f]+)", squeeze(text))):
        yield piece, not wanted.isdisjoint(terms_of(piece))


def _met(text: str, keywords: Sequence[Keyword]) -> int:
    terms = f" {' '.join(terms_of(text))} "
    return sum(keyword.count_in(terms) > 0 for keyword in keywords)


def _best_start(words: list[str], keywords: Sequence[Keyword]) -> int:
    """Where the best passage starts. Passages overlap by half, so neighbours share one."""
    starts = range(0, len(words), _WORDS // 2)
    best, most = 0, 0
    for start in starts:
        met = _met(" ".join(words[start : start + _WORDS]), keywords)
        if met > most:
            best, most = start, met
        if met == len(keywords):
            break
    # Words at the front that add nothing make room for what follows the match.
    while most and _met(" ".join(words[best + _LEAD + 1 : best + _WORDS]), keywords) == most:
        best += 1
    return best
