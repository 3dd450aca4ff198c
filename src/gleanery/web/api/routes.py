"""`/api/v1`. Its routes, their parameters and the keys of their replies are kept for good."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Query
from orjson import Fragment
from starlette.responses import HTMLResponse, Response

from gleanery.advice import inert_html
from gleanery.documents import Document
from gleanery.errors import UsageError
from gleanery.records import Record, Value
from gleanery.store.reports import PageValues, RecordDetails
from gleanery.web import parameters
from gleanery.web.api import schemas
from gleanery.web.responses import as_json, link
from gleanery.web.searchers import packed
from gleanery.web.services import (
    Shared,
    TeachablePage,
    all_sites,
    changes_file,
    comparison_file,
    comparison_of,
    copy_of,
    feed_of,
    known_texts,
    next_offset,
    one_site,
    ontology_named_or_written,
    query_of,
    questions_for,
    results_file,
    sandboxed,
    thing_by_id,
    trial_outcomes,
)

PREFIX = "/api/v1"

router = APIRouter(
    prefix=PREFIX,
    responses={"4XX": {"model": schemas.Error, "description": "The request is wrong."}},
    generate_unique_id_function=lambda route: route.name,
)


@router.get("/search", response_model=schemas.SearchResults)
def search(service: Shared, asked: Annotated[parameters.SearchOrFile, Query()]) -> Response:
    """Find records or documents by word, place and value, as `gleanery search` does."""
    if asked.sort and asked.by == "document":
        raise UsageError("sort orders records; leave it out with by=document")
    if asked.format:
        return results_file(service, asked, asked.format)
    query = query_of(asked)
    found = service.search(query, packed)
    offset = next_offset(query, found.has_more)
    given = asked.model_dump(exclude_defaults=True) | {"offset": offset}
    following = offset and link(f"{PREFIX}/search", **given)
    total = (
        {"total": found.total.count, "total_is_exact": found.total.is_exact} if found.total else {}
    )
    return as_json({"results": Fragment(found.records), "next": following} | total)


@router.get("/records/{id}", response_model=list[schemas.Dossier])
def record(service: Shared, id: parameters.Text) -> Response:
    """The thing with this `@id` on each site: its values, their sources, and its history."""
    return as_json(list(map(_details, thing_by_id(service.database, id))))


@router.get("/page", response_class=HTMLResponse)
def page(
    service: Shared, source: Annotated[parameters.Text, Query(description="A record's `@source`.")]
) -> Response:
    """An archived page, as a copy that runs nothing and loads nothing."""
    return sandboxed(inert_html(copy_of(service.database, source)))


@router.get("/changes", response_model=schemas.Results)
def changes(service: Shared, asked: Annotated[parameters.ChangesOrFile, Query()]) -> Response:
    """What was added, changed and removed, newest first, under the conditions of the command."""
    if asked.format:
        return changes_file(service.database, asked, asked.format)
    feed = feed_of(service.database, asked)
    given = asked.model_dump(exclude_defaults=True) | {"before": feed.before}
    return as_json(
        {"results": feed.changes, "next": feed.before and link(f"{PREFIX}/changes", **given)}
    )


@router.get("/compare", response_model=schemas.Results)
def compare(service: Shared, asked: Annotated[parameters.ComparisonOrFile, Query()]) -> Response:
    """A row for each thing, with one property as each site has it, as `export --compare` gives."""
    if asked.format:
        return comparison_file(service.database, asked, asked.format)
    rows, offset = comparison_of(service.database, asked)
    given = asked.model_dump(exclude_defaults=True) | {"offset": offset}
    following = offset and link(f"{PREFIX}/compare", **given)
    return as_json({"results": [row.to_dict() for row in rows], "next": following})


@router.get("/sites", response_model=list[schemas.Object])
def sites(service: Shared) -> Response:
    """Each site's progress and health, as `gleanery status` prints it."""
    return as_json(all_sites(service.database))


@router.get("/site", response_model=schemas.Object)
def site(
    service: Shared,
    name: Annotated[parameters.Text, Query(description="A record's `@site`.")],
    offset: Annotated[parameters.Offset, Query(description="Rejected pages to skip.")] = 0,
) -> Response:
    """One site in full: every revision of its wrappers, their repairs, and rejected pages."""
    return as_json(one_site(service.database, name, offset))


@router.get("/review", response_model=list[schemas.Question])
def review(
    service: Shared, site: Annotated[parameters.Text, Query(description="A record's `@site`.")]
) -> Response:
    """A site's doubtful and missing properties, worst first, to be answered with `POST /teach`."""
    return as_json(list(map(asdict, questions_for(service.database, site))))


@router.get("/ontologies", response_model=dict[str, str])
def list_ontologies(service: Shared) -> Response:
    """The text of each stored and built-in ontology, by name."""
    return as_json(known_texts(service.database))


@router.put("/ontologies/{name}", status_code=204)
def save_ontology(service: Shared, name: parameters.Text, asked: parameters.OntologyText) -> None:
    """Check an ontology and store it, for crawls to use."""
    service.save_ontology(name, asked.text)


@router.post("/extract", response_model=schemas.Extracted)
def extract(service: Shared, asked: parameters.Extraction) -> Response:
    """The records of one page. Nothing is fetched or stored."""
    if asked.url:
        parameters.check_address(asked.url)
    ontology = ontology_named_or_written(service.database, asked.ontology)
    content = asked.page.encode(errors="replace")
    document = Document(asked.url or "-", content, asked.url, encoding="utf-8")
    outcomes = trial_outcomes(ontology, [document])
    records = [r.to_dict(evidence=asked.evidence) for o in outcomes for r in o.records]
    return as_json({"records": records, "reason": outcomes[-1].reason})


@router.post("/teach", response_model=schemas.Taught)
def teach(service: Shared, asked: parameters.Correction, later: BackgroundTasks) -> Response:
    """Correct a wrapper by giving the right value on one archived page, or saying there is none."""
    page = TeachablePage.at(service.database, asked.source, asked.ontology, name=asked.property)
    preview = page.preview(asked)
    if asked.save:
        service.crawls.refuse_during_round()
        page.save(preview, later)
    return as_json({"saved": asked.save, "effects": list(map(asdict, preview.effects))})


@router.get("/crawl", response_model=schemas.Progress)
def crawl_progress(service: Shared) -> Response:
    """The progress of the latest crawl that this server started."""
    return as_json(service.crawls.report())


@router.post("/crawl", response_model=schemas.Progress, status_code=202)
def start_crawl(service: Shared, asked: parameters.NewCrawl) -> Response:
    """Start a crawl. One runs at a time."""
    service.crawls.start(asked)
    return as_json(service.crawls.report(), 202)


@router.delete("/crawl", response_model=schemas.Progress)
def stop_crawl(service: Shared) -> Response:
    """Stop the crawl. Started again, it goes on where it was."""
    service.crawls.stop()
    return as_json(service.crawls.report())


@router.post("/crawl/resume", response_model=schemas.Progress, status_code=202)
def resume_crawl(service: Shared) -> Response:
    """Start the latest crawl again, with all that it was given."""
    service.crawls.resume()
    return as_json(service.crawls.report(), 202)


@router.get("/sources", response_model=list[schemas.Object])
def sources(service: Shared) -> Response:
    """Each source that has been crawled: its `ontology`, its `start`, and its latest round."""
    return as_json(service.crawls.sources())


@router.delete("/sources", response_model=schemas.Deleted)
def delete_source(service: Shared, asked: Annotated[parameters.CrawlSource, Query()]) -> Response:
    """Delete a source for good, with the records that no other source shows, and their history."""
    return as_json({"deleted": service.crawls.delete(asked)})


def _details(details: RecordDetails) -> dict[str, Value]:
    return {
        "record": details.record.to_dict(evidence=True),
        "removed_at": details.removed_at,
        "sources": list(map(_source, details.sources)),
        "changes": details.history,
    }


def _source(source: PageValues) -> dict[str, Value]:
    head = {"@source": source.source, "@url": source.url, "@last_seen": source.read_at}
    return Record(head | source.values, source.evidence).to_dict(evidence=True)
