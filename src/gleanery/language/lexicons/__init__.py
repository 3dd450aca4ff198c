"""Lists of names: of places, people, months and weekdays, and the word classes made of them."""

from gleanery.language.lexicons import word_classes
from gleanery.language.lexicons.dates import date_names, joints, months_of_any_language
from gleanery.language.lexicons.gazetteer import Place, find_places, opens_a_name
from gleanery.language.lexicons.names import gender_of, is_company, is_everyday
from gleanery.language.lexicons.word_classes import word_class

__all__ = [
    "Place",
    "date_names",
    "find_places",
    "gender_of",
    "is_company",
    "is_everyday",
    "joints",
    "months_of_any_language",
    "opens_a_name",
    "word_class",
    "word_classes",
]
