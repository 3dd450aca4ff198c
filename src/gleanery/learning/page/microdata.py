"""What microdata says an element is."""

from gleanery.learning.page.layout import Element


def microdata_of(element: Element) -> tuple[tuple[str, ...], str | None]:
    """The `itemprop` names that lead to the element, and the type of the outermost item."""
    keys: list[str] = []
    for ancestor in element.lineage():
        if not keys and ancestor.size > element.size:
            break
        attributes = ancestor.attributes
        name = "".join((attributes.get("itemprop") or "").split()[:1])
        if name and (not keys or "itemscope" in attributes):
            keys.append(name)
        elif keys and "itemscope" in attributes:
            kind = (attributes.get("itemtype") or "").rstrip("/").rpartition("/")[2]
            return tuple(reversed(keys)), kind
    return tuple(reversed(keys)), "" if keys else None
