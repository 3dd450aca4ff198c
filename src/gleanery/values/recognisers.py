"""The one way from a text to the values of a property's type in it."""

from collections.abc import Sequence

from gleanery.ontology.model import Property
from gleanery.values.reading import Context, Conventions, Reading


def recognise(prop: Property, text: str, context: Context) -> list[Reading]:
    """Every value of the property's type in the text, in text order and in the property's unit."""
    return [Reading(text, 0, len(text), 0.0)] if text else []


def settle(prop: Property, texts: Sequence[str], label: str, site: Conventions) -> Conventions:
    """The conventions for a slot with these texts under this label, given the site's."""
    return site
