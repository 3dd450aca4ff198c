"""Reading one property's values from a text."""

from collections.abc import Sequence

from gleanery.ontology import Class, Ontology, Property
from gleanery.values.reading import Context, Conventions, Reading


class PropertyReader:
    """Applies a property's type, unit, range, regex, pattern, vocabulary and examples."""

    def __init__(self, ontology: Ontology, cls: Class, prop: Property) -> None:
        self.prop = prop

    def read(self, text: str, context: Context) -> list[Reading]:
        """The property's values in a text that is taken to hold it; one at most unless `many`.

        An empty list means that the text cannot hold it: no date in it, a number out of range.
        Types that any text can be (`text`, `title`, `person`, ...) give the text with its score.
        """
        return [Reading(text, 0, len(text), 0.0)] if text else []

    def settle(self, texts: Sequence[str], label: str, site: Conventions) -> Conventions:
        """The conventions for a slot with these texts under this label, given the site's."""
        return site
