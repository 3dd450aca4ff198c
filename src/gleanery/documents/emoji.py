"""Emoji that a page draws as images."""

import re
import unicodedata

from gleanery.documents.document import Document

_DRAWN = re.compile(r"emoji|emoticon|smil(?:ie|ey|e)", re.IGNORECASE)
_CODE = re.compile(r":[\w+-]{1,30}:|[:;=8xX][-^']?[)(DPpOo|/\\*]{1,3}")
_LONGEST = 16  # characters; a family is four people and three joiners
# What joins or modifies the pictographs of one emoji: skin tones, keycaps, the tags of flags.
_PARTS = re.compile("[\u200d\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|[#*0-9]\ufe0f?\u20e3")


def spell_out_emoji(document: Document) -> None:
    """Put each such image's `alt` after it in the page's tree, once, so that texts include it."""
    if spell_out_emoji in document.memo:
        return
    document.memo[spell_out_emoji] = True
    for image in document.tree.css("img[alt]"):
        attributes = image.attributes
        alt = (attributes.get("alt") or "").strip()
        is_code = _CODE.fullmatch(alt) and _DRAWN.search(
            f"{attributes.get('class')} {attributes.get('src')}"
        )
        if is_code or _is_emoji(alt):
            image.insert_after(alt)


def _is_emoji(alt: str) -> bool:
    if alt.isascii() or len(alt) > _LONGEST:
        return False
    return all(
        sign > "\u2000" and unicodedata.category(sign) in ("So", "Cn")
        for sign in _PARTS.sub("", alt)
    )
