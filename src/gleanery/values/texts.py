"""The types `text`, `title` and `longtext`."""

from gleanery.ontology.model import Property
from gleanery.values.reading import Context, Reading

# Around this many characters a text stops being a name and starts being a paragraph.
_PARAGRAPH = 150


def read_text(prop: Property, text: str, context: Context) -> list[Reading]:
    """The text without the white space around it. Only `longtext` gets a score, by its length."""
    value = text.strip()
    if not value:
        return []
    start = len(text) - len(text.lstrip())
    score = (
        min(len(value) / _PARAGRAPH, 2) * 0.35 if prop.type == "longtext" and " " in value else 0
    )
    return [Reading(value, start, start + len(value), float(score))]
