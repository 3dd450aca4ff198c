"""The members of a nested list, such as a product's variants, as rows of their own."""

from collections.abc import Iterator

from gleanery.export.job import Row
from gleanery.ontology import Class, Ontology, Property

_OWNER = ("@id", "@site", "@source")


def nested_lists(cls: Class, ontology: Ontology | None) -> list[Property]:
    classes = ontology.classes if ontology else {}
    return [prop for prop in cls.properties.values() if prop.many and prop.type in classes]


def sheet_name(cls: str, prop: Property) -> str:
    return f"{cls}_{prop.name}"


def members_of(row: Row, ontology: Ontology | None) -> Iterator[tuple[str, Row]]:
    """Each member with the name of its sheet. It names its record by title, id, site and source."""
    cls = ontology.classes.get(str(row.get("@type"))) if ontology else None
    if cls is None:
        return
    for prop in nested_lists(cls, ontology):
        titles = [name for name, each in cls.properties.items() if each.type == "title"]
        owner = {"@parent": row.get(titles[0]) if titles else None}
        owner |= {key: row[key] for key in _OWNER if key in row}
        if warning := row.get("@warnings", {}).get(prop.name):
            owner["@warnings"] = {prop.name: warning}
        for member in row.get(prop.name) or ():
            if isinstance(member, dict):
                yield sheet_name(cls.name, prop), {"@type": prop.type, **member, **owner}
