"""The type `organization`."""

import re

from gleanery.language.folding import words
from gleanery.language.lexicons import gender_of, is_company, is_everyday
from gleanery.language.tables import row
from gleanery.ontology.model import Property
from gleanery.values.names.bounds import LONGEST_NAME, name_at, without_lead_in, without_punctuation
from gleanery.values.reading import Context, Reading

# What follows a name in a citation or a listing: an edition, a date, a count, another field.
_TRAILER = re.compile(
    r";|\s[|·•]\s|\s?\((?=[^()]{0,60}(?:\d|[Ee]dition))|,\s(?=(?:\w+\.? )?(?:\d\d?, )?[12]\d{3}\b)"
    r"|\s[-–—]\s(?=\d)"
)
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]|^[A-ZА-Я&]{2,6}$|\.com\b")
_JOINERS = frozenset(("of", "and", "for", "the", "de", "du", "la", "at", "in", "für", "und", "et"))
_MOST_WORDS = 9


def read_organization(prop: Property, text: str, context: Context) -> list[Reading]:
    """The text without `by` before it and an edition or a date after it."""
    start, end = without_lead_in(text)
    if end - start > LONGEST_NAME:
        return name_at(text, start, end, 0.0)
    if trailer := _TRAILER.search(text, start + 1, end):
        start, end = without_punctuation(text, start, trailer.start())
    score = organization_score(text[start:end]) if context.scores_names else 1.0
    return name_at(text, start, end, score)


def organization_score(written: str) -> float:
    """How surely the text is the name of a company or an institution."""
    if written.count(" ") >= _MOST_WORDS or "©" in written or written.endswith("?"):
        return 0.0
    found = words(re.sub(r"(?<=\b\w)\.", "", written) if "." in written else written)
    if not found:
        return 0.0
    if is_company(" ".join(found)):
        return 0.9
    legal, kinds = row("name_words", "legal forms"), row("name_words", "organization words")
    own = [word for word in found if word not in legal and word not in kinds and word[-1].isalpha()]
    is_set_as_a_name = _is_set_as_a_name(written)
    opens_legally = found[0] in legal and not found[0].isascii()
    if own and (opens_legally or (found[-1] in legal and is_set_as_a_name)):
        return 0.3 if ", " in written[-4:] else 1.0  # `Denver, CO`
    if not is_set_as_a_name:
        return 0.0
    rare = [word for word in own if not is_everyday(word)]
    if not kinds.isdisjoint(found):
        closes_or_opens = found[-1] in kinds or found[0] in kinds
        return (
            (0.9 if closes_or_opens else 0.6) if rare else 0.3 if own and closes_or_opens else 0.0
        )
    if not rare or written.lower() == written.upper() or len(found) > 4 or len(own) < len(found):
        return 0.0
    if len(found) > 1 and gender_of(found[0]):
        return 0.1
    return 0.4 if "&" in written or _INNER_CAPITAL.search(written) else 0.3 * len(rare) / len(own)


def _is_set_as_a_name(written: str) -> bool:
    """Whether the text has the capitals of a name.

    English capitalises each word of a name, Russian only the first.
    """
    pieces = written.split()
    if not written.isascii() and "а" <= written[0].lower() <= "я":
        return written[0].isupper()
    return all(not piece[0].islower() or piece in _JOINERS for piece in pieces) and not (
        pieces[0].islower()
    )
