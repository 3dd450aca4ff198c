"""The exceptions, sorted by what the user has to fix."""

from collections.abc import Iterable


class GleaneryError(Exception):
    """The base of every error that gleanery raises on purpose. Its message is for the user."""


class UsageError(GleaneryError):
    """The call is wrong: an option, an argument, or an extra that is not installed."""


class OntologyError(UsageError):
    """An ontology is invalid."""


class WrapperError(UsageError):
    """A WDML file is invalid."""


class SourcesError(UsageError):
    """A sources file is invalid."""


class InputError(GleaneryError):
    """One input cannot be read. The others can still be processed."""


class OutputError(GleaneryError):
    """The result cannot be written."""


class StoreError(GleaneryError):
    """The database cannot be opened or written."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """The way out of a misspelt name, to append to a message: the nearest one, or all of them."""
    from difflib import get_close_matches

    choices = {choice.casefold(): choice for choice in known}
    if closest := get_close_matches(name.casefold(), choices, n=1):
        return f"did you mean {choices[closest[0]]!r}?"
    return f"use one of: {', '.join(choices.values())}" if choices else "none is defined"


def missing_extra(need: str, extra: str) -> UsageError:
    """The error for a feature whose optional dependencies are absent."""
    return UsageError(
        f'{need} needs the {extra!r} extra; in gleanery\'s folder, run: pip install ".[{extra}]"'
    )
