"""Saying so when a list has more entries than its page holds."""

from contextlib import suppress

from gleanery.documents import Document
from gleanery.documents.load_more import lack_of
from gleanery.errors import InputError
from gleanery.pipeline.origins import Reading


def with_lack(reading: Reading) -> Reading:
    document, outcome = reading
    if outcome and outcome.is_list and outcome.records and isinstance(document, Document):
        with suppress(InputError):  # its file has gone since it was read
            outcome.reason = outcome.reason or lack_of(document, len(outcome.records))
    return reading
