"""Made-up names and sentences."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from fitting.madeup.style import Style

FORMS = {
    "work": ["{adjective} {noun}", "{adjective} {noun}", "{noun} & {noun}"],
    "goods": ["{adjective} {goods}", "{goods} {stem}{ending} A##", "{stem}{ending} {goods}"],
    "event": ["{noun} {event}", "{event}: {what}", "{adjective} {noun} {event}"],
    "headline": ["{who} {does} {what}", "{who} {does} {what} {how}"],
    "case": ["{last} v. {last}", "{last} v. {stem}{ending} {firm}"],
    "job": ["{grade} {job}", "{job}", "{job} ({grade})"],
    "home": ["{adjective} {home}", "{home}, {adjective} {noun}"],
    "car": ["{car} {trim}"],
    "dish": ["{food} {dish}"],
    "venue": ["{noun} {hall}", "{adjective} {noun} {hall}"],
    "organization": ["{stem}{ending} {firm}", "{stem}{ending}", "{last} {firm}"],
    "person": ["{first} {last}"],
    "team": ["{place} {team}"],
    "place": ["{place}"],
    "trail": ["{adjective} {noun}"],
    "pet": ["{first}", "{stem}{ending}"],
    "package": ["{stem}{ending}-aaa"],
    "sentence": ["{who} {does} {what} {how}."],
}
ADDRESSES = {
    "en": "1# {noun} Street, {place}",
    "ru": "г. {place}, ул. {last}а, д. 2#",
    "fa": "{place}، خیابان {noun}، پلاک 1#",
    "de": "{noun}straße 1#, 4#### {place}",
}
SIGNS = {"#": digits, "A": ascii_uppercase, "a": ascii_lowercase}


def fill(style: Style, form: str) -> str:
    """The form with a word for each `{key}`, a digit for `#` and a letter for `A` or `a`."""

    def one(found: re.Match[str]) -> str:
        if found[1]:
            return style.word(found[1])
        return style.random.choice(SIGNS[found[0]]) if found[0] in SIGNS else found[0]

    return re.sub(r"\{(\w+)\}|[^\W\d_aA][a-zß]+|[#Aa]", one, form)


def name(style: Style, kind: str) -> str:
    if kind == "address":
        return fill(style, ADDRESSES.get(style.language, ADDRESSES["en"]))
    text = fill(style, style.random.choice(FORMS[kind]))
    return text[0].upper() + text[1:]


def prose(style: Style, sentences: int) -> str:
    return " ".join(name(style, "sentence") for _ in range(sentences))
