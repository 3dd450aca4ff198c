"""Wrappers from WDML text."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, TypeVar

import regex

from gleanery.values import Conventions
from gleanery.wrappers import model
from gleanery.wrappers.finds import Find
from gleanery.wrappers.profiles import Profile, Taught
from gleanery.wrappers.wdml.elements import Node, read_elements
from gleanery.wrappers.wdml.grammar import STEPS

MAX_PARTS_DEPTH = 5
"""Each level of parts searches the level above it anew, so the work multiplies."""

_T = TypeVar("_T")
_FIND_NEEDS = {
    "section": ("label", "column"),
    "reach": ("label",),
    "path": ("data",),
}
_FIND_STARTS = ("label", "column", "row", "cell", "data", "address")


def read_wdml(text: bytes | str, source: str) -> list[model.Wrapper]:
    return list(read_wdml_file(text, source).wrappers)


def read_wdml_file(text: bytes | str, source: str) -> model.WrapperFile:
    """The file's wrappers. A fault is a `WrapperError`, as `source:line: cause; way out`.

    Binds are checked later, when a wrapper is compiled against its ontology.
    """
    root = read_elements(text, source)
    if not root.children:
        root.fail('there is no wrapper in it; add <wrapper id="...">')
    _refuse_repeats(
        root.children, [node.settings["id"] for node in root.children], "give it another id"
    )
    wrappers = tuple(map(_wrapper, root.children))
    return model.WrapperFile(wrappers, root.settings.get("ontology"), place=root.place)


def _make(cls: type[_T], node: Node, **given: Any) -> _T:
    """The dataclass, with those of the node's attributes that are its fields."""
    known = {**node.settings, "place": node.place}
    own = {spec.name: known[spec.name] for spec in fields(cls) if spec.name in known}  # type: ignore[arg-type]
    return cls(**own | given)


def _wrapper(node: Node) -> model.Wrapper:
    page, body, output = node.one("page"), node.one("htmlbody"), node.one("output")
    rules = tuple(_rule(record, ()) for record in page.all("record")) if page else ()
    if not (rules or body):
        node.fail("the wrapper reads nothing; give it a <page> with a <record>, or an <htmlbody>")
    resources = node.one("resources")
    cut = page.one("cut") if page else None
    return _make(
        model.Wrapper,
        node,
        records=rules,
        marks=tuple(mark.settings["select"] for mark in page.all("mark")) if page else (),
        resources=model.Resources(_texts(resources, "url"), _texts(resources, "exclude")),
        cut=_cut(cut) if cut else None,
        body=model.Group(_steps(body, ())) if body else None,
        output=_output(output) if output else None,
        taught=tuple(_make(Taught, lesson) for lesson in node.all("taught")),
    )


def _texts(node: Node | None, key: str) -> tuple[str, ...]:
    return tuple(child.text for child in node.all(key) if child.text) if node else ()


def _cut(node: Node) -> model.Cut:
    landmarks = (_make(model.Landmark, child, text=child.text) for child in node.children)
    return _make(model.Cut, node, landmarks=tuple(landmarks))


def _output(node: Node) -> model.Output:
    said = {child.key: child.text or None for child in node.children}
    connection = said.pop("connectionString", None)
    return _make(model.Output, node, connection=connection, **said)


def _rule(node: Node, owners: tuple[str, ...]) -> model.RecordRule:
    name = _property(node, owners) if owners else node.settings["bind"]
    owners = (*owners, name)
    if len(owners) > MAX_PARTS_DEPTH:
        node.fail(f"records are nested more than {MAX_PARTS_DEPTH} deep; flatten them")
    if not node.children:
        node.fail(f'the record is empty; add <field bind="{".".join(owners)}.NAME">')
    if "data" in node.settings and "select" in node.settings:
        node.fail("a record cannot have both data and select; keep one")
    if "path" in node.settings and "data" not in node.settings:
        node.fail('path means nothing without data; add data="..." or remove it')
    if "by" in node.settings and "select" not in node.settings:
        node.fail('by means nothing without select; add select="..." or remove it')
    parts = tuple(_rule(part, owners) for part in node.all("record"))
    return _make(model.RecordRule, node, name=name, fields=_fields(node, owners), parts=parts)


def _property(node: Node, owners: tuple[str, ...]) -> str:
    """The property in `Class.property` or, within a part, `Class.part.property`."""
    bind: str = node.settings["bind"]
    owner = ".".join(owners)
    if bind.startswith(f"{owner}.") and (name := bind.removeprefix(f"{owner}.")):
        return name
    # A part's own class is known only to the ontology, so `Quote.author` is taken on trust.
    stated, _, name = bind.rpartition(".")
    if not name or (stated and len(owners) == 1) or bind == owners[0]:
        meant = f"{owner}.{name if stated and name else 'NAME'}"
        node.fail(f"bind={bind!r} is not a property of {owner}, which it is in; write {meant!r}")
    return name


def _fields(record: Node, owners: tuple[str, ...]) -> tuple[model.Field, ...]:
    nodes = record.all("field")
    names = [_property(node, owners) for node in nodes]
    _refuse_repeats(nodes, names, "put both finds in one field")
    return tuple(map(_field, nodes, names))


def _field(node: Node, name: str) -> model.Field:
    spare, rival, profile = map(node.one, ("spare", "rival", "profile"))
    # A profile alone is what is left of a field that a repair could not find again.
    if not (node.all("find") or profile or "value" in node.settings):
        node.fail('the field has no way to its value; add <find select="..."/> or value="..."')
    return _make(
        model.Field,
        node,
        name=name,
        finds=tuple(map(_find, node.all("find"))),
        spare=_find(spare) if spare else None,
        rival=_find(rival) if rival else None,
        conventions=_make(Conventions, node),
        profile=_make(Profile, profile) if profile else None,
    )


def _find(node: Node) -> Find:
    for name, needed in _FIND_NEEDS.items():
        if name in node.settings and node.settings.keys().isdisjoint(needed):
            any_of = " or ".join(needed)
            node.fail(f'{name} means nothing without {any_of}; add {needed[0]}="..." or remove it')
    if len(starts := [name for name in _FIND_STARTS if name in node.settings]) > 1:
        node.fail(f"a find cannot have both {starts[0]} and {starts[1]}; make it two finds")
    if node.settings.get("take") == "above" and "select" not in node.settings:
        node.fail('take="above" means nothing without select; add select="..." or remove it')
    if "regex" in node.settings:
        try:
            regex.compile(node.settings["regex"])
        except (regex.error, RecursionError, OverflowError) as error:
            node.fail(f"regex is no regular expression ({error}); correct or remove it")
    return _make(Find, node)


def _steps(parent: Node, classes: tuple[str, ...]) -> tuple[model.Step, ...]:
    return tuple([_step(node, classes) for node in parent.all(*STEPS)])


def _step(node: Node, classes: tuple[str, ...]) -> model.Step:
    match node.key:
        case "element":
            attributes = tuple(_make(model.Attribute, _bound(a)) for a in node.all("attribute"))
            return _make(model.Element, node, attributes=attributes, steps=_steps(node, classes))
        case "text":
            return _make(model.Text, _bound(node), literal=node.text or None)
        case "elements":
            return _make(model.Group, node, steps=_steps(node, classes))
        case "choice":
            if not node.children:
                node.fail("the choice is empty; put its alternatives in it")
            return _make(model.Choice, node, steps=_steps(node, classes))
        case "run":
            if (name := node.settings["bind"]) in classes:
                node.fail(f"{name} is nested in itself; close the outer <record> before this one")
            steps = _steps(node, (*classes, name))
            return _make(model.Run, node, name=name, steps=steps, fields=_fields(node, (name,)))
    return model.Skip()


def _bound(node: Node) -> Node:
    bind = node.settings.get("bind")
    if bind is not None and not all(bind.partition(".")):
        node.fail(f"bind={bind!r} needs a class and a property; write 'Class.property'")
    return node


def _refuse_repeats(nodes: Iterable[Node], names: Iterable[str], way_out: str) -> None:
    seen = set()
    for node, name in zip(nodes, names, strict=True):
        if name in seen:
            node.fail(f"there is already a {node.key} {name!r}; {way_out}")
        seen.add(name)
