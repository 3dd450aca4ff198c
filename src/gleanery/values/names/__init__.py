"""The names of people and organisations."""

from gleanery.values.names.bounds import name_at, without_lead_in, without_punctuation
from gleanery.values.names.organizations import read_organization
from gleanery.values.names.people import person_score, read_person

__all__ = [
    "name_at",
    "person_score",
    "read_organization",
    "read_person",
    "without_lead_in",
    "without_punctuation",
]
