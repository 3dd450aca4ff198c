"""The values that a template shows with no label, for a draft ontology."""

from collections import Counter, defaultdict

from gleanery.documents.embedded import blocks
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.features import nearness
from gleanery.learning.names import knowledge, lasting_part, name_words
from gleanery.learning.page import CONTROL, HIDDEN, STRUCK
from gleanery.learning.study import Study
from gleanery.wrappers.page import texts_at

PROBE = """
classes:
  Thing:
    properties:
      name: title
      price: money
      date: date
      author: {type: person, many: true, labels: [by]}
      address: address
      location: place
      phone: phone
      email: email
      website: url
      image: image
"""
"""Properties that the learner can know by their looks. It also shows whether the page is a list."""

_NEAR = 0.45
_NOT_VALUES = frozenset(("name", "headline", "url", "mainEntityOfPage"))
_SAYS_NOTHING = frozenset(
    "value text item content info data left right row col first last bold".split()
)


def declared_columns(study: Study) -> tuple[str | None, dict[str, list[str]]]:
    """The schema.org type that the pages declare for their subject, and its values by key."""
    nodes = defaultdict(list)
    for scope in study.scopes:
        for block in blocks(scope.layout.document) if scope.is_page else ():
            kind = block.name.removeprefix("ld:")
            if (
                kind != block.name
                and kind.isalpha()
                and kind not in {*knowledge().site_types, "WebPage"}
            ):
                nodes[kind].append(block.data)
    if not nodes:
        return None, {}
    kind = max(nodes, key=lambda name: sum(map(len, nodes[name])))
    columns: dict[str, list[str]] = defaultdict(list)
    for node in nodes[kind]:
        for key in node:
            if key.isalnum() and key not in _NOT_VALUES and (texts := texts_at(node, key)):
                columns[key] += texts
    return kind, columns


def named_columns(study: Study) -> dict[str, list[Cell]]:
    """Short texts near the title that most scopes have, by the name that the markup gives them."""
    found: dict[str, list[Cell]] = {}
    for slot in study.slots.single:
        cell = slot[0]
        if 2 * len(slot) < len(study.scopes) or cell.kind is not Kind.TEXT or cell.find.label:
            continue
        is_labelled = cell.label is not None and cell.label.firmness in (0.0, 1.0)
        is_far = cell.scope.is_page and nearness(cell) < _NEAR
        if (
            is_labelled
            or is_far
            or cell.flags & (CONTROL | HIDDEN | STRUCK)
            or not _is_value(slot, study)
        ):
            continue
        if name := _name_of(cell):
            found.setdefault(name, list(slot))
    return found


def _is_value(slot: tuple[Cell, ...], study: Study) -> bool:
    texts = Counter(cell.texts[0] for cell in slot)
    if (
        any(len(text) > 80 or "\n" in text for text in texts)
        or len(study.slots.peers.get(slot[0], ())) > 3
    ):
        return False
    layout = slot[0].scope.layout
    return len(texts) > 1 or len(slot) == 1 or slot[0].texts[0] in layout.title


def _name_of(cell: Cell) -> str | None:
    holder = cell.holder
    for element in cell.scope.lineage(holder)[:2] if holder else ():
        if holder and element.size <= holder.size + 1:
            given = element.attributes
            for name in filter(None, (given.get("itemprop"), *element.classes, given.get("id"))):
                parts = name_words(name)
                if len(name) > 3 and lasting_part(name) == name and not set(parts) <= _SAYS_NOTHING:
                    return " ".join(parts)
    return None
