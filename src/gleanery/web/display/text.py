"""Values as a person would write them. All of it is plain text; the templates escape it."""

import re
from collections.abc import Iterable
from unicodedata import bidirectional
from urllib.parse import unquote

from gleanery.forums.quotes import Passage, Quote, passages_of
from gleanery.ontology import Ontology
from gleanery.records import Record, Value, is_filled, properties_of
from gleanery.store.changes import Change
from gleanery.store.records import IdentityRules

_WEB_ADDRESS = re.compile(r"(?i)https?://\S+")
_TITLE_PARTS = 3
_PAGE_NAME = 30
_RIGHT_TO_LEFT = 0.4  # of the words; Persian borrows far more Latin names than the reverse
_SAMPLED = 2000  # characters


def plain(value: Value) -> str:
    if isinstance(value, list):
        return ", ".join(map(plain, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.15g}"
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    if value.keys() == {"amount", "currency"} and isinstance(value["amount"], int | float):
        return f"{amount(value['amount'])} {value['currency'] or ''}".strip()
    match value:
        case {"type": "Point", "coordinates": [int() | float() as x, int() | float() as y, *_]}:
            return f"{y:.5f}, {x:.5f}"
        case {"type": str(kind), "coordinates": list()} | {"type": str(kind), "geometries": list()}:
            return kind
    return "; ".join(f"{name}: {plain(part)}" for name, part in value.items() if is_filled(part))


def amount(number: float) -> str:
    """With both decimals of a price, and with all of a finer number's."""
    has_cents = number != round(number) and number == round(number, 2)
    return f"{number:,.2f}" if has_cents else f"{number:,.15g}"


def title_of(record: Record | dict[str, Value], ontology: Ontology) -> str:
    """Its title; for a fact, which has none, its first values."""
    cls = ontology.classes[record["@type"]]
    titles = (name for name, prop in cls.properties.items() if prop.type == "title")
    if title := next(
        filter(None, map(record.get, (IdentityRules(cls).title or "", *titles))), None
    ):
        return plain(title)
    values = [plain(value) for value in properties_of(record).values() if is_filled(value)]
    return " · ".join([*filter(None, values)][:_TITLE_PARTS]) or cls.name


def titled(changes: Iterable[Change], ontology: Ontology) -> list[Change]:
    """Each with its record's `title`."""
    return [change | {"title": title_of(change["record"], ontology)} for change in changes]


def number_of(value: Value) -> tuple[float, str | None] | None:
    """The number and the currency of money or of a number; None for anything else."""
    is_money = isinstance(value, dict) and value.keys() == {"amount", "currency"}
    number, currency = (value["amount"], value["currency"]) if is_money else (value, None)
    return (number, currency) if type(number) in (int, float) else None


def direction(text: str, otherwise: str = "ltr") -> str:
    """`rtl` or `ltr`, by its words. A browser goes by the first letter, which may be a brand's."""
    words = _WEB_ADDRESS.sub("", text[:_SAMPLED]).split()
    firsts = (next(filter(str.isalpha, word), None) for word in words)
    are_rtl = [bidirectional(letter) in ("R", "AL") for letter in firsts if letter]
    if not are_rtl:
        return otherwise
    return "rtl" if sum(are_rtl) >= _RIGHT_TO_LEFT * len(are_rtl) else "ltr"


def lines(text: str) -> list[tuple[str, str]]:
    """Each with its direction; one with no words has that of the whole text."""
    whole = direction(text)
    return [(line, direction(line, whole)) for line in text.split("\n")]


def passages(post: Record) -> list[Passage]:
    """Its own words and its quotes, in order."""
    given = (quote for quote in post.get("quotes") or () if isinstance(quote, dict))
    quotes = [Quote(quote.get("author"), quote["text"]) for quote in given if quote.get("text")]
    return passages_of(plain(post.get("body")), quotes)


def is_web_address(value: Value) -> bool:
    """Only these become links: never `javascript:`, `data:` or `file:`."""
    return isinstance(value, str) and bool(_WEB_ADDRESS.fullmatch(value))


def readable_url(url: str) -> str:
    """With Russian and Persian paths in their letters, but no control character let out."""
    decoded = unquote(url)
    is_sound = decoded.replace("\u200c", "").isprintable() and "\ufffd" not in decoded
    return re.sub(r"(?i)^https?://", "", decoded if is_sound else url)


def page_name(url: str) -> str:
    """The end of an address, which is what tells a site's pages apart."""
    path = "/" + readable_url(url).partition("/")[2]
    return path if len(path) <= _PAGE_NAME else f"…{path[-_PAGE_NAME:]}"


def moment(timestamp: str | None) -> str:
    return f"{timestamp[:10]} {timestamp[11:16]} UTC" if timestamp else "never"


def distance(metres: float) -> str:
    return f"{metres:,.0f} m" if metres < 10_000 else f"{metres / 1000:,.0f} km"
