"""What a known word inside a longer text says about that text.

Rated PG-13 for violence     the word is the value: it is a code, or follows a label
Public, four years           the word is the value: punctuation sets it apart
Canon EOS 550D Body          the word is the value: the rest names a model
Private not-for-profit       the whole phrase is a value, related to the known one
Public Relations             nothing: the word only qualifies another
"""

from collections.abc import Collection, Sequence

from gleanery.language.lexicons import is_everyday
from gleanery.language.tokens import Token
from gleanery.values.patterns import Occurrence, Passage
from gleanery.values.reading import Reading

SET_APART = 0.85
EMBEDDED = 0.6
RELATED = 0.4
IN_PASSING = 0.15
MAX_FIELD_TOKENS = 40  # longer than a product's title: running text, where any word may turn up
MAX_VALUE_WORDS = 3

_JOINERS = "-‐‑'’&"
_NEGATIONS = frozenset(("not", "non", "no", "un", "не", "нет", "без", "غیر", "نا"))
_REACH = 12  # tokens to each side; a longer phrase is no value anyway


def read_mention(passage: Passage, hit: Occurrence, labels: Collection[str]) -> Reading | None:
    """The value that a hit points to. `labels` are the folded words of the property's labels."""
    tokens = passage.tokens
    start, end = _phrase_around(passage, hit)
    while start < hit.start and tokens[start].folded in labels:
        start += 1
    before, after = _words(tokens[start : hit.start]), _words(tokens[hit.end : end])
    is_labelled = any(token.folded in labels for token in tokens[max(0, hit.start - 2) : hit.start])
    written = passage.written(hit.start, hit.end)
    is_compound = _is_joined(passage, hit.start - 1) or _is_joined(passage, hit.end)
    is_negated = bool(before) and before[-1].folded in _NEGATIONS

    if is_negated or is_compound:
        score, is_value = RELATED, False
    elif len(written) == 1 and not is_labelled and _is_initial(passage, hit, before, after):
        return None
    elif (not before and not after) or (is_labelled and not (after and after[0].text.istitle())):
        score, is_value = SET_APART, True
    elif _is_distinctive(written):
        score, is_value = EMBEDDED, True
    elif any(token.kind == "number" for token in before + after):
        qualifies = after and after[0].text.istitle() and is_everyday(tokens[hit.start].folded)
        score, is_value = (IN_PASSING if qualifies else EMBEDDED), True
    elif _could_be_a_value(passage.written(start, end), before, after):
        score, is_value = (0.0 if after and after[0].text[0].isupper() else RELATED), False
    else:
        score, is_value = IN_PASSING, True

    if len(tokens) > MAX_FIELD_TOKENS and not is_labelled:
        score = min(score, IN_PASSING)
    if is_value:
        return Reading(hit.name, *passage.span(hit.start, hit.end), score)
    if score and _could_be_a_value(passage.written(start, end), before, after):
        return Reading(passage.written(start, end), *passage.span(start, end), score)
    return None


def _words(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.kind != "symbol"]


def _is_joined(passage: Passage, at: int) -> bool:
    """Whether this token is a hyphen or the like inside a word."""
    inside = passage.is_glued(at) and passage.is_glued(at + 1)
    return inside and passage.tokens[at].text in _JOINERS


def _phrase_around(passage: Passage, hit: Occurrence) -> tuple[int, int]:
    def continues(at: int) -> bool:
        inside = 0 <= at < len(passage.tokens) and hit.start - _REACH <= at < hit.end + _REACH
        return inside and (passage.tokens[at].kind != "symbol" or _is_joined(passage, at))

    start, end = hit.start, hit.end
    while continues(start - 1):
        start -= 1
    while continues(end):
        end += 1
    return start, end


def _is_initial(passage: Passage, hit: Occurrence, before: list[Token], after: list[Token]) -> bool:
    """Whether a lone letter is part of a name, as in `John R. Smith` and `Toys R Us`."""
    following = passage.tokens[hit.end : hit.end + 2]
    dotted = len(following) == 2 and following[0].text == "."
    return dotted or bool(before) or bool(after and not after[0].text.islower())


def _is_distinctive(written: str) -> bool:
    """Whether it is a code or a name of several words, which is seldom in a text by accident."""
    return not written.isalpha() or (written.isupper() and len(written) <= 4)


def _could_be_a_value(phrase: str, before: list[Token], after: list[Token]) -> bool:
    count = len(phrase.split())
    is_qualified = not before and all(token.text.islower() for token in after)
    return count <= MAX_VALUE_WORDS or (is_qualified and count <= MAX_VALUE_WORDS + 1)
