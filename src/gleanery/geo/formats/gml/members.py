"""Which elements of a GML file are its features, told without the file's schema."""

import re
from collections.abc import Iterable, Iterator

from gleanery.geo.formats.gml.geometry import GEOMETRIES, gml_name
from gleanery.geo.formats.gml.positions import Frame
from gleanery.geo.formats.xml import Element, by_tag, local, release, walk
from gleanery.geo.sources import Source

_IDS = ("{http://www.opengis.net/gml/3.2}id", "{http://www.opengis.net/gml}id", "fid", "gml:id")
_HOLDER = re.compile(r"(?i).*members?|insert|replace|additionalObjects")
_COLLECTION = re.compile(r"(?i).*(?:featurecollection|dataset)|CityModel|Tuple")
# As a member, `trees_dataset` is a layer.
_INNER_COLLECTION = re.compile(r"(?i).*featurecollection|(?:spatial)?dataset|CityModel|Tuple")
_GML_HOLDERS = ("{*}featureMember", "{*}featureMembers")
_ASIDE = ("boundedBy", "metaDataProperty", "appearanceMember")


def id_of(element: Element) -> str | None:
    for key, value in element.items():
        if key in _IDS:
            return value
    return None


def envelope_frame(bounds: Element, frame: Frame) -> Frame:
    """What a `boundedBy` hands down to the geometries beside and below it."""
    for element in bounds.iterdescendants():
        frame = frame.within(element)
    return frame


def members(source: Source | Iterable[bytes]) -> Iterator[tuple[Element, Frame]]:
    """Each feature, whole, with what it inherits. It is freed when the next one is asked for.

    A feature is what a `...member` holds, or an element with a GML id, or else the owner of a
    geometry. The root is the one feature if it has an id and holds no members.
    """
    events = walk(source, events=("start", "end"))
    _, root = next(events)
    is_lone = gml_name(root.tag) in GEOMETRIES or bool(id_of(root) and not _is_collection(root.tag))
    frames = [Frame().within(root)]
    for event, element in events:
        parent = element.getparent()
        if event == "end" or parent is None:
            frames.pop()
            continue
        frame = frames[-1]
        if local(element.tag) in _ASIDE and (parent is root or gml_name(element.tag)):
            _finish(element, events)
            if local(element.tag) == "boundedBy":
                frames[-1] = envelope_frame(element, frame)
            elif not is_lone:
                element.clear()
            continue
        if is_lone and _shows_collection(element, parent, root):
            is_lone = False
        feature = None if is_lone else _feature_at(element, parent)
        if feature is root:
            is_lone = True
        elif feature is not None:
            _finish(feature, events)
            while element is not feature and (above := element.getparent()) is not None:
                element = above
                frames.pop()
            if gml_name(feature.tag) not in GEOMETRIES:
                yield from _unnested(feature, frame)
            release(feature)
            continue
        frames.append(frame.within(element))
    if is_lone:
        yield root, Frame()


def _unnested(feature: Element, frame: Frame) -> Iterator[tuple[Element, Frame]]:
    """The feature, or its members if it proves to be a collection under another name."""
    holders = list(feature.iterchildren(*_GML_HOLDERS))
    if not holders:
        yield feature, frame
        return
    for bounds in feature.iterchildren("{*}boundedBy"):
        frame = envelope_frame(bounds, frame)
    for holder in holders:
        for member in holder:
            yield from _unnested(member, frame)


def _finish(element: Element, events: Iterator[tuple[str, Element]]) -> None:
    for _, other in events:
        if other is element:
            return


def _shows_collection(element: Element, parent: Element, root: Element) -> bool:
    if gml_name(element.tag) in GEOMETRIES or gml_name(root.tag) in GEOMETRIES:
        return False
    if parent is root:
        return id_of(element) is not None
    return parent.getparent() is root and _is_holder(parent.tag)


def _feature_at(element: Element, parent: Element) -> Element | None:
    """The feature that this element begins or reveals; a geometry that no feature owns, too."""
    if gml_name(element.tag) in GEOMETRIES:
        owners = list(parent.iterancestors())
        if not owners or _is_holder(parent.tag) or _is_collection(owners[0].tag):
            return element
        # GML's types are capitalised, and their properties are not.
        return next((o for o in owners[:-1] if local(o.tag)[:1].isupper()), owners[0])
    if _is_holder(parent.tag):
        return element if _is_member(element.tag) else None
    if _is_collection(element.tag):
        return None
    if _is_mapserver_feature(element.tag) and local(parent.tag).endswith("_layer"):
        return element
    return element if id_of(element) and not gml_name(element.tag) else None


@by_tag
def _is_mapserver_feature(tag: object) -> bool:
    """Whether it names a feature of a GetFeatureInfo reply, which has no id or geometry."""
    return local(tag).endswith("_feature")


@by_tag
def _is_holder(tag: object) -> bool:
    return _HOLDER.fullmatch(local(tag)) is not None


@by_tag
def _is_member(tag: object) -> bool:
    name = local(tag)
    return not (name.startswith("featureMember") or _INNER_COLLECTION.fullmatch(name))


@by_tag
def _is_collection(tag: object) -> bool:
    return _COLLECTION.fullmatch(local(tag)) is not None
