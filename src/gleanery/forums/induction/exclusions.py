"""What has to be left out of a box that holds more than the post's text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gleanery.forums.candidates import USUALLY, BodyStudy, is_quote, is_trimming, parts_of
from gleanery.forums.knowledge import table
from gleanery.learning.page import Element
from gleanery.learning.selectors import names_of, steps_of
from gleanery.wrappers.finds import Find

_HEADER = 6  # text nodes
_A_HEADERS_WORDS = 40  # characters of its own, such as a name


@dataclass
class Exclusions:
    parts: list[Element]
    selectors: list[str]
    prefix: str | None
    """Words of the template, such as `says:`, that no element of their own holds."""

    def cut_from(self, find: Find) -> Find:
        selectors = [*self.selectors, *table("markup")["trimming"]]
        return replace(find, without=", ".join(dict.fromkeys(selectors)), prefix=self.prefix)


def trimmings_of(boxes: Sequence[Element], study: BodyStudy) -> Exclusions:
    parts = list(_fixed_parts(boxes, study))
    dated = [part for part in parts if study.signs.has_post_date(part, part)]
    prefixes = []
    # Where the date opens the box, all that stands before it is the post's header.
    for date in dated if len(dated) >= USUALLY * len(boxes) else ():
        if (box := date.parent) is not None and date.start - box.start < _HEADER:
            parts += [child for child in box.children if child.size and child.end <= date.start]
            texts = study.signs.layout.texts[box.start : date.start]
            prefixes.append(" ".join(text.text for text in texts if text.parent is box))
    selectors = dict.fromkeys(filter(None, map(_selector, parts)))
    safe = [css for css in selectors if _takes_no_words(css, boxes, parts, study)]
    return Exclusions(parts, safe, (prefixes[0] or None) if len(set(prefixes)) == 1 else None)


def _takes_no_words(
    css: str, boxes: Sequence[Element], parts: Sequence[Element], study: BodyStudy
) -> bool:
    """Whether the selector leaves out none of the posts' own words.

    A selector by place, such as `div > div:nth-of-type(1)`, may match deeper down as well.
    """
    signs, taken = study.signs, {node for box in boxes for node in box.node.css(css)}
    meant = {at for part in parts for at in range(part.start, part.end)}
    inside = (e for box in boxes for e in signs.layout.descendants(box)[1:] if e.node in taken)
    return not any(signs.is_prose[at] for e in inside for at in set(range(e.start, e.end)) - meant)


def _fixed_parts(boxes: Sequence[Element], study: BodyStudy) -> Iterator[Element]:
    """The parts that are named a signature or a toolbar, or that the template gives every post."""
    by_role: dict[str, list[Element]] = defaultdict(list)
    for part in (part for box in boxes for part in parts_of(box)):
        by_role[part.role].append(part)
    words = sum(study.signs.prose(box.start, box.end) for box in boxes)
    for parts in by_role.values():
        if 2 * sum(study.signs.prose(part.start, part.end) for part in parts) > words:
            continue
        fixed = [part for part in parts if _is_fixed(part, study)]
        yield from filter(is_trimming, parts)
        if len({part.parent for part in fixed}) >= max(2, USUALLY * len(boxes)):
            yield from fixed


def _is_fixed(part: Element, study: BodyStudy) -> bool:
    if is_quote(part) or study.signs.prose(part.start, part.end) > _A_HEADERS_WORDS:
        return False
    return study.signs.has_date(part, part) or study.template_texts(part) > 0


def _selector(part: Element) -> str | None:
    """The selector of a part: its name, or else its place.

    A bare tag would not do, since posts use the same tags in their own text.
    """
    if names := names_of(part):
        return names[0].css
    if part.parent is None or not part.tag.isalnum():
        return None
    like = [sibling for sibling in part.parent.children if sibling.tag == part.tag]
    is_late = 2 * part.start > part.parent.start + part.parent.end and part.end == part.parent.end
    place = "last-child" if is_late else f"nth-of-type({like.index(part) + 1})"
    return f"{steps_of(part.parent)[0].css} > {part.tag}:{place}"
