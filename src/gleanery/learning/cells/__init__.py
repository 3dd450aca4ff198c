"""A cell is a piece of a scope that could be a value, and a slot is one cell from each scope."""

from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.cells.declared import declared_cells, json_paths
from gleanery.learning.cells.gathering import LINKED_TYPES, cells_in
from gleanery.learning.cells.minor_units import unit_of_prices
from gleanery.learning.cells.pieces import CODE, CUTS, TIME, cut, pieces_of
from gleanery.learning.cells.shown import visible_cells
from gleanery.learning.cells.slots import Slot, Slots, pool

__all__ = [
    "CODE",
    "CUTS",
    "LINKED_TYPES",
    "TIME",
    "Cell",
    "Kind",
    "Slot",
    "Slots",
    "cells_in",
    "cut",
    "declared_cells",
    "json_paths",
    "pieces_of",
    "pool",
    "unit_of_prices",
    "visible_cells",
]
