"""Reading a page with its site's wrappers, and noticing when one of them stops fitting."""

from gleanery.lifecycle.routing.audit import Audit
from gleanery.lifecycle.routing.drift import SAMPLE, SHORTEST_RUN, Health, fresh, hold, spread
from gleanery.lifecycle.routing.router import (
    Router,
    Visit,
    in_state,
    is_fixed,
    is_like,
    is_list,
    shape_of,
)
from gleanery.lifecycle.routing.withhold import withhold_doubtful

__all__ = [
    "SAMPLE",
    "SHORTEST_RUN",
    "Audit",
    "Health",
    "Router",
    "Visit",
    "fresh",
    "hold",
    "in_state",
    "is_fixed",
    "is_like",
    "is_list",
    "shape_of",
    "spread",
    "withhold_doubtful",
]
