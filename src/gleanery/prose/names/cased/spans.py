"""Where a capitalised name starts and ends: `Bank of England`, but `Jane Roe` of `Norda`."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from gleanery.language.lexicons import gender_of
from gleanery.language.morphology import is_common
from gleanery.language.tables import keys_by_entry, table
from gleanery.prose.names.known import cues, heads, is_place, known_name, likeliest_place
from gleanery.prose.text import OPENING_QUOTES, Sentence, Word, key_at, quote_end

_LONGEST_NAME = 12  # words
_LONGEST_NICKNAME = 4  # with its quotes


class Span(NamedTuple):
    first: int
    end: int
    is_titled: bool = False
    """It follows a title: `Prime Minister`, `Dr.`"""


def spans(sentence: Sentence, named: list[bool]) -> Iterator[Span]:
    """The spans of the names in a sentence.

    `named` says which words have a capital that marks a name.
    """
    end = 0
    for first, is_named in enumerate(named):
        if is_named and first >= end:
            end = first + 1
            while end - first < _LONGEST_NAME and (more := _longer(sentence, named, first, end)):
                end = more
            yield from _parted(sentence, first, end)


def _longer(sentence: Sentence, named: list[bool], first: int, end: int) -> int:
    """The end of the name with one more word in it; 0 if it stops here."""
    words, forms = sentence.words, cues("en", "legal forms")
    last, link = words[end - 1].key.rstrip("."), key_at(words, end)
    if named[end : end + 1] == [True]:
        is_closed = end - first > 1 and last in forms and link.rstrip(".") not in forms
        return 0 if is_closed else end + 1
    if link.isdigit() and last in cues("en", "numbered"):
        return end + 1
    after = end + 1 + (key_at(words, end + 1) in cues("en", "after a link"))
    if link in OPENING_QUOTES and gender_of(words[first].key):
        closed = quote_end(words, end)
        after = closed if 0 < closed <= end + _LONGEST_NICKNAME else after
        link = "&" if after == closed else link
    if named[after : after + 1] != [True] or words[after].key in cues("en", "no names"):
        return 0
    run = after + 1
    while run < len(words) and named[run] and run - after < _LONGEST_NAME:
        run += 1
    return after + 1 if _is_linked(words[first:end], link, words[end + 1 : run]) else 0


def _is_linked(left: Sequence[Word], link: str, right: Sequence[Word]) -> bool:
    last = left[-1].key.rstrip(".")
    if link == "&" or link in cues("en", "particles", "links"):
        return right[0].key != "the"
    if link == ",":
        return right[0].key.rstrip(".") in cues("en", "after a comma")
    if link == "of":
        return last in heads() and right[-1].key not in cues("en", "positions")
    if link in ("for", "on"):
        return last in cues("en", "takes for")
    if link in ("'", "’"):
        is_owner = not cues("en", "owners").isdisjoint((last, left[0].key.rstrip(".")))
        return is_owner and right[-1].key in heads()
    return link == "and" and _is_one_name(left, right)


def _is_one_name(left: Sequence[Word], right: Sequence[Word]) -> bool:
    """Whether `and` joins two parts of one name: `Trinidad and Tobago`, `Trade and Industry`."""
    own = " ".join(word.key for word in left)
    if likeliest_place(" ".join((own, "and", *(word.key for word in right)))):
        return True
    if not (is_common(left[-1].key) and is_common(right[0].key)) or known_name(own):
        return False
    if " of " in own or " for " in own:
        return len(right) < 3 and right[0].key != "the" and not likeliest_place(left[-1].key)
    return left[-1].key not in heads() and len(right) > 1 and right[-1].key in heads()


def _parted(sentence: Sentence, first: int, end: int) -> Iterator[Span]:
    """The names in a run of capitals, which is cut at titles: `Norda Chief Executive Jane Roe`."""
    keys = [key.rstrip(".").rpartition("-")[2] for key in sentence.keys[first:end]]
    titles = cues("en", "positions", "titles", "honorifics", "person nouns")
    last = max((at for at, key in enumerate(keys) if key in titles), default=None)
    if last is None or _is_no_title(keys, last, sentence.text_of(first, end)):
        yield from _trimmed(sentence, first, end)
        return
    start = last
    while start and (keys[start - 1] in titles or keys[start - 1] in cues("en", "ranks")):
        start -= 1
    if start and keys[start - 1] != "of":
        yield from _trimmed(sentence, first, first + start)
    if first + last + 1 < end:
        yield Span(first + last + 1, end, is_titled=True)


def _is_no_title(keys: list[str], at: int, written: str) -> bool:
    """Whether a word for a title is part of the name: `General Motors`, `Stephen King`."""
    if len(keys) > 1 and (known_name(written) or likeliest_place(written)):
        return True
    if at == len(keys) - 1:
        return at > 0 and gender_of(keys[0]) is not None and keys[at] not in ("president", "ceo")
    is_person = (
        len(keys) == at + 3 and gender_of(keys[at + 1]) and keys[-1] in cues("en", "surnames")
    )
    is_thing = keys[-1] in heads() or keys[-1] in cues("en", "legal forms")
    return (is_thing and not is_person) or "of" in keys[at:]


@cache
def _months() -> frozenset[str]:
    return frozenset(
        names[0].lower() for key, names in table("months").items() if "hijri" not in key
    )


def _trimmed(sentence: Sentence, first: int, end: int) -> Iterator[Span]:
    """The span without a weekday or a month at its edge, and with a nationality split off."""
    keys, strays, days = sentence.keys, cues("en", "no names"), cues("en", "weekdays")
    first += keys[first] in days and keys[end - 1] not in heads()
    is_dated = first and keys[first - 1] in cues("en", "before a month")
    first += bool(is_dated) and keys[first] in _months() and end - first > 1
    end -= keys[end - 1] in days
    if all(key.rstrip(".") in strays or len(key) < 2 for key in keys[first:end]):
        return
    peoples, rest = keys_by_entry("nationalities"), keys[first + 1 : end]
    is_person = len(rest) > 1 and gender_of(rest[0]) is not None and rest[-1] not in heads()
    if keys[first] in peoples and rest and " ".join(keys[first:end]) not in peoples:
        is_parted = is_person or " ".join(rest) in peoples or rest[0] in strays
    else:  # `envoy to Ukraine Jane Roe`
        is_parted = is_person and is_place(keys[first]) and not gender_of(keys[first])
    if is_parted:
        yield Span(first, first + 1)
        yield from _trimmed(sentence, first + 1, end)
    else:
        yield Span(first, end)
