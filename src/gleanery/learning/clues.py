"""Clues about a slot that hold for a whole page and for an entry of a list alike."""

from math import log2

from gleanery.language.folding import fold
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.labelling import Label
from gleanery.learning.layout import CONTROL, HIDDEN, LINK, STRUCK, Element
from gleanery.learning.scoring import Candidate, each
from gleanery.learning.selectors import link_folders
from gleanery.learning.study import Hit, Target
from gleanery.wrappers.inline import COLONS
from gleanery.wrappers.text import BREAK

_NAMING_ATTRIBUTES = ("id", "itemprop", "data-testid", "data-test", "data-qa", "rel", "property")
_USUAL_WORDS = {"title": 25, "address": 16, "longtext": 10**6, "text": 14}
# Pages are full of numbers, so being one says little.
_TELLING = {"integer": 0.4, "number": 0.4, "boolean": 0.4, "duration": 0.7, "quantity": 0.8}
_SAYING_WHICH = ("known value", "declared", "labelled", "named in markup", "label inside")
_SOURCE_OF_NAMES = 4  # ancestors whose names can still be about the value


def label_match(label: Label | None, target: Target) -> float:
    if label is None:
        return 0.0
    match = target.lexicon.label(label.text)
    if label.section and match < 1:
        match = max(match, target.lexicon.label(f"{label.section} {label.text}"))
    return match


@each
def labelled(hit: Hit, candidate: Candidate) -> float:
    """The template prints one of the property's labels beside the value."""
    target, study, best = candidate.target, candidate.study, 0.0
    for label in (hit.cell.label, hit.cell.caption):
        if label is None or not (match := label_match(label, target)):
            continue
        if match < 0.8 and label.firmness < 1:  # a phrase that happens to use the word varies
            match *= min(1.0, 2 * study.scopes_labelled[label.text] / len(study.scopes))
        is_rest = hit.reads[0].reading.start > 3 and hit.reads[0].reading.score >= 0.7
        if not is_rest and any(label_match(label, other) > match + 0.1 for other in study.targets):
            match *= 0.3
        best = max(best, match * label.firmness)
    if target.prop.type == "money" and hit.cell.flags & STRUCK:
        best = max(best, 0.8 * (target.lexicon.label("old price") > 0.8))
    return best


def looks_right(candidate: Candidate) -> float:
    """The text looks like a value of the property, and is not mostly something else.

    A vocabulary lists only some of the values, so a few known words speak for the whole slot.
    """
    hits, prop = candidate.hits, candidate.target.prop
    mean = sum([_looks(hit) for hit in hits]) / len(hits)
    if prop.vocabulary and len(hits) > 2:
        return float(mean**0.5)
    is_narrowed = prop.regex or prop.pattern or None not in (prop.min, prop.max)
    return mean if is_narrowed else mean * _TELLING.get(prop.type, 1.0)


def _looks(hit: Hit) -> float:
    reads = hit.reads
    score = sum([read.reading.score for read in reads]) / len(reads)
    if not score:
        return 0.0
    used = sum([read.reading.end - read.reading.start for read in reads])
    length = len(hit.cell.texts[0]) if len(reads) == 1 else sum(map(len, hit.cell.texts))
    return float(score * min(1.0, (used + 2 * len(reads)) / length) ** 0.35)


@each
def many_alike(hit: Hit, candidate: Candidate) -> float:
    """A list has item after item like the property's examples."""
    if not candidate.target.prop.examples or len(hit.reads) < 2:
        return 0.0
    return min(1.2, log2(1 + sum([read.reading.score for read in hit.reads])) / 3)


def second_of_its_type(candidate: Candidate) -> float:
    """Nothing says that it is this property, and not the plain one of the same type.

    A lone price is the price, and never the regular price; a lone date is no deadline.
    """
    target, findings = candidate.target, candidate.findings
    prop = target.prop
    if (
        prop.vocabulary
        or prop.examples
        or prop.regex
        or prop.pattern
        or prop.type in ("text", "title")
    ):
        return 0.0
    alike = [
        t for t in candidate.study.targets if (t.prop.type, t.prop.unit) == (prop.type, prop.unit)
    ]
    plain = max(alike, key=lambda other: other.lexicon.is_plain)
    is_said = any(findings.get(clue, 0) > 1.3 for clue in _SAYING_WHICH)
    return float(target is not plain and not is_said)


def looks_wrong(candidate: Candidate) -> float:
    """The ontology says what the values look like, and none of these does."""
    prop, hits = candidate.target.prop, candidate.hits
    if hits[0].cell.owner or any(read.reading.score > 0.1 for hit in hits for read in hit.reads):
        return 0.0
    if prop.vocabulary or prop.examples:
        is_stated = label_match(hits[0].cell.label, candidate.target) > 0.9
        return min(1.0, 0.3 + 0.1 * len(hits)) + (0.0 if is_stated else 0.4)
    return 0.5 if prop.type in ("person", "place", "address", "url") else 0.0


def names_around(cell: Cell) -> list[tuple[str, float]]:
    """The classes and ids that may be about the cell, each with how closely."""
    if cell.names is None:
        cell.names, closeness, size = [], 1.0, max(1, cell.end - cell.start)
        element, top = cell.holder, max(2, cell.scope.roots[0].depth)
        for _ in range(_SOURCE_OF_NAMES):
            if element is None or element.depth < top or element.size > 3 * size + 3:
                break
            closeness *= 0.8 if element.size > size else 1.0
            if element.attributes:
                cell.names += [(name, closeness) for name in _names(element)]
            cell.names += [(name, 0.8) for name in _icon_names(element, cell.start)]
            element = element.parent
    return cell.names


def _icon_names(element: Element, start: int) -> list[str]:
    """An icon right before the value stands for its label."""
    icon = element.children[0] if element.children else None
    if icon is None or icon.size or icon.start != start:
        return []
    return [*icon.classes, *filter(None, map(icon.attributes.get, ("alt", "title")))][:6]


def has_cue(cell: Cell, target: Target) -> bool:
    """Whether anything but its looks connects the cell with the property."""
    lexicon = target.lexicon
    return bool(
        cell.keys
        or (cell.label and lexicon.label(cell.label.text))
        or (cell.caption and lexicon.label(cell.caption.text))
        or any(lexicon.name(name) for name, _ in names_around(cell))
    )


def _names(element: Element) -> list[str]:
    attributes = element.attributes
    named = [value for name in _NAMING_ATTRIBUTES if (value := attributes.get(name))]
    if element.tag == "a" and (target := attributes.get("href")):
        named += link_folders(element)
        named += [target.partition(":")[0]] if target.startswith(("tel:", "mailto:")) else []
    return [*element.classes, *named] + (["address"] if element.tag == "address" else [])


@each
def named(hit: Hit, candidate: Candidate) -> float:
    """A class, an id or a link's folder names the property."""
    name = candidate.target.lexicon.name
    return max([name(text) * close for text, close in names_around(hit.cell)], default=0.0)


@each
def label_inside(hit: Hit, candidate: Candidate) -> float:
    """The value carries the property's word, as in `27 mpg` or `8 servings`."""
    text = hit.cell.texts[0]
    if len(text) > 60 or hit.cell.kind is not Kind.TEXT or not any(map(str.isdigit, text)):
        return 0.0
    return candidate.target.lexicon.within(text)


@each
def known_value(hit: Hit, candidate: Candidate) -> float:
    """The page is known to hold this value."""
    known = candidate.study.known.get(hit.cell.scope.layout.document, {})
    value = known.get(candidate.target.prop.name)
    if value is None:
        return 0.0
    pages = sum(candidate.target.prop.name in page for page in candidate.study.known.values())
    same = hit.values == (value if isinstance(value, list) else [value])
    return same * len(candidate.hits) / max(pages, 1)


@each
def on_a_map(hit: Hit, candidate: Candidate) -> float:
    """Little else looks like a position; but the one in a footer is that of the site's office."""
    if candidate.target.prop.type != "geometry":
        return 0.0
    reading = hit.reads[0].reading
    return -1.0 if hit.cell.is_aside else float(reading.score >= 0.8 and not reading.warning)


def missing(candidate: Candidate) -> float:
    """The slot is absent from some of the samples."""
    return 1 - candidate.size / len(candidate.study.scopes)


def unreadable(candidate: Candidate) -> float:
    """Some of the slot's texts cannot be the property."""
    return 1 - len(candidate.hits) / candidate.size


def constant(candidate: Candidate) -> float:
    """The value is the same everywhere, as the template's own text is.

    A sample can be all of one brand or one team, so a label with a colon half excuses it.
    """
    hits = candidate.hits
    if len(hits) < 2 or len({repr(hit.values) for hit in hits}) > 1:
        scopes_with, count = candidate.study.scopes_with, len(candidate.study.scopes)
        everywhere = sum(scopes_with[hit.cell.texts[0]] == count for hit in hits) / len(hits)
        return 0.6 * everywhere if count > 2 else 0.0
    label = hits[0].cell.label
    is_stated = label and label.firmness == 1 and label_match(label, candidate.target) > 0.8
    is_subject = candidate.findings.get("in the title", 0) > 0 and not hits[0].cell.is_aside
    if hits[0].cell.keys:
        return 0.2  # a site declares what it means, even if that is always the same
    return min(1.0, 0.3 + 0.15 * len(hits)) * (0.5 if is_stated or is_subject else 1.0)


@each
def among_rivals(hit: Hit, candidate: Candidate) -> float:
    """The same place, under the same label, holds such values for several other things."""
    cell, target = hit.cell, candidate.target
    if cell.members:
        if _crosses_labels(cell, target):
            return 1.0
        return min(1.0, max(0.0, _spacing(cell) - 1.5) / 2)
    if cell.element is None:
        return 0.0 if target.prop.many else min(1.0, log2(len(set(cell.texts))) / 3)
    score = hit.reads[0].reading.score
    values, heading = {repr(hit.values)}, _heading(cell, candidate)
    for peer in candidate.study.slots.peers.get(cell, ())[:12]:
        if _heading(peer, candidate) == heading and (other := target.hit(peer)):
            if other.reads[0].reading.score >= 0.7 * score:
                values.add(repr(other.values))
    return min(1.0, log2(len(values)) / 2)


def _crosses_labels(cell: Cell, target: Target) -> bool:
    """Whether a list runs on under further labels of the same rank: Director, Writers, Stars."""
    labels = [m.label for m in cell.members if m.label and m.label.firmness > 0.75]
    own = {label.role for label in labels if label_match(label, target) > 0.5}
    return any(label.role in own and not label_match(label, target) for label in labels)


def _heading(cell: Cell, candidate: Candidate) -> str | None:
    """The label that tells the cell from its peers, as in a table of specifications.

    The name over the price of a related item looks like one too, but differs from page to page.
    """
    label, study = cell.label, candidate.study
    if cell.caption is not None and (label is None or label.firmness < 0.8):
        return cell.caption.text
    if label is None or not (label.firmness >= 0.8 or cell.find.label):
        return None
    is_fixed = len(study.scopes) == 1 or study.scopes_labelled[label.text] > 1
    return label.text if label.firmness == 1 or is_fixed else None


@each
def cut_short(hit: Hit, candidate: Candidate) -> float:
    """It is a part of a list that goes on."""
    cell = hit.cell
    if not candidate.target.prop.many or cell.element is None:
        return 0.0
    whole = candidate.study.slots.lists_around.get((cell.scope, cell.start), ())
    if not cell.find.take:  # a list of the boxes around its items is another list
        item = (cell.members or [cell])[0]
        whole = [c for c in whole if any(m.end == item.end for m in c.members)]
    longer = (
        c for c in whole if c.end > cell.end + (cell.find.take is not None) or c.start < cell.start
    )
    return float(any(_is_one_list(other, candidate.target) for other in longer))


def _is_one_list(cell: Cell, target: Target) -> bool:
    return (
        _spacing(cell) <= 2 and not _crosses_labels(cell, target) and target.hit(cell) is not None
    )


def _spacing(cell: Cell) -> float:
    """How many other text nodes there are between a list's items."""
    inside = sum(member.end - member.start for member in cell.members)
    return (cell.end - cell.start - inside) / max(1, len(cell.members) - 1)


@each
def qualified(hit: Hit, candidate: Candidate) -> float:
    """It is crossed out, or called something like `old`, `shipping` or `fax`."""
    cell, lexicon = hit.cell, candidate.target.lexicon
    if cell.flags & STRUCK:
        return float(lexicon.label("old price") < 0.8)
    if cell.label and (cell.label.firmness >= 0.6 or not cell.label.firmness):
        if lexicon.is_qualified(cell.label.text):
            return 0.8
    if any(map(lexicon.is_qualified, cell.keys[-2:])):
        return 1.0
    names = names_around(cell)
    return max(
        (c * 0.8 for name, c in names if lexicon.name(name) and lexicon.is_qualified(name)),
        default=0.0,
    )


@each
def other_label(hit: Hit, candidate: Candidate) -> float:
    """It has a clear label, or an `itemprop`, which is not the property's."""
    label, keys = hit.cell.label, hit.cell.keys
    if keys and hit.cell.owner and not any(map(candidate.target.lexicon.name, keys)):
        return 0.7 * (label_match(label, candidate.target) < 0.8)
    if label is None or label_match(label, candidate.target) > 0.5:
        return 0.0
    if any(label_match(label, other) > 0.8 for other in candidate.study.targets):
        return label.firmness or 1.0
    is_row_heading = label.role.partition(".")[0] in ("th", "dt")
    if label.firmness in (0.0, 1.0) or is_row_heading:
        return 0.7
    study, is_figure = candidate.study, not isinstance(hit.reads[0].reading.value, str)
    is_fixed = study.scopes_labelled[label.text] >= max(2, len(study.scopes) / 2)
    return 0.5 * (is_figure and is_fixed and label.firmness >= 0.8)


@each
def is_a_label(hit: Hit, candidate: Candidate) -> float:
    """The text is itself a label, or has one in it."""
    cell = hit.cell
    if cell.kind is not Kind.TEXT:
        return 0.0
    kept = [read.span for read in hit.reads]
    if any(span.endswith(COLONS) for span in (*kept, cell.texts[-1])):
        return 1.0
    targets = candidate.study.targets
    share = sum(any(t.lexicon.label(span) > 0.8 for t in targets) for span in kept) / len(kept)
    if share or candidate.target.prop.type == "longtext":
        return share
    if candidate.target.prop.type == "title":
        return 0.3 * any(t.lexicon.leading(kept[0]) for t in targets if t.prop.type == "person")
    first = cell.scope.layout.texts[cell.start].text
    has_label = first.endswith(COLONS) or any(t.lexicon.label(first) > 0.8 for t in targets)
    return 0.5 * ((has_label and fold(kept[0]).startswith(fold(first))) or ": " in kept[0][:30])


@each
def wordy(hit: Hit, candidate: Candidate) -> float:
    """The text is longer than such a value is, or runs over several lines."""
    prop, cell = candidate.target.prop, hit.cell
    texts = {read.text for read in hit.reads}
    length = sum(text.count(" ") + 1 for text in texts) / (len(hit.reads) if prop.many else 1)
    if cell.owner is not None:
        return 0.0
    excess = max(0.0, log2(length / _USUAL_WORDS.get(prop.type, 10))) / 2
    if not prop.many and prop.type not in ("address", "longtext"):
        excess += 0.15 * cell.texts[0].count(BREAK)
    return min(1.0, excess)


@each
def out_of_sight(hit: Hit, candidate: Candidate) -> float:
    """It is hidden, or part of a control."""
    cell = hit.cell
    if cell.kind is Kind.DATA:
        return 0.0
    return 1.0 if cell.flags & CONTROL else 0.7 * bool(cell.flags & HIDDEN)


@each
def complete(hit: Hit, candidate: Candidate) -> float:
    """It is all of its line, or of its list, and not a piece cut out."""
    cell, prop = hit.cell, candidate.target.prop
    if prop.many:
        return min(
            1.0,
            0.4 * (cell.find.take == "links" or bool(cell.flags & LINK)) + log2(len(hit.reads)) / 3,
        )
    texts = cell.scope.layout.texts
    if cell.kind is not Kind.TEXT:
        return 0.5
    ends = cell.end >= len(texts) or texts[cell.end].gap == BREAK
    glued = not ends and not texts[cell.end].gap and texts[cell.end].text[0].isalnum()
    return 0.5 if ends else 0.0 if glued else 0.4
