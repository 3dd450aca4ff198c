"""What a record says of a value that the learner was not sure of."""

from collections.abc import Sequence

from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Field
from gleanery.wrappers.rules.fields import Read

LIKELY = 0.5
"""A doubtful value with less confidence is more likely wrong than right, and is withheld."""
SIGN = "% sure: "
"""What every warning of a doubt has in it."""
_QUOTED = 80  # characters


def is_doubtful(field: Field) -> bool:
    """Whether its values carry a warning. A person who edits its finds has settled the doubt."""
    return field.doubtful and not is_edited(field)


def is_withheld(field: Field) -> bool:
    """Whether its values are given only within their warning."""
    return field.confidence < LIKELY and is_doubtful(field)


def warning_for(field: Field, own: Sequence[Read], rival: Sequence[Read]) -> str:
    """The chance that the value is right, with the value that could be right in its place."""
    chance = f"{field.confidence:.0%} sure"
    has_rival = rival and [r.reading.value for r in rival] != [r.reading.value for r in own]
    other = _quoted(rival) if has_rival else "no value"
    if field.confidence < LIKELY:
        return f"left out, being only {chance}: {_quoted(own)}, against {other}"
    return f"{chance}: {_quoted(own)}, against {other}"


def is_a_doubt(warning: str) -> bool:
    """Whether a record's warning is one that `warning_for` made."""
    return SIGN in warning


def _quoted(reads: Sequence[Read]) -> str:
    text = " ".join("; ".join([read.span for read in reads]).split())
    return f'"{text}"' if len(text) <= _QUOTED else f'"{text[: _QUOTED - 1]}…"'
