"""Deciding whether what was read from a page's slices is what the whole page would give."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gleanery import bytesearch
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import Locator
from gleanery.wrappers.page import may_be_crossed_out
from gleanery.wrappers.profiles import USUAL
from gleanery.wrappers.replay.slices import Sliced
from gleanery.wrappers.rules import CompiledField, CompiledRule, Draft

_ARGUMENTS = re.compile(r"\([^()]*\)")
_NAMED = re.compile(r"""([.#])([\w-]+)(?![\w\\-])|\[([\w-]+)=["']?([\w:.-]+)["']?\]|\[[^]]*\]""")
_ANYTHING = re.compile(b"")
_WORD_END = re.compile(rb"""[\s"'>]""")
_TEXT_START = re.compile(rb">(?:&#?\w+;|[^\w<>])*\Z")
# Wherever one of these opens, the parser puts the text that follows inside it.
_HOLDERS = "a b dd div dt em h1 h2 h3 h4 h5 h6 i label li p span strong".split()
_LEAD = 200  # bytes of an attribute that may come before the name that is looked for


@dataclass(frozen=True, slots=True)
class _Sign:
    """A word in the markup, with what must stand before and after it."""

    word: bytes
    before: re.Pattern[bytes]
    after: re.Pattern[bytes]
    is_id: bool = False
    never_after: re.Pattern[bytes] | None = None

    def first(self, markup: bytes, at: int, end: int) -> int | None:
        while (at := bytesearch.find(markup, self.word, at, end)) >= 0:
            if self.after.match(markup, at + len(self.word)):
                lead = markup[max(0, at - _LEAD) : at]
                if self.before.search(lead) and not (
                    self.never_after and self.never_after.search(lead)
                ):
                    return at
            at += len(self.word)
        return None


def _signs(select: str) -> Iterator[_Sign]:
    if select.isalnum():
        yield _Sign(f"<{select}".encode(), _ANYTHING, _WORD_END)
    while _ARGUMENTS.search(select):  # what `:not(...)` names need not be there
        select = _ARGUMENTS.sub("", select)
    for mark, name, attribute, value in _NAMED.findall(select) if "," not in select else ():
        if name or value:
            attribute = attribute or {".": "class", "#": "id"}[mark]
            lead = rb"""(?i)%s\s*=\s*["']?(?:[^"'<>=]*\s)?\Z""" % attribute.encode()
            yield _Sign((name or value).encode(), re.compile(lead), _WORD_END, attribute == "id")


def _label_sign(word: str, holder: str | None) -> _Sign:
    """The sign of a label's first word at the start of a text.

    A label that a `span` must hold is not the one that comes right after `<b>`.
    """
    if holder not in _HOLDERS:
        return _Sign(word.encode(), _TEXT_START, _ANYTHING)
    others = "|".join(tag for tag in _HOLDERS if tag != holder)
    in_another = re.compile(rb"<(?:%s)(?:\s[^<>]*)?>\s*\Z" % others.encode())
    return _Sign(word.encode(), _TEXT_START, _ANYTHING, never_after=in_another)


class Trace:
    """Signs that a page must have, each of them, wherever a find or a selector matches."""

    def __init__(self, select: str | None, label: str | None = None) -> None:
        if label and (word := re.match(r"\W*(\w+)", label)):
            self._signs = [_label_sign(word[1], select)]
        else:
            self._signs = list(_signs(select or ""))
        self._is_unique = not self._signs or any(sign.is_id for sign in self._signs)

    def is_outside(self, cut: Sliced) -> bool:
        """Whether there may be a match in what was not parsed."""
        if not self._signs:
            return True
        markup, sign = cut.page.document.markup, self._signs[-1]
        return any(sign.first(markup, *gap) is not None for gap in cut.gaps())

    def is_earlier(self, cut: Sliced) -> bool:
        """Whether a match in the slices may not be the page's first."""
        if self._is_unique:
            return False
        for sign in self._signs:
            at = sign.first(cut.page.document.markup, 0, cut.slices[-1].end if cut.slices else 0)
            if at is None or any(start <= at < end for start, end, _ in cut.slices):
                return False
        return True


class Guard:
    """Knows what a rule could have found outside the slices."""

    def __init__(self, compiled: CompiledRule) -> None:
        select = compiled.rule.select
        self._all_inside = list(map(Trace, filter(None, (select, *compiled.selects_above))))
        fields = [] if select else compiled.fields.values()
        self._fields = [(f, [(find, _trace(find)) for find in f.spec.finds]) for f in fields]
        self._rivals = [(f.rival.locator, _trace(f.rival.find)) for f in fields if f.rival]
        self._parts = [] if select else [(p.name, Guard(part)) for p, part in compiled.parts]

    def trusts(self, drafts: Sequence[Draft], cut: Sliced) -> bool:
        """Whether these drafts from the slices are those that the whole page would give."""
        if any(trace.is_outside(cut) for trace in self._all_inside):
            return False
        for draft in drafts:
            for field, traces in self._fields:
                if not _is_settled(draft, field, traces, cut):
                    return False
            for rival, trace in self._rivals:
                if rival.find.needs_tree and not _is_found_alike(rival, trace, draft, cut):
                    return False
        return not self._parts or all(
            guard.trusts(draft.parts[name], cut) for draft in drafts for name, guard in self._parts
        )


def _trace(find: Find) -> Trace:
    """The find's signs. A column's `select` is for what lies in the cell, so its header is used."""
    return (
        Trace(None, find.column) if find.column else Trace(find.select, find.section or find.label)
    )


def _is_found_alike(rival: Locator, trace: Trace, draft: Draft, cut: Sliced) -> bool:
    """Whether the rival, whose text a warning quotes, has the same place on the whole page."""
    found = rival.locate(draft.page, draft.roots)
    if (found is None or rival.gathers) and trace.is_outside(cut):
        return False
    return found is None or (bool(found.texts) and _is_the_first(rival.find, trace, cut))


def _is_the_first(find: Find, trace: Trace, cut: Sliced) -> bool:
    """Whether what the find took from the slices is what it would take from the whole page."""
    if find.keep == "current" and any(_may_be_crossed_out(cut, s.start) for s in cut.slices):
        return False
    # A label's word is all over a page, and a landmark already says which one is meant.
    return bool(find.label or find.column) or not trace.is_earlier(cut)


def _is_settled(
    draft: Draft, field: CompiledField, traces: list[tuple[Find, Trace]], cut: Sliced
) -> bool:
    """Whether none of the finds that were tried could have given more on the whole page."""
    sighting = draft.sightings.get(field.prop.name)
    winner = sighting.find if sighting and sighting.reads else None
    if winner is None and any(find.needs_tree for find, _ in traces):
        if (field.spec.filled or 0) >= USUAL:
            return False
        if sighting and sighting.find.label and not sighting.texts:
            return False  # its value may start where the slice ends
    for find, trace in traces:
        gathers = field.prop.many and not (find.label or find.column)
        if (find is not winner or gathers) and find.needs_tree and trace.is_outside(cut):
            return False
        if find is winner:
            return _is_the_first(find, trace, cut)
    return True


def _may_be_crossed_out(cut: Sliced, start: int) -> bool:
    """Whether an element just outside the slice may mark it as a former price, as in a sale."""
    lead = cut.page.document.markup[max(0, start - _LEAD) : start].decode("latin-1")
    return may_be_crossed_out(lead)
