"""Telling that data gives its prices in cents: `"price": 1999` on a page that shows $19.99."""

import re
from itertools import islice

from gleanery.learning.page import Layout
from gleanery.ontology import Property
from gleanery.values import Context, Conventions
from gleanery.values.numbers import HAS_NUMBER, fraction_in
from gleanery.values.recognisers import recognise
from gleanery.wrappers.finds import Find

_PRICE = Property("price", "money")
_PLAIN = 0.9  # the least score of an amount that is no instalment, saving or charge
_MOST_TEXTS = 1000
_LONGEST_TEXT = 80
# What follows a name in JSON, in a script, in an attribute, and in the markup made of a reply.
_NUMBER_AFTER = rb"""["'\\]*\s*[:=>][\s"'\\]*(\d[\d.,]*(?<=\d))"""
_EXPONENT = re.compile(rb"(?i)minor_?units?" + _NUMBER_AFTER)
_DIVISOR = re.compile(rb"divisor" + _NUMBER_AFTER)


def unit_of_prices(find: Find, label: str, layout: Layout, site: Conventions) -> float | None:
    """The unit of the prices that a find takes from data, such as 0.01 or 1; None if unknown.

    Their name decides first; then the prices that a page shows, or the unit that a reply states.
    """
    document = layout.document
    name = label if document.is_data else find.attribute or (find.path or "").rpartition(".")[2]
    if not name:
        return None
    if (key := (unit_of_prices, name)) not in document.memo:
        document.memo[key] = fraction_in(name) or (
            _stated(document.markup) if document.is_data else _by_shown_prices(name, layout, site)
        )
    unit: float | None = document.memo[key]
    return unit


def _by_shown_prices(name: str, layout: Layout, site: Conventions) -> float | None:
    """0.01 if more of the values under this name are shown as hundredths than as they are."""
    word = re.escape(name.encode())
    named = rb"%s(?<![\w-]%s)%s" % (word, word, _NUMBER_AFTER)  # a literal start is found fastest
    numbers = {int(n[:18]) for n in re.findall(named, layout.document.markup) if n.isdigit()} - {0}
    shown = _shown_prices(layout, site) if numbers else set()
    lead = sum((number / 100 in shown) - (number in shown) for number in numbers)
    return 0.01 if lead > 0 else None if shown.isdisjoint(numbers) else 1


def _shown_prices(layout: Layout, site: Conventions) -> set[float]:
    """The amounts that a reader sees. A price's sign or cents may have an element of their own."""
    memo = layout.document.memo
    if _shown_prices not in memo:
        places = (at for at, text in enumerate(layout.texts) if HAS_NUMBER(text.text))
        texts = {
            layout.text(max(0, at - reach), min(len(layout.texts), at + 1 + reach))
            for at in islice(places, _MOST_TEXTS)
            for reach in (0, 1)
        }
        short = (text.replace("\n", " ") for text in texts if len(text) <= _LONGEST_TEXT)
        prices = (price for text in short for price in recognise(_PRICE, text, Context(site)))
        memo[_shown_prices] = {price.value["amount"] for price in prices if price.score >= _PLAIN}
    shown: set[float] = memo[_shown_prices]
    return shown


def _stated(markup: bytes) -> float | None:
    """The one unit that a reply states, as `"currency_minor_unit": 2` or `"divisor": 100`."""
    divisors = {10 ** int(n) for n in _EXPONENT.findall(markup) if len(n) == 1}
    divisors |= {int(n) for n in _DIVISOR.findall(markup) if n in (b"1", b"100", b"1000")}
    return 1 / divisors.pop() if len(divisors) == 1 else None
