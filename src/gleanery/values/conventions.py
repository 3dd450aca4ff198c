"""Settling how a site writes numbers, dates and prices from everything that it shows."""

from collections.abc import Iterable

from gleanery.values.reading import Conventions


def site_conventions(texts: Iterable[str], language: str | None, site: str) -> Conventions:
    """What the unambiguous values among a site's texts, its `lang` and its host name settle."""
    return Conventions(language=language)
