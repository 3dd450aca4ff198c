"""Crawling from Python."""

import os
from collections.abc import Iterator
from functools import partial

from gleanery.crawler.journal import Progress
from gleanery.crawler.planning import make_plan
from gleanery.crawler.running import Crawl
from gleanery.lifecycle.examples.rows import ExamplesLike
from gleanery.ontology import OntologyLike
from gleanery.store.db import DEFAULT


def crawl(
    ontology: OntologyLike | None = None,
    *urls: str,
    db: str | os.PathLike[str] = DEFAULT,
    sources: str | os.PathLike[str] | None = None,
    depth: int | None = None,
    delay: float | None = None,
    render: bool = False,
    encoding: str | None = None,
    crs: str | None = None,
    pseudonymise: bool = False,
    max_pages: int | None = None,
    every: str | None = None,
    webhook: str | None = None,
    cluster: str | None = None,
    wrappers: str | os.PathLike[str] | None = None,
    examples: ExamplesLike | None = None,
) -> Progress:
    """Resume the unfinished round, or run the next, and store the records in `db`.

    The options are those of `gleanery crawl`. It returns the counts when the round is over; with
    `every`, it runs until it is interrupted. It can be called inside a running event loop, as in
    a notebook. Pages that fail are warnings of the `gleanery` logger.
    """
    plan = partial(
        make_plan,
        ontology,
        urls,
        sources,
        depth=depth,
        delay=delay,
        render=render,
        encoding=encoding,
        crs=crs,
        pseudonymise=pseudonymise,
        every=every,
        webhook=webhook,
        wrappers=wrappers,
        examples=list(examples) if isinstance(examples, Iterator) else examples,
    )
    running = Crawl(plan, db, max_pages=max_pages, cluster=cluster).start()
    try:
        running.wait()
    except KeyboardInterrupt:
        running.stop()
        running.wait()
        raise
    return running.progress
