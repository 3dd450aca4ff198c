"""The cells that follow a label, and that a wrapper can reach by it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.names import Lexicon, is_known, lasting_part
from gleanery.learning.page import (
    CONTROL,
    HEADING,
    LINK,
    TIP,
    Label,
    Scope,
    Text,
    common_box,
    heading_of_first_row,
    is_among_labels,
    is_content,
    is_prompt,
    is_sub_label,
    label_before,
    names_a_tip,
    section_of,
)
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import css_string, value_after
from gleanery.wrappers.page import (
    BREAK,
    COLONS,
    SEPARATORS,
    after_dash,
    has_content,
    inline_pairs,
    is_short,
    paired,
)

_EXTENTS = (None, "line", "block", "links")


def labelled_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> list[Cell]:
    cells = _after_labels(scope, lexicons)
    return [part for cell in cells for part in _paired_cells(cell, lexicons)]


def _paired_cells(cell: Cell, lexicons: Sequence[Lexicon]) -> list[Cell]:
    """The cell, and one for each of its values if its label names several."""
    pairs = paired(cell.label.text, cell.texts[0]) if cell.label and not cell.find.take else []
    parts = (
        replace(cell, texts=[value], find=replace(cell.find, part=number), label=Label(name, 1.0))
        for number, (name, value) in enumerate(pairs, 1)
        if value and is_known(name, lexicons)
    )
    return [cell, *parts]


def _after_labels(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    texts = scope.layout.texts
    for at in scope.studied_texts:
        text, host = texts[at].text, texts[at].parent
        pairs = inline_pairs(text)
        for name, rest in pairs:
            label = Label(name, 1.0)
            if is_known(name, lexicons):
                yield from _after(scope, at, label, rest)
            else:
                yield Cell(scope, Kind.TEXT, [rest], Find(label=name), host, at, at + 1, label)
        if not pairs and is_short(text) and is_known(_with_row_heading(scope, at), lexicons):
            value = _next_content(scope, at)
            if is_among_labels(scope, at, lexicons) and (across := _opposite(scope, at)):
                yield across
            elif value is not None and (before := label_before(scope, value)):
                takes = (*_EXTENTS, "chapter") if host.flags & HEADING else _EXTENTS
                yield from _after(scope, at, before, "", takes)
        if len(text) < 200 and (count := max(x.leading(text.lstrip(SEPARATORS)) for x in lexicons)):
            *first, rest = text.lstrip(SEPARATORS).split(None, count)
            if not first[-1].endswith(COLONS) and has_content(rest):
                is_menu_item = host.flags & (LINK | CONTROL)
                label = Label(" ".join(first), 0.3 if is_menu_item else 0.75)
                yield from _after(scope, at, label, after_dash(rest), takes=("next",))


def _opposite(scope: Scope, at: int) -> Cell | None:
    texts, label = scope.layout.texts, Label(scope.layout.texts[at].text.strip(SEPARATORS), 1.0)
    find = Find(label=label.text, take="opposite")
    if found := value_after(texts[at].node, "", find)[0]:
        start = next(
            (n for n in range(at + 1, scope.end) if found[0].startswith(texts[n].text)), at
        )
        end = _end_of(scope, start, found)
        return Cell(scope, Kind.TEXT, found, find, texts[at].parent, start, end, label)
    return None


def _with_row_heading(scope: Scope, at: int) -> str:
    texts = scope.layout.texts
    heading = texts[at - 1].text if is_sub_label(scope, at) else heading_of_first_row(scope, at)
    return f"{heading} {texts[at].text}" if heading else texts[at].text


def _next_content(scope: Scope, at: int) -> int | None:
    return next((i for i in range(at + 1, scope.end) if is_content(scope, i)), None)


def _after(
    scope: Scope,
    at: int,
    label: Label,
    rest: str,
    takes: Sequence[str | None] = _EXTENTS,
) -> Iterator[Cell]:
    """The value after the label in text node `at`, in each extent that a find can take."""
    texts = scope.layout.texts
    start = at if rest else _next_content(scope, at) or at
    host = texts[at].parent
    reach = host.depth - common_box(host, start).depth
    section = None if rest else section_of(scope, at)
    without = _passed_over(texts[at + 1 : start])
    for take in takes:
        find = Find(label=label.text, take=take, reach=reach + 1, without=without)
        if found := value_after(texts[at].node, rest, find)[0]:
            end = _end_of(scope, start, found)
            kind = Kind.TEXT if sum(map(len, found)) < 500 else Kind.LONG_TEXT
            yield Cell(scope, kind, found, find, host, start, end, replace(label, section=section))


def _passed_over(texts: Sequence[Text]) -> str | None:
    """CSS for the tooltip or the prompt that these texts are in."""
    if any(map(is_prompt, texts)):
        return "option:first-child"
    boxes = (box for text in texts if text.parent.flags & TIP for box in text.parent.lineage())
    names = (lasting_part(name) for box in boxes for name in box.classes if names_a_tip(name))
    return next((f"[class*={css_string(name)}]" for name in names if name), None)


def _end_of(scope: Scope, start: int, found: Sequence[str]) -> int:
    """The text node at which as many characters as `found` has are used up."""
    left = sum(len(text.replace(" ", "").replace(BREAK, "")) for text in found)
    end = start
    while left > 0 and end < scope.end:
        left, end = left - len(scope.layout.texts[end].text.replace(" ", "")), end + 1
    return end
