import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.ontology.model import TYPES
from gleanery.values.conventions import site_conventions
from tests.values.recognising import readings

PIECES = [
    *"0123456789 ,.:/-+()'\"$€%½²۵٬İ\u200e\u200c\n\u00a0@&;",
    *"12|2020|1403|000| ago|years|May|Jan|دی|вчера|ft|in|kg|h|min|k|million".split("|"),
    *"half|by |Jane|St|Road|,000|.00".split("|"),
    *"PT|pm|TX|http://|.jpg|kr|USD|тел|Ltd|county|one |hundred |9999999999".split("|"),
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20)


@pytest.mark.parametrize("kind", TYPES)
@given(text=TEXTS)
def test_any_text_gives_sound_readings_or_none(kind, text):
    site = site_conventions([text], None, "a.example")
    position = 0
    for found in readings(kind, text, site, unit="cm" if kind == "quantity" else None):
        assert position <= found.start < found.end <= len(text)
        assert 0 <= found.score <= 1
        json.dumps(found.value, allow_nan=False)
        position = found.end
