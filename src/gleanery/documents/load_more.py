"""Telling that a page shows only the start of its list, and finding the control for the rest."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from selectolax.lexbor import LexborNode

from gleanery.bytesearch import holds, lowered, places
from gleanery.documents.document import Document
from gleanery.documents.html import without_entities
from gleanery.language.folding import fold, phrase
from gleanery.language.tables import any_of, table

RENDERED = b"<!--rendered-->"
"""Ends a page that a browser has built, with its list in full."""
RENDERED_IN_PART = b"<!--rendered in part-->"

_LONGEST_LABEL = 60
_MOST_WORDS = 5
_ENTRIES = 3  # like elements in a row make a list
_LEVELS = 4  # from a control up to the element that follows the list
_FRAME = ("nav", "aside", "header", "footer")
_CONTROLS = (
    'button, a, input:is([type="button" i], [type="submit" i]), [role="button"], [onclick], '
    '[class*="more" i], [id*="more" i], [class*="btn" i], [class*="button" i]'
)
_HIDING = re.compile(r"(?i)display\s*:\s*none|(?:^|\s)(?:hidden|d-none|disabled)(?:\s|$)")
_NEXT = (b"rel=next", b'rel="next', b"rel='next")
_PAGING = (b"page", b"offset", b"start")
# `_PAGED` is tried only so far before and after each of those words, in a page in lower case.
_LINK_REACH, _WORD_REACH = 510, 16
_PAGED = re.compile(
    rb"""href=(?<=\shref=)["'][^"'<>]{0,500}?(?:[?&;/](?:page\w{0,8}|offset|start)[=/-]\d)"""
)
_LABEL_START = re.compile(rb'>|(?:value|aria-label)="')
_LABEL_END = re.compile(rb'[<"]')


def lack_of(document: Document, entries: int) -> str | None:
    """Why a page with so many entries is known to hold only part of its list; else None.

    A list with links to its further pages lacks nothing, as a crawl follows those.
    """
    if document.kind != "html" or (markup := document.markup).endswith(RENDERED):
        return None
    if markup.endswith(RENDERED_IN_PART):
        return "its list has more entries than the browser could gather; crawl the site's API"
    if _is_paged(lower := lowered(markup)):
        return None
    total = _stated_total(markup, lower, entries)
    if not (total or any(map(is_more, _labels_in(markup, lower)))):
        return None
    if total:
        return f"it shows {entries} of {total} entries; to get the rest, crawl it with --render"
    labelled = (node for node in document.tree.css(_CONTROLS) if is_more(label_of(node)))
    controls = (node for node in labelled if not _is_hidden(node))
    if control := more_control(controls):
        return f"its list goes on behind {label_of(control)!r}; crawl it with --render"
    return None


def more_control(candidates: Iterable[LexborNode]) -> LexborNode | None:
    """The last of the elements that, by its label and its place, adds entries to a list.

    It is never a link to another page, nor one that sends a form, nor a part of each entry.
    """
    labelled = [(node, label) for node in candidates if is_more(label := label_of(node))]
    counts = Counter((label, node.tag, node.attrs.get("class")) for node, label in labelled)
    for node, label in reversed(labelled):
        if counts[label, node.tag, node.attrs.get("class")] < _ENTRIES:
            if _only_shows(node) and _follows_a_list(node):
                return node
    return None


@lru_cache(maxsize=256)
def is_more(label: str) -> bool:
    """Whether a label asks for more entries, as `Load more` does and `Read more` does not."""
    if len(label) > _LONGEST_LABEL:
        return False
    words = {word for word in phrase(label).split() if not word.isdigit()}
    if len(words) > _MOST_WORDS or words.isdisjoint(_words("more")) or words & _words("other"):
        return False
    return bool(words & _words("verb")) or words <= _words("more") | _words("filler")


def label_of(node: LexborNode) -> str:
    text = node.attrs.get("value") if node.tag == "input" else node.text(separator=" ")
    return " ".join((text or "").split()) or node.attrs.get("aria-label") or ""


@cache
def spellings_of_more() -> frozenset[str]:
    """The words of which every "load more" label has one, for a quick search of a page's bytes."""
    written = {form for word in table("more")["more"] for form in (word, fold(word))}
    written |= {word.replace("ی", "ي") for word in written}
    return frozenset(form for w in written for form in (w, w.capitalize(), w.upper()))


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(phrase(" ".join(table("more")[kind])).split())


@cache
def _needles(kind: str) -> dict[bytes, set[bytes]]:
    """The spellings of `more` or of `showing`, by the first byte beyond ASCII that each has."""
    showing = (form for word in table("more")["showing"] for form in (word, word.capitalize()))
    needles: dict[bytes, set[bytes]] = {}
    for word in spellings_of_more() if kind == "more" else showing:
        needle = word.encode().lower()
        needles.setdefault(bytes(byte for byte in needle if byte > 127)[:1], set()).add(needle)
    return needles


def _spans(lower: bytes, kind: str) -> list[tuple[int, int]]:
    """Where a page in lower case has such a word. Most pages lack most scripts altogether."""
    needles = (word for byte, words in _needles(kind).items() if byte in lower for word in words)
    return sorted((at, at + len(word)) for word in needles for at in places(lower, word))


@cache
def _count_pattern() -> re.Pattern[str]:
    of = any_of(table("more")["of"])
    return re.compile(
        rf"\D{{1,15}}(?:1 ?(?:[-–]|to) ?)?(\d{{1,6}}) (?:\D{{1,15}} )?{of} (\d[\d,]{{0,9}})"
    )


def _is_paged(lower: bytes) -> bool:
    words = (at for word in _PAGING for at in places(lower, word) if lower[at - 1] in b"?&;/")
    links = (_PAGED.search(lower, max(0, at - _LINK_REACH), at + _WORD_REACH) for at in words)
    return any(holds(lower, sign) for sign in _NEXT) or any(links)


def _labels_in(markup: bytes, lower: bytes) -> Iterator[str]:
    for start, end in _spans(lower, "more"):
        if lower[start - 1 : start + 1].isalpha() or lower[end - 1 : end + 1].isalpha():
            continue  # the `mer` of `customer`
        before = _LABEL_START.split(markup[max(0, start - 2 * _LONGEST_LABEL) : start])[-1]
        if b"<" not in before and b'"' not in before:
            after = _LABEL_END.split(markup[start : end + 2 * _LONGEST_LABEL], 1)[0]
            yield " ".join(without_entities((before + after).decode(errors="ignore")).split())


def _stated_total(markup: bytes, lower: bytes, entries: int) -> int | None:
    """The total in `Showing 10 of 30`, if the first number is that of the entries."""
    for start, end in _spans(lower, "showing"):
        text = re.sub(rb"<[^<>]*>", b" ", markup[start : end + 200])
        said = _count_pattern().match(
            " ".join(without_entities(text.decode(errors="ignore")).split())
        )
        if said and int(said[1]) == entries < (total := int(said[2].replace(",", ""))):
            return total
    return None


def _lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None and node.is_element_node:
        yield node
        node = node.parent


def _is_hidden(node: LexborNode) -> bool:
    return any(
        "hidden" in attributes
        or "disabled" in attributes
        or _HIDING.search(f"{attributes.get('class')} {attributes.get('style')}")
        for attributes in (element.attributes for element in _lineage(node))
    )


def _only_shows(node: LexborNode) -> bool:
    submits = False
    for element in (*node.css("a, button, input"), *_lineage(node)):
        attributes, kind = element.attributes, (element.attrs.get("type") or "").lower()
        target = (attributes.get("href") or "#").strip() if element.tag == "a" else "#"
        if not target.startswith(("#", "javascript:")) or "form" in attributes:
            return False
        submits |= kind == "submit" or (element.tag == "button" and kind != "button")
        if element.tag == "form" and submits and (attributes.get("method") or "").lower() == "post":
            return False
    return True


def _follows_a_list(node: LexborNode) -> bool:
    lineage = list(_lineage(node))
    for level, element in enumerate(lineage):
        if element.tag in ("main", "section"):
            break
        if element.tag in _FRAME and (level > 2 or element.tag in ("aside", "header")):
            return False
    for element in lineage[:_LEVELS]:
        before = _elements_before(element)
        if _are_entries(before) or any(map(holds_a_list, before[:_ENTRIES])):
            return True
    return False


def holds_a_list(node: LexborNode) -> bool:
    """Whether the element, or one within it, has a run of like children."""
    parents = node.css(f":has(> :nth-child({_ENTRIES}))")
    return any(_are_entries(list(parent.iter())) for parent in parents)


def _elements_before(node: LexborNode) -> list[LexborNode]:
    found = []
    while (previous := node.prev) is not None:
        node = previous
        found += [node] if node.is_element_node else []
    return found


def _are_entries(elements: list[LexborNode]) -> bool:
    tags = Counter(e.tag for e in elements if e.is_element_node and e.text(strip=True))
    return any(count >= _ENTRIES for tag, count in tags.items() if tag not in ("script", "option"))
