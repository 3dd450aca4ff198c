"""CSS selectors that match the first element of each entry of a list, or a part of each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from gleanery.learning.names import lasting_part
from gleanery.learning.page import Element, Scope
from gleanery.learning.selectors.css import (
    Selector,
    chains,
    names_of,
    selectors_for,
    steps_of,
    tag_of,
)
from gleanery.wrappers.locate import css_string

_UNANCHORED = 2.0  # the same cards often stand in a "related" strip on the site's other pages
_FROM_THE_ENTRY = 8.0  # it breaks with the list's own selector, so any other way is better
_FILTER = 1.5
_CONTAINERS = 4
_STEPS = 4
_CONDITIONS = 3
_MODELS = 12  # entries whose descendants are compared


class ScopeMatcher:
    """Runs selectors within one scope, as replay does."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.elements = {element.node.mem_id: element for element in scope.elements}
        self._matches: dict[str, list[Element]] = {}

    def matches(self, css: str) -> list[Element]:
        if css not in self._matches:
            nodes = (node for root in self.scope.roots for node in root.node.css(css))
            found = (self.elements.get(node.mem_id) for node in nodes)
            self._matches[css] = [element for element in dict.fromkeys(found) if element]
        return self._matches[css]


def entry_selectors(starts: Sequence[Element], matcher: ScopeMatcher) -> list[Selector]:
    """The selectors that match just these elements, cheapest first; failing that, the nearest."""
    wanted = set(starts)
    strangers: dict[Selector, list[Element]] = {}
    for selector in _plain(starts, matcher):
        found = matcher.matches(selector.css)
        if wanted.issubset(found):
            strangers[selector] = [e for e in found if e not in wanted and (e.size or e.children)]
    exact = [selector for selector, extra in strangers.items() if not extra]
    nearest = sorted(strangers, key=lambda selector: (len(strangers[selector]), selector.cost))
    for selector in [s for s in nearest if strangers[s]][: 1 if exact else 3]:
        if narrowed := _narrowed(selector, starts, strangers[selector], matcher):
            exact.append(narrowed)
    return sorted(exact, key=lambda selector: selector.cost) or nearest[:2]


def _narrowed(
    selector: Selector, starts: Sequence[Element], strangers: list[Element], matcher: ScopeMatcher
) -> Selector | None:
    """The selector with the few conditions that leave out its strangers and no entry."""
    wanted = set(starts)
    for _ in range(_CONDITIONS):
        best, left = None, [e for e in strangers if e.size]
        for condition in _conditions(starts, strangers, matcher):
            found = matcher.matches(selector.css + condition.css)
            others = [e for e in found if e.size and e not in wanted]
            if wanted.issubset(found) and (len(others) < len(left) or not others):
                best, left = condition, others
                if not left:
                    break
        if best is None:
            return None
        selector, strangers = (
            Selector(selector.css + best.css, selector.cost + _FILTER + best.cost),
            left,
        )
        if not left:
            return selector
    return None


def selectors_within(scope: Scope, lineage: Sequence[Element]) -> list[Selector]:
    """Selectors for `lineage[0]` within a page or an entry, cheapest first.

    An entry's own place in its list is never used. In a run, the way leads from the first sibling:
    `dt + dd + dd`.
    """
    offers = selectors_for(lineage)
    if scope.is_page:
        return offers
    top = lineage[-1]
    if top not in scope.roots:  # a cell that spans down from a row above
        return []
    placed = re.compile(rf"^({re.escape(tag_of(top))}):nth-of-type\(\d+\)")
    offers = [Selector(placed.sub(r"\1", offer.css), offer.cost) for offer in offers]
    heads = [tag_of(scope.roots[0]), *filter(None, [scope.select])]
    way = "".join(f" + {tag_of(root)}" for root in scope.roots[1 : scope.roots.index(top) + 1])
    inner = selectors_for(lineage[:-1]) if lineage[1:] else []
    tails = [Selector(f" {s.css}", s.cost) for s in inner] or [Selector("", 0.0)]
    for extra, head in enumerate(heads if len(scope.roots) > 1 else ()):
        offers += [Selector(head + way + tail.css, 2.5 + extra + tail.cost) for tail in tails]
    if len(scope.roots) == 1 and scope.select and lineage[1:]:  # among boxes with no names
        offers += chains(Selector(scope.select, _FROM_THE_ENTRY), lineage[:-1])
    return sorted(offers, key=lambda offer: offer.cost)


def _plain(starts: Sequence[Element], matcher: ScopeMatcher) -> Iterator[Selector]:
    own = _shared_steps(starts)
    yield from (Selector(step.css, step.cost + _UNANCHORED) for step in own)
    between: list[str] = []
    level = list(dict.fromkeys(e.parent for e in starts if e.parent))
    if len(level) > 1:
        for outer in _shared_steps(level)[:2]:
            cost = outer.cost + 0.5
            yield from (Selector(f"{outer.css} > {s.css}", cost + s.cost) for s in own)
    while len(level) > 1:
        between.insert(0, tag_of(level[0]))
        level = list(dict.fromkeys(e.parent for e in level if e.parent))
    for container in _containers(level[0], matcher) if level else ():
        for step in own:
            cost = container.cost + step.cost
            chain = " > ".join([container.css, *between, step.css])
            yield Selector(chain, cost + 0.4 * len(between))
            yield Selector(f"{container.css} {step.css}", cost + 0.2)


def _containers(container: Element, matcher: ScopeMatcher) -> list[Selector]:
    """The cheapest selectors for the container, and the cheapest that match nothing else."""
    lineage = matcher.scope.lineage(container)
    offers = selectors_for(lineage) if lineage else []
    unique = (offer for offer in offers if matcher.matches(offer.css) == [container])
    chosen = [offer for offer, _ in zip(unique, range(_CONTAINERS), strict=False)]
    return list(dict.fromkeys([*offers[:2], *chosen]))


def _shared_steps(elements: Sequence[Element]) -> list[Selector]:
    """The steps that fit all of the elements, ending with their bare tag."""
    counts = Counter(step for element in elements for step in {*_steps(element)})
    shared = [s for s in _steps(elements[0]) if counts[s] == len(elements) and "href" not in s.css]
    tag = tag_of(elements[0])
    named = sorted((step for step in shared if step.css != tag), key=lambda step: step.cost)
    return [*named[:_STEPS], Selector(tag, 1.8)]


def _steps(element: Element) -> list[Selector]:
    steps, tag = steps_of(element), tag_of(element)
    if kind := (element.attributes.get("itemtype") or "").rpartition("/")[2]:
        steps.append(Selector(f"[itemtype$={css_string(f'/{kind}')}]", 0.6))
    keys = (name for name in element.attributes if name.startswith("data-"))
    return steps + [Selector(f"{tag}[{key}]", 1.7) for key in keys if lasting_part(key) == key]


def _conditions(
    starts: Sequence[Element], strangers: Sequence[Element], matcher: ScopeMatcher
) -> Iterator[Selector]:
    """CSS conditions that may tell entries from the adverts, headers or second rows among them."""
    ours = {name for start in starts for name in names_of(start)}
    theirs = [[name for name in names_of(e) if name not in ours][:1] for e in strangers if e.size]
    if all(theirs) and len(names := {names[0].css for names in theirs}) <= 2:
        yield Selector("".join(f":not({name})" for name in sorted(names)), 0.0)
    inside = [_contents(e, matcher) for e in starts[:: max(1, len(starts) // _MODELS)]]
    outside = [_contents(e, matcher) for e in strangers[:_MODELS] if e.size]
    only_ours = set.intersection(*inside).difference(*outside)
    only_theirs = set.intersection(*outside).difference(*inside) if outside else set()
    # An entry of another page may lack any part, so it is safer to name what strangers have.
    for part in sorted(only_theirs, key=lambda part: (part.cost, part.css))[:2]:
        yield Selector(f":not(:has({part.css}))", part.cost / 2)
    for part in sorted(only_ours, key=lambda part: (part.cost, part.css))[:4]:
        yield Selector(f":has({part.css})", part.cost / 2)
    yield from (Selector(f":not({name})", 0.5) for name in {n[0].css: 0 for n in theirs[:3] if n})
    yield from (Selector(f":not({group} > *)", 0.3) for group in ("thead", "tfoot"))
    yield Selector(":not(:first-child)", 1.5)
    texts = matcher.scope.layout.texts
    for said in dict.fromkeys(texts[e.start].text for e in strangers[:3] if e.size):
        if len(said) < 30 and not any(map(str.isdigit, said)):  # a repeated header, or a total
            yield Selector(f":not(:has(:lexbor-contains({css_string(said)})))", 2.0)
    yield Selector(":not(:last-child)", 2.5)
    yield from (Selector(f":nth-child(n+{first})", 3.0) for first in (3, 4))
    yield from (Selector(f":nth-child({parity})", 3.0) for parity in ("odd", "even"))


def _contents(element: Element, matcher: ScopeMatcher) -> set[Selector]:
    found = set()
    for inner in matcher.scope.layout.descendants(element)[1:80]:
        tag = tag_of(inner)
        is_heading = tag[0] == "h" and tag[1:].isdigit()
        found |= {Selector(tag, 0.9 if is_heading or tag in ("td", "th") else 2.0)}
        found.update(names_of(inner)[:2])
        spans = (name for name in ("rowspan", "colspan") if name in inner.attributes)
        found.update(Selector(f"[{name}]", 1.5) for name in spans)
    cells = (at for at, child in enumerate(element.children, 1) if child.tag == "td" and at > 1)
    found.update(Selector(f"td:nth-child({at})", 2.5 + at / 10) for at in cells)
    return found
