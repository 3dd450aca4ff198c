"""A post's date, as exactly as the page gives it."""

from collections.abc import Sequence
from itertools import pairwise

from selectolax.lexbor import LexborNode

from gleanery.values import Context, Conventions, PropertyReader
from gleanery.values.conventions import site_conventions
from gleanery.values.dates import WHOLE_DAY
from gleanery.wrappers.page import first_in, text_of
from gleanery.wrappers.rules import Draft, Read

_STAMPS = ("datetime", "title", "data-time", "data-timestamp")
_CARRIERS = ", ".join(f"[{name}]" for name in _STAMPS)
_A_TIME = len(" at 12:30:00 PM")
_HEADER = "the thread's header @datetime"


def element_of(draft: Draft, name: str) -> LexborNode | None:
    """The element in which a field was found."""
    sighting = draft.sightings.get(name)
    if sighting is None or sighting.find.data:
        return None
    return first_in(draft.roots, sighting.find.select or "*")


def settle_dates(drafts: Sequence[Draft], reader: PropertyReader) -> None:
    """Put the exact time for `2 days ago`, and settle whether `03/04` is in March or April."""
    dated = [draft for draft in drafts if draft.values.get("date")]
    for draft in dated:
        _sharpen(draft, reader)
        if len(draft.values["date"]) == WHOLE_DAY:
            _add_time(draft, reader)
    if dated and dated[0] is not drafts[0]:
        _date_from_header(drafts[0], dated[0], reader)
    if any("ambiguous" in draft.warnings.get("date", "") for draft in dated):
        _settle_order(dated, reader)
    days = [draft.values["date"][:WHOLE_DAY] for draft in dated]
    if len(days) > 2 and days[1:] == sorted(days[1:]) and days[0] > days[1] != days[-1]:
        dated[0].warnings.setdefault("date", "it is later than the replies below it")


def _date_from_header(topic: Draft, reply: Draft, reader: PropertyReader) -> None:
    """Give the opening post the date under the thread's title, where some themes print it alone."""
    box = topic.roots[0].parent
    if box is not None and box != reply.roots[0].parent and (time := box.css_first("[datetime]")):
        text = time.attrs.get("datetime") or ""
        for reading in reader.read(text, Context(now=topic.page.document.now)):
            shown = text_of(time.parent or time).replace("\n", " ")
            topic.put(reader.prop, [Read(reading, text)], f"{shown} ({text})", _HEADER, 0.7)


def _sharpen(draft: Draft, reader: PropertyReader) -> None:
    element, evidence = element_of(draft, "date"), draft.evidence["date"][0]
    if draft.sightings["date"].find.label:
        element = _showing(evidence.text, draft)
    if element is None:
        return
    shown = text_of(element).replace("\n", " ")
    if not draft.sightings["date"].find.attribute:
        if (exact := _exact(element, draft, reader)) is None:
            return
        name, read = exact
        draft.warnings.pop("date", None)
        draft.put(reader.prop, [read], "", f"{evidence.path} @{name}", evidence.confidence)
        shown, evidence = evidence.context, draft.evidence["date"][0]
    if shown and shown != evidence.text:
        evidence.context = f"{shown} ({evidence.text})"


def _showing(text: str, draft: Draft) -> LexborNode | None:
    roots = (root for root in draft.roots if root.is_element_node)
    return next((e for root in roots for e in root.css(_CARRIERS) if text_of(e) == text), None)


def _add_time(draft: Draft, reader: PropertyReader) -> None:
    """Add the time of day to a post's date, where an engine prints it in a box of its own."""
    element, evidence = element_of(draft, "date"), draft.evidence["date"][0]
    if element is None or element.parent is None or evidence.precision:
        return
    line = text_of(element.parent).replace("\n", " ")
    if (at := line.find(evidence.text)) >= 0:
        text = line[at : at + len(evidence.text) + _A_TIME]
        for reading in reader.read(text, Context(now=draft.page.document.now)):
            if reading.start == 0 and reading.value.startswith(f"{draft.values['date']}T"):
                draft.put(
                    reader.prop, [Read(reading, text)], "", evidence.path, evidence.confidence
                )


def _exact(element: LexborNode, draft: Draft, reader: PropertyReader) -> tuple[str, Read] | None:
    """A more exact date from an attribute or a tooltip, with that attribute's name.

    It must not contradict the text.
    """
    shown, is_relative = draft.values["date"], draft.evidence["date"][0].precision is not None
    context = Context(now=draft.page.document.now)
    carriers = element.css(_CARRIERS)[:3]
    for carrier in (*carriers, *filter(None, [element.parent])):
        for name in _STAMPS:
            text = carrier.attrs.get(name) or ""
            for reading in reader.read(text, context):
                if len(reading.value) < WHOLE_DAY or reading.precision or reading.warning:
                    continue
                # The text may lack its year, so only the month and the day are compared.
                agrees = reading.value[5:].startswith(shown[5:]) and reading.value != shown
                if is_relative or agrees or name == "datetime":
                    return name, Read(reading, text)
    return None


def _settle_order(drafts: Sequence[Draft], reader: PropertyReader) -> None:
    """Decide whether the day or the month comes first in the posts' dates.

    A date that can be read in one way only decides; else the posts' order; else custom.
    """
    document = drafts[0].page.document
    texts = [draft.evidence["date"][0].text for draft in drafts]
    readings = {
        order: [
            reader.read(t, Context(Conventions(date_order=order), now=document.now)) for t in texts
        ]
        for order in ("dmy", "mdy")
    }
    rising = [
        order
        for order, found in readings.items()
        if all(a[0].value <= b[0].value for a, b in pairwise(filter(None, found)))
    ]
    shown = site_conventions(texts, None, "").date_order
    customary = site_conventions(texts, document.language, document.site).date_order
    if order := shown or (rising[0] if len(rising) == 1 else customary):
        for draft, found in zip(drafts, readings[order], strict=True):
            if found and "ambiguous" in draft.warnings.get("date", ""):
                draft.values["date"] = found[0].value
                del draft.warnings["date"]
