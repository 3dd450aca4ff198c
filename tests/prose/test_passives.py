"""Rules for the active voice whose roles are of different types."""

import pytest

from tests.prose.reading import read, rows

NEWS = """
classes:
  Recall:
    properties: {maker: organization, units: integer}
    rules: ["{maker} ... (recall|withdraw) {units} (bike|bicycle)"]
  Appointment:
    properties: {company: organization, who: person, post: text}
    rules: ["{company} ... appoint {who} as {post}"]
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3,000 bikes were recalled by Norda.", ["Norda|3000"]),
        ("More than 3,000 bikes will not be recalled by Norda.", ["Norda|3000|denied"]),
        ("On Monday, 300 bikes will be withdrawn by Norda, AP said.", ["Norda|300|planned"]),
        ("3,000 bikes were recalled by Monday.", []),
        ("3,000 bikes were made by Norda.", []),
        ("By Norda.", []),
        ("Jane Holt was appointed by Norda as treasurer.", ["Norda|Jane Holt|treasurer"]),
    ],
)
def test_a_passive_is_read_as_its_active(text, expected):
    records = read(NEWS, text)
    assert rows(records, "Recall") + rows(records, "Appointment") == expected
