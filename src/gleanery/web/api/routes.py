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
from gleanery.store.reports import Dossier, Source
from gleanery.web import parameters as asking
from gleanery.web.api import schemas as replies
from gleanery.web.responses import as_json, link
from gleanery.web.searchers import packed
from gleanery.web.services import ontologies, reports
from gleanery.web.services import search as finding
from gleanery.web.services.archive import copy_of, sandboxed
from gleanery.web.services.service import Shared
from gleanery.web.services.teaching import Pupil

PREFIX = "/api/v1"

router = APIRouter(
    prefix=PREFIX,
    responses={"4XX": {"model": replies.Error, "description": "The request is wrong."}},
    generate_unique_id_function=lambda route: route.name,
)


@router.get("/search", response_model=replies.Results)
def search(service: Shared, asked: Annotated[asking.SearchOrFile, Query()]) -> Response:
    """Find records or documents by word, place and value, as `gleanery search` does."""
    if asked.sort and asked.by == "document":
        raise UsageError("sort orders records; leave it out with by=document")
    if asked.format:
        return finding.download(service, asked, asked.format)
    query = finding.query_of(asked)
    found = service.search(query, packed)
    offset = finding.next_offset(query, found.has_more)
    given = asked.model_dump(exclude_defaults=True) | {"offset": offset}
    following = offset and link(f"{PREFIX}/search", **given)
    return as_json({"results": Fragment(found.records), "next": following})


@router.get("/records/{id}", response_model=list[replies.Dossier])
def record(service: Shared, id: asking.Text) -> Response:
    """The thing with this `@id` on each site: its values, their sources, and its history."""
    return as_json(list(map(_dossier, reports.thing(service.database, id))))


@router.get("/page", response_class=HTMLResponse)
def page(
    service: Shared, source: Annotated[asking.Text, Query(description="A record's `@source`.")]
) -> Response:
    """An archived page, as a copy that runs nothing and loads nothing."""
    return sandboxed(inert_html(copy_of(service.database, source)))


@router.get("/changes", response_model=replies.Results)
def changes(service: Shared, asked: Annotated[asking.Changes, Query()]) -> Response:
    """What was added, changed and removed, newest first."""
    feed = reports.feed(service.database, asked.site, asked.before)
    following = feed.before and link(f"{PREFIX}/changes", site=asked.site, before=feed.before)
    return as_json({"results": feed.changes, "next": following})


@router.get("/sites", response_model=list[replies.Object])
def sites(service: Shared) -> Response:
    """Each site's progress and health, as `gleanery status` prints it."""
    return as_json(reports.all_sites(service.database))


@router.get("/site", response_model=replies.Object)
def site(
    service: Shared,
    name: Annotated[asking.Text, Query(description="A record's `@site`.")],
    offset: Annotated[asking.Offset, Query(description="Rejected pages to skip.")] = 0,
) -> Response:
    """One site in full: every revision of its wrappers, their repairs, and rejected pages."""
    return as_json(reports.one_site(service.database, name, offset))


@router.get("/ontologies", response_model=dict[str, str])
def list_ontologies(service: Shared) -> Response:
    """The YAML of each stored and built-in ontology, by name."""
    return as_json(ontologies.known_texts(service.database))


@router.put("/ontologies/{name}", status_code=204)
def save_ontology(service: Shared, name: asking.Text, asked: asking.OntologyText) -> None:
    """Check an ontology and store it, for crawls to use."""
    ontologies.save(service.database, name, asked.text)


@router.post("/extract", response_model=replies.Extracted)
def extract(service: Shared, asked: asking.Extraction) -> Response:
    """The records of one page. Nothing is fetched or stored."""
    if asked.url:
        asking.check_address(asked.url)
    ontology = ontologies.named_or_written(service.database, asked.ontology)
    content = asked.page.encode(errors="replace")
    document = Document(asked.url or "-", content, asked.url, encoding="utf-8")
    outcomes = ontologies.tried_on(ontology, [document])
    records = [r.to_dict(evidence=asked.evidence) for o in outcomes for r in o.records]
    return as_json({"records": records, "reason": outcomes[-1].reason})


@router.post("/teach", response_model=replies.Taught)
def teach(service: Shared, asked: asking.Correction, later: BackgroundTasks) -> Response:
    """Correct a wrapper by giving the right value on one archived page."""
    pupil = Pupil.at(service.database, asked.source)
    preview = pupil.preview(asked.property, asked.text)
    if asked.save:
        service.crawls.refuse_during_round()
        pupil.save(preview, later)
    return as_json({"saved": asked.save, "effects": list(map(asdict, preview.effects))})


@router.get("/crawl", response_model=replies.Progress)
def crawl_progress(service: Shared) -> Response:
    """The progress of the latest crawl that this server started."""
    return as_json(service.crawls.report())


@router.post("/crawl", response_model=replies.Progress, status_code=202)
def start_crawl(service: Shared, asked: asking.NewCrawl) -> Response:
    """Start a crawl. One runs at a time."""
    service.crawls.start(asked)
    return as_json(service.crawls.report(), 202)


@router.delete("/crawl", response_model=replies.Progress)
def stop_crawl(service: Shared) -> Response:
    """Stop the crawl. Started again, it goes on where it was."""
    service.crawls.stop()
    return as_json(service.crawls.report())


def _dossier(dossier: Dossier) -> dict[str, Value]:
    return {
        "record": dossier.record.to_dict(evidence=True),
        "removed_at": dossier.removed_at,
        "sources": list(map(_source, dossier.sources)),
        "changes": dossier.history,
    }


def _source(source: Source) -> dict[str, Value]:
    head = {"@source": source.source, "@url": source.url, "@last_seen": source.read_at}
    return Record(head | source.values, source.evidence).to_dict(evidence=True)
