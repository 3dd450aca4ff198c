"""Features of where a cell stands and how it is shown, whatever the property."""

import re
from itertools import islice, takewhile
from math import copysign, log1p

from gleanery.language.folding import words
from gleanery.language.labels import is_known_label
from gleanery.learning.cells import CUTS, Cell, Kind
from gleanery.learning.names import knowledge, name_words
from gleanery.learning.page import BOLD, CONTROL, HEADING, HIDDEN, LINK, STRUCK, Element
from gleanery.learning.study import Study
from gleanery.wrappers.page import BREAK, HEADINGS

_NEAR = 30  # text nodes from the headline at which nearness has fallen to a half
_SEARCHED = 30_000  # characters
_CARD = 8  # text nodes
_SIZE_IN_NAME = re.compile(r"[-_/](\d{2,4})x\d{2,4}\b|[?&,](?:w|width)[=_](\d{2,4})\b")
_DRAWING = re.compile(r"\.(?:svg|gif|ico)\b", re.IGNORECASE)


def on_a_page(cell: Cell, study: Study) -> float:
    """Whether the record is the whole page, and not an entry of a list."""
    return cell.scope.is_page and not study.block


def in_a_reply(cell: Cell, study: Study) -> float:
    return cell.scope.layout.document.is_data or bool(study.block)


def is_a_link_target(cell: Cell, study: Study) -> float:
    return cell.kind is Kind.LINK


def is_unseen(cell: Cell, study: Study) -> float:
    return cell.kind is Kind.DATA


def in_a_meta_tag(cell: Cell, study: Study) -> float:
    return (cell.find.select or "").startswith("meta")


def is_the_title_tag(cell: Cell, study: Study) -> float:
    return cell.find.select == "title"


def has_a_schema(cell: Cell, study: Study) -> float:
    """Whether the cell is in JSON-LD or microdata."""
    return cell.owner is not None


def in_a_script(cell: Cell, study: Study) -> float:
    return bool(cell.find.data) and cell.owner is None


def key_depth(cell: Cell, study: Study) -> float:
    return sum(key not in knowledge().bridges for key in cell.keys)


def under_an_aside_key(cell: Cell, study: Study) -> float:
    return any(not knowledge().aside.isdisjoint(name_words(key)) for key in cell.keys[:-1])


def different_texts(cell: Cell, study: Study) -> float:
    return log1p(len(set(cell.texts)) - 1)


def is_a_tooltip(cell: Cell, study: Study) -> float:
    return cell.is_hint


def in_an_attribute(cell: Cell, study: Study) -> float:
    return cell.kind is Kind.DATA and cell.element is not None and not cell.is_hint


def from_the_address(cell: Cell, study: Study) -> float:
    return bool(cell.find.address)


def stands_above(cell: Cell, study: Study) -> float:
    return cell.find.take == "above"


def is_bare_text(cell: Cell, study: Study) -> float:
    """Whether the cell is one text node of an element that has more."""
    return cell.find.take in ("own", "between")


def follows_its_label(cell: Cell, study: Study) -> float:
    return bool(cell.find.label) * (1 if cell.find.take in (None, "next") else 2)


def is_part_of_a_line(cell: Cell, study: Study) -> float:
    return min(3, cell.find.part or 0)


def is_a_piece(cell: Cell, study: Study) -> float:
    return cell.whole is not None


def way_of_cutting(cell: Cell, study: Study) -> float:
    return CUTS.index(cell.find.regex) + 1 if cell.find.regex in CUTS else 0


def share_of_its_text(cell: Cell, study: Study) -> float:
    return len(cell.texts[0]) / len(cell.whole.texts[0]) if cell.whole else 1.0


def items(cell: Cell, study: Study) -> float:
    return log1p(len(cell.members))


def text_nodes(cell: Cell, study: Study) -> float:
    return log1p(cell.end - cell.start)


def heading_rank(cell: Cell, study: Study) -> float:
    """6 for `h1`, and 0 outside headings."""
    boxes = cell.holder.lineage() if cell.flags & HEADING and cell.holder else ()
    return next((6 - HEADINGS.index(box.tag) for box in boxes if box.tag in HEADINGS), 0)


def is_bold(cell: Cell, study: Study) -> float:
    return bool(cell.flags & BOLD)


def is_linked(cell: Cell, study: Study) -> float:
    """1 within a link, and 2 if it is all of the link's text."""
    link = link_around(cell)
    return 0 if link is None else 1 + ((link.start, link.end) == (cell.start, cell.end))


def is_hidden(cell: Cell, study: Study) -> float:
    return bool(cell.flags & HIDDEN)


def in_a_control(cell: Cell, study: Study) -> float:
    return bool(cell.flags & CONTROL)


def is_crossed_out(cell: Cell, study: Study) -> float:
    return bool(cell.flags & STRUCK)


def is_a_paragraph(cell: Cell, study: Study) -> float:
    return cell.element is not None and cell.element.tag == "p"


def in_an_aside(cell: Cell, study: Study) -> float:
    """How much more surely than its record the cell is in a menu, a footer or a side strip."""
    return max(0.0, cell.element.aside - cell.scope.roots[0].aside) if cell.element else 0.0


def starts_a_line(cell: Cell, study: Study) -> float:
    return _gap_at(cell, cell.start)


def ends_a_line(cell: Cell, study: Study) -> float:
    return _gap_at(cell, cell.end)


def share_of_its_box(cell: Cell, study: Study) -> float:
    """The cell's share of the text of the smallest element that has more text than it."""
    offsets, size = cell.scope.layout.offsets, cell.end - cell.start
    boxes = cell.holder.lineage() if size > 0 and cell.holder else ()
    box = next((box for box in boxes if box.size > size), None)
    own = offsets[cell.end] - offsets[cell.start]
    return own / (offsets[box.end] - offsets[box.start]) if box else 0.0


def share_of_the_record(cell: Cell, study: Study) -> float:
    offsets, scope = cell.scope.layout.offsets, cell.scope
    return min(1.0, len(cell.texts[0]) / (offsets[scope.end] - offsets[scope.start] + 1))


def holds_the_longest_text(cell: Cell, study: Study) -> float:
    return cell.kind is not Kind.LINK and cell.start <= study.longest[cell.scope] < cell.end


def texts_before(cell: Cell, study: Study) -> float:
    """The signed log of how many text nodes it is from its entry's start or its page's headline."""
    if cell.element is None:
        return 0.0
    scope = cell.scope
    if scope.by == "column":
        return log1p(cell.header.key if cell.header else 0)
    count = cell.start - (scope.layout.headline if scope.is_page else scope.start)
    return copysign(log1p(abs(count)), count)


def place_in_the_record(cell: Cell, study: Study) -> float:
    scope = cell.scope
    return (cell.start - scope.start) / max(1, scope.end - scope.start) if cell.element else -1.0


def size_of_the_record(cell: Cell, study: Study) -> float:
    return log1p(len(cell.scope.studied_texts))


def shares_a_box_with_the_headline(cell: Cell, study: Study) -> float:
    """The share of the page outside the smallest box that holds both the cell and the headline."""
    layout = cell.scope.layout
    if cell.element is None or not cell.scope.is_page:
        return 0.0
    box = next((e for e in cell.element.lineage() if e.start <= layout.headline < e.end), None)
    return 1 - box.size / len(layout.texts) if box else 0.0


def echoes_the_title(cell: Cell, study: Study) -> float:
    """The share of the page's `<title>` that it gives, apart from the site's own words."""
    mine, best = _words_of(cell), 0.0
    for title in map(set, cell.scope.layout.titles if mine else ()):
        if own := (mine & title) - study.site_words:
            best = max(
                best, len(own) / len(title - study.site_words) * len(mine & title) / len(mine)
            )
    return best


def within_the_title(cell: Cell, study: Study) -> float:
    mine = _words_of(cell) - study.site_words
    return bool(mine) and any(mine.issubset(title) for title in cell.scope.layout.titles)


def opens_the_title(cell: Cell, study: Study) -> float:
    first = words(cell.texts[0][:60])[:2] if cell.scope.is_page else []
    return bool(first) and any(title[: len(first)] == first for title in cell.scope.layout.titles)


def within_the_summary(cell: Cell, study: Study) -> float:
    """Whether the page's meta description or keywords have the cell's first words."""
    said = " ".join(words(cell.texts[0][:80])[:10]) if cell.scope.is_page else ""
    return bool(said) and f" {said} " in cell.scope.layout.summary


def is_the_sites_name(cell: Cell, study: Study) -> float:
    """1 if it is the name that the site signs its pages with, and 0.5 if it has that in it."""
    text, names = cell.texts[0].lower(), cell.scope.layout.site_names
    return max([1.0 if text == name else 0.5 for name in names if name in text], default=0.0)


def times_on_the_page(cell: Cell, study: Study) -> float:
    """The log of how often the page has the cell's text, since a page repeats what it is about."""
    text = cell.texts[0]
    is_counted = cell.scope.is_page and 3 < len(text) < 100
    return log1p(cell.scope.layout.all_text[:_SEARCHED].count(text)) if is_counted else 0.0


def length_of_its_link(cell: Cell, study: Study) -> float:
    link, offsets = link_around(cell), cell.scope.layout.offsets
    return log1p(offsets[link.end] - offsets[link.start]) if link else -1.0


def spelt_in_a_link(cell: Cell, study: Study) -> float:
    """The share of its words that its own link, or the page's address, has."""
    link, scope = link_around(cell), cell.scope
    address = (link.attributes.get("href") if link else None) or (
        scope.is_page and scope.layout.address
    )
    if not address or cell.element is None or cell.start >= cell.end:
        return 0.0
    mine = [word for word in words(scope.layout.texts[cell.start].text[:80]) if len(word) > 2]
    return sum(word in address.lower() for word in mine) / (len(mine) or 1)


def in_a_table(cell: Cell, study: Study) -> float:
    """1 in a column of a table's row, and 2 if that has a header."""
    return 0 if cell.header is None else 1 + bool(cell.header.text)


def label_firmness(cell: Cell, study: Study) -> float:
    return cell.label.firmness if cell.label else -1.0


def has_some_label(cell: Cell, study: Study) -> float:
    """Whether the cell's label is a well-known one, for whichever property."""
    return cell.label is not None and is_known_label(cell.label.text)


def has_a_caption(cell: Cell, study: Study) -> float:
    return cell.caption is not None


def labels_the_next(cell: Cell, study: Study) -> float:
    """How firmly it stands as the label of what follows it."""
    after = study.starting_at(cell.scope, cell.end) if cell.end == cell.start + 1 else ()
    labels = (other.label for other in after if other.label and not other.header)
    return max((x.firmness for x in labels if x.text in cell.texts[0]), default=0.0)


def like_places(cell: Cell, study: Study) -> float:
    """How many cells the record has at the same path."""
    return log1p(len(study.slots.peers.get(cell.whole or cell, ())))


def like_places_before(cell: Cell, study: Study) -> float:
    peers = study.slots.peers.get(own := cell.whole or cell)
    return log1p(peers.index(own)) if peers else 0.0


def on_a_card(cell: Cell, study: Study) -> float:
    """Whether the cell follows a link in one of several like boxes, and so may describe it."""
    texts = cell.scope.layout.texts
    boxes = cell.element.lineage() if cell.element and cell.scope.is_page else ()
    for box in takewhile(lambda box: box.size <= _CARD, boxes):
        if any(text.parent.flags & LINK for text in texts[box.start : cell.start]) and box.parent:
            return sum(other.role == box.role for other in box.parent.children[:_CARD]) > 1
    return 0.0


def link_is_repeated(cell: Cell, study: Study) -> float:
    """The share of the record's links that lead where its own does."""
    link, links = link_around(cell), study.links[cell.scope]
    return links.count(link.attributes.get("href") or "") / len(links) if link and links else 0.0


def links_before(cell: Cell, study: Study) -> float:
    link, links = link_around(cell), study.links[cell.scope]
    target = link.attributes.get("href") if link else None
    return log1p(links.index(target)) if target and target in links else -1.0


def leaves_the_site(cell: Cell, study: Study) -> float:
    """Whether the cell's link names a host that few of the record's other links do."""
    link = link_around(cell)
    host = (link.attributes.get("href") or "").partition("//")[2].partition("/")[0] if link else ""
    links = study.links[cell.scope][:200]
    return bool(host) and 4 * sum(host in other for other in links) < max(len(links), 5)


def picture_width(cell: Cell, study: Study) -> float:
    if cell.kind is not Kind.IMAGE or cell.element is None:
        return 0.0
    declared = cell.element.attributes.get("width") or ""
    size = _SIZE_IN_NAME.search(cell.texts[0])
    width = declared if declared.isdecimal() else (size[1] or size[2]) if size else "150"
    return log1p(int(width[:5]))


def is_an_ornament(cell: Cell, study: Study) -> float:
    """1 if the image is a drawing or is called a logo, an icon or an avatar; 2 if it is both."""
    if cell.kind is not Kind.IMAGE:
        return 0.0
    names = (cell.texts[0].partition("?")[0].rpartition("/")[2], *(name for name, _ in cell.names))
    is_called = any(not knowledge().ornaments.isdisjoint(name_words(name)) for name in names)
    return is_called + bool(_DRAWING.search(cell.texts[0]))


def nearness(cell: Cell) -> float:
    """How near the cell is to its page's headline or its entry's start, from 1 down to 0.

    What comes before that counts as three times as far.
    """
    if cell.element is None:
        return 0.5
    distance = cell.start - (cell.scope.layout.headline if cell.scope.is_page else cell.scope.start)
    return _NEAR / (_NEAR + max(distance, -3 * distance))


def link_around(cell: Cell) -> Element | None:
    """The link that the cell is, or starts in."""
    if cell.element is None or not cell.flags & LINK:
        return None
    texts = cell.scope.layout.texts
    inner = (
        cell.element if cell.find.attribute or cell.start == cell.end else texts[cell.start].parent
    )
    return next((box for box in islice(inner.lineage(), 12) if box.tag == "a"), None)


def _gap_at(cell: Cell, at: int) -> float:
    """1 at a line's edge, 0.5 at a space, and 0 within a word."""
    texts = cell.scope.layout.texts
    if cell.element is None or at >= len(texts):
        return 1.0
    return 1.0 if texts[at].gap == BREAK else 0.5 * bool(texts[at].gap)


def _words_of(cell: Cell) -> set[str]:
    """The words of the cell's text or its picture's `alt`; none in an entry, which has no title."""
    is_picture = cell.kind is Kind.IMAGE and cell.element is not None
    text = cell.element.attributes.get("alt") if is_picture and cell.element else cell.texts[0]
    return set(words(text[:300])) if text and cell.scope.is_page else set()


FEATURES = (
    on_a_page,
    in_a_reply,
    is_a_link_target,
    is_unseen,
    in_a_meta_tag,
    is_the_title_tag,
    has_a_schema,
    in_a_script,
    key_depth,
    under_an_aside_key,
    different_texts,
    is_a_tooltip,
    in_an_attribute,
    from_the_address,
    stands_above,
    is_bare_text,
    follows_its_label,
    is_part_of_a_line,
    is_a_piece,
    way_of_cutting,
    share_of_its_text,
    items,
    text_nodes,
    heading_rank,
    is_bold,
    is_linked,
    is_hidden,
    in_a_control,
    is_crossed_out,
    is_a_paragraph,
    in_an_aside,
    starts_a_line,
    ends_a_line,
    share_of_its_box,
    share_of_the_record,
    holds_the_longest_text,
    texts_before,
    place_in_the_record,
    size_of_the_record,
    shares_a_box_with_the_headline,
    echoes_the_title,
    within_the_title,
    opens_the_title,
    within_the_summary,
    is_the_sites_name,
    times_on_the_page,
    length_of_its_link,
    spelt_in_a_link,
    in_a_table,
    label_firmness,
    has_some_label,
    has_a_caption,
    labels_the_next,
    like_places,
    like_places_before,
    on_a_card,
    link_is_repeated,
    links_before,
    leaves_the_site,
    picture_width,
    is_an_ornament,
)
