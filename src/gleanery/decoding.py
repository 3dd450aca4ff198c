"""From bytes to text, for pages and every other input. frostwork detects the encoding."""

import codecs
import re

from frostwork.encoding import autodetect_encoding, codec_name, decode, detect_encoding

from gleanery.errors import UsageError

UTF8 = "utf-8"

_CHARSET = re.compile(r"""(?i)charset\s*=\s*["']?([\w.:-]+)""")
_WIDE = re.compile(
    rb"(?P<utf_32_le>\xff\xfe\0\0)|(?P<utf_32_be>\0\0\xfe\xff)"
    rb"|(?P<utf_16_le>\xff\xfe|(?:[\t\n\r -~]\0){3})|(?P<utf_16_be>\xfe\xff|(?:\0[\t\n\r -~]){3})"
)


def to_utf8(content: bytes, content_type: str | None = None, override: str | None = None) -> bytes:
    """The content in valid UTF-8 with no byte order mark; the same object if it is that already."""
    if content.isascii() and b"\0" not in content and b"\x1b" not in content:
        return content  # with NULs it could be UTF-16, and with escapes ISO-2022-JP
    is_valid = not content.isascii() and _is_valid_utf8(content)
    is_settled = is_valid and not (override or wide_encoding(content))
    name = UTF8 if is_settled else encoding_of(content, content_type, override)
    if name != UTF8 or not is_valid:
        content = content.removeprefix(codecs.BOM_UTF8)
        text = decode(content, name) if codec_name(name) else content.decode(name, "replace")
        content = text.encode(errors="replace")
    while content.startswith(codecs.BOM_UTF8):  # pages pieced together from files have several
        content = content[len(codecs.BOM_UTF8) :]
    return content


def encoding_of(
    content: bytes, content_type: str | None = None, override: str | None = None
) -> str:
    """Python's name for the encoding of a document, or of a sample from its start.

    It is the one that a browser takes, with the user's override after any byte order mark. Only
    whether it is UTF-8 is left to the bytes, since a file that is saved anew keeps its declaration.
    """
    if wide := wide_encoding(content):
        return wide
    if override and not (content.startswith(codecs.BOM_UTF8) and _is_mostly_utf8(content)):
        return known_encoding(override)
    charset = _CHARSET.search(content_type or "")
    name = detect_encoding(content, charset[1] if charset else None)
    if name == "UTF-8":
        name = autodetect_encoding(content)
    return UTF8 if name == "UTF-8" or _is_mostly_utf8(content) else codec_name(name) or UTF8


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
    found = _WIDE.match(content)
    return str(found.lastgroup).replace("_", "-") if found else None


def ascii_compatible(content: bytes) -> bytes:
    """The content in a form that can be searched for ASCII: UTF-16 and UTF-32 become UTF-8."""
    if wide := wide_encoding(content):
        content = content.decode(wide, "replace").encode()
    return content.removeprefix(codecs.BOM_UTF8)


def _is_valid_utf8(content: bytes) -> bool:
    # The detector validates ten times faster than decoding does, but forgives a cut last character.
    return autodetect_encoding(content if content[-1:].isascii() else content + b" ") == "UTF-8"


def _is_mostly_utf8(content: bytes) -> bool:
    """Whether most of what is beyond ASCII is UTF-8, as in UTF-8 with a few damaged bytes."""
    sound = content.decode(errors="ignore")
    faults = len(content.decode(errors="replace")) - len(sound)
    return len(sound) - len(sound.encode("ascii", "ignore")) > faults
