"""Reading the examples that a user gives, from JSON Lines, CSV or XLSX."""

from gleanery.lifecycle.examples.rows import ExampleRow, ExamplesLike, classes_for, read_rows

__all__ = ["ExampleRow", "ExamplesLike", "classes_for", "read_rows"]
