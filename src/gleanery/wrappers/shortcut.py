"""Deciding whether what was read from a page's slices is what the whole page would give."""

import re
from collections.abc import Sequence
from hashlib import blake2b

from gleanery.wrappers.drafts import Draft
from gleanery.wrappers.finds import Find
from gleanery.wrappers.grammar import settings_of
from gleanery.wrappers.model import Wrapper, rules_in
from gleanery.wrappers.rules import CompiledField, CompiledRule
from gleanery.wrappers.slicing import Sliced

USUAL = 0.9
"""A field that this share of the sample had is missed only after a look at the whole page."""

_ARGUMENTS = re.compile(r"\([^()]*\)")
_NAMED = re.compile(r"""([.#])([\w-]+)(?![\w\\-])|\[([\w-]+)=["']?([\w:.-]+)["']?\]|\[[^]]*\]""")
_LEAD = 200  # bytes of an attribute that may come before the name that is looked for


def digest_of(wrapper: Wrapper) -> str:
    """Changes with anything that decides where the wrapper looks."""
    names = sorted(settings_of(Find))
    places = [
        (
            rule.select,
            rule.span,
            rule.data,
            [[_given(find, names) for find in f.finds] for f in rule.fields],
        )
        for rule in rules_in(wrapper.records)
    ]
    return blake2b(
        repr((places, wrapper.marks)).encode(errors="replace"), digest_size=4
    ).hexdigest()


def _given(find: Find, names: list[str]) -> list[tuple[str, object]]:
    return [(name, value) for name in names if (value := getattr(find, name)) is not None]


def needs_tree(find: Find) -> bool:
    return not (find.data or find.address)


class Trace:
    """Bytes that a page must have wherever a find or a selector matches."""

    def __init__(self, select: str | None, label: str | None = None) -> None:
        self._needle, self._before, self._after = b"", re.compile(b""), re.compile(b"")
        if label and (word := re.match(r"\W*(\w+)", label)):
            self._needle = word[1].encode()
            self._before = re.compile(rb">(?:&#?\w+;|[^\w<>])*\Z")
        elif select and "," not in select:
            self._look_for_name(select)

    def _look_for_name(self, select: str) -> None:
        while _ARGUMENTS.search(select):  # what `:not(...)` names need not be there
            select = _ARGUMENTS.sub("", select)
        if names := [name for name in _NAMED.finditer(select) if name[2] or name[4]]:
            sign, word, attribute, value = names[-1].groups()
            attribute = attribute or {".": "class", "#": "id"}[sign]
            self._needle = (word or value).encode()
            lead = rb"""(?i)%s\s*=\s*["']?(?:[^"'<>=]*\s)?\Z"""
            self._before = re.compile(lead % attribute.encode())
            self._after = re.compile(rb"""[\s"'>]""")

    def is_outside(self, cut: Sliced) -> bool:
        """Whether there may be a match in what was not parsed."""
        if not (needle := self._needle):
            return True
        markup = cut.page.document.markup
        for at, end in cut.gaps():
            while (at := markup.find(needle, at, end)) >= 0:
                if self._after.match(markup, at + len(needle)):
                    if self._before.search(markup, max(0, at - _LEAD), at):
                        return True
                at += len(needle)
        return False


class Guard:
    """Knows what a rule could have found outside the slices."""

    def __init__(self, compiled: CompiledRule) -> None:
        select = compiled.rule.select
        self._entries = Trace(select) if select else None
        self._fields = [] if select else [(f, _traces(f)) for f in compiled.fields.values()]
        self._parts = [] if select else [(p.name, Guard(part)) for p, part in compiled.parts]

    def trusts(self, drafts: Sequence[Draft], cut: Sliced) -> bool:
        if self._entries is not None:
            return not self._entries.is_outside(cut)
        return all(
            all(_is_settled(draft, field, traces, cut) for field, traces in self._fields)
            and all(guard.trusts(draft.parts[name], cut) for name, guard in self._parts)
            for draft in drafts
        )


def _traces(field: CompiledField) -> list[tuple[Find, Trace]]:
    return [(f, Trace(f.select, f.section or f.label or f.column)) for f in field.spec.finds]


def _is_settled(
    draft: Draft, field: CompiledField, traces: list[tuple[Find, Trace]], cut: Sliced
) -> bool:
    """Whether none of the finds that were tried could have given more on the whole page."""
    sighting = draft.sightings.get(field.prop.name)
    winner = sighting.find if sighting and sighting.reads else None
    if winner is None and any(needs_tree(find) for find, _ in traces):
        if (field.spec.filled or 0) >= USUAL:
            return False
        if sighting and sighting.find.label and not sighting.texts:
            return False  # its value may start where the slice ends
    for find, trace in traces:
        gathers = field.prop.many and not (find.label or find.column)
        if (find is not winner or gathers) and needs_tree(find) and trace.is_outside(cut):
            return False
        if find is winner:
            break
    return True
