"""From what the user asked for, in a call or on the command line, to a plan."""

import math
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gleanery.crawler.sources.file import read_sources
from gleanery.crawler.sources.model import Plan, Source, webhook_url
from gleanery.decoding import known_encoding
from gleanery.errors import UsageError
from gleanery.geo.systems import chosen_system
from gleanery.lifecycle.examples.rows import ExamplesLike, read_rows
from gleanery.ontology import OntologyLike, load_ontology
from gleanery.store.changes import period


def make_plan(
    ontology: OntologyLike | None = None,
    urls: Sequence[str] = (),
    sources: str | os.PathLike[str] | None = None,
    *,
    depth: int | None = None,
    delay: float | None = None,
    render: bool = False,
    encoding: str | None = None,
    crs: str | None = None,
    pseudonymise: bool = False,
    every: str | None = None,
    webhook: str | None = None,
    wrappers: str | os.PathLike[str] | None = None,
    examples: ExamplesLike | None = None,
) -> Plan:
    """The sources of the file and the URLs together. An option that is given overrides the file."""
    if isinstance(ontology, str) and ontology.lower().startswith(("http://", "https://")):
        raise UsageError("the ontology comes first, as in: gleanery crawl product https://...")
    if not sources and not (ontology and urls):
        raise UsageError("give an ontology and at least one URL, or a sources file")
    for name, number in (("depth", depth), ("delay", delay)):
        if number is not None and not 0 <= number < math.inf:
            raise UsageError(f"{name} must be 0 or more, not {number}")
    if encoding:
        known_encoding(encoding)
    if crs:
        chosen_system(crs)
    model = load_ontology(ontology) if ontology else None
    plan = read_sources(Path(sources), model) if sources else Plan(())
    listed = {source.id: source for source in plan.sources}
    given = Source(model).starting_at(urls) if model else []
    every_source = ({source.id: source for source in given} | listed).values()
    ontologies = {source.ontology for source in every_source}
    rows = {each: tuple(read_rows(examples, each)) for each in ontologies if examples is not None}
    files = [
        model.path if model else None,
        examples if isinstance(examples, str | os.PathLike) else None,
    ]
    return Plan(
        tuple(
            replace(
                source,
                depth=source.depth if depth is None else depth,
                delay=source.delay if delay is None else delay,
                render=source.render or render,
                encoding=encoding or source.encoding,
                crs=crs or source.crs,
                pseudonymise=source.pseudonymise or pseudonymise,
                wrappers=source.wrappers if wrappers is None else Path(wrappers),
                examples=rows.get(source.ontology, source.examples),
            )
            for source in every_source
        ),
        period(every) if every is not None else plan.every,
        webhook_url(webhook) if webhook is not None else plan.webhook,
        (*plan.files, *(Path(file) for file in files if file)),
        alerts=plan.alerts,
    )
