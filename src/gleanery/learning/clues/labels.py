"""Clues in the text that a template prints beside a value."""

import re
from collections.abc import Sequence

from gleanery.language.folding import fold
from gleanery.learning.cells import Kind
from gleanery.learning.clues.names import named
from gleanery.learning.labelling import Label
from gleanery.learning.layout import STRUCK
from gleanery.learning.scoring import Candidate, each
from gleanery.learning.table_labels import is_sub_label
from gleanery.learning.targets import Hit, Target
from gleanery.ontology import Property
from gleanery.wrappers.inline import COLONS
from gleanery.wrappers.profiles import number_in
from gleanery.wrappers.text import BREAK

_SAYING_WHICH = ("known value", "declared", "labelled", "label inside")
_NAMED_FOR_ITSELF = (
    0.725  # a class that ends in a synonym reaches this; the type's `price` does not
)
_FIGURES = ("integer", "number", "quantity", "duration")
_LONGEST_LINE = 120  # characters
_AS_A_LABEL = 2.0
_REST_OF_FIGURE = re.compile(
    r"^(?:\s*(?:[/–-]|(?:out )?of|из|از)\s*[\d.,]+)?[\s+-]*"
)  # `9/12 floor`
_PHRASE_END = re.compile(r"[,،;|·•()\n\d]")


def label_match(label: Label | None, target: Target) -> float:
    if label is None:
        return 0.0
    match = target.lexicon.label(label.text)
    if label.section and match < 1:
        match = max(match, target.lexicon.label(f"{label.section} {label.text}"))
    if match < 0.8 and label.text[:1].isdigit() and label.text.count(" ") > 1:  # `72 points by`
        last = label.text.rpartition(" ")[2]
        match = max(match, target.lexicon.label(last) * (target.prop.type not in _FIGURES))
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
        if match < 0.8 and label.firmness < 1 and _is_a_figure_itself(label, target):
            match *= 0.3
        is_rest = hit.reads[0].reading.start > 3 and hit.reads[0].reading.score >= 0.7
        is_shared = is_rest or target.prop.type == "geometry"  # `City:` names a town, and places it
        if not is_shared and any(
            label_match(label, other) > match + 0.1 for other in study.targets
        ):
            match *= 0.3
        best = max(best, match * label.firmness)
    if target.prop.is_price and hit.cell.flags & STRUCK:
        best = max(best, 0.8 * target.lexicon.is_former_price)
    return best


def _is_a_figure_itself(label: Label, target: Target) -> bool:
    """`For 2 people` gives the servings, and labels nothing."""
    return target.prop.type in _FIGURES and any(map(str.isdigit, label.text.split()))


@each
def label_inside(hit: Hit, candidate: Candidate) -> float:
    """The value carries the property's word, as in `27 mpg`. A figure that it stands right
    beside, as in `3 beds · 2 baths`, is as good as labelled."""
    cell, text, target = hit.cell, hit.cell.texts[0], candidate.target
    if len(text) > _LONGEST_LINE or not (cell.kind is Kind.TEXT or cell.is_hint):
        return 0.0
    if target.prop.type != "boolean" and not any(map(str.isdigit, text)):
        return 0.0
    if is_too_high_a_rating(hit, target):
        return 0.0  # `2,477 ratings`
    if noun := noun_beside(hit, target):
        return _AS_A_LABEL * target.lexicon.label(noun)
    return target.lexicon.within(text) if 2 * len(text) <= _LONGEST_LINE else 0.0


def is_too_high_a_rating(hit: Hit, target: Target) -> bool:
    return target.lexicon.label("rating") == 1 and (number_in(hit.values[0]) or 0) > 10


def noun_beside(hit: Hit, target: Target) -> str | None:
    """The property's label, as it is written right after or before a figure in its line."""
    read, prop, lexicon = hit.reads[0], target.prop, target.lexicon
    if prop.type not in _FIGURES and (not prop.is_price or lexicon.is_plain):
        return None
    if BREAK in hit.cell.texts[0] or hit.cell.find.label:
        return None
    rest = _REST_OF_FIGURE.sub("", read.text[read.reading.end :], count=1)
    after = _PHRASE_END.split(rest, maxsplit=1)[0].split()
    before = _PHRASE_END.split(read.text[: read.reading.start])[-1].split()
    phrases = (" ".join(part) for n in (1, 2) for part in (after[:n], before[-n:]) if part)
    best = max(phrases, key=lexicon.label, default="")
    return best if lexicon.label(best) > 0.7 else None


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
    if candidate.target.is_one_of_few(hit):
        return 0.0  # `In stock` is a label on one site and a value on another
    kept = [read.span for read in hit.reads]
    if any(span.endswith(COLONS) for span in (*kept, cell.texts[-1])):
        return 1.0
    if cell.scope.is_page and is_sub_label(cell.scope, cell.start):
        return 0.6
    targets = candidate.study.targets
    share = sum(any(t.lexicon.label(span) > 0.8 for t in targets) for span in kept) / len(kept)
    if share or candidate.target.prop.type == "longtext":
        return share
    if candidate.target.prop.type == "title":
        return 0.3 * any(t.lexicon.leading(kept[0]) for t in targets if t.prop.type == "person")
    if candidate.target.prop.type == "text" and candidate.target.lexicon.leading(kept[0]):
        return 0.3  # `Item no. 4410`
    first = cell.scope.layout.texts[cell.start].text
    has_label = first.endswith(COLONS) or any(t.lexicon.label(first) > 0.8 for t in targets)
    return 0.5 * ((has_label and fold(kept[0]).startswith(fold(first))) or ": " in kept[0][:30])


def second_of_its_type(candidate: Candidate) -> float:
    """Nothing says that it is this property, and not the plain one of the same type.

    A lone price is the price, and never the regular price; a lone date is no deadline. A bare
    number could be any of several.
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
    alike = [t for t in candidate.study.targets if _looks(t.prop) == _looks(prop)]
    if prop.range_end == "high" and _are_ranges(candidate, alike):
        return 0.0
    plain = max(alike, key=lambda other: other.lexicon.is_plain)
    is_said = any(findings.get(clue, 0) > 1.45 for clue in _SAYING_WHICH)
    is_said = is_said or named(candidate) > _NAMED_FOR_ITSELF
    is_bare = prop.type in ("integer", "number") and not prop.is_price
    is_toss_up = is_bare and len(alike) > 1 and not plain.lexicon.is_plain
    return float((target is not plain or is_toss_up) and not is_said)


def _looks(prop: Property) -> tuple[object, ...]:
    """Equal for properties whose values cannot be told apart."""
    is_narrowed = None not in (prop.min, prop.max)
    return prop.type, prop.unit, prop.is_year, is_narrowed and (prop.min, prop.max)


def _are_ranges(candidate: Candidate, alike: Sequence[Target]) -> bool:
    """Whether the slot has another value for the property that takes a range's low end."""
    low = next((target for target in alike if target.prop.range_end != "high"), None)
    pairs = ((hit, low and low.hit(hit.cell)) for hit in candidate.hits)
    return any(other and other.values != hit.values for hit, other in pairs)
