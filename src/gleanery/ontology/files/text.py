"""Reading the small text files that people write, however their editor saved them."""

import unicodedata
from pathlib import Path

from gleanery.decoding import UTF8, wide_encoding
from gleanery.ontology.files.nodes import Location

MAX_BYTES = 64 << 20  # a list of a million names takes about 20 MB


def read_bytes(path: Path, place: Location) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        place.fail(f"cannot read {path}: {getattr(error, 'strerror', None) or error}")
    if len(data) > MAX_BYTES:
        place.fail(f"{path} is larger than {MAX_BYTES >> 20} MB")
    return data


def decode(data: bytes | str, place: Location) -> str:
    """Unicode text with plain line ends. A legacy encoding is refused: a guess could be wrong."""
    if isinstance(data, bytes):
        try:
            data = data.decode(wide_encoding(data) or UTF8)
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            Location(place.file, line, error=place.error).fail(
                "this is not UTF-8; save it as UTF-8"
            )
    # Editors on Windows start a file with a byte order mark; DOS tools end it with Ctrl-Z.
    text = data.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)  # macOS can save й and é as two characters each


def xml_source(data: bytes | str) -> bytes | str:
    """The XML as text if its bytes are Unicode, whatever it declares.

    Other bytes are left for the parser to read as they declare.
    """
    try:
        return decode(
            data if isinstance(data, str) else data.decode(wide_encoding(data) or UTF8),
            Location(""),
        )
    except UnicodeDecodeError:
        return data
