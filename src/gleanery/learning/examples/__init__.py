"""An example is a constraint: it keeps the readings that hold its values, and pins their slots."""

from gleanery.learning.examples.example import Example, Unmet
from gleanery.learning.examples.pins import TAUGHT, Pins
from gleanery.learning.examples.placed import Examples, layout_of, sought
from gleanery.learning.examples.wanted import NEAR, Wanted

__all__ = [
    "NEAR",
    "TAUGHT",
    "Example",
    "Examples",
    "Pins",
    "Unmet",
    "Wanted",
    "layout_of",
    "sought",
]
