"""Checking what a wrapper reads against what it saw when it was learned."""

from gleanery.wrappers.verify.states import SHELL, State, is_shell, served_state, shown_state
from gleanery.wrappers.verify.verifier import (
    LACKING,
    MILD,
    ODD,
    UNUSUAL,
    Fault,
    Key,
    Verdict,
    Verifier,
    agree,
    are_swapped,
    order_shown,
    strangeness,
)

__all__ = [
    "LACKING",
    "MILD",
    "ODD",
    "SHELL",
    "UNUSUAL",
    "Fault",
    "Key",
    "State",
    "Verdict",
    "Verifier",
    "agree",
    "are_swapped",
    "is_shell",
    "order_shown",
    "served_state",
    "shown_state",
    "strangeness",
]
