"""The type `money`: an amount with the currency that stands on either side of it."""

import re
from functools import cache

from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import row
from gleanery.ontology.model import Property
from gleanery.values.numbers.amounts import (
    LETTER,
    Amount,
    find_amounts,
    is_bracketed,
    is_range,
    negative_from,
    plain,
)
from gleanery.values.numbers.currencies import Found, sign_after, sign_before
from gleanery.values.numbers.price_roles import has_role, weigh_roles
from gleanery.values.reading import Context, Conventions, Reading

# Cents set in an element of their own reach us apart from the units: `$24 99`, `24 ,99 €`, `24€99`.
_LOOSE_CENTS = re.compile(r"( ?[.,] ?| )(\d\d)(?![\d%]|[.,:/]\d)")
_RAISED_CENTS = re.compile(r"[.,]?([⁰¹²³⁴-⁹]{2})")
_LOWER = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_CENTS_AFTER_SIGN = re.compile(r" ?(\d\d)(?: ?$| ?(?:коп|ttc)\w*\.?)|(\d\d)(?![\d.,%])")
_NO_CENTS = re.compile(r"[.,] ?[-–—]{1,2}(?!\d)")
_WORD_NEXT = re.compile(r" ?(?!each|ea\b|per\b|inc|ex)[^\W\d_]")
_NO_PRICE_BEFORE = re.compile(rf"(?:{LETTER}|\d[-:./]|#)$")
_NO_PRICE_AFTER = re.compile(r" ?(?:[%\"°]|(?!each|ea\b|per\b|inc|ex)[^\W\d_])|[-:./]\d")
_OF = re.compile(r" (?:(?:de|di|of)(?= )|d')")  # `2 millones de euros`
_THOUSANDTHS = ("KWD", "BHD", "OMR", "JOD", "TND")
# A bare number is a price only with little else around it: `Our price: 19.99`.
_LONGEST_WITH_BARE = 40


def read_money(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Amounts with a currency; failing those, bare numbers that could be prices."""
    conventions = context.conventions
    amounts = find_amounts(
        text, folded, conventions, whole=conventions.currency not in _THOUSANDTHS
    )
    if any(a.warning and _is_in_thousandths(a, text, folded) for a in amounts):
        amounts = find_amounts(text, folded, conventions)
    if not amounts:
        is_free = len(folded) < 16 and folded.strip(" !.") in row("price_words", "free")
        return [_price(Amount(0, 0, len(text)), conventions.currency, 0.25)] if is_free else []
    prices: list[Reading] = []
    bare: list[Amount] = []
    taken = 0
    for amount in amounts:
        if amount.start < taken or (bare and amount.start < bare[-1].end):
            continue
        if price := _with_currency(amount, text, folded, taken, conventions):
            if bare and bare[-1].start >= taken and is_range(folded, bare[-1].end, price.start):
                prices += _lower_end(bare[-1], price, folded)
            prices.append(price)
            taken = price.end
        elif prices and _is_upper_end(amount, prices[-1], folded):
            prices.append(_price(amount, prices[-1].value["currency"], prices[-1].score))
            taken = amount.end
        else:
            bare.append(amount)
    if not prices and len(text) <= _LONGEST_WITH_BARE:
        prices = [_price(a, conventions.currency, s) for a in bare if (s := _bare_score(a, folded))]
    if prices and prices[0].end - prices[0].start < len(text):
        if not (prop.is_named_price or has_role(prop)):
            _sign_losses(prices, text, folded, conventions)
        weigh_roles(prop, prices, folded)
    return prices


def _is_in_thousandths(amount: Amount, text: str, folded: str) -> bool:
    """Whether the sign beside it is of a currency with three decimals: `KD 3.750`."""
    sides = sign_before(text, folded, amount.start), sign_after(text, folded, amount.end)
    return any(found[0].codes[0] in _THOUSANDTHS for found in sides if found)


def _price(amount: Amount, currency: str | None, score: float) -> Reading:
    value = {"amount": plain(amount.value), "currency": currency}
    return Reading(value, amount.start, amount.end, score, amount.warning)


def _sign_losses(prices: list[Reading], text: str, folded: str, conventions: Conventions) -> None:
    """Make `-$75`, `$-75` and `($75)` negative. Beside a price, such an amount is a saving."""
    price = prices[0]
    if len(prices) > 1:
        return
    start = negative_from(Amount(0, price.start, price.end), text, folded)
    if is_bracketed(folded) and (conventions.negative or price.score == 1):
        start, price.end = 0, len(folded)
    if start is not None:
        price.value["amount"], price.start = -price.value["amount"], start


def _is_upper_end(amount: Amount, lower: Reading, folded: str) -> bool:
    """Whether the amount ends a range of prices: `40k` in `£30-40k`, not `25` in `$20 - 25%`."""
    return (
        not folded[lower.start].isdecimal()
        and is_range(folded, lower.end, amount.start)
        and amount.value > lower.value["amount"]
        and (
            amount.start == lower.end + 1
            or not _NO_PRICE_AFTER.match(folded, amount.end)
            or amount.scale > 1
        )
        and not folded.startswith("%", amount.end)
    )


def _lower_end(amount: Amount, upper: Reading, folded: str) -> list[Reading]:
    """The `10` of `10-20 €`, but not the `2` of `Pack of 2 - $20`."""
    same_side = folded[upper.start].isdecimal()
    if same_side and amount.value < upper.value["amount"]:
        return [_price(amount, upper.value["currency"], upper.score)]
    return []


def _with_currency(
    amount: Amount, text: str, folded: str, taken: int, conventions: Conventions
) -> Reading | None:
    # A loss may have its mark between the sign and the figures: `$-75`, `$ (75)`.
    is_marked = amount.start > 1 and folded[amount.start - 1] in "-(" and not taken
    left = sign_before(text, folded, amount.start - is_marked) if amount.start else None
    if left and is_marked and any(map(str.isdecimal, folded[: left[1]])):
        left = None
    if left and left[1] < taken:
        left = None
    right = None
    dashed = False
    if amount.end < len(folded):
        dashed = _take_cents(amount, text, folded, bool(left))
        right = _own_sign_after(amount, text, folded, left)
    found = right or left
    if not found:
        return _price(amount, conventions.currency, 0.8) if dashed else _coins(amount, folded)
    sign = found[0]
    currency = sign.currency(conventions.currency)
    if left and not is_marked:
        amount.start = left[1]
    if right:
        amount.end = right[2]
        if code := _code_after(right, text, folded):
            currency, amount.end = code[0].codes[0], code[2]
        if not left and (cents := _CENTS_AFTER_SIGN.match(folded, amount.end)):
            amount.value, amount.end = _plus_cents(amount, cents[1] or cents[2]), cents.end()
    if currency is None:
        amount.warning = f"{text[found[1] : found[2]]!r} can be {' or '.join(sign.codes)}"
    is_weak = sign.exactly and currency != conventions.currency
    return _price(amount, currency, 0.6 if is_weak else 1.0)


def _own_sign_after(amount: Amount, text: str, folded: str, left: Found | None) -> Found | None:
    """The sign after an amount, unless it belongs to the next one: `2 $19.99`, `$5 $10`."""
    joint = _OF.match(folded, amount.end) if amount.scale > 1 else None
    right = sign_after(text, folded, joint.end() if joint else amount.end)
    if not right:
        return None
    sign, start, end = right
    if left and left[0].exactly is None:
        narrows = len(sign.codes) == 1 < len(left[0].codes) and sign.codes[0] in left[0].codes
        return right if narrows else None
    following = folded[end : end + 1]
    return None if start > amount.end and following.isdecimal() else right


def _code_after(found: Found, text: str, folded: str) -> Found | None:
    """The code that says which dollar or crown a sign means: `12 $ CAD`."""
    code = sign_after(text, folded, found[2]) if len(found[0].codes) > 1 else None
    return code if code and text[code[1] : code[2]] in found[0].codes else None


def _take_cents(amount: Amount, text: str, folded: str, has_sign: bool) -> bool:
    """Extend a whole amount over its detached cents; say whether a dash stands for them."""
    if amount.scale > 1 or amount.value % 1 or "." in folded[amount.end - 3 : amount.end]:
        return False
    if dash := _NO_CENTS.match(folded, amount.end):
        amount.end = dash.end()
        return True
    if raised := _RAISED_CENTS.match(folded, amount.end):
        amount.value, amount.end = _plus_cents(amount, raised[1].translate(_LOWER)), raised.end()
    elif loose := _LOOSE_CENTS.match(folded, amount.end):
        closed = sign_after(text, folded, loose.end())
        if has_sign:
            fits = not _WORD_NEXT.match(folded, loose.end()) or bool(closed)
        else:
            opens = not folded[max(0, amount.start - 2) : amount.start].strip(": ").isalpha()
            fits = opens and bool(closed or (loose[1] != " " and loose.end() == len(folded)))
        if fits:
            amount.value, amount.end = _plus_cents(amount, loose[2]), loose.end()
    return False


def _plus_cents(amount: Amount, cents: str) -> float:
    return amount.value if amount.value % 1 else round(amount.value + int(cents) / 100, 2)


def _coins(amount: Amount, folded: str) -> Reading | None:
    """The price in cents or pence, as in `99¢` and `75p`. `720p` is no price."""
    found = _coin_signs().after(folded, amount.end) if amount.value < 100 else None
    if not found or not amount.value or folded[amount.start - 1 : amount.start].isalpha():
        return None
    return _price(Amount(round(amount.value / 100, 4), amount.start, found[2]), found[0], 0.6)


@cache
def _coin_signs() -> PhraseIndex[str | None]:
    signs: dict[str, str | None] = dict.fromkeys(row("price_words", "cents"))
    return PhraseIndex({**signs, "¢": "USD", **dict.fromkeys(row("price_words", "pence"), "GBP")})


def _bare_score(amount: Amount, folded: str) -> float:
    written = folded[amount.start : amount.end]
    if len(written) < len(folded) and (
        _NO_PRICE_AFTER.match(folded, amount.end)
        or _NO_PRICE_BEFORE.search(folded, max(0, amount.start - 2), amount.start)
    ):
        return 0
    if not written[0].isdecimal():
        return 0
    if written.isdecimal():
        return 0 if len(written) > 12 or (written[0] == "0" and len(written) > 1) else 0.15
    return 0.3 if written[-3:-2] in (".", ",") else 0.2
