"""Choosing the finds that reproduce a property's chosen values, and will go on doing so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from gleanery.language.folding import words
from gleanery.language.morphology import stem
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.features import is_counted, label_match, noun_beside
from gleanery.learning.page import LONG_RUN, Header, Scope
from gleanery.learning.selectors.css import last_resorts, selectors_for, steps_of
from gleanery.learning.selectors.entries import selectors_within
from gleanery.learning.selectors.tidying import tidied
from gleanery.learning.study import Candidate, Choice, Study
from gleanery.learning.targets import Hit
from gleanery.ontology import Property
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import Locator
from gleanery.wrappers.model import Field
from gleanery.wrappers.page import is_crossed_out, shared_start, tidy

_MAX_FINDS = 3
_SLACK = 20  # characters
_MODELS = 3  # cells from which selectors are made, for each find
_AMBIGUITY = 2.5  # the cost of a selector that is right only because its match comes first
_UNSURE = 4.0  # of one that would take a figure whatever its noun
_NEAR_MISS = 0.7  # a list with this much of its items right is better than no list
_BY_NUMBER = 2.5  # dearer than a class, and cheaper than counting a row's elements
_CUT = ("...", "…")


@dataclass
class _Trial:
    find: Find
    cost: float
    right: list[Scope]
    wrong: float = 0.0

    @property
    def merit(self) -> float:
        return len(self.right) - 1.5 * self.wrong


def field_for(choice: Choice, study: Study, *, spare: bool = True) -> Field | None:
    """The cheapest finds that are right on the most samples, and a spare that goes another way."""
    choice, finds = _in_full(_narrowed(_by_label(choice))), list[Find]()
    open_scopes = list(study.scopes)
    while len(finds) < _MAX_FINDS and (left := [s for s in open_scopes if s in choice.hits]):
        offers = _offers([choice.hits[scope] for scope in _spread(left)], choice, study)
        best = _best(offers, open_scopes, choice)
        if best is None:
            break
        finds.append(best.find)
        open_scopes = [s for s in open_scopes if _values(best.find, s, choice) is None]
    if not finds:
        return None
    target, hits = choice.target, list(choice.hits.values())
    shown = [hit for hit in hits if hit.cell.kind is not Kind.DATA]
    return Field(
        target.prop.name,
        tuple(tidied(find, choice) for find in finds),
        spare=_spare(finds[0], choice, study) if spare else None,
        conventions=target.reader.settle(
            [hit.reads[0].text for hit in shown or hits], choice.label, target.site
        ),
        confidence=round(min(choice.confidence, 0.99), 2),
        filled=round(1 - len(open_scopes) / len(study.scopes), 2),
    )


def find_for(candidate: Candidate, choice: Choice) -> Find | None:
    """One find that gives this candidate's values, as a warning needs for a rival."""
    other = Choice(choice.target, [], [candidate], {hit.cell.scope: hit for hit in candidate.hits})
    best = _best(
        _offers(candidate.hits[:1], other, candidate.study)[:30], candidate.study.scopes, other
    )
    return tidied(best.find, other) if best else None


def _by_label(choice: Choice) -> Choice:
    """The choice with its hits taken by their label, if they were boxes that hold label and value.

    Where the row is missing, the box in its place is another row, so the label is safer.
    """
    hits = choice.hits
    if (
        choice.is_taught
        or len(choice.chosen) != 1
        or any(h.cell.find.is_anchored for h in hits.values())
    ):
        return choice
    for candidate in choice.ranking:
        own, label = {hit.cell.scope: hit for hit in candidate.hits}, candidate.hits[0].cell.label
        if label and candidate.hits[0].cell.find.label and label_match(label, choice.target) > 0.5:
            boxes = {
                s
                for s, h in hits.items()
                if h.cell.element
                and label.text in s.layout.text(h.cell.element.start, h.cell.element.end)
            }
            is_same = boxes == own.keys() and all(_same(own[s], hits[s]) for s in own)
            if is_same and 2 * len(own) > len(hits):
                return replace(choice, hits=own)
    return choice


def _narrowed(choice: Choice) -> Choice:
    """The choice with hits that hold only the value, if a slot gives the same values that way.

    This is done for a taught price, and for a measure that is the first of several in its box: when
    it is gone, the box would give the next one.
    """
    target, hits = choice.target, choice.hits
    is_taught_price = choice.is_taught and target.prop.type == "money"
    if target.prop.many or len(choice.chosen) != 1:
        return choice
    if not (is_taught_price or target.prop.type == "quantity"):
        return choice
    for hit in hits.values():
        if is_taught_price and not hit.cell.find.is_anchored:
            continue
        rest = hit.reads[0].text[hit.reads[0].reading.end :]
        if hit.cell.find.is_anchored or not target.read([rest], Find(), hit.cell.scope.layout, ""):
            return choice
    for candidate in choice.ranking:
        own = {hit.cell.scope: hit for hit in candidate.hits}
        is_same = own.keys() == hits.keys() and all(_same(own[s], hits[s]) for s in own)
        if is_same and all(h.reads[0].span == h.reads[0].text.strip() for h in own.values()):
            return replace(choice, hits=own)
    return choice


def _in_full(choice: Choice) -> Choice:
    """The choice with the `title` attributes of any names that are cut short with an ellipsis."""
    if choice.target.prop.many or not any(
        h.cell.texts[0].endswith(_CUT) for h in choice.hits.values()
    ):
        return choice
    hits = {}
    for scope, hit in choice.hits.items():
        cell, shown = hit.cell, hit.cell.texts[0].rstrip(". …")
        for element in islice(cell.holder.lineage(), 2) if cell.holder else ():
            if (full := tidy(element.attributes.get("title") or "")).startswith(shown):
                whole = replace(cell, texts=[full], find=Find(attribute="title"), element=element)
                hit = choice.target.hit(whole) or hit
        hits[scope] = hit
    return replace(choice, hits=hits)


def _spread(scopes: Sequence[Scope]) -> Sequence[Scope]:
    return scopes[:: max(1, len(scopes) // _MODELS)][:_MODELS]


def _offers(hits: Sequence[Hit], choice: Choice, study: Study) -> list[tuple[Find, float]]:
    """Finds for these hits, and for the cells that give the same value from the same text."""
    offers: dict[Find, float] = {}
    noun = _noun_of(choice)
    for hit in hits:
        twins = [hit.cell]
        if hit.cell.element is not None and not (
            hit.cell.find.attribute or hit.cell.find.take == "above"
        ):
            twins += [
                c
                for c in study.starting_at(hit.cell.scope, hit.cell.start)
                if _same(choice.target.hit(c), hit)
            ]
        for cell in dict.fromkeys(twins):
            if cell.find.label and not _is_own_label(cell, choice):
                continue
            kept = replace(cell, find=replace(cell.find, keep=_price_kept(cell, choice)))
            for find, cost in _finds(kept):
                if choice.target.prop.many and not cell.members and not find.take:
                    cost += 1.0  # it would miss a second item that no sample happens to have
                offers.setdefault(find, cost + _UNSURE * bool(noun and not find.is_anchored))
                if noun and find.select and not (find.is_anchored or find.attribute or find.part):
                    offers.setdefault(replace(find, noun=noun), cost)
    return sorted(offers.items(), key=lambda offer: offer[1])


def _noun_of(choice: Choice) -> str | None:
    """The common start of the word beside each figure, if there is one.

    Without it, `1 bath` would pass for the bedrooms of a flat that has none.
    """
    if not choice.chosen or not is_counted(choice.chosen[0]):
        return None
    nouns = (words(noun_beside(hit, choice.target) or "") for hit in choice.hits.values())
    starts = [shared_start([noun[0], stem(noun[0])]) for noun in nouns if noun]
    return start if starts and len(start := shared_start(starts)) > 1 else None


def _is_own_label(cell: Cell, choice: Choice) -> bool:
    """Whether the cell's label is the value's own, and not just a text that precedes it today."""
    is_chosen = any(hit.cell is cell for hit in choice.hits.values())
    return is_chosen or (
        cell.label is not None
        and (cell.label.firmness == 1 or label_match(cell.label, choice.target) > 0.5)
    )


def _price_kept(cell: Cell, choice: Choice) -> str | None:
    """Which of two prices the find should keep: `current`, `former`, or None for no choice.

    A later page may be on sale when no sample was, or not be when all were.
    """
    prop, is_former = choice.target.prop, choice.target.lexicon.is_former_price
    if not prop.is_price or prop.many or cell.kind is not Kind.TEXT:
        return None
    if is_crossed_out(cell.scope.layout.texts[cell.start].parent.node):
        return "former" if is_former and not cell.find.label else None
    return None if is_former else "current"


def _same(hit: Hit | None, other: Hit) -> bool:
    return hit is not None and hit.values == other.values


def _finds(cell: Cell) -> Iterator[tuple[Find, float]]:
    find, element = cell.find, cell.element
    if cell.header and not find.label and not find.column:
        yield from _in_table_cell(cell, cell.header)
    if element is None or find.column or find.take in ("between", "above"):
        yield find, 0.0
    elif cell.scope.by == "column" and not find.label:
        return
    elif find.label:
        lineage = cell.scope.lineage(element)
        yield replace(find, select=element.tag if element.tag.isalnum() else None), 0.2
        for selector in selectors_for(lineage)[:8] if lineage else ():
            yield replace(find, select=selector.css), 0.3 + selector.cost / 2
        if cell.label and cell.label.section:
            yield replace(find, section=cell.label.section), 0.6
    else:
        lineage = cell.scope.lineage(element)
        extra = 0.5 * bool(find.take) + bool(find.part)
        if element is cell.scope.roots[0] and len(cell.scope.roots) == 1:
            yield find, extra
        for at, outer in enumerate(lineage):  # an outer element with the same text serves too
            if at and (find.take or find.attribute or cell.members or outer.size > element.size):
                break
            choices = selectors_within(cell.scope, lineage[at:]) if at < 2 else steps_of(outer)
            yield from ((replace(find, select=s.css), s.cost + extra) for s in choices)
        yield from ((replace(find, select=s.css), s.cost + extra) for s in last_resorts(lineage))


def _in_table_cell(cell: Cell, header: Header) -> Iterator[tuple[Find, float]]:
    """Finds, with their costs, by the table cell's header or else by its column's number."""
    box = cell.scope.cell_around(cell.element) if cell.element else None
    if cell.element is None or box is None or cell.find.take == "between":
        return
    way, cost = header.find, _BY_NUMBER if header.find.cell else 0.0
    find = replace(cell.find, column=way.column, section=way.section, row=way.row, cell=way.cell)
    lineage = [e for e in cell.element.lineage() if e.depth > box.depth]
    if not lineage or (
        box.size == cell.element.size and not (find.take or find.attribute or cell.members)
    ):
        yield find, cost
    for selector in selectors_for(lineage)[:6] if lineage else ():
        yield replace(find, select=selector.css), cost + selector.cost / 4


def _best(
    offers: Sequence[tuple[Find, float]], scopes: Sequence[Scope], choice: Choice
) -> _Trial | None:
    wanted = sum(scope in choice.hits for scope in scopes)
    best: _Trial | None = None
    for find, cost in offers:
        if best is not None and best.merit == wanted and cost >= best.cost:
            break
        trial = _try(_Trial(find, cost, []), scopes, choice, best.merit if best else 0.01)
        if trial is not None:
            trial.cost += _AMBIGUITY * _is_ambiguous(find, trial.right[0], choice)
            if best is None or (trial.merit, -trial.cost) > (best.merit, -best.cost):
                best = trial
    return best


def _try(trial: _Trial, scopes: Sequence[Scope], choice: Choice, bar: float) -> _Trial | None:
    """Replay a find on the scopes, giving up once it cannot reach `bar`."""
    left = sum(scope in choice.hits for scope in scopes)
    for scope in scopes:
        hit, values = choice.hits.get(scope), _values(trial.find, scope, choice)
        left -= hit is not None
        if hit is not None and values and (likeness := _likeness(values, hit.values)) >= _NEAR_MISS:
            trial.right.append(scope)
            trial.wrong += 1 - likeness
        elif values is not None:
            # Without a hit, the slot may just have missed this scope.
            trial.wrong += len(scopes) if scope in choice.empty else 1.0 if hit else 0.3
        if trial.merit + left < bar:
            return None
    return trial if trial.right else None


def _likeness(found: Sequence[object], wanted: Sequence[object]) -> float:
    if found == wanted or (len(wanted) >= LONG_RUN and found[:LONG_RUN] == wanted[:LONG_RUN]):
        return 1.0
    shared = sum(value in wanted for value in found)
    return min(0.99, shared / max(len(found), len(wanted)))


def _values(find: Find, scope: Scope, choice: Choice) -> list[object] | None:
    target, hit = choice.target, choice.hits.get(scope)
    found = Locator(find, target.prop, currency=False).locate(scope.layout.page, scope.nodes)
    if (
        found
        and hit
        and _size(found.texts, target.prop) > 2 * _size(hit.cell.texts, target.prop) + _SLACK
    ):
        return [None]  # the value may be somewhere in it today, but so may anything tomorrow
    reads = target.read(found.texts, find, scope.layout, choice.label) if found else []
    return [read.reading.value for read in reads] or None


def _size(texts: Sequence[str], prop: Property) -> int:
    return sum(map(len, texts if prop.many else texts[:1]))


def _is_ambiguous(find: Find, scope: Scope, choice: Choice) -> bool:
    if (
        not find.select
        or find.label
        or find.noun
        or find.header
        or find.cell
        or find.take == "above"
        or choice.target.prop.many
    ):
        return False
    roots = [node for node in scope.nodes if node.is_element_node]
    return sum(len(root.css(find.select)) for root in roots) > 1


def _spare(main: Find, choice: Choice, study: Study) -> Find | None:
    """A find of another kind, or at another place, that gives the same values."""
    first = next(iter(choice.hits.values()))
    scope = first.cell.scope
    others = [
        h for c in choice.ranking for h in c.hits if h.cell.scope is scope and _same(h, first)
    ]
    offers = _offers([first, *others[:4]], choice, study)
    spare = _best([o for o in offers if _is_independent(o[0], main)][:30], study.scopes, choice)
    return spare.find if spare and spare.merit >= 0.9 * len(choice.hits) else None


def _is_independent(find: Find, main: Find) -> bool:
    if main.label or main.header or main.data:
        return not (find.label or find.header) if not main.data else find.data != main.data
    names = set(re.findall(r"[.#][\w-]+|\[.*?]", main.select or "")) or {main.select or ""}
    return bool(find.label or find.data) or not any(n in (find.select or "") for n in names)
