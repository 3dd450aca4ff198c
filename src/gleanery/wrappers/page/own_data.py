"""Which of the things and prices that a page declares are its own."""

import re

from gleanery.documents import Document
from gleanery.documents.embedded import Block
from gleanery.language.folding import phrase
from gleanery.records import Value
from gleanery.wrappers.page.text import text_of

_FORMER = re.compile(r"(?:Strikethrough|List|Regular|Invoice)Price|M?SRP", re.IGNORECASE)
_PARTIAL = re.compile(r"Installment|Downpayment|ActivationFee|CleaningFee")


def own_blocks(blocks: list[Block], document: Document) -> list[Block]:
    """The blocks that the page's heading or title names, where they name different things."""
    if len(blocks) < 2:
        return blocks
    names = [_name(block.data) for block in blocks]
    if len(set(filter(None, names))) < 2:
        return blocks
    for node in (*document.tree.css("h1"), *document.tree.css("title")[:1]):
        heading = f" {phrase(text_of(node))} "
        if own := max(
            (name for name in names if name and f" {name} " in heading), key=len, default=""
        ):
            return [block for block, name in zip(blocks, names, strict=True) if name in (own, "")]
    return blocks


def is_price_of_kind(holder: Value, *, is_former: bool) -> bool:
    """Whether schema.org lets the object's price be the one to pay or, if asked, a former one."""
    if not isinstance(holder, dict):
        return True
    if _PARTIAL.search(str(holder.get("priceComponentType", ""))):
        return False
    if _FORMER.search(str(holder.get("priceType", ""))):
        return is_former
    return not (is_former and str(holder.get("@type")).endswith("PriceSpecification"))


def _name(data: Value) -> str:
    name = data.get("name") or data.get("headline") if isinstance(data, dict) else None
    return phrase(name) if isinstance(name, str) else ""
