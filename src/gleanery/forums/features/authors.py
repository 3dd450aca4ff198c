"""Features of a text as the name or the rank of a post's writer."""

import re

from gleanery.forums.candidates import DIGIT, is_around_a_name, is_named, leads_to_profile, names_of
from gleanery.forums.features.common import (
    FLAWS,
    Features,
    around,
    captioned,
    constant,
    label_fits,
    labelled,
    signs_of,
    varies,
)
from gleanery.forums.knowledge import says
from gleanery.forums.posts import is_edit_note
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.features import each
from gleanery.learning.page import BOLD, HEADING, LINK, Element
from gleanery.learning.study import Candidate
from gleanery.learning.targets import Hit

_SCRIPT = re.compile(r"\w+\.php|#.*")
_ANCHOR = re.compile(r"#\D+")
_COUNT = re.compile(r"[\d,.]+ |\d+\w\d+$")


def _link_around(cell: Cell) -> Element | None:
    if cell.kind is not Kind.TEXT:
        return None
    lineage = cell.scope.lineage(cell.scope.layout.texts[cell.start].parent)
    return next((e for e in lineage if e.tag == "a" and e.end >= cell.end), None)


def profile_link(candidate: Candidate) -> float:
    """How many of the posts link it to a profile.

    Two in three count as all, since guests have none.
    """
    links = filter(None, (_link_around(hit.cell) for hit in candidate.hits))
    return min(1.0, 1.5 * sum(map(leads_to_profile, links)) / len(candidate.hits))


@each
def name_in_its_link(hit: Hit, candidate: Candidate) -> float:
    if (link := _link_around(hit.cell)) is None:
        return 0.0
    name, target = (
        re.sub(r"\W|_", "", text).lower()
        for text in (hit.reads[0].span, _SCRIPT.sub("", link.attributes.get("href") or ""))
    )
    return len(name) > 2 and name in target


def _names(cell: Cell) -> list[str]:
    """The names that the markup gives a cell, the nearest first."""
    return [" ".join(cell.keys), *map(names_of, around(cell))]


@each
def named_author(hit: Hit, candidate: Candidate) -> float:
    """Whether the markup calls it an author, or it is like the other posts' writers."""
    is_known = hit.cell.element in signs_of(candidate).writers
    return is_known or any(is_named("author", text) for text in _names(hit.cell))


@each
def itself_named_author(hit: Hit, candidate: Candidate) -> float:
    return any(is_named("author", text) for text in _names(hit.cell)[:2])


@each
def named_a_name(hit: Hit, candidate: Candidate) -> float:
    return "name" in " ".join(_names(hit.cell)[:3]).lower()


@each
def stands_out(hit: Hit, candidate: Candidate) -> float:
    return bool(hit.cell.flags & (LINK | BOLD | HEADING))


@each
def comes_early(hit: Hit, candidate: Candidate) -> float:
    return 2 / (2 + max(0, hit.cell.start - hit.cell.scope.start))


@each
def no_name(hit: Hit, candidate: Candidate) -> float:
    """Whether the text is a number, an initial, a label or a path."""
    text = hit.reads[0].span
    return len(text) < 2 or not any(map(str.isalpha, text)) or ":" in text or "/" in text


@each
def a_date(hit: Hit, candidate: Candidate) -> float:
    cell = hit.cell
    is_whole = cell.kind is Kind.TEXT and not cell.find.label
    return is_whole and any(signs_of(candidate).is_date[cell.start : cell.end])


@each
def a_count(hit: Hit, candidate: Candidate) -> float:
    return _COUNT.match(hit.reads[0].span) is not None


@each
def in_pieces(hit: Hit, candidate: Candidate) -> float:
    return hit.cell.kind is Kind.TEXT and hit.cell.end - hit.cell.start > 1


@each
def many_words(hit: Hit, candidate: Candidate) -> float:
    """How long the text is, from 0 for two words to 1 for seven."""
    return min(5, max(0, hit.reads[0].span.count(" ") - 1)) / 5


@each
def rank_word(hit: Hit, candidate: Candidate) -> float:
    return says("rank", hit.reads[0].span)


@each
def button(hit: Hit, candidate: Candidate) -> float:
    """Whether it is a button, a link to the top of the page, or the heading of a column."""
    near = around(hit.cell)
    is_fixed = any(e.tag == "th" or _ANCHOR.fullmatch(e.attributes.get("href") or "") for e in near)
    text = hit.reads[0].span
    return float(is_fixed or says("replying", text) or says("button", text) or is_edit_note(text))


@each
def box_around_a_name(hit: Hit, candidate: Candidate) -> float:
    """Whether it is a box around a name, which in other posts may also say whom they answer."""
    element = hit.cell.element
    return float(element is not None and is_around_a_name(element))


@each
def named_rank(hit: Hit, candidate: Candidate) -> float:
    return float(any(is_named("rank", names_of(element)) for element in around(hit.cell)[:2]))


@each
def no_rank(hit: Hit, candidate: Candidate) -> float:
    cell, text = hit.cell, hit.reads[0].span
    is_link = any(map(leads_to_profile, around(cell)))
    return float(is_link or ":" in text or bool(DIGIT.search(text)) or cell.end - cell.start > 1)


def is_vouched_for(candidate: Candidate) -> bool:
    """Whether a link, the markup or a label says that it is a person."""
    signs = profile_link, name_in_its_link, named_author, label_fits, captioned
    return any(sign(candidate) for sign in signs)


AUTHOR = Features(
    rising=(
        profile_link,
        name_in_its_link,
        named_author,
        itself_named_author,
        named_a_name,
        labelled,
        label_fits,
        stands_out,
        comes_early,
        varies,
    ),
    falling=(
        button,
        box_around_a_name,
        constant,
        no_name,
        a_date,
        a_count,
        in_pieces,
        many_words,
        rank_word,
        named_rank,
        *FLAWS,
    ),
)
RANK = Features(rising=(rank_word, named_rank), falling=(no_rank, *FLAWS))
