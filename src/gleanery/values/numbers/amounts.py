"""Numbers as people write them. Counts, prices, quantities and durations all start from here."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import any_of, keys_by_entry, row
from gleanery.values.reading import Conventions

_FRACTIONS = "¼-¾⅐-⅞"
# Sixteenths count only before a sign for inches: alone, `3/16` is as often a date or a score.
_TYPED_FRACTIONS = r"""1/[2348]|2/3|3/[48]|[57]/8|[1-5]?[13579]/(?:16|32|64)(?= ?(?:"|''|in))"""
_LOWERED = str.maketrans("–⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
_NUMBER = re.compile(
    rf"(?=[\d.{_FRACTIONS}])(?:"
    rf"(?P<fraction>(?:(?P<whole>\d{{1,4}})[ -]?)??"
    rf"(?:(?P<sign>[{_FRACTIONS}])|(?<![\d/])(?P<part>{_TYPED_FRACTIONS})(?![\d/])))"
    # A bare `1e3` is more often a code.
    r"|(?:(?P<base>\d{1,3}(?:[.,]\d+)?)(?:(?<=[.,]\d)e|(?<=[.,\d]\d\d)(?<!\b\d{3})e|e(?=[-+])"
    # A power that was set in `<sup>` reaches us after a space or a minus.
    r"| ?[x×х·⋅*] ?10(?: ?\^\(?|\*\*|(?=[⁻¹²³⁴-⁹])| ?(?=[-–+]\d)| (?=\d\d?\b)))"
    r"|10(?:\^|(?=⁻)|(?=[⁴-⁹](?![⁰¹²³⁴-⁹]))))"
    r"(?P<power>[-–+]?0?\d\d?|⁻?[¹²³⁴-⁹][⁰¹²³⁴-⁹]?)(?![\w.,]?\d|[a-f]\b)"
    r"|[1-9]\d{0,2}(?:(?:,\d{3}){1,7}(?!\d)(?:\.\d+)?"
    r"|(?:\.\d{3}){1,7}(?!\d)(?:,\d+)?"
    r"|(?:[ ']\d{3}){1,7}(?!\d)(?:[.,]\d+)?"
    r"|(?:,\d\d){1,5},\d{3}(?!\d)(?:\.\d+)?)"  # Indian: 12,34,567
    r"|\d+(?:[.,]\d+)?"
    r"|(?<![\w.])\.\d+)"
)
LETTER = r"[^\W\d_\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]"
"""A letter of a script that sets its numbers off with spaces, so that one glued to it is a code."""
HAS_NUMBER = re.compile(rf"[\d{_FRACTIONS}]").search
_PERSIAN_SLASH = re.compile("(?<=[۰-۹])/(?=[۰-۹])")
_RANGE = re.compile(r" ?(?:[-–—~～〜…]|\.\.\.?|to|or|until|till|до|bis|à|a|tot|do|تا|الی) ?[-+]?")
_RANGE_TO_SIGN = re.compile(rf"{_RANGE.pattern}[$€£¥₹]")
_MINUS_WORD = re.compile(r"\b(?:minus|минус|منفی) $")
# Written right to left, a minus that is typed after its number shows on its left. With no
# unit after it, `۵-` numbers an item of a list.
_PERSIAN_MINUS = re.compile(r"[-–] ?(?:درجه|درصد)")
# Short words of scale that count only before a currency: `15 т.р.`, `70к ₽`, `1,5 M€`, `2 mkr`,
# `5,000만원`. With none, `т` is tonnes, `2к` a flat of two rooms, and `5 m` a length.
_CURRENCY_NEXT = r"(?=[€$£]|(?:kr|eur|usd|chf|sek|nok|dkk)\b)"
_SCALES_BEFORE_CURRENCY = {
    10**3: rf"т\.?(?=р\b)|т\.(?= ?(?:р\b|руб|₽))|к(?= ?(?:[₽$€]|руб)| р\b)|[kt]{_CURRENCY_NEXT}"
    r"|[千천](?=[円元원])",
    10**4: "만(?=원)",
    10**6: rf"m{_CURRENCY_NEXT}|(?:百万|백만)(?= ?[円元원])",
    10**7: "(?:千万|천만)(?= ?[円元원])",
    10**8: "억(?=원)",
    10**9: rf"mds? ?{_CURRENCY_NEXT}",
}
_SCALE_BEFORE_CURRENCY = re.compile(
    f" ?(?:{'|'.join(f'(?P<x{scale}>{form})' for scale, form in _SCALES_BEFORE_CURRENCY.items())})"
)
# The closing parenthesis often has a cell of its own.
_BRACKETED = re.compile(r"[^\w(]{0,3}\([^\w(+-]{0,3}\d[\d., ']*[^\d()]{0,4}\)?[^\d(]{0,4}")
_AND = ("", "and", "و")
_WORDS = re.compile(r"\d|[^\W\d_]{3}")
_LETTERS = re.compile(r"[^\W\d_]+")
# Longer runs of digits are codes, and a float would not hold them exactly.
_LONGEST = 24


@dataclass(slots=True)
class Amount:
    value: float
    start: int
    end: int
    scale: int = 1
    """What a word such as `million` multiplied it by."""
    warning: str | None = None
    has_minus_after: bool = False


def find_amounts(
    text: str, folded: str, conventions: Conventions, *, whole: bool = False, letters: bool = True
) -> list[Amount]:
    """The unsigned numbers in a text, with their fractions and words of scale.

    With `whole`, `1.299` is expected to be no fraction, as in a count or a price. Without
    `letters`, `5m` is not five million. Numbers in words count only in a text with no digits.
    """
    if not HAS_NUMBER(folded):
        return _spelt_amounts(folded)
    if "/" in folded and not text.isascii():
        for slash in _PERSIAN_SLASH.finditer(text):  # Persian typists' decimal point
            folded = f"{folded[: slash.start()]}.{folded[slash.end() :]}"
    amounts: list[Amount] = []
    for match in _NUMBER.finditer(folded):
        written, (start, end) = match[0], match.span()
        if end - start > _LONGEST:
            continue
        scale, part = 1, 0.0
        if end < len(folded):
            part, end = part_after(folded, end)  # `2 and a half million`
            scale, end = _scale_after(folded, end, letters, conventions.language)
            if scale > 1 and not part:
                part, end = part_after(folded, end)  # `2 million and a half`
        warning = None
        if written.isdecimal():
            value: float = int(written)
        elif match["fraction"]:
            value = _fraction(match)
        elif match["power"]:
            base = (match["base"] or "1").replace(",", ".")
            value = float(f"{base}e{match['power'].translate(_LOWERED)}")
        else:
            value, warning = _decimal(written, conventions, whole and scale == 1)
        if scale > 1 or part:
            value = round((value + part) * scale, 6)
        amount = Amount(value, start, end, scale, warning)
        amount.has_minus_after = not text.isascii() and bool(_PERSIAN_MINUS.match(folded, end))
        if not (amounts and _joins(amounts[-1], amount, folded)):
            amounts.append(amount)
    return amounts


def part_after(folded: str, end: int) -> tuple[float, int]:
    """What words such as `and a half` add at this place, and where they end."""
    found = _parts().after(folded, end)
    return (found[0], found[2]) if found else (0.0, end)


def is_range(folded: str, end: int, start: int) -> bool:
    """Whether what stands between two amounts makes them the ends of a range."""
    return _RANGE.fullmatch(folded, end, start) is not None


def negative_from(amount: Amount, text: str, folded: str) -> int | None:
    """Where the amount starts with its minus, if it has one and not a hyphen or a range's dash.

    A minus may stand apart. A dash that does so is a bullet, unless the number is all that follows.
    """
    start = amount.start
    if amount.has_minus_after:
        return start
    if not start:
        return None
    if start > 1 and folded[start - 2 : start] in ("- ", "– "):
        is_minus = text[start - 2] == "−" and not folded[: start - 2].rstrip()[-1:].isdecimal()
        is_alone = start == 2 and not _WORDS.search(folded, amount.end)
        return start - 2 if is_minus or is_alone else None
    if folded[start - 1] not in "-–":
        word = _MINUS_WORD.search(folded, max(0, start - 6), start)
        return word.start() if word else None
    before = folded[max(0, start - 3) : start - 1]
    is_sign = (
        not before or before[-1] == "…" or (before[-1] in " (:=$€£" and not before[0].isdecimal())
    )
    return start - 1 if is_sign else None


def is_bracketed(folded: str) -> bool:
    """Whether the text is one figure in parentheses, as accounts write a loss: `$ (1,234)`."""
    return "(" in folded and _BRACKETED.fullmatch(folded) is not None


def plain(value: float) -> float:
    """A whole number as an `int`, so that it is printed without `.0`."""
    return int(value) if value == int(value) else value


def decimal_sign(written: str) -> str | None:
    """The decimal sign that a number's form proves: `.` for `1.5` and for `1,200,000`."""
    last = max(written.rfind("."), written.rfind(","))
    if last < 0:
        return None
    sign = written[last]
    if written.count(sign) > 1:
        return "," if sign == "." else "."
    could_be_grouped = len(written) - last == 4 and 0 < last <= 3 and written[0] != "0"
    return None if could_be_grouped else sign


def _decimal(written: str, conventions: Conventions, whole: bool) -> tuple[float, str | None]:
    sign, warning = decimal_sign(written) or conventions.decimal, None
    if sign is None and ("." in written or "," in written):
        sign, warning = _guess_sign(written, conventions.language, whole)
    digits = written.replace(" ", "").replace("'", "")
    if sign == ",":
        return float(digits.replace(".", "").replace(",", ".")), warning
    return float(digits.replace(",", "")), warning


def _guess_sign(written: str, language: str | None, whole: bool) -> tuple[str, str | None]:
    """The decimal sign for `1,299` or `1.299` where the site gave no clue, and any doubt."""
    used, other = (",", ".") if "," in written else (".", ",")
    with_points = language in row("customs", "comma, points")
    with_spaces = language in row("customs", "comma, spaces")
    custom = "," if with_points or with_spaces else "."
    if whole:
        sign, sure = other, other == custom or language == "fa"
    elif with_spaces:
        sign, sure = used, used == ","
    else:
        sign, sure = custom, with_points or language in row("customs", "point, commas")
    role = "a decimal sign" if sign == used else "a thousands separator"
    return sign, None if sure else f"{written!r} is ambiguous; {used!r} was read as {role}"


def _fraction(match: re.Match[str]) -> float:
    if match["sign"]:
        part = unicodedata.numeric(match["sign"])
    else:
        above, below = match["part"].split("/")
        part = int(above) / int(below)
    return round(int(match["whole"] or 0) + part, 6)


def _scale_after(folded: str, end: int, letters: bool, language: str | None) -> tuple[int, int]:
    if short := _SCALE_BEFORE_CURRENCY.match(folded, end):
        return int(str(short.lastgroup)[1:]), short.end()
    if not (found := _scales().after(folded, end)):
        return 1, end
    scale, start, stop = found
    if folded[start:stop] == "mil" and language in row("customs", "mil for a million"):
        return 10**6, stop + folded.startswith(".", stop)
    if not folded[start].isascii():
        return scale, stop
    if stop - start <= 2 and folded[start] != "k" and not letters:
        return 1, end
    if stop - start == 1 and (start > end or folded[stop : stop + 1].isdecimal()):
        return 1, end  # `5 m` and `2k19`
    return scale, stop


def _joins(first: Amount, second: Amount, folded: str) -> bool:
    """Whether the second amount is the lesser part of the first, to which it is then added.

    So `2 میلیون و 500 هزار` is one amount.
    """
    if first.scale == 1 == second.scale:
        return False
    if first.scale == 1:
        in_range = is_range(folded, first.end, second.start) or _RANGE_TO_SIGN.fullmatch(
            folded, first.end, second.start
        )
        if in_range and first.value * second.scale < second.value:
            first.value, first.scale = round(first.value * second.scale, 6), second.scale  # 50-60k
        return False
    between = folded[first.end : second.start].strip()
    if second.scale == 1 and is_range(folded, first.end, second.start):
        if second.value < first.value < second.value * first.scale:  # 50k-60
            second.value, second.scale = round(second.value * first.scale, 6), first.scale
        return False
    is_joined = between or second.scale > 1 or first.end == second.start  # `1万2000`
    if second.value >= first.scale or between not in _AND or not is_joined:
        return False
    if between == "و" and second.scale == 1 and first.scale >= 10**6 and second.value < 1000:
        # In speech, `2 میلیون و 500` leaves out the word for thousands.
        first.warning = (
            f"the last {second.value:g} may stand for {second.value * first.scale / 1000:.0f}"
        )
    first.value, first.end, first.scale = first.value + second.value, second.end, second.scale
    return True


def _spelt_amounts(folded: str) -> list[Amount]:
    if _first_words().isdisjoint(_LETTERS.findall(folded)):
        return []
    word, run = _spelt_patterns()
    keys = keys_by_entry("numbers")
    numbers: list[list[re.Match[str]]] = []
    for found in run.finditer(folded):
        numbers.append([])
        for each in word.finditer(folded, *found.span()):
            if numbers[-1] and _starts_another(keys[numbers[-1][-1][0]], keys[each[0]]):
                numbers.append([])
            numbers[-1].append(each)
    return [
        Amount(_add_up([keys[each[0]] for each in words]), words[0].start(), words[-1].end())
        for words in numbers
    ]


def _starts_another(last: str, key: str) -> bool:
    """Whether a number word begins a new number.

    A number's words get smaller, as in `twenty-one`; `two-three` is a range.
    """
    return last[0].isdigit() and key[0].isdigit() and float(key) >= float(last)


def _add_up(keys: list[str]) -> float:
    total = group = 0.0
    scale = 1
    for key in keys:
        if key[0] == "+" and not group:
            total += float(key) * scale
        elif key[0] != "x":
            group += float(key)
        elif int(key[1:]) <= 100:
            group = min(group or 1, 100) * int(key[1:])
        else:
            scale = int(key[1:])
            total, group = total + (group or 1) * scale, 0
    return total + group


@cache
def _scales() -> PhraseIndex[int]:
    keys = keys_by_entry("numbers")
    return PhraseIndex({word: int(key[1:]) for word, key in keys.items() if key[0] == "x"})


@cache
def _parts() -> PhraseIndex[float]:
    keys = keys_by_entry("numbers")
    return PhraseIndex({word: float(key) for word, key in keys.items() if key[0] == "+"})


@cache
def _first_words() -> frozenset[str]:
    keys = keys_by_entry("numbers")
    return frozenset(w.removeprefix("a ").split()[0] for w, k in keys.items() if k[0].isdigit())


@cache
def _spelt_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    keys = keys_by_entry("numbers")
    first = any_of(word for word, key in keys.items() if key[0].isdigit())
    any_word = any_of(word for word, key in keys.items() if key[0] != "x" or len(word) > 2)
    return (
        re.compile(rf"\b{any_word}(?!\w)"),
        re.compile(rf"\b{first}\b(?:[ -](?:and |و )?{any_word}(?!\w))*"),
    )
