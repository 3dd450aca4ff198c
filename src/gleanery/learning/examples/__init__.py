"""An example is a constraint: it keeps the readings that hold its values, and pins their slots."""

from gleanery.learning.examples.example import Example, Unmet
from gleanery.learning.examples.pins import Pins
from gleanery.learning.examples.placed import Examples

__all__ = ["Example", "Examples", "Pins", "Unmet"]
