"""Properties that are named for one end of a range, or as a year."""

import pytest

from gleanery.ontology import Property
from gleanery.values import Context
from gleanery.values.readers.plain import PlainReader


@pytest.mark.parametrize(
    ("name", "kind", "text", "expected"),
    [
        ("salary_min", "money", "£30k – £40k", 30000),
        ("salary_max", "money", "£30k – £40k", 40000),
        ("salary_max", "money", "£30-40k", 40000),
        ("salaryMax", "money", "от 50 000 до 70 000 руб.", 70000),
        ("price_max", "money", "between $20 and $40", 40),
        ("price_max", "money", "from $20", None),
        ("price_min", "money", "up to $40", None),
        ("min_price", "money", "$15 (was $20 - $30)", 15),
        ("max_guests", "integer", "6 (2-3 bedrooms)", 6),
        ("min_order", "integer", "10 pieces, ships in 3-5 days", 10),
        ("cook_min", "integer", "up to 20", 20),
        ("start_date", "date", "с 3 по 5 июня 2025", "2025-06-03"),
        ("end_date", "date", "3–5 June 2025", "2025-06-05"),
        ("end_date", "date", "June 3 - July 5, 2025", "2025-07-05"),
        ("end_date", "date", "28–31 February 2023", None),
        ("end_year", "integer", "2019-21", 2021),
        ("year_built", "integer", "12 flats, 1987", 1987),
        ("sales_last_year", "integer", "300 (2023)", 300),
        ("years", "integer", "2 (until 2030)", 2),
        ("discount", "integer", "$5 off (25%)", 25),
    ],
)
def test_the_name_picks_the_value(name, kind, text, expected):
    reading = PlainReader(Property(name, kind)).one(text, Context())
    value = reading and reading.value
    assert (value["amount"] if isinstance(value, dict) else value) == expected
