"""Finding a taught value's place after a redesign, by the wording around it.

Markup and values can change at once, as when a shop is restyled on the day of a sale. The page
as it was taught is then laid beside the new one, text by text, with the figures left out:

    Fjord 3 | List price | €9 | Members | €9 | Weight | 9 kg
    Fjord 3 | List price | €9 | Club    | €9 | Weight | 9 kg
                                          ▲
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from gleanery.documents import Document
from gleanery.learning.examples import Example, layout_of, sought
from gleanery.lifecycle.corrections.correction import Correction, kept_by, page_of
from gleanery.lifecycle.corrections.differences import wanted_for
from gleanery.lifecycle.examples import classes_for
from gleanery.ontology import Class, Ontology
from gleanery.records import Value, is_filled
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.replay import Replayer

_FIGURE = re.compile(r"\d+(?:[.,  ]\d+)*")
_TEXTS = 3000  # of a page; comparing more takes seconds
_ALIKE = 0.5  # the share of its texts that another page must have in common with the taught one
_PLACES = 4


def aligned(
    wrapper: Wrapper, ontology: Ontology, copies: Mapping[str, bytes], pages: Sequence[Document]
) -> Iterator[Example]:
    """For each of the wrapper's examples, the values that stand in its places on one new page."""
    claims, used = Replayer(wrapper, ontology).claims, set[Document]()
    for example in kept_by(wrapper, ontology, copies):
        same = [page for page in pages if page_of(page) == example.page]
        others = [page for page in pages if page not in used and claims(page)]
        for page in same[:1] or others[:2]:
            if found := _on(page, example, ontology, is_same=bool(same)):
                used.add(page)
                yield found
                break


def _on(
    page: Document, example: Correction, ontology: Ontology, *, is_same: bool
) -> Example | None:
    before, after = _wording(example.document), _wording(page)
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    if not is_same and matcher.ratio() < _ALIKE:
        return None
    moves = {
        old + step: new + step
        for kind, old, old_end, new, new_end in matcher.get_opcodes()
        if kind == "equal" or (kind == "replace" and old_end - old == new_end - new)
        for step in range(old_end - old)
    }
    cls = classes_for(example.values, example.cls, ontology)[0]
    values, places = dict[str, Value](), dict[str, int]()
    for name in (name for name, value in example.values.items() if is_filled(value)):
        prop = cls.properties[name]
        if prop.many or prop.type in ("url", "image") or prop.type in ontology.classes:
            continue
        nodes = [at for at in sought(example, name, cls, ontology).nodes if at < len(before)]
        wanted, texts = wanted_for(example, name, cls, ontology), layout_of(example.document).texts
        # The others only start a small box that has the value further on.
        nodes = [at for at in nodes if wanted.span_in(texts[at].text)] or nodes
        offers = {
            there: value
            for at in (nodes if len(nodes) <= _PLACES else ())
            if (there := _counterpart(at, before, after, moves)) is not None
            and (value := _value(example, name, cls, ontology, at, page, there)) is not None
        }
        # Places that had one value and now have several do not tell which was meant.
        if len(set(map(repr, offers.values()))) == 1:
            values[name] = next(iter(offers.values()))
            places |= {name: next(iter(offers))} if len(nodes) == 1 else {}
    return Example(page, values, cls.name, places=places) if values else None


def _wording(document: Document) -> list[str]:
    texts = layout_of(document).texts[:_TEXTS]
    return [_FIGURE.sub("9", text.text.casefold()).strip(" :") for text in texts]


def _counterpart(
    at: int, before: Sequence[str], after: Sequence[str], moves: Mapping[int, int]
) -> int | None:
    """The index in `after` of the text that has the label or the neighbours of `before[at]`."""
    label = before[at - 1] if at else ""
    if "9" not in label and label and before.count(label) == after.count(label) == 1:
        there = after.index(label) + 1
        if after[there : there + 1] == [before[at]] and _run(before, at) == _run(after, there):
            return there
    if at not in moves:
        return None
    shift = moves[at] - at
    back, on = _run(before, at)
    window = range(max(0, at - back - 1), min(len(before), at + on + 2))
    if any(moves.get(each) != each + shift for each in window):
        return None
    changed = [each for each in window if before[each] != after[each + shift]]
    # A text that was on the page before has slid here, and was not reworded.
    has_slid = any(
        after[each + shift] in before or before[each] in after for each in changed if each != at
    )
    return None if has_slid or len(changed) > 1 + (at in changed) else at + shift


def _run(texts: Sequence[str], at: int) -> tuple[int, int]:
    """How many texts just like this one stand before it and after it."""
    back = next((n for n in range(at) if texts[at - n - 1] != texts[at]), at)
    rest = len(texts) - at - 1
    return back, next((n for n in range(rest) if texts[at + n + 1] != texts[at]), rest)


def _value(
    example: Example, name: str, cls: Class, ontology: Ontology, at: int, page: Document, there: int
) -> Value:
    """What the new text has in the place of the taught value; None if that cannot be told."""
    old, new = layout_of(example.document).texts[at].text, layout_of(page).texts[there].text
    if old == new:
        return example.values[name]
    if (span := wanted_for(example, name, cls, ontology).span_in(old)) is None:
        return None
    head, tail = (_FIGURE.sub("9", part) for part in (old[: span[0]], old[span[1] :]))
    start, end = (re.escape(part).replace("9", _FIGURE.pattern) for part in (head, tail))
    found = re.fullmatch(f"{start}(.+?){end}", new, re.DOTALL)
    return found[1] if found else None
