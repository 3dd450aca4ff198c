"""Clues about a slot that hold for a whole page and for an entry of a list alike."""

from gleanery.learning.clues.columns import (
    among_rivals,
    breaks_up_rows,
    constant,
    cut_short,
    missing,
    unreadable,
)
from gleanery.learning.clues.labels import (
    is_a_label,
    label_inside,
    label_match,
    labelled,
    noun_beside,
    other_label,
    second_of_its_type,
)
from gleanery.learning.clues.looks import (
    complete,
    known_value,
    looks_right,
    looks_wrong,
    many_alike,
    on_a_map,
    only_cents,
    unlikely_size,
    with_trimmings,
    wordy,
)
from gleanery.learning.clues.names import has_cue, named, names_around, out_of_sight, qualified
from gleanery.learning.clues.pictures import is_an_ornament, pictures_the_subject

__all__ = [
    "among_rivals",
    "breaks_up_rows",
    "complete",
    "constant",
    "cut_short",
    "has_cue",
    "is_a_label",
    "is_an_ornament",
    "known_value",
    "label_inside",
    "label_match",
    "labelled",
    "looks_right",
    "looks_wrong",
    "many_alike",
    "missing",
    "named",
    "names_around",
    "noun_beside",
    "on_a_map",
    "only_cents",
    "other_label",
    "out_of_sight",
    "pictures_the_subject",
    "qualified",
    "second_of_its_type",
    "unlikely_size",
    "unreadable",
    "with_trimmings",
    "wordy",
]
