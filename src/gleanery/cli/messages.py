"""What the command says: reports on standard output, remarks on standard error."""

import logging
import sys
from collections.abc import Iterable
from pathlib import Path

from gleanery.errors import OutputError


def say(message: str) -> None:
    """Print a message so that a page or a file name that it quotes cannot steer the terminal."""
    from gleanery.export import printable

    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def emit(lines: Iterable[str]) -> None:
    """Print the lines of a report, as safely as `say` does."""
    from gleanery.export import printable

    for line in lines:
        sys.stdout.buffer.write(printable(line).encode() + b"\n")
    sys.stdout.buffer.flush()


def save(text: str, path: Path) -> None:
    from gleanery.files import replacing

    try:
        with replacing(path) as scratch:
            scratch.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from error


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"warning: {record.getMessage()}")


def show_warnings() -> None:
    logger = logging.getLogger("gleanery")
    if not any(isinstance(handler, _Warnings) for handler in logger.handlers):
        logger.addHandler(_Warnings(logging.WARNING))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
