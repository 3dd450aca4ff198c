"""Reading pages by their sites' wrappers, a window of the input at a time.

    screen:   replay and verify each page     any worker, with the wrappers as they were
    maintain: learn and repair, for one site  any worker, only where the screen found a need
    close:    flag, save, and hand on         here, in input order

Windows depend on the input alone, and a page that was screened with wrappers that have since
changed is screened again. So the output is the same however many workers there are.
"""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import islice

from gleanery.documents import Document, Unreadable
from gleanery.lifecycle.batch import note_crossings
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.outcome import Outcome, guarded
from gleanery.lifecycle.repository import Repository
from gleanery.lifecycle.routing import SAMPLE, SHORTEST_RUN, Router, Visit, spread
from gleanery.lifecycle.sites import Memory, Site
from gleanery.lifecycle.upkeep import Maintained, maintain
from gleanery.ontology import Ontology
from gleanery.pipeline.workers import Task, Workers, size_in_memory
from gleanery.wrappers.verify import MILD, Fault, Key

Page = Document | Unreadable
_Screened = tuple[Outcome, dict[Key, Fault], int, bool]

_WINDOW = 512
_WINDOW_BYTES = 32 << 20
_CHUNK = 64
_AHEAD = 32
_AHEAD_BYTES = 1 << 20
_AUDIT_EVERY = 128  # an audit costs about three pages
_ACTIVE_SITES = 600  # more than a window can have; the others keep only their wrappers
_ACTIVE_BYTES = 128 << 20
_LIKELY_SITES = 8
_RECALLED = 64


class Templated:
    def __init__(
        self, ontology: Broadcast[Ontology], repository: Repository | None, workers: Workers
    ) -> None:
        self._ontology = ontology
        self._repository = repository
        self._workers = workers
        self._sites: dict[str, Site] = {}
        self._active: OrderedDict[str, int] = OrderedDict()
        """The sites last read, with the bytes of the pages that each holds."""
        self._held = 0
        self._caught_up: set[str] = set()
        """The sites that were compared with the repository for this window."""

    def run(self, pages: Iterable[Page]) -> Iterator[tuple[Page, Outcome]]:
        pages = self._loaded_ahead(pages)
        screened = self._workers.map(pages, self._screen_here, self._screen_there, _CHUNK)
        for window in _windows((_lean(page), result) for page, result in screened):
            yield from self._read(window)
            self._evict()
            self._caught_up.clear()

    def _loaded_ahead(self, pages: Iterable[Page]) -> Iterator[Page]:
        """The pages, each read and decoded a little before its turn.

        Loading a few pages and then replaying them keeps each job's code in the CPU's caches.
        """
        loaded: deque[Page] = deque()
        held = 0
        for page in pages:
            loaded.append(page)
            held += 0 if self._workers.is_parallel else _load(page)
            if len(loaded) >= _AHEAD or held >= _AHEAD_BYTES or self._workers.is_parallel:
                while loaded:
                    yield loaded.popleft()
                held = 0
        while loaded:
            yield loaded.popleft()

    def _site(self, name: str) -> Site:
        if (site := self._sites.get(name)) is None:
            site = self._sites[name] = Site.load(name, self._repository, self._ontology)
        elif name not in self._caught_up and self._repository:
            if (revisions := self._repository.revisions(name)) != site.stored_revisions:
                site.stored_revisions = revisions
                site.catch_up(self._repository)
        self._caught_up.add(name)
        return site

    def _screen_here(self, page: Page) -> _Screened:
        outcome = guarded(page, _located)
        if not outcome.site or isinstance(page, Unreadable):
            return outcome, {}, -1, False
        return _result(self._site(outcome.site).router.visit(page))

    def _screen_there(self, pages: list[Page]) -> Task[list[_Screened]]:
        """Which site a page is of shows only when it is read, so the latest ones' wrappers go."""
        likely = islice(reversed(self._active), _LIKELY_SITES)
        return self._workers.submit(screen, {n: self._sites[n].router for n in likely}, pages)

    def _read(self, window: list[tuple[Page, _Screened]]) -> Iterator[tuple[Page, Outcome]]:
        places: dict[str, list[int]] = defaultdict(list)
        batches: dict[str, list[Visit]] = defaultdict(list)
        for place, (page, result) in enumerate(window):
            if (name := result[0].site) and isinstance(page, Document):
                places[name].append(place)
                batches[name].append(Visit(page, *result))
        self._refresh(batches)
        tasks = {
            name: self._maintenance(self._site(name), batch) for name, batch in batches.items()
        }
        outcomes: dict[int, Outcome] = {}
        for place, (page, (outcome, *_)) in enumerate(window):
            if outcome.site in tasks:
                visits = self._close(outcome.site, batches[outcome.site], tasks.pop(outcome.site))
                outcomes.update(zip(places[outcome.site], (v.outcome for v in visits), strict=True))
            yield page, outcomes.pop(place, outcome)

    def _refresh(self, batches: Mapping[str, list[Visit]]) -> None:
        """Screen again the pages that were screened without their site's present wrappers."""
        tasks = []
        for name, batch in batches.items():
            router = self._site(name).router
            stale = [visit for visit in batch if visit.edition != router.edition]
            for start in range(0, len(stale), _CHUNK):
                chunk = stale[start : start + _CHUNK]
                pages = [visit.document for visit in chunk]
                tasks.append((chunk, self._workers.submit(screen, {name: router}, pages)))
        for chunk, task in tasks:
            for visit, result in zip(chunk, task.result(), strict=True):
                visit.become(Visit(visit.document, *result))

    def _maintenance(self, site: Site, visits: list[Visit]) -> Task[Maintained] | None:
        audit = self._fails_audit(site, visits)
        if not audit and not site.needs_maintenance(visits):
            return None
        wanted = (
            visits if audit else spread([v for v in visits if v.is_stray or v.faults], _RECALLED)
        )
        known = self._recall(site, [visit.page for visit in wanted])
        return self._workers.submit(maintain, site, visits, known, audit)

    def _fails_audit(self, site: Site, visits: Sequence[Visit]) -> bool:
        """Whether a closer look at a few of the pages finds a fault.

        A change that leaves every value looking right shows only against the spares, or against
        what the page held before. If it came within the batch, the last page has it.
        """
        read = [visit for visit in visits if visit.outcome.wrapper]
        for end in range(len(read), 0, -_AUDIT_EVERY):
            found = self._hidden_faults(site, read[end - 1])
            if not MILD.issuperset(found.values()):
                return True
            # A mild fault matters only in a run of pages, and auditing them all is dear.
            earlier = reversed(read[max(0, end - SHORTEST_RUN) : end - 1])
            if found and all(found.keys() & self._hidden_faults(site, v).keys() for v in earlier):
                return True
        return False

    def _hidden_faults(self, site: Site, visit: Visit) -> dict[Key, Fault]:
        audited = site.router.visit(copy(visit.document), audit=True)
        note_crossings(audited, self._recall(site, [visit.page]).pages.get(visit.page))
        return {k: fault for k, fault in audited.faults.items() if visit.faults.get(k) is not fault}

    def _recall(self, site: Site, pages: Iterable[str]) -> Memory:
        """The values that these pages last held, or none if the site has no current wrapper.

        After a change of the ontology, old values may mean something else.
        """
        return site.memory.of(pages, self._repository) if site.wrappers else Memory()

    def _close(
        self, name: str, visits: Sequence[Visit], task: Task[Maintained] | None
    ) -> Sequence[Visit]:
        if task is not None:
            done = task.result()
            self._sites[name], visits = done.site, done.visits
            if self._repository is not None:
                for wrapper, reason in done.changed:
                    self._repository.save(wrapper, reason)
        site = self._sites[name]
        if site.conclude(visits) and self._repository:
            self._repository.remember(name, site.memory.pages, site.memory.lists)
        self._activate(site)
        return visits

    def _activate(self, site: Site) -> None:
        held = sum(map(size_in_memory, site.held))
        self._held += held - self._active.pop(site.name, 0)
        self._active[site.name] = held

    def _evict(self) -> None:
        while len(self._active) > _ACTIVE_SITES or self._held > _ACTIVE_BYTES:
            name, held = self._active.popitem(last=False)
            self._sites[name].let_go()
            self._held -= held


def screen(routers: Mapping[str, Router], pages: list[Page]) -> list[_Screened]:
    """Each page as its site's wrappers read it; if those are not given, only its site."""
    results: list[_Screened] = []
    for page in map(_lean, pages):
        outcome = guarded(page, _located)
        if outcome.site in routers and isinstance(page, Document):
            results.append(_result(routers[outcome.site].visit(page)))
        else:
            results.append((outcome, {}, -1, False))
    return results


def _load(page: Page) -> int:
    """Have a page read and decoded, and give its size."""
    with suppress(Exception):  # screening meets the same fault, and reports it
        if isinstance(page, Document) and page.has_tree and page.site:
            return len(page.markup)
    return 0


def _located(document: Document) -> Outcome:
    return Outcome(document.source, document.site)


def _result(visit: Visit) -> _Screened:
    return visit.outcome, visit.faults, visit.edition, visit.is_stray


def _lean(page: Page) -> Page:
    """A copy without the text and the tree that reading it left behind."""
    return page if isinstance(page, Unreadable) else copy(page)


def _windows(screened: Iterable[tuple[Page, _Screened]]) -> Iterator[list[tuple[Page, _Screened]]]:
    """The pages in windows. One runs on a little if it would end just after a site has begun."""
    window: list[tuple[Page, _Screened]] = []
    held = run = 0
    last = ""
    for item in screened:
        site = item[1][0].site
        is_full = len(window) >= _WINDOW or held >= _WINDOW_BYTES
        if is_full and (site != last or run >= SAMPLE):
            yield window
            window, held = [], 0
        window.append(item)
        held += size_in_memory(item)
        run, last = run + 1 if site == last else 1, site
    if window:
        yield window
