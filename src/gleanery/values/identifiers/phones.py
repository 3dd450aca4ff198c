"""The type `phone`, which is kept as written."""

import re

from gleanery.ontology.model import Property
from gleanery.values.reading import Context, Reading

_ENOUGH_DIGITS = re.compile(r"\d(?:[ ().\-–/]{0,3}\d){5}|800-[a-z]")
_GAP = r"[ .\-–]{0,3}"
_PHONE = re.compile(
    r"(?<![\w+$€£#])(?<!\d[./,])(?<!\w-)(?:"
    rf"(?P<american>(?:\+?1{_GAP})?(?:\([2-9]\d\d\){_GAP}|[2-9]\d\d(?:[ .\-–/]| - ))"
    rf"\d{{3}}{_GAP}\d{{4}}"
    r"|1-8[0-8]{2}-[a-z\d]{2,7}(?:-[a-z\d]{2,5})?)"
    rf"|(?P<russian>(?:\+ ?7|8){_GAP}\(?[3489]\d\d(?:\)?{_GAP}\d){{7}})"
    r"|(?P<iranian>0(?:9\d\d[ -]?\d{3}[ -]?\d\d[ -]?\d\d|[1-8]\d ?- ?\d{8})|\d{8} ?- ?0[1-8]\d)"
    r"|(?P<other>(?:\(?\+ ?|\()?\d{1,15}(?:(?:\) ?-?| ?\(|[ .\-–/]| [-/] )\d{1,10}){0,7})"
    r")(?![\d%]|[-.,:]\d)(?: ?,? ?(?:ext\.?|x|доб\.?|داخلی) ?\d{1,5}\b)?"
)
_SOMETHING_ELSE = re.compile(
    r"\d{5}[- ]\d{3,4}"  # a postcode
    r"|97[89](?:[ -]?\d){10}|\d-\d{2,7}-\d{2,7}-\d"  # an ISBN
    r"|(?:\d\d?[-./]\d\d?[-./](?:\d\d){1,2}|[12]\d{3}[-./]\d\d?[-./]\d\d?)(?: .*)?"  # a date
    r"|\(?[12]\d{3} ?[-–/] ?[12]\d{3}"  # years
    r"|[1-9]\d{0,2}(?:[ .]\d{3})*[ .]\d\d0|\d+\.\d+|\d{1,3}(?:\.\d{1,3}){3}"  # an amount, an IP
    r"|\d{3,4}(?: ?/ ?\d{3,4})+"  # a list of sizes or bands
)
_LOCAL = re.compile(r"\d{3}[-.]\d{4}|\d{1,3}-\d\d-\d\d")
_FAX = re.compile(r"\b(?:fax|факс|فکس|فاکس|نمابر|telefax|f)\W{0,4}$")
_CALL = re.compile(r"(?:tel|phone|call|mobile|тел|телефон|تلفن|تماس|همراه|telefon)\W{0,4}$")
_DIGIT = re.compile(r"\d")


def read_phones(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Telephone numbers; one that is called a fax scores less."""
    if not _ENOUGH_DIGITS.search(folded):
        return []
    readings = []
    position = 0
    while match := _PHONE.search(folded, position):
        start, end = match.span()
        score = _other_score(match["other"]) if match["other"] else 1.0
        space = folded.find(" ", start, end)
        if space > 0 and score < (1.0 if space - start >= 5 else 0.8):
            inner = _PHONE.match(folded, space + 1)
            if not score or (inner and not inner["other"]):  # `NY 10001 212-555-0100`
                position = space + 1
                continue
        position = end
        if score and _CALL.search(folded, max(0, start - 12), start):
            score = max(score, 0.9)
        elif _FAX.search(folded, max(0, start - 12), start):
            score *= 0.4
        start += folded[start] == "(" and ")" not in match[0]
        if score:
            readings.append(Reading(text[start:end], start, end, score))
    return readings


def _other_score(written: str) -> float:
    digits = len(_DIGIT.findall(written))
    if not 6 <= digits <= 15:
        return 0
    if "+" in written:
        return 1.0 if digits >= 9 and not re.fullmatch(r"\+\d+\.\d+", written) else 0
    if _SOMETHING_ELSE.fullmatch(written):
        return 0
    if written.isdecimal():
        return 0 if not 8 <= digits <= 11 else 0.3 if written[0] == "0" else 0.1
    if digits >= 8 and (written[0] == "0" or ")" in written):
        return 0.8
    return 0.5 if _LOCAL.fullmatch(written) else 0.3 if 8 <= digits <= 12 else 0
