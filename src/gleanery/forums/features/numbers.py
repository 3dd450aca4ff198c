"""Features of a number as the writer's count of posts, or as the post's position."""

import re
from itertools import pairwise

from gleanery.forums.candidates import DIGIT, names_of
from gleanery.forums.features.common import (
    FLAWS,
    Features,
    around,
    captioned,
    label_fits,
    labelled,
    named_in_markup,
)
from gleanery.learning.features import each
from gleanery.learning.study import Candidate
from gleanery.learning.targets import Hit

_SCORE = re.compile("reputation|score|vote|karma", re.IGNORECASE)


@each
def counts_posts(hit: Hit, candidate: Candidate) -> float:
    """Whether the number stands in a text that calls it a count of posts.

    The ontology's expressions take a number out of a longer text only if it is called so.
    """
    return float(sum(map(str.isalpha, hit.reads[0].text)) > 2)


@each
def among_other_numbers(hit: Hit, candidate: Candidate) -> float:
    """Whether the cell holds several numbers.

    In `Threads 4 Posts 87` each number stands beside both words.
    """
    texts = hit.cell.scope.layout.texts[hit.cell.start : hit.cell.end]
    return float(sum(DIGIT.search(text.text) is not None for text in texts) > 1)


def counts_up(candidate: Candidate) -> float:
    """Whether the numbers rise, and by one between the first posts, which are neighbours."""
    steps = [b.values[0] - a.values[0] for a, b in pairwise(candidate.hits)]
    rises = set(steps[:3]) <= {1} and min(steps, default=1) > 0
    is_marked = all(hit.cell.texts[0][0] in "#№" for hit in candidate.hits)
    if not steps:  # a post's id is printed in the same way
        (hit,) = candidate.hits
        links = (e.attributes.get("href") or "" for e in around(hit.cell))
        rises = hit.values == [1] or not any(link.endswith(hit.reads[0].span) for link in links)
    is_score = any(_SCORE.search(names_of(e)) for e in around(candidate.hits[0].cell))
    return float(rises and (is_marked or (len(candidate.hits) > 3 and not is_score)))


POST_COUNT = Features(
    rising=(counts_posts, labelled, label_fits, captioned, named_in_markup),
    falling=(among_other_numbers, *FLAWS),
)
POSITION = Features(rising=(counts_up,), falling=FLAWS)
