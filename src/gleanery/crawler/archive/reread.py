"""Bringing stored records into line with a corrected wrapper, from the archive alone."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from gleanery.crawler.archive.pages import archived
from gleanery.ontology import Ontology
from gleanery.pipeline import Pipeline, Status
from gleanery.store.db import Database
from gleanery.store.ingest import Writer


def reread_steps(
    database: Database, ontology: Ontology, site: str, sources: Sequence[str], at_once: int = 100
) -> list[Callable[[], None]]:
    """The steps, each one transaction, that read these archived pages again.

    Whatever they change is stored as a correction.
    """
    writer = Writer(database, ontology)
    pipeline, run = Pipeline(ontology, writer.repository), time.time()

    def read_again(start: int) -> None:
        pages = (archived(database, source) for source in sources[start : start + at_once])
        outcomes = pipeline.run(filter(None, pages))
        read = [outcome for outcome in outcomes if outcome.status == Status.READ]
        with database.transaction() as connection:
            writer.add(connection, read, at=time.time(), run=run, reread=True)
            if start + at_once >= len(sources):
                writer.settle(connection, [site], at=time.time(), run=run)

    return [partial(read_again, start) for start in range(0, len(sources), at_once)]
