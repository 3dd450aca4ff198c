"""Features of the property alone: what sort of value is wanted, and among which others."""

from gleanery.learning.study import Study
from gleanery.learning.targets import Target


def wants_a_title(target: Target, study: Study) -> float:
    return target.prop.type == "title"


def wants_a_text(target: Target, study: Study) -> float:
    return target.prop.type == "text"


def wants_prose(target: Target, study: Study) -> float:
    return target.prop.type == "longtext" or target.kind == "prose"


def wants_a_name(target: Target, study: Study) -> float:
    names = ("person", "organization", "place", "address")
    return target.prop.type in names or (target.is_free and target.kind in (*names, "name"))


def wants_a_person(target: Target, study: Study) -> float:
    return target.prop.type == "person"


def wants_a_place(target: Target, study: Study) -> float:
    return target.prop.type in ("place", "address", "geometry")


def wants_a_number(target: Target, study: Study) -> float:
    return target.prop.type in ("integer", "number") and not target.prop.is_price


def wants_a_measure(target: Target, study: Study) -> float:
    return target.prop.type in ("quantity", "duration")


def wants_money(target: Target, study: Study) -> float:
    return target.prop.is_price


def wants_a_date(target: Target, study: Study) -> float:
    return target.prop.type in ("date", "time") or target.prop.is_year


def wants_a_link(target: Target, study: Study) -> float:
    return target.prop.type == "url"


def wants_an_image(target: Target, study: Study) -> float:
    return target.prop.type == "image"


def wants_a_code(target: Target, study: Study) -> float:
    return target.is_free and target.kind == "code"


def wants_a_category(target: Target, study: Study) -> float:
    return target.kind == "category" or target.prop.type == "boolean"


def wants_several(target: Target, study: Study) -> float:
    return target.prop.many


def has_a_vocabulary(target: Target, study: Study) -> float:
    return bool(target.prop.vocabulary)


def has_examples(target: Target, study: Study) -> float:
    return bool(target.prop.examples)


def is_narrowed(target: Target, study: Study) -> float:
    prop = target.prop
    return bool(prop.regex or prop.pattern or None not in (prop.min, prop.max))


def has_looks(target: Target, study: Study) -> float:
    return target.has_looks


def named_as_its_type(target: Target, study: Study) -> float:
    return target.lexicon.is_plain


def others_of_its_type(target: Target, study: Study) -> float:
    return min(4, len(_alike(target, study)))


def second_of_its_type(target: Target, study: Study) -> float:
    """Whether another property of this type has the type's plain name, and this one has not.

    A page's lone price is the price and not the regular price, and its lone date is no deadline.
    """
    others = _alike(target, study)
    return not target.lexicon.is_plain and any(other.lexicon.is_plain for other in others)


def _alike(target: Target, study: Study) -> list[Target]:
    """The other properties whose values cannot be told from its own."""
    prop = target.prop
    others = (other for other in study.targets if other is not target)
    looks = prop.type, prop.unit, prop.is_year
    return [t for t in others if (t.prop.type, t.prop.unit, t.prop.is_year) == looks]


FEATURES = (
    wants_a_title,
    wants_a_text,
    wants_prose,
    wants_a_name,
    wants_a_person,
    wants_a_place,
    wants_a_number,
    wants_a_measure,
    wants_money,
    wants_a_date,
    wants_a_link,
    wants_an_image,
    wants_a_code,
    wants_a_category,
    wants_several,
    has_a_vocabulary,
    has_examples,
    is_narrowed,
    has_looks,
    named_as_its_type,
    others_of_its_type,
    second_of_its_type,
)
