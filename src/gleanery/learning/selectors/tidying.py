"""Cutting a find down to its value: known words only, and no fixed text around it."""

import re
from collections import Counter
from dataclasses import replace

from gleanery.learning.study import Choice
from gleanery.values.readers import FREE_TYPES
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import shared_start

_NUMBER_SIGN = re.compile(r"(?:[^\d#№]{3,20}#|[^\d#№]{0,20}№) ?(?=\d)")
_SEPARATORS = "-–—|·•,;:/"
_FOOTNOTE = re.compile(r"\[\d{1,3}]")
_AFFIX = re.compile(r"\s[-–—|·»:]+\s|:\s")


def tidied(find: Find, choice: Choice) -> Find:
    """The find with what it takes to give only the value, in the scale that its label states."""
    if not find.regex:
        find = _without_separators(_without_affixes(find, choice), choice)
    find = _known_only(_without_footnotes(find, choice), choice)
    return replace(find, scale=choice.target.scale_under(choice.label) or _unit(find, choice))


def _unit(find: Find, choice: Choice) -> float | None:
    """0.01 or the like if most of the pages that can tell give these prices in cents."""
    layouts = {hit.cell.scope.layout: hit.cell.texts for hit in choice.hits.values()}
    units = (choice.target.unit_at(find, choice.label, *each) for each in layouts.items())
    return next((u for u, _ in Counter(filter(None, units)).most_common(1) if u != 1), None)


def _without_separators(find: Find, choice: Choice) -> Find:
    """The find without a separator that every value starts or ends with: `Chair 1 -`, `, Leeds`."""
    prop = choice.target.prop
    if prop.type not in FREE_TYPES or prop.many or prop.pattern or prop.regex:
        return find  # an ontology's own pattern may ask for the sign
    spans = [hit.reads[0].span for hit in choice.hits.values()]
    start, *starts = {span[0] if span[1:2] == " " else "" for span in spans}
    end, *ends = {span[-1:] for span in spans}
    prefix = start if start and not starts and start in _SEPARATORS else None
    suffix = end if end and not ends and end in _SEPARATORS else None
    return replace(find, prefix=find.prefix or prefix, suffix=find.suffix or suffix)


def _without_footnotes(find: Find, choice: Choice) -> Find:
    """The find without the footnote marks in a text: `Leeds<sup>[2]</sup>`.

    A figure is read without them anyway, and may need its `m<sup>2`.
    """
    if choice.target.prop.type not in FREE_TYPES or find.without or not find.needs_tree:
        return find
    cells = (hit.cell for hit in choice.hits.values())
    texts = (text for cell in cells for text in cell.scope.layout.texts[cell.start : cell.end])
    marks = (text.parent for text in texts if _FOOTNOTE.fullmatch(text.text))
    is_noted = any(box.tag == "sup" for mark in marks for box in mark.lineage())
    return replace(find, without="sup") if is_noted else find


def _known_only(find: Find, choice: Choice) -> Find:
    """The find limited to the vocabulary's words, if they were mostly picked from longer texts."""
    reads = [hit.reads for hit in choice.hits.values()]
    mentions = sum(len(", ".join(r.span for r in each)) < 0.8 * len(each[0].text) for each in reads)
    is_mentioned = choice.target.prop.vocabulary and not find.label and 2 * mentions >= len(reads)
    return replace(find, keep="known") if is_mentioned else find


def _without_affixes(find: Find, choice: Choice) -> Find:
    """Cut off what every page adds to a name, such as the site's own after a dash."""
    if choice.target.prop.type != "title":
        return _without_number_sign(find, choice)
    titles = list({hit.reads[0].text for hit in choice.hits.values()})
    if len(titles) < 2 and find.select != "title" and not _ends_with_the_site(choice):
        return find
    starts = list(_AFFIX.finditer(shared_start(titles))) if len(titles) > 1 else []
    prefix = titles[0][: starts[-1].end()] if starts else None
    tail = shared_start([title.removeprefix(prefix or "")[::-1] for title in titles])[::-1]
    ends = list(_AFFIX.finditer(tail))
    suffix = tail[ends[0 if len(titles) > 1 else -1].start() :] if ends else None
    return replace(find, prefix=prefix, suffix=suffix)


def _ends_with_the_site(choice: Choice) -> bool:
    """Whether a declared title is the page's `<title>`, which a site signs with its name."""
    cell = next(iter(choice.hits.values())).cell
    return bool(cell.find.attribute) and cell.texts[0] == cell.scope.layout.title


def _without_number_sign(find: Find, choice: Choice) -> Find:
    """The find without the `Item #` of `Item #4410`, if that is a label or is on every page."""
    signs = [_NUMBER_SIGN.match(hit.reads[0].span) for hit in choice.hits.values()]
    prefix, *others = {sign[0] if sign else "" for sign in signs}
    is_fixed = len(signs) > 2 or choice.target.lexicon.label(f"{prefix} number") > 0.8
    is_code = choice.target.prop.type == "text" and not choice.target.prop.many
    return replace(find, prefix=prefix) if prefix and not others and is_fixed and is_code else find
