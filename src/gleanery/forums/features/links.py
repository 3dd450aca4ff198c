"""Features of a link as the post's own address."""

import re

from gleanery.forums.features.common import (
    FLAWS,
    Features,
    values_of,
)
from gleanery.forums.knowledge import says
from gleanery.forums.pages import PageKind, kind_of
from gleanery.learning.features import each
from gleanery.learning.study import Candidate
from gleanery.learning.targets import Hit

_IDS = ("id", "name", "data-id", "data-pid", "data-post-id")


@each
def has_an_anchor(hit: Hit, candidate: Candidate) -> float:
    return "#" in hit.cell.texts[0]


@each
def leads_to_a_post(hit: Hit, candidate: Candidate) -> float:
    return kind_of(f"/{hit.cell.texts[0]}") is PageKind.POST


@each
def ends_in_its_id(hit: Hit, candidate: Candidate) -> float:
    number = re.search(r"(\d+)\W*$", hit.cell.texts[0])
    ids = (e.attributes.get(name) or "" for e in hit.cell.scope.elements for name in _IDS)
    return number is not None and any(name.endswith(number[1]) for name in ids)


@each
def profile_or_action(hit: Hit, candidate: Candidate) -> float:
    target = f"/{hit.cell.texts[0]}"
    return kind_of(target) in (PageKind.PROFILE, PageKind.ACTION) or says("action", target)


def repeats(candidate: Candidate) -> float:
    values = values_of(candidate)
    return (len(values) - len(set(values))) / max(1, len(values) - 1)


PERMALINK = Features(
    rising=(has_an_anchor, leads_to_a_post, ends_in_its_id),
    falling=(profile_or_action, repeats, *FLAWS),
)
