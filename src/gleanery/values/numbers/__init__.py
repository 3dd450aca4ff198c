"""Numbers in any notation, and the types made of them: counts, money and quantities."""

from gleanery.values.numbers.amounts import (
    HAS_NUMBER,
    decimal_sign,
    is_bracketed,
    is_range,
    part_after,
    plain,
)
from gleanery.values.numbers.currencies import Sign, sign_after, sign_before, sign_named
from gleanery.values.numbers.money import read_money
from gleanery.values.numbers.price_roles import has_role, is_former_price, is_rate_label
from gleanery.values.numbers.quantities import measure, read_quantities, units
from gleanery.values.numbers.scalars import read_booleans, read_numbers
from gleanery.values.numbers.scales import fraction_in, scale_in
from gleanery.values.numbers.stars import has_stars

__all__ = [
    "HAS_NUMBER",
    "Sign",
    "decimal_sign",
    "fraction_in",
    "has_role",
    "has_stars",
    "is_bracketed",
    "is_former_price",
    "is_range",
    "is_rate_label",
    "measure",
    "part_after",
    "plain",
    "read_booleans",
    "read_money",
    "read_numbers",
    "read_quantities",
    "scale_in",
    "sign_after",
    "sign_before",
    "sign_named",
    "units",
]
