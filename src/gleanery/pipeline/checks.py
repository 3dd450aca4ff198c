"""Reading examples' pages with the stored wrappers, and learning nothing from the examples."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy

from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.corrections import (
    Correction,
    Difference,
    adapted,
    by_example,
    differences,
    given_in,
    page_of,
)
from gleanery.lifecycle.examples import ExampleRow
from gleanery.lifecycle.outcome import Outcome
from gleanery.lifecycle.repository import MemoryRepository, Repository, copies_for, unpacked
from gleanery.lifecycle.routing import Health, withhold_doubtful
from gleanery.lifecycle.sites import Site
from gleanery.ontology import Ontology
from gleanery.pipeline.examples import site_key
from gleanery.pipeline.pipeline import Pipeline


def read_as_stored(
    ontology: Ontology, repository: Repository, name: str, documents: Sequence[Document]
) -> list[Outcome]:
    """Each page of a site as its templates' wrappers now read it, with no repair.

    An ontology with classes of other kinds is read as `extract` would, and nothing is saved.
    """
    if any(cls.origin not in ("page", "list") for cls in ontology.concrete):
        pipeline = Pipeline(ontology, MemoryRepository(repository))
        return [outcome for outcome in pipeline.run(map(copy, documents)) if not outcome.more]
    site = Site.of(name, repository.load(name), Broadcast(ontology))
    edited = (adapted(old, ontology, ontology.fingerprint) for old in site.outdated)
    site.use([*site.wrappers, *(wrapper for wrapper in edited if wrapper.records)])
    visits = [site.router.visit(document) for document in documents]
    withhold_doubtful(visits, Health(), ontology)
    for visit in visits if not site.wrappers else ():
        visit.outcome.reason = f"no wrapper of {name} is stored; run extract or crawl first"
    return [visit.outcome for visit in visits]


def check(
    ontology: Ontology,
    rows: Sequence[ExampleRow],
    page_for: Callable[[ExampleRow], Document],
    repository: Repository | None,
    sites: Sequence[str] = (),
) -> list[Difference]:
    """How the pages' records differ from the rows, in their order. `sites` are the repository's.

    With no repository, the wrappers are learned from those pages as if there were no examples.
    """
    pages: dict[str, Document] = {}
    found: dict[int, list[Difference]] = {}
    for number, row in enumerate(rows):
        try:
            pages[row.source] = pages.get(row.source) or page_for(row)
        except InputError as error:
            _, source, cause = str(error).removeprefix(row.origin).split(": ", 2)
            found[number] = [Difference(row.origin, source, None, dict(row.values), cause)]
    names = {site_key(site): site for site in sites}
    outcomes: dict[Document, Outcome] = {}
    for site in dict.fromkeys(page.site for page in pages.values()):
        own = [page for page in pages.values() if page.site == site]
        if repository is None:
            read = [each for each in Pipeline(ontology).run(map(copy, own)) if not each.more]
        else:
            read = read_as_stored(ontology, repository, names.get(site_key(site), site), own)
        outcomes |= zip(own, read, strict=True)
    for number, row in enumerate(rows):
        if number not in found:
            example, outcome = Correction.of(row, pages[row.source]), outcomes[pages[row.source]]
            found[number] = differences(example, outcome.records, ontology, outcome.reason)
    return [difference for number in sorted(found) for difference in found[number]]


def as_taught(
    repository: Repository, sites: Sequence[str], page_for: Callable[[ExampleRow], Document]
) -> Callable[[ExampleRow], Document]:
    """Like `page_for`, but with the copy of a page that was kept when its row was taught."""
    wrappers = [wrapper for site in sites for wrapper in repository.load(site)]
    examples = [(w, taught) for w in wrappers for taught in by_example(w).values()]

    def copies(row: ExampleRow) -> Iterator[Document | None]:
        same = [e for e in examples if all(row.values.get(t.name) == given_in(t) for t in e[1])]
        names = {row.source}
        with suppress(InputError):
            names |= set() if row.is_url else {page_of(page_for(row))}
        own = [example for example in same if example[1][0].page in names]
        for wrapper, (first, *_) in own or (same if len(same) == 1 else ()):
            yield unpacked(first, copies_for([wrapper], repository))

    return lambda row: next(filter(None, copies(row)), None) or page_for(row)
