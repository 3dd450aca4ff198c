"""A crawl's options, as a call, the command line or the web app gives them."""

import math
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path

from gleanery.crawler.sources.file import read_sources
from gleanery.crawler.sources.model import Plan, Source, webhook_url
from gleanery.decoding import known_encoding
from gleanery.errors import UsageError
from gleanery.geo.systems import chosen_system
from gleanery.lifecycle.examples import ExamplesLike, read_rows
from gleanery.ontology import OntologyLike, load_ontology
from gleanery.store.changes import period
from gleanery.store.db import DEFAULT

_Path = str | os.PathLike[str]


@dataclass(frozen=True)
class CrawlOptions:
    """The arguments and flags of `gleanery crawl`. One that is given overrides the sources file."""

    ontology: OntologyLike | None = None
    urls: Sequence[str] = field(default=(), repr=False)  # they can hold a password
    _: KW_ONLY
    sources: _Path | None = None
    db: _Path = field(default=DEFAULT, repr=False)
    depth: int | None = None
    delay: float | None = None
    render: bool = False
    encoding: str | None = None
    crs: str | None = None
    pseudonymise: bool = False
    max_pages: int | None = None
    every: str | None = None
    webhook: str | None = field(default=None, repr=False)
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers then do the extraction."""
    wrappers: _Path | None = None
    examples: ExamplesLike | None = None

    def read_plan(self) -> Plan:
        """The sources of the file and of the URLs together, from the files as they are now."""
        self._check()
        model = load_ontology(self.ontology) if self.ontology else None
        plan = read_sources(Path(self.sources), model) if self.sources else Plan(())
        given = Source(model).starting_at(self.urls) if model else []
        sources = list({source.id: source for source in (*given, *plan.sources)}.values())
        files = [model.path if model else None]
        if self.examples is not None:
            ontologies = {source.ontology for source in sources}
            rows = {each: tuple(read_rows(self.examples, each)) for each in ontologies}
            sources = [replace(source, examples=rows[source.ontology]) for source in sources]
        if isinstance(self.examples, str | os.PathLike):
            files.append(Path(self.examples))
        return replace(
            plan,
            sources=tuple(map(self._override, sources)),
            every=plan.every if self.every is None else period(self.every),
            webhook=plan.webhook if self.webhook is None else webhook_url(self.webhook),
            files=(*plan.files, *filter(None, files)),
        )

    def _check(self) -> None:
        ontology = self.ontology
        if isinstance(ontology, str) and ontology.lower().startswith(("http://", "https://")):
            raise UsageError("the ontology comes first, as in: gleanery crawl product https://...")
        if not self.sources and not (ontology and self.urls):
            raise UsageError("give an ontology and at least one URL, or a sources file")
        for name, number in (("depth", self.depth), ("delay", self.delay)):
            if number is not None and not 0 <= number < math.inf:
                raise UsageError(f"{name} must be 0 or more, not {number}")
        if self.encoding:
            known_encoding(self.encoding)
        if self.crs:
            chosen_system(self.crs)

    def _override(self, source: Source) -> Source:
        return replace(
            source,
            depth=source.depth if self.depth is None else self.depth,
            delay=source.delay if self.delay is None else self.delay,
            render=source.render or self.render,
            encoding=self.encoding or source.encoding,
            crs=self.crs or source.crs,
            pseudonymise=source.pseudonymise or self.pseudonymise,
            wrappers=source.wrappers if self.wrappers is None else Path(self.wrappers),
        )
