"""Reading the examples that a user gives, from JSON Lines, CSV or XLSX."""

from gleanery.lifecycle.examples.rows import ExamplesLike, Row, classes_for, read_rows

__all__ = ["ExamplesLike", "Row", "classes_for", "read_rows"]
