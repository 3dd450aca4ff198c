"""The type `gtin`: an EAN, UPC or ISBN, given in one form for all its spellings."""

import re

from gleanery.ontology.model import Property
from gleanery.values.reading import Context, Reading

# Groups of digits, as a barcode's caption or an ISBN prints them. Not part of an amount or a word.
_GROUPS = re.compile(r"(?<![\d+$€£])(?<!\d[.,])\d+(?:[ \-‐‑–]\d+)*(?:[ \-‐‑–]?x(?![a-z]))?")
_GROUP = re.compile(r"\d+x?|x")
_RUNS_ON = re.compile(r"[a-z%]|[.,]\d")
_NAMED = re.compile(
    r"(?:gtin|ean|upc|isbn|jan|barcode|штрих-?код|بارکد|شابک)(?:[ -]?(?:8|1[0234]|[ae]))?\W{0,4}$"
)
_NAME_REACH = 16
_LONGEST = 14

# One number in ten has a sound check digit by chance, so a length says little where phone numbers,
# dates and a shop's own codes have it too. Eleven digits are a UPC whose zero a JSON number lost.
_SCORES = {8: 0.4, 10: 0.4, 11: 0.2, 12: 0.9, 13: 1.0, 14: 0.9}


def read_gtins(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Each number with a sound check digit, in the form that `canonical_gtin` gives."""
    readings = []
    for run in _GROUPS.finditer(folded):
        if _RUNS_ON.match(folded, run.end()):
            continue
        groups = list(_GROUP.finditer(folded, *run.span()))
        first = 0
        while first < len(groups):
            reading, first = _number_at(groups, first, folded)
            if reading:
                readings.append(reading)
    return readings


def _number_at(groups: list[re.Match[str]], first: int, folded: str) -> tuple[Reading | None, int]:
    """The number that starts at this group, if any, and the group to go on from.

    It is all the rest of the run, or else one word of it: `ISBN-13 978-0-306-40615-7` and a list
    of codes are runs too. Trying every stretch of groups would find check digits by chance.
    """
    start = groups[first].start()
    is_named = bool(_NAMED.search(folded, max(0, start - _NAME_REACH), start))
    before = folded[start - 1 : start]
    if not is_named and (before.isalpha() or (first and before != " ")):
        return None, first + 1
    near = range(first, min(first + _LONGEST, len(groups)))
    word_end = next((at for at in near if folded[groups[at].end() :][:1] == " "), near[-1])
    is_whole = first == 0 or is_named
    for last in dict.fromkeys((near[-1], word_end) if is_whole else (word_end,)):
        digits = "".join(group[0] for group in groups[first : last + 1])
        if value := canonical_gtin(digits):
            is_isbn = len(digits) == 10 and (last - first == 3 or digits[-1] == "x")
            score = 1.0 if is_named or is_isbn else _SCORES[len(digits)]
            return Reading(value, start, groups[last].end(), score), last + 1
    return None, first + 1


def canonical_gtin(digits: str) -> str | None:
    """The EAN-13 that a bare code stands for, or None if its length or check digit is unsound.

    A UPC gains its leading zero, and an ISBN-10 its 978. An EAN-8 and the 14 digits of a carton
    have no such form, and stay as they are.
    """
    if len(digits) not in _SCORES or not digits.isascii() or not digits.strip("0"):
        return None
    if len(digits) == 10:
        return _from_isbn(digits.lower())
    if not digits.isdigit():
        return None
    if len(digits) == 8 and digits[0] == "0" and _is_sound(upc := _from_upc_e(digits)):
        digits = upc
    if not _is_sound(digits):
        return None
    bare = digits.lstrip("0")
    return bare.zfill(8 if len(bare) <= 8 else 13)


def _check_digit(body: str) -> str:
    """The GS1 check digit, for which the digits weigh 3 and 1 in turn from the right."""
    return str(-(3 * sum(map(int, body[::-2])) + sum(map(int, body[-2::-2]))) % 10)


def _is_sound(digits: str) -> bool:
    return _check_digit(digits[:-1]) == digits[-1]


def _from_isbn(isbn: str) -> str | None:
    if not re.fullmatch(r"\d{9}[\dx]", isbn):
        return None
    total = sum((10 - at) * (10 if digit == "x" else int(digit)) for at, digit in enumerate(isbn))
    return None if total % 11 else f"978{isbn[:9]}{_check_digit('978' + isbn[:9])}"


def _from_upc_e(short: str) -> str:
    """The UPC-A with the zeros that UPC-E leaves out; its seventh digit says where they go."""
    place = short[6]
    if place in "012":
        return f"{short[:3]}{place}0000{short[3:6]}{short[7]}"
    if place in "34":
        cut = int(place) + 1
        return f"{short[:cut]}00000{short[cut:6]}{short[7]}"
    return f"{short[:6]}0000{short[6:]}"
