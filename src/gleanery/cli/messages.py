"""What the command says on standard error."""

import logging
import sys


def say(message: str) -> None:
    """Print a message so that a page or a file name that it quotes cannot steer the terminal."""
    from gleanery.export import printable

    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"warning: {record.getMessage()}")


def show_warnings() -> None:
    logger = logging.getLogger("gleanery")
    if not any(isinstance(handler, _Warnings) for handler in logger.handlers):
        logger.addHandler(_Warnings(logging.WARNING))
