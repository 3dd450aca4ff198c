"""From bytes to text as a browser goes, except where the bytes prove a declaration false."""

import codecs
import re

from frostwork.encoding import autodetect_encoding, codec_name, declared_encoding, decode

from gleanery.errors import UsageError

UTF8 = "utf-8"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16's, which it begins with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Legacy text forms a valid UTF-8 sequence by chance about once in four tries (Chinese, Japanese)
# or less, so well-formed sequences that outnumber the faults this much mean damaged UTF-8.
_SOUND_PER_FAULT = 3
# Text in the wrong legacy encoding has far more undefined bytes than one in a hundred.
_TOLERATED_FAULTS = 0.01
# The detector is sure after a few lines, and takes milliseconds over a whole page.
_SAMPLE_BYTES = 4096
_QUICKLY_WEIGHED = 2 << 20  # a quarter of a second
_ASCII = bytes(range(128))


def to_utf8(content: bytes, content_type: str | None = None, override: str | None = None) -> bytes:
    """The content in valid UTF-8 with no byte order mark; the same object if it is that already."""
    encoding = _evident_encoding(content, override)
    if encoding is not None or not _is_utf8(content):
        encoding = encoding or _weighed_encoding(content, content_type)
        content = _decode(content.removeprefix(codecs.BOM_UTF8), encoding).encode(errors="replace")
    while content.startswith(codecs.BOM_UTF8):  # pages pieced together from files have several
        content = content[len(codecs.BOM_UTF8) :]
    return content


def encoding_of(
    content: bytes, content_type: str | None = None, override: str | None = None
) -> str:
    """Python's name for the encoding of a document, or of a sample from its start.

    In order: a byte order mark, or the NULs of UTF-16; the user's override; UTF-8 if the bytes are
    that, whatever is declared; the header's charset or the markup's, if the bytes make sense in it;
    a guess from the bytes.
    """
    if encoding := _evident_encoding(content, override):
        return encoding
    return UTF8 if _is_utf8(content) else _weighed_encoding(content, content_type)


def known_encoding(label: str) -> str:
    """Python's name for an encoding that the user names."""
    try:
        name = codec_name(label) or codecs.lookup(label).name
        b"a".decode(name, "replace")  # refuses codecs that are not for text, such as base64
    except (LookupError, ValueError):
        raise UsageError(
            f"unknown encoding {label!r}; give one such as utf-8, windows-1251 or windows-1256"
        ) from None
    return name


def wide_encoding(content: bytes) -> str | None:
    """UTF-16 or UTF-32, if a byte order mark says so, or NULs between the first characters."""
    if content[:1] not in b"\x00\xfe\xff" and content[1:2] != b"\x00":
        return None
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    if re.match(rb"(?:[\t\n\r -~]\x00){3}", content):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(?:\x00[\t\n\r -~]){3}", content) else None


def _evident_encoding(content: bytes, override: str | None) -> str | None:
    if wide := wide_encoding(content):
        return wide
    if override and not (content.startswith(codecs.BOM_UTF8) and _is_utf8(content)):
        return known_encoding(override)
    if b"\x1b" in content and b"\x1b$B" in content and content.isascii():
        return "iso2022_jp"  # seven bits wide, so it would pass for UTF-8
    return None


def _is_utf8(content: bytes) -> bool:
    """Whether the bytes are valid UTF-8, found without making a string of them where possible."""
    # The detector validates ten times faster than decoding does. But it forgives a cut last
    # character, and before it says no it weighs every legacy encoding over the whole page.
    is_likely = content.startswith(codecs.BOM_UTF8) or declared_encoding(content) == "UTF-8"
    if (
        is_likely
        and len(content) <= _QUICKLY_WEIGHED
        and content[-1] < 0x80
        and b"\x1b" not in content
    ):
        return autodetect_encoding(content) == "UTF-8"
    try:
        return content.isascii() or bool(content.decode())
    except UnicodeDecodeError:
        return False


def _weighed_encoding(content: bytes, content_type: str | None) -> str:
    """The encoding of bytes that are not valid UTF-8."""
    header = re.search(r"""(?i)charset\s*=\s*["']?([\w.:-]+)""", content_type or "")
    labels = (header[1] if header else None, declared_encoding(content))
    declared = [name for label in labels if label and (name := codec_name(label))]
    sample = _sample(content)
    if _is_damaged_utf8(content, expected=UTF8 in declared or not declared):
        return UTF8
    possible = [name for name in dict.fromkeys(declared) if _makes_sense(sample, name)]
    if len(possible) == 1:
        return possible[0]
    guess = codec_name(autodetect_encoding(sample)) or UTF8
    # The detector calls KOI8-R by the name of its Ukrainian twin.
    agreeing = [name for name in possible if guess in (name, name.replace("koi8-r", "koi8-u"))]
    return (agreeing or possible or [guess])[0]


def _sample(content: bytes) -> bytes:
    """The first runs of text that have bytes beyond ASCII, each with the start of its word."""
    pieces, size = [], 0
    for run in re.finditer(rb"[\x80-\xff][^<\n]{0,2000}", content.removeprefix(codecs.BOM_UTF8)):
        before = run.string[max(0, run.start() - 12) : run.start()]
        text = run[0] if len(run[0]) <= 2000 else run[0].rpartition(b" ")[0] or run[0]
        pieces.append(re.split(rb"[^A-Za-z]", before)[-1] + text)
        if (size := size + len(text)) > _SAMPLE_BYTES:
            break
    return b" ".join(pieces) + b" "


def _is_damaged_utf8(content: bytes, *, expected: bool) -> bool:
    text = content.decode(errors="replace")
    faults = text.count("\ufffd") - content.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - faults
    return sound >= faults * (1 if expected else _SOUND_PER_FAULT)


def _makes_sense(sample: bytes, encoding: str) -> bool:
    if encoding.startswith("utf") or encoding == "replacement":
        return False
    # Latin-1 is what servers and editors declare by default; no Western word is all accents.
    if encoding == "cp1252" and re.search(rb"[\xc0-\xff]{4}", sample):
        return False
    faults = len(re.findall("[\x80-\x9f\ufffd]", _decode(sample, encoding)))
    return faults <= _TOLERATED_FAULTS * len(sample.translate(None, _ASCII))


def _decode(content: bytes, encoding: str) -> str:
    if encoding.startswith("utf") or not codec_name(encoding):
        return content.decode(encoding, "replace")
    return decode(content, encoding)
