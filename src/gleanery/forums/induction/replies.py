"""Finding more posts like some that were found: replies to replies lie deeper in the page."""

from collections.abc import Iterator, Sequence

from gleanery.forums.induction.fields import PostFields
from gleanery.learning.names import lasting_part
from gleanery.learning.page import Element, Scope
from gleanery.learning.readings import Region, region_at
from gleanery.learning.selectors import names_of
from gleanery.wrappers.locate import css_string
from gleanery.wrappers.page import first_in

_PARTS = ("body", "author", "date")
_NAMES = 3  # of one element


def wider_region(found: PostFields, page: Scope) -> Region | None:
    """A region with more of the page's posts, found by a name that their boxes share; else None."""
    post = found.posts[0]
    hits = (found.choices[name].hits.get(post) for name in _PARTS)
    parts = [hit.cell.element for hit in hits if hit and hit.cell.element]
    wanted = [_selector(found, name) for name in _PARTS[:2]]
    offers = [(css, found.region.span) for css in _names(post.roots[0])]
    offers += [(css, 1) for box in _boxes_of(parts, post) for css in _names(box)]
    best, most = None, (len(found.region.entries[page]), 0)
    for css, span in dict.fromkeys(offers):
        region = region_at([page], css, span)
        starts = [entry.start for entry in region.entries[page]]
        is_kept = all(any(p.start <= at < p.end for at in starts) for p in found.posts)
        count = _count(region.entries[page], wanted) if is_kept else 0
        if (merit := (count, count - len(starts))) > most:
            best, most = region, merit
    return best


def _boxes_of(parts: Sequence[Element], post: Scope) -> list[Element]:
    """The boxes that hold all of these parts and no more text than the post, outermost first."""
    around = parts[0].lineage() if parts else ()
    boxes = [box for box in around if post.start <= box.start and box.end <= post.end][::-1]
    return [box for box in boxes if all(part is box or box.holds(part) for part in parts)]


def _names(element: Element) -> Iterator[str]:
    yield from (name.css for name in names_of(element)[:_NAMES])
    generated = (name for name in element.classes[:_NAMES] if not lasting_part(name))
    yield from (f"[class~={css_string(name)}]" for name in generated)


def _selector(found: PostFields, name: str) -> str:
    """A selector for a field by its element's own name.

    The field's learned selector may lead through a box that only these posts are in.
    """
    hit = found.choices[name].hits.get(found.posts[0])
    field = next(field for field in found.rule.fields if field.name == name)
    own = _names(hit.cell.element) if hit and hit.cell.element else iter(())
    return next(own, field.finds[0].select or "*")


def _count(entries: Sequence[Scope], wanted: Sequence[str]) -> int:
    """How many entries have a text and a writer of their own; 0 if two share them."""
    found = [tuple(first_in(entry.nodes, css) for css in wanted) for entry in entries]
    whole = [nodes for nodes in found if None not in nodes]
    return len(whole) if len(set(whole)) == len(whole) else 0
