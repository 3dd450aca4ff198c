"""CSS selectors for an element, priced by how likely a change of the site is to break them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gleanery.learning.names import is_for_tests, is_state, lasting_part
from gleanery.learning.page import Element, link_folders, picture_before
from gleanery.wrappers.locate import css_string

_NAMING_ATTRIBUTES = ("itemprop", "data-label", "name", "property", "rel")
_FAMILIES = {"b": ":is(b,strong)", "strong": ":is(b,strong)", "i": ":is(i,em)", "em": ":is(i,em)"}
# Classes that set spacing, colour or a grid change with the design, and not with the content.
_STYLING = re.compile(
    r"\d|^(?:[dwh]|[mp][trblxy]?|col|row|flex|grid|text|font|bg|float|pull|justify|items|align"
    r"|border|overflow|visible|hidden|block|inline|relative|bold|small|large|left|right|center)(?:-|$)"
)
_BARE_TAG = 2.0
_POSITION = 3.0
_LAST = 20.0
_ANCHORS = 4


class Selector(NamedTuple):
    css: str
    cost: float


def tag_of(element: Element) -> str:
    """A selector for the element's tag. `b` also matches `strong`, and `i` matches `em`."""
    tag = element.tag
    return _FAMILIES.get(tag) or (tag if tag.replace("-", "").isalnum() else "*")


def names_of(element: Element) -> list[Selector]:
    """Selectors by what the element is called, cheapest first."""
    return _names_in(tuple(element.attributes.items()), element.classes)


@lru_cache(maxsize=2_000)
def _names_in(
    items: tuple[tuple[str, str | None], ...], classes: tuple[str, ...]
) -> list[Selector]:
    attributes, found = dict(items), []
    if key := attributes.get("data-key"):  # a member of a JSON or XML reply
        found.append(Selector(f"[data-key={css_string(key)}]", 0.4))
    elif "data-item" in attributes and len(attributes) == 1:
        found.append(Selector("[data-item]", 0.6))
    for name in (*_NAMING_ATTRIBUTES, *filter(is_for_tests, attributes)):
        if (value := attributes.get(name)) and (name == "itemprop" or lasting_part(value) == value):
            found.append(Selector(f"[{name}={css_string(value)}]", 0.5))
    if (identifier := attributes.get("id")) and (part := lasting_part(identifier)):
        whole = part == identifier
        found.append(Selector(f"#{part}", 0.7) if whole else Selector(f'[id^="{part}"]', 1.6))
    for name in [name for name in classes if not is_state(name)][:6]:
        if part := lasting_part(name):
            whole = part == name
            found.append(
                Selector(f".{part}", 1.8 if _STYLING.search(name) else 1.0)
                if whole
                else Selector(f'[class*="{part}"]', 1.5)
            )
    return sorted(found, key=lambda selector: selector.cost)


def steps_of(element: Element) -> list[Selector]:
    """Selectors for the element without its ancestors."""
    tag, names = tag_of(element), names_of(element)
    steps = [*names, Selector(tag, 0.9 if tag == "h1" else _BARE_TAG)]
    steps += [Selector(tag + name.css, name.cost + 0.3) for name in names[:3]]
    if caption := picture_before(element):
        steps.append(Selector(f":has(> [alt={css_string(caption)}]) + {tag}", 0.6))
    classes = [name.css for name in names if name.css[0] == "."]
    if len(classes) > 1:
        steps.append(Selector("".join(classes), 1.0 + 0.3 * len(classes)))
    steps += [
        Selector(f"a[href*={css_string(f'/{name}/')}]", 1.5) for name in link_folders(element)
    ]
    return steps


def selectors_for(lineage: Sequence[Element]) -> list[Selector]:
    """Selectors for `lineage[0]`, cheapest first: by name, under a named ancestor, by position."""
    element, ancestors = lineage[0], [e for e in lineage[1:] if e.tag != "html"]
    own = steps_of(element)
    found = list(own)
    named = [(at, names) for at, ancestor in enumerate(ancestors) if (names := names_of(ancestor))]
    for at, names in named[:_ANCHORS]:
        for name in names[:2]:
            cost = name.cost + 0.1 * at
            found += [Selector(f"{name.css} {step.css}", cost + step.cost) for step in own[:4]]
            found += chains(Selector(name.css, cost), lineage[: at + 1])
    if ancestors:
        top = ancestors[-1]
        anchor = Selector(tag_of(top) if top.tag == "body" else _placed(top), _POSITION)
        found += chains(anchor, lineage[: len(ancestors)])
        found += chains(Selector(tag_of(ancestors[0]), _BARE_TAG), lineage[:1])
    found.append(Selector(_placed(element), _BARE_TAG + _POSITION))
    return sorted(dict.fromkeys(found), key=lambda selector: selector.cost)


def last_resorts(lineage: Sequence[Element]) -> Iterator[Selector]:
    """Selectors by generated classes, for where nothing else works. A new release breaks them."""
    steps: list[str] = []
    for element in lineage[:_ANCHORS]:
        for name in [name for name in element.classes if not lasting_part(name)][:2]:
            yield Selector(" > ".join([f"[class~={css_string(name)}]", *steps]), _LAST + len(steps))
        steps.insert(0, _placed(element))


def chains(anchor: Selector, lineage: Sequence[Element]) -> Iterator[Selector]:
    """Selectors that lead by child steps from the anchor, by names alone and with positions."""
    plain = [tag_of(e) + "".join(n.css for n in names_of(e)[:1]) for e in reversed(lineage)]
    placed = [_placed(element) for element in reversed(lineage)]
    cost = anchor.cost + 1.5 + 0.4 * len(lineage)
    yield Selector(" > ".join([anchor.css, *plain]), cost)
    for steps in ([*plain[:-1], placed[-1]], [placed[0], *plain[1:]], placed):
        positions = sum(":nth" in step for step in steps)
        yield Selector(" > ".join([anchor.css, *steps]), cost + _POSITION + 0.5 * positions)


def _placed(element: Element) -> str:
    siblings = element.parent.children if element.parent else [element]
    like = [sibling for sibling in siblings if sibling.tag == element.tag]
    tag = tag_of(element)
    if any(sibling.tag != element.tag and tag_of(sibling) == tag for sibling in siblings):
        tag = element.tag  # `:is(i,em)` would count them apart, and match both
    return tag if len(like) == 1 else f"{tag}:nth-of-type({like.index(element) + 1})"
