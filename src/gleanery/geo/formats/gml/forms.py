"""Reading the features that are written just like an earlier one, without parsing them.

A program writes a layer's features in a few forms: the same tags, attributes and white space,
with other texts and ids. Once a feature has been parsed and read, its markup becomes a regular
expression with a group for each of those, and the features after it that match never reach the
parser. Whatever does not match, be it only an `&amp;`, is parsed as usual.

    </wfs:member><wfs:member><a:Well gml:id="(...)"><a:depth>(...)</a:depth> ... </a:Well>
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter
from typing import TypeAlias

from gleanery.geo.features import Feature, Geometry, GeometryError, Position, lasting
from gleanery.geo.formats.gml.feature import FeatureReader
from gleanery.geo.formats.gml.geometry import GeometryReader
from gleanery.geo.formats.gml.positions import Frame, positions_reader
from gleanery.geo.formats.xml import Element, local, typed
from gleanery.geo.systems import System, move_together, place
from gleanery.records import Value

_Texts: TypeAlias = tuple[str, ...]
_Path: TypeAlias = list[Position]
_Build: TypeAlias = Callable[[Sequence[_Path]], Value]
"""From a feature's paths to the coordinates of one of its shapes."""

_TOKEN = re.compile(r"""<(/?)[^\s/<>]+((?:\s+[^\s=<>]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'))*)\s*(/?)>""")
_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_ID = r"""([^<>&"'\s]++)"""
_TEXT = r"([^<>&\r]*+)"
_COORDINATES = r"(\s*+[-+.0-9][^<>&]*+)"
_MARK = "\ue000"  # with a number, it stands for a text while the reader shows where that goes
# How an arc is read depends on its values.
_IRREGULAR = re.compile(r"<(?:\w+:)?\w*(?:Arc|Circle)|\ue000")


@dataclass(frozen=True, slots=True)
class Form:
    """The markup of one feature with groups for what varies, and where each group's text goes."""

    pattern: re.Pattern[str]
    model: Feature
    """What all its features have in common."""
    id: int | None
    fields: list[tuple[str, int, str | None]]
    """Each attribute's name, the number of its text, and its type by the schema."""
    paths: list[tuple[int, Callable[[str], _Path]]]
    """The number of each path's text, and how that is read."""
    shapes: list[tuple[str, _Build, System]]

    def features(self, run: Sequence[tuple[_Texts, int]]) -> list[Feature]:
        """The feature for each match's texts and line. Their positions are moved in one call."""
        try:
            read = [[path(texts[at]) for at, path in self.paths] for texts, _ in run]
        except GeometryError:
            return [place(self._unplaced(*each), partial(self._read, each[0])) for each in run]
        systems = [system for _, _, system in self.shapes]
        is_one_system = systems and all(system is systems[0] for system in systems)
        all_paths = [path for paths in read for path in paths]
        moved = move_together(all_paths, systems[0]) if is_one_system else None
        return [
            place(self._unplaced(texts, line), partial(self._shapes, paths), moved)
            for (texts, line), paths in zip(run, read, strict=True)
        ]

    def _unplaced(self, texts: _Texts, line: int) -> Feature:
        model = self.model
        attributes = model.attributes.copy()
        for key, at, type in self.fields:
            text = texts[at].strip() or None
            attributes[key] = typed(text, type) if type else text
        id = None if self.id is None else lasting(texts[self.id])
        return Feature(f"line {line}", model.layer, id, None, attributes, None, 0, model.warning)

    def _read(self, texts: _Texts) -> list[tuple[Geometry, System]]:
        return self._shapes([path(texts[at]) for at, path in self.paths])

    def _shapes(self, paths: Sequence[_Path]) -> list[tuple[Geometry, System]]:
        return [
            ({"type": kind, "coordinates": build(paths)}, system)
            for kind, build, system in self.shapes
        ]


class _IrregularError(Exception):
    """Another feature with the same markup might be read in another way."""


def form_of(
    lead: str, markup: str, element: Element, read: Callable[[], FeatureReader], feature: Feature
) -> Form | None:
    """The form of the `feature` that `read` made of the element; None if it can have none.

    `markup` is the element's, and `lead` what stands before it. The element's texts are lost.
    """
    try:
        if _IRREGULAR.search(markup):
            raise _IrregularError
        paths, reader = _Paths(), read()
        placed = reader.shapes(paths)
        if paths.has_body or reader.is_model:
            raise _IrregularError
        numbers: dict[Element, int] = {}
        pattern = re.compile(re.escape(lead) + "".join(_marked(markup, element, paths, numbers)))
        shapes = [(g["type"], paths.build(g["type"], g["coordinates"]), s) for g, s in placed]
        marked = read()
        model = replace(marked.feature, warning=reader.feature.warning)
        fields = [(key, at, marked.type_of(key)) for key, at in _places(model.attributes)]
        marked.apply_types()
    except (_IrregularError, GeometryError):
        return None
    id = int(model.id[1:]) if model.id and model.id[0] == _MARK else None
    readers = [(numbers[element], paths.readers[element]) for element in paths.used]
    form, own = Form(pattern, model, id, fields, readers, shapes), pattern.fullmatch(lead + markup)
    is_right = (
        own and replace(form.features([(own.groups(), 0)])[0], place=feature.place) == feature
    )
    return form if is_right else None


def _marked(
    markup: str, feature: Element, paths: "_Paths", numbers: dict[Element, int]
) -> Iterator[str]:
    """The pieces of the markup's pattern. Each text or id with a group is replaced by its mark."""
    elements, at, groups = feature.iter(), 0, 0
    for token in _TOKEN.finditer(markup):
        if token[1]:
            continue
        if (element := next(elements, None)) is None:
            raise _IrregularError
        has_text = not token[3] and len(element) == 0
        # A link stands in for an empty text, and one within the file leads to other markup.
        links = (value for key, value in element.items() if local(key) == "href")
        if any(has_text or link.startswith("#") for link in links):
            raise _IrregularError
        written = _ATTRIBUTE.finditer(markup, *token.span(2))
        own = (found for found in written if not found[1].startswith("xmlns"))
        for found, key in zip(own, element.keys(), strict=False):
            if local(key) in ("id", "fid"):
                yield re.escape(markup[at : found.start(3)]) + _ID
                element.attrib[key], at, groups = f"{_MARK}{groups}", found.end(3), groups + 1
        if has_text:
            is_path = element in paths.readers
            yield re.escape(markup[at : token.end()]) + (_COORDINATES if is_path else _TEXT)
            element.text, numbers[element] = f"{_MARK}{groups}", groups
            at, groups = markup.index("<", token.end()), groups + 1
    if next(elements, None) is not None:
        raise _IrregularError
    yield re.escape(markup[at:])


def _places(attributes: dict[str, Value]) -> Iterator[tuple[str, int]]:
    """Each attribute that is one marked text, with the mark's number."""
    for key, value in attributes.items():
        if isinstance(value, str) and re.fullmatch(rf"{_MARK}\d+", value) and _MARK not in key:
            yield key, int(value[1:])
        elif isinstance(value, list) or _MARK in f"{key}{value}":
            raise _IrregularError


def _point_of(at: int, paths: Sequence[_Path]) -> Position:
    return paths[at][0]


class _Paths(GeometryReader):
    """A reader that notes which element each list of positions came from."""

    def __init__(self) -> None:
        super().__init__()
        self.readers: dict[Element, Callable[[str], list[Position]]] = {}
        self.used: list[Element] = []
        """Those of the paths that are built into shapes, in the order of building."""
        self._read: list[tuple[list[Position], Element]] = []

    def positions(self, element: Element, frame: Frame, *, is_ring: bool = False) -> list[Position]:
        path = super().positions(element, frame, is_ring=is_ring)
        if len(element) != 1 or len(element[0]) or not path:
            raise _IrregularError
        self.readers[element[0]] = positions_reader(element[0], frame, is_ring=is_ring)
        self._read.append((path, element[0]))
        return path

    def build(self, kind: str, coordinates: Value) -> _Build:
        """The function that gives coordinates nested like these, from another feature's paths."""
        for path, element in self._read:
            if coordinates is path or (coordinates is path[0] and kind.endswith("Point")):
                self.used.append(element)
                at = len(self.used) - 1
                return itemgetter(at) if coordinates is path else partial(_point_of, at)
        if not isinstance(coordinates, list) or not coordinates:
            raise _IrregularError  # they were worked out, as those of a box or a joined curve are
        parts = [self.build(kind, part) for part in coordinates]
        return lambda paths: [part(paths) for part in parts]
