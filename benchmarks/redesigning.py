"""Redesigns of a page, of the kinds that sites really make. Each changes an lxml tree in place.

`shown` has the page's values before the change, as {property: [Evidence, ...]}; `labels` has
the labels that the site's wrappers rely on.
"""

import re
from dataclasses import dataclass
from hashlib import sha256
from itertools import product

from lxml import etree, html

RETAGS = {"b": "strong", "strong": "b", "i": "em", "span": "bdi", "div": "section", "ul": "ol"}
RETAGS |= {"h1": "h2", "h2": "h3", "h3": "h4", "font": "span"}
ROWS = ("tr", "li", "p", "div")


@dataclass
class Brief:
    shown: dict
    labels: set
    victims: tuple
    """The properties to swap. The first is the one to remove."""


def redesigned(document, changes, brief):
    root = html.document_fromstring(re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f]", "", document.tree.html))
    for meta in root.xpath("//meta[@charset or @http-equiv]"):
        meta.drop_tree()
    for change in changes:
        change(root, brief)
    return b"\xef\xbb\xbf<!doctype html>" + html.tostring(root, encoding="utf-8")


def rename(root, brief):
    for element, name in product(root.iter(etree.Element), ("class", "id")):
        if names := element.get(name):
            element.set(name, " ".join(f"x{_digest(each)}" for each in names.split()))


def wrap(root, brief):
    """Half of the kinds of container get a new element around their content."""
    for element in list(root.iter("div", "td", "li", "dd")):
        if _digest(f"{element.tag} {element.get('class')}") < "n":
            inner = html.Element("div")
            inner.text, element.text = element.text, None
            inner.extend(list(element))
            element.append(inner)


def retag(root, brief):
    for element in list(root.iter(*RETAGS)):
        element.tag = RETAGS[element.tag]


def reorder(root, brief):
    """Short rows that start with a label come in the opposite order; so do a list's entries."""
    for parent in list(root.iter(etree.Element)):
        rows = [row for row in parent if row.tag in ROWS and _is_labelled(row, brief)]
        if len(rows) < 2 and len(parent) > 4 and parent.tag in ("ul", "ol"):
            rows = list(parent)
        places = [parent.index(row) for row in rows]
        for row in rows:
            parent.remove(row)
        for place, row in zip(places, reversed(rows), strict=True):
            parent.insert(place, row)


def reword(root, brief):
    for element, side in _texts(root):
        head, colon, rest = getattr(element, side).partition(":")
        if head.strip() in brief.labels:
            setattr(element, side, f"Item {head.strip().lower()}{colon}{rest}")


def swap(root, brief):
    """Two fields change places with their labels, and the places keep their classes and ids."""
    holders = [_holders(root, brief.shown.get(name, ())[:1]) for name in brief.victims[:2]]
    pairs = filter(None, (_branches(*pair) for pair in product(*holders) if len(pair) == 2))
    if (pair := max(pairs, key=lambda p: len(list(p[0].iterancestors())), default=None)) is None:
        return
    one, other = pair
    parent, places = one.getparent(), [one.getparent().index(each) for each in pair]
    one.tail, other.tail = other.tail, one.tail
    if one.tag == other.tag:
        attributes = dict(one.attrib), dict(other.attrib)
        for element, taken in zip(pair, reversed(attributes), strict=True):
            element.attrib.clear()
            element.attrib.update(taken)
    children = list(parent)
    children[places[0]], children[places[1]] = other, one
    parent[:] = children


def remove(root, brief):
    """The field is gone from the whole page, with its element if it has one to itself."""
    for span in {
        evidence.text for name in brief.victims[:1] for evidence in brief.shown.get(name, ())
    }:
        written = re.compile(r"(?<!\w)" + r"\s*".join(map(re.escape, span.split())) + r"(?!\w)")
        for element in list(root.body.iter(etree.Element)):
            if element.getparent() is not None and written.fullmatch(
                element.text_content().strip()
            ):
                element.drop_tree()
        for element, side in _texts(root):
            setattr(element, side, written.sub("", getattr(element, side)))
        for element in root.iter(etree.Element):
            for name in ("content", "title", "alt", "value", "datetime"):
                if element.get(name):
                    element.set(name, written.sub("", element.get(name)))


REDESIGNS = {
    "renamed": [rename],
    "wrapped": [wrap],
    "retagged": [retag],
    "reordered": [reorder],
    "reworded": [reword],
    "swapped": [swap],
    "removed": [remove],
    "overhauled": [reorder, reword, wrap, retag, rename],
}


def _digest(name):
    return "".join(chr(97 + byte % 26) for byte in sha256(name.encode()).digest()[:7])


def _texts(root):
    sides = product(root.iter(etree.Element), ("text", "tail"))
    return [(element, side) for element, side in sides if (getattr(element, side) or "").strip()]


def _is_labelled(row, brief):
    text = " ".join(row.text_content().split())
    return len(text) < 200 and (":" in text[:30] or text.startswith(tuple(brief.labels)))


def _holders(root, evidence):
    wanted = {entry.context for entry in evidence}
    return [
        element if side == "text" else element.getparent()
        for element, side in _texts(root.body)
        if " ".join(getattr(element, side).split()) in wanted
    ]


def _branches(one, other):
    """The two siblings that hold these elements."""
    lines = [[*reversed(list(element.iterancestors())), element] for element in (one, other)]
    return next(((a, b) for a, b in zip(*lines, strict=False) if a is not b), None)
