"""What is measured of a slot as a place for one of a post's fields.

Each feature is a small named function that reads no other. What it is worth is the model's to say.
"""

from gleanery.forums.features.authors import (
    AUTHOR,
    RANK,
    a_date,
    is_vouched_for,
    many_words,
    name_in_its_link,
    no_name,
    profile_link,
)
from gleanery.forums.features.bodies import BODY, holds_the_author, holds_the_date
from gleanery.forums.features.dates import DATE
from gleanery.forums.features.links import PERMALINK
from gleanery.forums.features.numbers import POSITION, POST_COUNT

FEATURES = {
    "body": BODY,
    "author": AUTHOR,
    "date": DATE,
    "author_rank": RANK,
    "author_posts": POST_COUNT,
    "link": PERMALINK,
    "position": POSITION,
}

__all__ = [
    "a_date",
    "holds_the_author",
    "holds_the_date",
    "is_vouched_for",
    "many_words",
    "name_in_its_link",
    "no_name",
    "profile_link",
]
