"""The ontology model, which every file form is read into."""

from gleanery.ontology.model.classes import (
    NUMERIC_TYPES,
    ON_ANY_PAGE,
    PROPERTY_KEYS,
    TYPES,
    Class,
    Origin,
    Property,
    is_title_name,
    labels_of,
)
from gleanery.ontology.model.data import present, property_data
from gleanery.ontology.model.ontology import VERSION, Ontology, Referent

__all__ = [
    "NUMERIC_TYPES",
    "ON_ANY_PAGE",
    "PROPERTY_KEYS",
    "TYPES",
    "VERSION",
    "Class",
    "Ontology",
    "Origin",
    "Property",
    "Referent",
    "is_title_name",
    "labels_of",
    "present",
    "property_data",
]
