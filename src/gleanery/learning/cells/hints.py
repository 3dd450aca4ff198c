"""The cells that a picture, an icon or a tooltip stands for: `alt`, `title`, a state's class."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gleanery.learning.cells.cell import HINTS, Cell, Kind
from gleanery.learning.names import Lexicon, name_words
from gleanery.learning.page import Element, Scope, label_before
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import as_words, attribute_text

_LONGEST = 300
_LONGEST_STATE = 120
_COUNTED_CLASS = re.compile(r"(?i)\D*[ _-](?:\d|one|two|three|four|five)\b\D*")  # `rating-4`
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_NAMED = 0.55


def hint_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    """The cells for `alt` texts, tooltips, and attributes that show a count or a state.

    An entry gives all of its tooltips. A page has too many, so gives those that suggest a property.
    """
    with_words = [lexicon for lexicon in lexicons if lexicon.prop.vocabulary]
    for element in scope.studied:
        for name, value in element.attributes.items():
            if not value or len(value) > _LONGEST:
                continue
            if name in HINTS:
                if not scope.is_page or _is_telling(element, name, value, lexicons):
                    yield _cell(scope, element, attribute_text(name, value), Find(attribute=name))
            elif name == "class" and not element.size and _counts(value, lexicons):
                yield _cell(scope, element, attribute_text(name, value), Find(attribute=name))
            elif with_words and _may_show_a_state(scope, element, name, value):
                text = as_words(attribute_text(name, value))
                if any(lexicon.is_in(text) for lexicon in with_words):
                    find = Find(attribute=name, take="words", keep="known")
                    yield _cell(scope, element, text, find)


def _cell(scope: Scope, element: Element, text: str, find: Find) -> Cell:
    cell = Cell(scope, Kind.DATA, [text], find, element, element.start, element.end)
    cell.label = label_before(scope, element.start)
    return cell


def _is_telling(element: Element, name: str, value: str, lexicons: Sequence[Lexicon]) -> bool:
    if _DIGIT.search(value) and len(value) < 50:
        if _YEAR.search(value) or any(lexicon.within(value) for lexicon in lexicons):
            return True
    if name != "alt" and element.size:
        return False
    names = [name for box in islice(element.lineage(), 3) if not box.size for name in box.classes]
    return any(x.knows(value) or any(x.name(n) >= _NAMED for n in names) for x in lexicons)


def _counts(value: str, lexicons: Sequence[Lexicon]) -> bool:
    parts = name_words(value) if _COUNTED_CLASS.fullmatch(value) else ()
    return any(lexicon.name(part) > 0.8 for part in parts for lexicon in lexicons)


def _may_show_a_state(scope: Scope, element: Element, name: str, value: str) -> bool:
    if name in ("src", "data-src"):
        return True
    is_small = element.size <= 2 or (not scope.is_page and element in scope.roots)
    is_naming = name == "class" or name.startswith("data-")
    return is_small and is_naming and len(value) < _LONGEST_STATE
