"""Settling how a site writes numbers, dates and prices from everything that it shows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gleanery.language.detection import detect_language
from gleanery.language.folding import fold_in_place
from gleanery.language.tables import keys_by_entry, row, table
from gleanery.language.units import find_unit
from gleanery.ontology.model import Property
from gleanery.values.dates import day_order
from gleanery.values.numbers import (
    HAS_NUMBER,
    Sign,
    decimal_sign,
    is_bracketed,
    sign_after,
    sign_before,
    sign_named,
    units,
)
from gleanery.values.reading import Conventions

_NUMBER = re.compile(r"(?<![\w.,/:-])\d+(?:[.,]\d+)*(?![\d/:]|[.,]\d)")
_SEPARATED = re.compile(r"\d+[.,]\d{1,2}|\d{1,3}(?:([.,])\d{3})(?:\1\d{3})*(?:[.,]\d+)?|0[.,]\d+")
_LABEL_PIECE = re.compile(r"[^\s,:;()\[\]]+")
# One stray form (a version number, a quoted foreign price) must not overturn the rest.
_MAJORITY = 0.75
_LONGEST_SIGN = 6
_SAMPLE_FOR_LANGUAGE = 400


def site_conventions(texts: Iterable[str], language: str | None, site: str) -> Conventions:
    """What the unambiguous values among a site's texts, its `lang` and its host name settle."""
    distinct = list(dict.fromkeys(texts))
    stated, _, region = (language or "").lower().replace("_", "-").partition("-")
    step = len(distinct) // _SAMPLE_FOR_LANGUAGE + 1
    spoken = detect_language(" ".join(text[:200] for text in distinct[::step]), stated or None)
    country = _country(site, region, spoken)
    numeric = [text for text in distinct if HAS_NUMBER(text)]
    # Iranian shops price in tomans and in rials, so there a bare amount stays open.
    customary = None if country == "ir" else keys_by_entry("regions").get(country or "")
    return Conventions(
        language=spoken,
        decimal=_decimal(numeric),
        date_order=_date_order(numeric) or _customary_order(country),
        currency=_currency(distinct, customary),
    )


def settle(prop: Property, texts: Sequence[str], label: str, site: Conventions) -> Conventions:
    """The conventions for a slot with these texts under this label, given the site's.

    The slot's own values come first, since a site's prices and its embedded data often differ.
    Only what the property's type can use is kept.
    """
    settled = Conventions(language=site.language)
    if prop.type == "date":
        return replace(settled, date_order=_date_order(texts) or site.date_order)
    settled = replace(settled, negative=_negative(prop, texts))
    if prop.is_price:
        currency = _currency_in_label(label, site.currency) or _currency(texts, site.currency)
        return replace(settled, decimal=_price_decimal(texts, site, currency), currency=currency)
    if prop.type in ("number", "quantity", "duration"):
        unit = _unit_in_label(prop, label)
        return replace(settled, decimal=_decimal(texts) or site.decimal, unit=unit)
    return settled


def _country(site: str, region: str, language: str | None) -> str | None:
    """The site's country, by its host name, else by its `lang`.

    The host's country comes first, because templates ship with `lang="en-US"`.
    """
    ending = site.partition(":")[0].rpartition(".")[2].lower() if "." in site else ""
    for country in (ending, region):
        if country in keys_by_entry("regions"):
            return country
    return table("customs").get(language or "", (None,))[0]


def _majority(votes: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, votes))
    for choice, count in counts.most_common(1):
        if count >= _MAJORITY * counts.total():
            return choice
    return None


def _decimal(texts: Iterable[str]) -> str | None:
    """The decimal sign that most of the texts prove.

    Prices decide if they can, since ratings and versions have a point in every language.
    """
    of_prices: list[str | None] = []
    of_others: list[str | None] = []
    for text in texts:
        folded = fold_in_place(text)
        for match in _NUMBER.finditer(folded):
            if _SEPARATED.fullmatch(match[0]):
                is_price = _sign_beside(match, text, folded)
                (of_prices if is_price else of_others).append(decimal_sign(match[0]))
    return _majority(of_prices) or _majority(of_others)


def _negative(prop: Property, texts: Sequence[str]) -> str | None:
    """`parentheses` if the slot marks a loss with them, else None.

    It does so if only some of its figures have them, since a count always has them.
    """
    if prop.type not in ("integer", "number", "money", "quantity") or prop.is_year:
        return None
    if prop.is_named_price or (isinstance(prop.min, int | float) and prop.min >= 0):
        return None
    figures = [fold_in_place(text) for text in texts if HAS_NUMBER(text)]
    is_mixed = any(map(is_bracketed, figures)) and any("(" not in text for text in figures)
    return "parentheses" if is_mixed else None


def _price_decimal(texts: Sequence[str], site: Conventions, currency: str | None) -> str | None:
    """The decimal sign of a slot of prices.

    Prices seldom have three decimals, so only their own slot can show that `1,299` has.
    """
    if own := _decimal(texts) or _sign_of_thousandths(texts, site, currency):
        return own
    if site.decimal and any(
        re.search(rf"\d[{site.decimal}]\d{{3}}", fold_in_place(t)) for t in texts
    ):
        return None
    return site.decimal


def _sign_of_thousandths(
    texts: Sequence[str], site: Conventions, currency: str | None
) -> str | None:
    """The decimal sign of fuel prices and rates such as `£1.459` and `1,759 €`.

    It has to be the sign of both the language and the currency, since shops keep the number format
    of a foreign template, and prices that are all round are in thousands.
    """
    if site.language in row("customs", "point, commas"):
        sign, currencies = ".", row("customs", "priced with a point")
    elif site.language in row("customs", "comma, points") | row("customs", "comma, spaces"):
        sign, currencies = ",", row("customs", "priced with a comma")
    else:
        return None
    if (currency or "").lower() not in currencies or site.decimal not in (None, sign):
        return None
    numbers = [number for text in texts for number in _NUMBER.findall(fold_in_place(text))]
    fine = [number for number in numbers if re.fullmatch(rf"\d+[{sign}]\d{{3}}", number)]
    is_usual = len(fine) >= _MAJORITY * len(numbers)
    return sign if is_usual and any(number[-1] != "0" for number in fine) else None


def _date_order(texts: Iterable[str]) -> str | None:
    return _majority(day_order(fold_in_place(text)) for text in texts)


def _customary_order(country: str | None) -> str | None:
    if country is None or country in row("customs", "either order"):
        return None
    return "mdy" if country in row("customs", "month first") else "dmy"


def _sign_beside(number: re.Match[str], text: str, folded: str) -> Sign | None:
    sides = (sign_before(text, folded, number.start()), sign_after(text, folded, number.end()))
    signs = [found[0] for found in sides if found]
    return min(signs, key=lambda sign: len(sign.codes), default=None)


def _currency(texts: Iterable[str], presumed: str | None) -> str | None:
    """The currency of most prices. A code that the site prints says what its `$` or `kr` is."""
    signs: Counter[Sign] = Counter()
    named: set[str] = set()
    apart: set[Sign] = set()  # in an element of their own; several mean a currency switcher
    for text in texts:
        if len(text) == 3 and text.isupper() and (code := sign_named(text)):
            named.update(code.codes)
        elif len(text) <= _LONGEST_SIGN and (sign := sign_named(text)) and not sign.exactly:
            apart.add(sign)
        elif HAS_NUMBER(text):
            folded = fold_in_place(text)
            signs.update(
                filter(None, (_sign_beside(n, text, folded) for n in _NUMBER.finditer(folded)))
            )
    sure = [sign for sign, _ in signs.most_common() if not sign.exactly or presumed in sign.codes]
    if not sure and len(apart) == 1:
        sure = [*apart]
    if not sure:
        return named.pop() if len(named) == 1 else presumed
    named.update(sign.codes[0] for sign in sure if len(sign.codes) == 1)
    stated = named.intersection(sure[0].codes)  # several mean a currency switcher
    return stated.pop() if len(stated) == 1 else sure[0].currency(presumed)


def _currency_in_label(label: str, of_site: str | None) -> str | None:
    signs = (sign_named(piece) for piece in _LABEL_PIECE.findall(label))
    return next((sign.currency(of_site) for sign in signs if sign), None)


def _unit_in_label(prop: Property, label: str) -> str | None:
    """The unit that closes a label: `Weight, kg`, `Вес (г)`, `Height in cm`."""
    target = find_unit("s" if prop.type == "duration" else prop.unit or "")
    folded = fold_in_place(label).replace("_", " ").rstrip(" :.)]")
    found = units().before(folded, len(folded))
    unit = found[0].get(target.dimension) if found and target else None
    return unit.symbol if unit else None
