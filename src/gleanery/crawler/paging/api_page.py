"""A JSON or XML reply as its list of items, and the envelope around them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.crawler.paging.addresses import plain
from gleanery.documents import Document

_NOT_ITEMS = re.compile(r"links?|facets?|filters?|aggregations|errors?|included|columns|fields")
_OF_A_LINK = ("href", "url", "uri")
_IDS = ("id", "uuid", "guid")
_STUB_SIZE = 3  # `{"id": 1, "name": "Oslo", "url": "..."}`


class EnvelopeField(NamedTuple):
    """A plain value in a reply's envelope."""

    parent: str
    """The `plain` name of what holds it."""
    name: str
    """Its own name, as it is written."""
    text: str


@dataclass
class ApiPage:
    envelope: list[EnvelopeField] = field(default_factory=list)
    """The plain values outside the items. A link is a member named after its `rel`."""
    items: list[int] = field(default_factory=list)
    """A hash of each item of the longest list."""
    last_id: str | None = None
    stubs: list[str] = field(default_factory=list)
    """The addresses in items that hold little else, and so only point at their things."""

    @property
    def error(self) -> str | None:
        """What the reply says went wrong; many APIs send that with the status 200."""
        said = (m.text for m in self.envelope if "error" in (m.parent, plain(m.name)))
        return max((text for text in said if text not in ("", "false", "0")), key=len, default=None)

    def find(self, names: re.Pattern[str]) -> Iterator[EnvelopeField]:
        return (member for member in self.envelope if names.fullmatch(plain(member.name)))


def read_api_page(document: Document) -> ApiPage:
    """The reply's items and envelope. A malformed reply is an `InputError`."""
    api_page, lists = ApiPage(), list[list[LexborNode]]()
    # Not the document's own tree, which would be kept while the page waits to be read.
    if body := LexborHTMLParser(document.markup).body:
        _walk(body, "", api_page.envelope, lists)
    items = max(lists, key=lambda nodes: sum(len(node.html or "") for node in nodes), default=[])
    for item in items:
        members = _members(item)
        # An id alone, where there is one, as some values change with every request.
        api_page.last_id = next((members[name] for name in _IDS if members.get(name)), None)
        api_page.items.append(hash(api_page.last_id or item.html))
        if len(members) <= _STUB_SIZE:
            api_page.stubs += (members[name] for name in _OF_A_LINK if members.get(name))
    return api_page


def _walk(
    node: LexborNode, name: str, envelope: list[EnvelopeField], lists: list[list[LexborNode]]
) -> None:
    by_key: dict[str | None, list[LexborNode]] = defaultdict(list)
    for child in node.iter():
        if child.tag == "div":
            by_key[child.attrs.get("data-key")].append(child)
    for key, children in by_key.items():
        called = name if key is None else plain(key)
        # XML has no arrays: a list of one is known by its name, as `<books><book>`.
        is_list = key is None or len(children) > 1 or name in (f"{called}s", f"{called}list")
        if _NOT_ITEMS.fullmatch(called) and (is_list or called == "link"):
            envelope += filter(None, map(_link, children))
        elif is_list:
            lists.append(children)
        else:
            text = children[0].text(deep=False).strip()
            if text or children[0].first_child is None:
                envelope.append(EnvelopeField(name, key or "", text))
            _walk(children[0], called, envelope, lists)


def _members(node: LexborNode) -> dict[str, str]:
    keyed = ((child.attrs.get("data-key"), child) for child in node.iter())
    return {plain(key): child.text(deep=False).strip() for key, child in keyed if key}


def _link(node: LexborNode) -> EnvelopeField | None:
    members = _members(node)
    relation = members.get("rel") or members.get("relation")
    target = next((members[name] for name in _OF_A_LINK if members.get(name)), None)
    return EnvelopeField("links", relation, target) if relation and target else None
