"""The pages for people. Each gathers what its template shows."""

from gleanery.web.pages import (
    changes,
    compare,
    crawl,
    ontologies,
    records,
    reference,
    review,
    search,
    sites,
    teach,
)

ROUTERS = [
    page.router
    for page in (
        search,
        records,
        compare,
        changes,
        sites,
        review,
        teach,
        ontologies,
        crawl,
        reference,
    )
]

__all__ = ["ROUTERS"]
