"""The `content` selector of a source, in XPath or CSS."""

import re
from typing import Any

from selectolax.lexbor import LexborNode, SelectolaxError

from gleanery.documents import Document, parse
from gleanery.errors import SourcesError
from gleanery.wrappers.page import BREAK, join, lineage, pieces

_XPATH = re.compile(r"\s*(?:[/(]|\.{1,2}/|[\w-]+/|id\(|descendant[\w-]*::|[\w*]+\[@)")


def selected_text(document: Document, selector: str) -> str:
    """The lines of all that the selector matches. A match within another counts once."""
    if _XPATH.match(selector):
        return _by_xpath(document, selector)
    try:
        nodes = document.tree.css(selector)
    except SelectolaxError as error:
        raise _fault(selector, "CSS") from error
    chosen = {node.mem_id: node for node in nodes}
    return _lines([node for node in chosen.values() if not _is_within(node, chosen)])


def _is_within(node: LexborNode, chosen: dict[int, LexborNode]) -> bool:
    return any(box.mem_id in chosen for box in lineage(node.parent))


def _lines(nodes: list[LexborNode]) -> str:
    return join(piece for node in nodes for piece in (*pieces([node]), BREAK))


def _by_xpath(document: Document, selector: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring((document.tree.html or "").encode(), parser)
    try:
        result: Any = root.xpath(selector)
    except (etree.XPathError, ValueError) as error:
        raise _fault(selector, "XPath") from error
    found = result if isinstance(result, list) else [result]
    elements = {item for item in found if etree.iselement(item)}
    lines = []
    for item in found:
        if isinstance(item, str):
            lines.append(" ".join(item.split()))
        elif item in elements and elements.isdisjoint(item.iterancestors()):
            body = parse(etree.tostring(item, method="html", with_tail=False)).body
            lines.append(_lines([body] if body else []))
    return "\n".join(lines)


def _fault(selector: str, language: str) -> SourcesError:
    return SourcesError(
        f"the content selector {selector!r} is not valid {language};"
        " write CSS such as div.story, or XPath such as //div[@id='main']"
    )
