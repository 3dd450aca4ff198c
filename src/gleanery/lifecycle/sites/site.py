"""All that is remembered about one site between batches of its pages."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2s

from gleanery.documents import Document
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.repository import Repository, copies_for
from gleanery.lifecycle.routing import Health, Router, Visit, is_fixed, withhold_doubtful
from gleanery.lifecycle.sites.gaps import leads, postpone
from gleanery.lifecycle.sites.memory import Memory
from gleanery.lifecycle.sites.refusals import Refusals
from gleanery.ontology import Ontology
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Wrapper

_WELL_SAMPLED = 8
_FULL_SAMPLE = 10
_MAX_WRAPPERS = 40
_HOST = re.compile(r"(localhost|(?=.{0,100}$)[a-z0-9-]+(\.[a-z0-9-]+)+)(:\d+)?")


@dataclass
class Site:
    name: str
    router: Router
    outdated: list[Wrapper] = field(default_factory=list)
    """The wrappers that were learned with another version of the ontology."""
    retired: list[Wrapper] = field(default_factory=list)
    """The wrappers that repairs replaced. One comes back if its template is still in use."""
    ids: set[str] = field(default_factory=set)
    inherited: set[str] = field(default_factory=set)
    """The ids of the wrappers that earlier runs left."""
    stored_revisions: Mapping[str, int] = field(default_factory=dict)
    """The revisions in the repository, when it was last looked at."""
    health: defaultdict[str, Health] = field(default_factory=lambda: defaultdict(Health))
    refusals: Refusals = field(default_factory=Refusals)
    unread: dict[str, Document] = field(default_factory=dict)
    """The latest pages that no wrapper read."""
    memory: Memory = field(default_factory=Memory)
    copies: dict[str, bytes] = field(default_factory=dict)
    """The packed pages of its wrappers' examples."""

    @classmethod
    def load(
        cls, name: str, repository: Repository | None, ontology: Broadcast[Ontology]
    ) -> "Site":
        site = cls.of(name, repository.load(name) if repository else [], ontology)
        site.copies = copies_for([*site.wrappers, *site.outdated], repository) if repository else {}
        return site

    @classmethod
    def of(cls, name: str, kept: Sequence[Wrapper], ontology: Broadcast[Ontology]) -> "Site":
        site = cls(name, Router(ontology, (), 0))
        current: list[Wrapper] = []
        taught: dict[str, object] = {}
        classes = ontology.value.classes
        others = {name for name, cls in classes.items() if cls.origin not in ("page", "list")}
        kept = [w for w in kept if others.isdisjoint(rule.name for rule in w.records)]
        for wrapper in sorted(kept, key=lambda wrapper: -wrapper.revision):
            is_valid = is_fixed(wrapper) or wrapper.fingerprint == ontology.value.fingerprint
            if wrapper.id not in site.ids:
                (current if is_valid else site.outdated).append(wrapper)
            # The revision before a correction misreads the same design, and must not come back.
            elif is_valid and not is_fixed(wrapper) and wrapper.taught == taught[wrapper.id]:
                site.retired.append(wrapper)
            site.ids.add(wrapper.id)
            taught.setdefault(wrapper.id, wrapper.taught)
        site.inherited = set(site.ids)
        site.router = Router(ontology, sorted(current, key=_age), 0)
        return site

    @property
    def ontology(self) -> Ontology:
        return self.router.ontology.value

    @property
    def wrappers(self) -> Sequence[Wrapper]:
        return self.router.wrappers

    @property
    def held(self) -> list[Document]:
        sorts = [sort for w in self.health.values() for sort in (w.healthy, w.ailing)]
        return [document for sort in (self.unread, *sorts) for document in sort.values()]

    def put(self, wrapper: Wrapper) -> None:
        """Start using a new wrapper or revision."""
        self.ids.add(wrapper.id)
        others = [other for other in self.wrappers if other.id != wrapper.id]
        if len(others) >= _MAX_WRAPPERS:
            others.remove(min(others, key=self._worth_keeping))
        self.use(sorted([*others, wrapper], key=_age))

    def _worth_keeping(self, wrapper: Wrapper) -> tuple[bool, int]:
        return is_fixed(wrapper) or bool(wrapper.taught), self.health[wrapper.id].pages

    def catch_up(self, repository: Repository) -> None:
        """Take the revisions that someone else has saved meanwhile, such as a taught one."""
        own = {wrapper.id: wrapper.revision for wrapper in (*self.wrappers, *self.outdated)}
        stored = Site.load(self.name, repository, self.router.ontology)
        self.copies |= stored.copies
        for wrapper in stored.wrappers:
            is_new = wrapper.id not in self.ids
            if is_new or wrapper.revision > own.get(wrapper.id, wrapper.revision):
                self.outdated = [old for old in self.outdated if old.id != wrapper.id]
                self.retired = [old for old in self.retired if old.id != wrapper.id]
                self.health.pop(wrapper.id, None)
                self.inherited.add(wrapper.id)
                self.put(wrapper)

    def use(self, wrappers: Sequence[Wrapper]) -> None:
        self.router = Router(self.router.ontology, wrappers, self.router.edition + 1)

    def named(self, wrapper: Wrapper) -> Wrapper:
        """The wrapper as the first revision of a new one of this site."""
        return replace(wrapper, id=wrapper_id(self.name, self.ids), site=self.name, revision=1)

    def read_by(self, wrapper: Wrapper, visits: Sequence[Visit]) -> list[Visit]:
        return [visit for visit in visits if visit.outcome.wrapper == wrapper.id]

    def is_thin(self, wrapper: Wrapper, visits: Sequence[Visit]) -> bool:
        """Whether the wrapper was learned from so few pages that newer ones would improve it."""
        if not wrapper.sampled or wrapper.sampled >= _WELL_SAMPLED or not visits:
            return False
        if is_fixed(wrapper) or any(each.copy not in self.copies for each in wrapper.taught):
            return False
        if any(is_edited(spec) for rule in wrapper.records for spec in rule.fields):
            return False
        health = self.health[wrapper.id]
        pages = {*health.healthy, *health.ailing, *(visit.page for visit in visits)}
        tried = max(wrapper.sampled, health.studied)
        return tried < _WELL_SAMPLED and len(pages) >= min(_FULL_SAMPLE, 2 * tried + 1)

    def needs_maintenance(self, visits: Sequence[Visit]) -> bool:
        if any(visit.is_stray for visit in visits) or any(old.taught for old in self.outdated):
            return True
        return any(
            self.health[wrapper.id].needs_study(wrapper, own)
            or self.is_thin(wrapper, own)
            or leads(wrapper, self.health[wrapper.id], own, self.ontology)
            for wrapper in self.wrappers
            if (own := self.read_by(wrapper, visits))
        )

    def conclude(self, visits: Sequence[Visit]) -> bool:
        """Close a batch, and say whether it changed the values that are remembered."""
        for wrapper in self.wrappers:
            if own := self.read_by(wrapper, visits):
                withhold_doubtful(own, self.health[wrapper.id], self.ontology)
                postpone(self.health[wrapper.id], own)
                self.health[wrapper.id].note(own)
        return self.memory.note(visits)

    def let_go(self) -> None:
        """Free the pages and values that are held, once the input has moved on to other sites."""
        for health in self.health.values():
            health.healthy, health.ailing = {}, {}
        self.unread, self.memory, self.refusals.kinds = {}, Memory(), []
        self.router = Router(self.router.ontology, self.wrappers, self.router.edition)


def wrapper_id(site: str, taken: Collection[str]) -> str:
    stem = site
    if not _HOST.fullmatch(stem):
        digest = blake2s(stem.encode(errors="replace"), digest_size=3).hexdigest()
        folder = re.sub(r"[^\w-]+", "_", re.split(r"[/\\]", stem)[-1])[:40].strip("_")
        stem = f"{folder or 'pages'}-{digest}"
    return next(id for n in range(1, len(taken) + 2) if (id := f"{stem}-{n}") not in taken)


def _age(wrapper: Wrapper) -> tuple[int, str]:
    """A sort key that puts a site's wrappers in the order in which they were made."""
    return len(wrapper.id), wrapper.id
