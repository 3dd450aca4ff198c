"""The types `url`, `image` and `email`. The text is an attribute's value or what a reader sees."""

import re
from functools import lru_cache
from urllib.parse import urljoin

from gleanery.ontology.model import Property
from gleanery.values.reading import Context, Reading

_ENDINGS = "com|org|net|edu|gov|info|biz|io|co|us|uk|ca|au|nz|de|fr|es|it|nl|ru|ua|by|kz|ir|eu|рф"
_IN_TEXT = re.compile(
    r"(?<![\w@./-])(?:(?:https?|ftp)://[\w\[]|www\.\w"
    rf"|(?:[\w-]{{1,63}}\.){{1,4}}(?:{_ENDINGS})(?![\w@-]|\.\w))[^\s<>\"«»]*",
    re.IGNORECASE,
)
_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:", re.IGNORECASE)
_FILE = re.compile(r"\.(?:s?html?|php|aspx?|jsp|cfm|cgi|pdf|xml)(?:$|[?#;])", re.IGNORECASE)
_PICTURE = re.compile(
    r"\.(?:jpe?g|png|webp|avif|gif|svg|bmp|tiff?|jfif)(?:$|[?#&/!])", re.IGNORECASE
)
# A path that `urljoin`, which takes as long as all the rest of reading a link, leaves as it is.
_FROM_ROOT = re.compile(r"(?:/[\w%~+,=&:@!-][\w%~+,=&:@!.-]*)+/?(?:\?[^\s#]+)?(?:#\S+)?")
_SLUG = re.compile(r"[a-z\d%][\w%+~.,=&?#/-]*")
_PLACEHOLDER = re.compile(
    r"(?:^|[/_.-])(?:blank|spacer|pixel|transparent|1x1|clear|empty|lazy|lazyload|loading|loader"
    r"|spinner|placeholder|no[_-]?(?:image|photo))\d*\.(?:gif|png|svg|jpe?g|webp)(?:$|\?)",
    re.IGNORECASE,
)
_SOURCE = re.compile(r"(?:^|[\s,])([^\s,]\S{0,2000})\s+(\d{1,5}(?:\.\d+)?)[wx]\s*(?=,|$)")
_CSS_URL = re.compile(r"url\(\s*['\"]?([^'\"()]+)")
_AT = r"(?:@| ?[\[({]at[\])}] ?)"
_DOT = r"(?:\.| ?[\[({]dot[\])}] ?)"
_EMAIL = re.compile(
    rf"(?<![\w.+-])(\w[\w.+'-]{{0,63}}){_AT}((?:[\w-]{{1,63}}{_DOT}){{1,8}}[^\W\d_]{{2,24}})(?!\w)",
    re.IGNORECASE,
)


def read_urls(prop: Property, text: str, context: Context) -> list[Reading]:
    """The web addresses in a text, absolute where the page's own is known.

    `javascript:` and `mailto:` links give none.
    """
    written = text.strip()
    start = len(text) - len(text.lstrip())
    score = _reference_score(written)
    if not score and "." in text and (found := [_shown(m) for m in _IN_TEXT.finditer(text)]):
        return found
    address = None if score is None else _absolute(written, context.base_url)
    return [Reading(address, start, start + len(written), score or 0.0)] if address else []


def read_images(prop: Property, text: str, context: Context) -> list[Reading]:
    """A picture's address, the largest of a `srcset`, or a style's `url()`; never a placeholder."""
    start, end = 0, len(text)
    if "url(" in text and (style := _CSS_URL.search(text)):
        start, end = style.span(1)
    elif text.rstrip(", ")[-1:] in ("w", "x") and (sources := list(_SOURCE.finditer(text))):
        start, end = max(sources, key=lambda source: float(source[2])).span(1)
    readings = []
    for link in read_urls(prop, text[start:end], context):
        is_picture = _PICTURE.search(link.value)
        if (link.score or is_picture) and not _PLACEHOLDER.search(link.value):
            score = 1.0 if is_picture else 0.0 if _FILE.search(link.value) else 0.2
            readings.append(Reading(link.value, start + link.start, start + link.end, score))
    return readings


def read_emails(prop: Property, text: str, context: Context) -> list[Reading]:
    """Mail addresses, also when written as `name [at] example [dot] org`."""
    if "@" not in text and not any(mark in text.lower() for mark in ("at]", "at)", "at}")):
        return []
    return [
        Reading(f"{match[1]}@{re.sub(_DOT, '.', match[2].lower())}", *match.span(), 1.0)
        for match in _EMAIL.finditer(text)
        if not _PICTURE.search(match[0])  # `logo@2x.png`
    ]


def _reference_score(written: str) -> float | None:
    """How surely the whole text is a link's target: 0 for a bare word, None if it cannot be."""
    if written.startswith("/") and " " not in written:
        return 0.8
    is_file = _FILE.search(written) or _PICTURE.search(written)
    if " " in written and not (
        is_file and written.startswith(("/", "http")) and "/ " not in written
    ):
        is_a_name = is_file and is_file.end() == len(written) and not {"/", ":"} & set(written)
        return 0.0 if is_a_name else None  # a file beside the page may have spaces in its name
    if _SCHEME.match(written):
        return 1.0 if _IN_TEXT.match(written) and "://" in written[:8] else None
    if written.startswith(("/", "./", "../", "?", "#")):
        return None if written in ("#", "#!") else 0.4 if written[0] == "#" else 0.8
    if _IN_TEXT.match(written):
        return None
    if is_file:
        return 0.7
    if not _SLUG.fullmatch(written) or written == "n/a":
        return None
    return 0.4 if ("/" in written or "?" in written) and any(map(str.isalpha, written)) else 0.0


def _shown(match: re.Match[str]) -> Reading:
    """The reading of an address within a sentence, without the punctuation that follows it."""
    written = match[0].rstrip(".,;:!?'…")
    if written.count(")") > written.count("("):
        written = written.rstrip(").,")
    has_scheme = "://" in written[:8]
    score = 1.0 if has_scheme or written[:4].lower() == "www." else 0.7
    address = written if has_scheme else f"http://{written}"
    return Reading(address, match.start(), match.start() + len(written), score)


def _absolute(reference: str, base: str | None) -> str | None:
    reference = reference.replace(" ", "%20")
    if reference.startswith(("http://", "https://")):
        return reference
    if base and _FROM_ROOT.fullmatch(reference) and (origin := _origin(base)):
        return origin + reference
    if reference.startswith("//") and reference.isascii() and _FROM_ROOT.fullmatch(reference, 1):
        if origin := _origin(base) if base else "https:":
            return origin.partition("/")[0] + reference
    try:
        return urljoin(base or ("https:" if reference.startswith("//") else ""), reference)
    except ValueError:  # a bracket where the host should be
        return None


@lru_cache(maxsize=64)
def _origin(base: str) -> str | None:
    """`https://shop.example` for any of its pages; None if the base is no web address."""
    root = _absolute("/", base) or ""
    return root[:-1] if root.startswith(("http://", "https://")) else None
