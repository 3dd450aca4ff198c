"""Features of what a page calls a value: its label, its names in the markup, its keys."""

import re
from functools import lru_cache

from gleanery.language.labels import equivalents, is_known_label, kind_of
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.names import knowledge, name_words
from gleanery.learning.page import STRUCK, Label
from gleanery.learning.study import Candidate, Study
from gleanery.learning.targets import Hit, Target
from gleanery.wrappers.page import BREAK

_FIGURES = ("integer", "number", "quantity", "duration")
_LONGEST_LINE = 120  # characters
_REST_OF_FIGURE = re.compile(
    r"^(?:\s*(?:[/–-]|(?:out )?of|из|از)\s*[\d.,]+)?[\s+-]*"
)  # `9/12 floor`
_NEXT_WORD = re.compile(r"[\s-]*([^\W\d]{3,})")
_PHRASE_END = re.compile(r"[,،;|·•()\n\d]")


def is_called_so(hit: Hit, candidate: Candidate) -> float:
    """How well the cell's label, caption, key or name in the markup fits the property."""
    return cue_for(hit.cell, candidate.target)


def is_called_otherwise(hit: Hit, candidate: Candidate) -> float:
    """The best that the cell's label, caption, key or name fits any other property."""
    cues = cues_of(hit.cell, candidate.study)
    return max([cue for other, cue in cues.items() if other is not candidate.target], default=0.0)


def labelled(hit: Hit, candidate: Candidate) -> float:
    """How well and how firmly the label before the value or over its column names the property."""
    label = hit.cell.label
    return label_match(label, candidate.target) * label.firmness if label else 0.0


def label_fits(hit: Hit, candidate: Candidate) -> float:
    return label_match(hit.cell.label, candidate.target)


def captioned(hit: Hit, candidate: Candidate) -> float:
    """How well the text after the value, or the text of its link, names the property."""
    caption = hit.cell.caption
    return max(0.5 * _resembles(caption, candidate.target), label_match(caption, candidate.target))


def label_resembles(hit: Hit, candidate: Candidate) -> float:
    """How much of the property's labels the cell's label has, even within longer words."""
    return _resembles(hit.cell.label, candidate.target)


def under_its_heading(hit: Hit, candidate: Candidate) -> float:
    """How much a wider header, or the heading of its rows, resembles the property's labels."""
    cell, lexicon = hit.cell, candidate.target.lexicon
    over = (cell.header.text, *cell.header.over) if cell.header else ()
    section = cell.label.section if cell.label else None
    return max([lexicon.resembles(text) for text in (*over, section) if text], default=0.0)


def label_of_its_kind(hit: Hit, candidate: Candidate) -> float:
    """1 if the label asks for the same sort of value as the property's name; -1 if for another."""
    label = hit.cell.label
    theirs = (
        kind_of(label.text) if label and label.firmness > 0.6 and len(label.text) < 40 else None
    )
    return _kinship(theirs, candidate.target)


def labelled_as_something_else(hit: Hit, candidate: Candidate) -> float:
    """How firmly the cell has a well-known label that is none of the property's."""
    label = hit.cell.label
    if label is None or not is_known_label(label.text) or _resembles(label, candidate.target):
        return 0.0
    return label.firmness * (1 - label_match(label, candidate.target))


def named_in_markup(hit: Hit, candidate: Candidate) -> float:
    """How well a class, an id, an icon or a link's folder names the property."""
    name = candidate.target.lexicon.name
    return max([name(text) * close for text, close in hit.cell.names], default=0.0)


def name_resembles(hit: Hit, candidate: Candidate) -> float:
    resembles = candidate.target.lexicon.resembles
    names = (*hit.cell.names, *((key, 1.0) for key in hit.cell.keys[-2:]))
    return max([resembles(text) * close for text, close in names], default=0.0)


def name_of_its_kind(hit: Hit, candidate: Candidate) -> float:
    names = (*hit.cell.keys[-1:], *(name for name, close in hit.cell.names if close >= 1))
    kinships = [_kinship(_kind_of_name(name), candidate.target) for name in names[:6]]
    return 1.0 if 1 in kinships else min(kinships, default=0.0)


def keyed(hit: Hit, candidate: Candidate) -> float:
    """How well the cell's key in embedded data, a meta tag or a reply names the property."""
    return _key_match(hit.cell, candidate.target)


def keyed_by_its_term(hit: Hit, candidate: Candidate) -> float:
    """Whether the cell's key is exactly the property's name or its term in the ontology."""
    target = candidate.target
    return not {target.lexicon.term, target.prop.name}.isdisjoint(_own_keys(hit.cell, target)[-1:])


def declared_of_its_class(hit: Hit, candidate: Candidate) -> float:
    """1 if the data is about a thing of the class, and -1 if it is about the site."""
    cell, cls = hit.cell, candidate.study.cls
    term = (cls.same_as or "").rpartition("/")[2].rpartition(":")[2]
    names = _names_of((term, cls.name, *cls.labels))
    if name_words(cell.owner or "") in names:
        return 1.0
    if cell.owner in knowledge().site_types:
        return -1.0
    if cell.owner and term and "Offer" not in cell.owner:
        return -0.5
    return 0.5 * any(name_words(key) in names for key in cell.keys)


def beside_its_noun(hit: Hit, candidate: Candidate) -> float:
    """How well the word right beside the figure names the property, as in `3 beds · 2 baths`."""
    noun = noun_beside(hit, candidate.target)
    return candidate.target.lexicon.label(noun) if noun else 0.0


def beside_another_noun(hit: Hit, candidate: Candidate) -> float:
    """Whether the word right after the figure is the label of some other value: `3 rooms`."""
    read = hit.reads[0]
    if candidate.target.is_free or not (noun := _NEXT_WORD.match(read.text, read.reading.end)):
        return 0.0
    return is_known_label(noun[1]) and not candidate.target.lexicon.resembles(noun[1])


def holds_its_word(hit: Hit, candidate: Candidate) -> float:
    """Whether the text, the link, or what the piece was cut from has a label of the property."""
    text = (hit.cell.whole or hit.cell).texts[0]
    return candidate.target.lexicon.within(text) if len(text) <= _LONGEST_LINE else 0.0


def is_a_label(hit: Hit, candidate: Candidate) -> float:
    """How well the value's own text fits as the label of any of the properties."""
    span, study = hit.reads[0].span, candidate.study
    if hit.cell.kind is not Kind.TEXT or len(span) >= 50:
        return 0.0
    if span not in study.best_labels:
        study.best_labels[span] = max([target.lexicon.label(span) for target in study.targets])
    return study.best_labels[span]


def starts_with_its_label(hit: Hit, candidate: Candidate) -> float:
    span = hit.reads[0].span
    return candidate.target.is_free and bool(candidate.target.lexicon.leading(span[:60]))


def qualified_by_its_label(hit: Hit, candidate: Candidate) -> float:
    """How surely its label or the words before make it another value, as `Shipping` does."""
    label, read, lexicon = hit.cell.label, hit.reads[0], candidate.target.lexicon
    lead = " ".join(read.text[: read.reading.start].split()[-2:])
    if lead and lexicon.is_qualified(lead):
        return 0.7
    return max(0.5, label.firmness) if label and lexicon.is_qualified(label.text) else 0.0


def qualified_by_its_name(hit: Hit, candidate: Candidate) -> float:
    """How surely a class or a key makes it another value: `old-price`, `fax`."""
    cell, lexicon = hit.cell, candidate.target.lexicon
    if any(map(lexicon.is_qualified, cell.keys[-2:])):
        return 1.0
    named = [(name, close) for name, close in cell.names if lexicon.name(name)]
    if named and cell.holder:  # `class="price was"`
        named += [(name, 1.0) for name in cell.holder.classes if name.isalpha()]
    return max([close for name, close in named if lexicon.is_qualified(name)], default=0.0)


def crossed_out_as_wanted(hit: Hit, candidate: Candidate) -> float:
    """1 if a former price is wanted and this is crossed out; negative if only one is so."""
    is_struck = bool(hit.cell.flags & STRUCK)
    if candidate.target.lexicon.is_former_price:
        return 1.0 if is_struck else -0.5
    return -1.0 * is_struck


def cue_for(cell: Cell, target: Target) -> float:
    """How well the cell's label, caption, key or name in the markup fits the property."""
    if (known := target.cues.get(cell)) is None:
        label, caption, name = cell.label, cell.caption, target.lexicon.name
        known = target.cues[cell] = max(
            label_match(label, target) * label.firmness if label else 0.0,
            label_match(caption, target) * caption.firmness if caption else 0.0,
            _key_match(cell, target) if cell.keys else 0.0,
            *[0.8 * name(text) * close for text, close in cell.names],
        )
    return known


def cues_of(cell: Cell, study: Study) -> dict[Target, float]:
    """The `cue_for` of each property that has any in the cell."""
    known = study.cues
    if cell not in known:
        if (calling := (cell.label, cell.caption, cell.keys, *cell.names)) not in known:
            known[calling] = {t: cue for t in study.targets if (cue := cue_for(cell, t))}
        known[cell] = known[calling]
    return known[cell]


def label_match(label: Label | None, target: Target) -> float:
    """How well the label's text names the property, from 0 to 1, regardless of its firmness."""
    if label is None:
        return 0.0
    match = target.lexicon.label(label.text)
    if label.section and match < 1:
        match = max(match, target.lexicon.label(f"{label.section} {label.text}"))
    if match < 0.8 and label.text[:1].isdigit() and label.text.count(" ") > 1:  # `72 points by`
        last = label.text.rpartition(" ")[2]
        match = max(match, target.lexicon.label(last) * (target.prop.type not in _FIGURES))
    return match


def noun_beside(hit: Hit, target: Target) -> str | None:
    """The property's label, as it is written right after or before a figure in its line."""
    read, prop, lexicon = hit.reads[0], target.prop, target.lexicon
    if prop.type not in _FIGURES and (not prop.is_price or lexicon.is_plain):
        return None
    if BREAK in hit.cell.texts[0] or hit.cell.find.label or len(read.text) > _LONGEST_LINE:
        return None
    rest = _REST_OF_FIGURE.sub("", read.text[read.reading.end :], count=1)
    after = _PHRASE_END.split(rest, maxsplit=1)[0].split()
    before = _PHRASE_END.split(read.text[: read.reading.start])[-1].split()
    phrases = (" ".join(part) for n in (1, 2) for part in (after[:n], before[-n:]) if part)
    best = max(phrases, key=lexicon.label, default="")
    return best if lexicon.label(best) > 0.7 else None


def is_counted(candidate: Candidate) -> bool:
    """Whether the property's word usually stands right beside the figure: `3 beds`."""
    return 2 * sum(bool(noun_beside(h, candidate.target)) for h in candidate.hits) > len(
        candidate.hits
    )


def _resembles(label: Label | None, target: Target) -> float:
    return target.lexicon.resembles(label.text) if label else 0.0


def _own_keys(cell: Cell, target: Target) -> tuple[str, ...]:
    """The cell's keys, without those that only wrap the value: `brand.name`, `price.amount`."""
    keys = cell.keys
    while target.prop.type != "title" and keys[1:] and keys[-1] in knowledge().wrapping:
        if target.lexicon.name(keys[-1]) == 1:
            break
        keys = keys[:-1]
    return keys


def _key_match(cell: Cell, target: Target) -> float:
    keys = _own_keys(cell, target)
    if not keys:
        return 0.0
    *first, last = name_words(keys[-1]) or [""]
    if first and last in ("name", "title") and target.prop.type != "title":  # `journal_title`
        return max(map(target.lexicon.name, (keys[-1], " ".join(first))))
    return target.lexicon.name(keys[-1])


def _kinship(kind: str | None, target: Target) -> float:
    own = target.kind if target.prop.type != "title" else "name"
    if kind is None or own is None:
        return 0.0
    return 1.0 if kind in (own, target.prop.type) else -1.0


@lru_cache(maxsize=100)
def _names_of(labels: tuple[str, ...]) -> frozenset[tuple[str, ...]]:
    return frozenset(
        name_words(same) for label in labels if label for same in (label, *equivalents(label))
    )


@lru_cache(maxsize=20_000)
def _kind_of_name(name: str) -> str | None:
    last = name_words(name)[-1:]
    return kind_of(last[0]) if last and len(last[0]) > 2 else None


FEATURES = (
    is_called_so,
    is_called_otherwise,
    labelled,
    label_fits,
    captioned,
    label_resembles,
    under_its_heading,
    label_of_its_kind,
    labelled_as_something_else,
    named_in_markup,
    name_resembles,
    name_of_its_kind,
    keyed,
    keyed_by_its_term,
    declared_of_its_class,
    beside_its_noun,
    beside_another_noun,
    holds_its_word,
    is_a_label,
    starts_with_its_label,
    qualified_by_its_label,
    qualified_by_its_name,
    crossed_out_as_wanted,
)
