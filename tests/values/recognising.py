"""Reading one text as one type, as on a page fetched at noon on Saturday 15 June 2024."""

from datetime import UTC, datetime

from gleanery.ontology import Property
from gleanery.values import Context, Conventions
from gleanery.values.recognisers import recognise

FETCHED = datetime(2024, 6, 15, 12, 0, tzinfo=UTC)


def readings(kind, text, site=None, *, name="thing", **options):
    context = Context(site or Conventions(), "https://shop.example/bikes/7", lambda: FETCHED)
    return recognise(Property(name, kind, **options), text, context)


def best(kind, text, site=None, **options):
    return max(readings(kind, text, site, **options), key=lambda found: found.score, default=None)


def score(kind, text, **options):
    found = best(kind, text, **options)
    return found.score if found else 0
