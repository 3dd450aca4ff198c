"""Learning and repairing a site's wrappers over one batch of its pages.

It is a pure function of the site and the batch, so any worker can do it, or do it again.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from gleanery.lifecycle.batch import Batch
from gleanery.lifecycle.repair import redate, repair, revive
from gleanery.lifecycle.routing import SAMPLE, Visit, fresh, spread
from gleanery.lifecycle.sites import Memory, Site, leads
from gleanery.lifecycle.upkeep.improvement import extend, improve
from gleanery.lifecycle.upkeep.strays import place_strays
from gleanery.wrappers.model import Wrapper


@dataclass
class Maintained:
    site: Site
    visits: Sequence[Visit]
    changed: list[tuple[Wrapper, str]]
    """The wrappers to keep, each with the reason."""


def maintain(site: Site, visits: Sequence[Visit], known: Memory, audit: bool) -> Maintained:
    """Learn, improve and repair the site's wrappers as this batch of pages requires.

    `known` has the values that pages held when last seen. An `audit` consults every spare.
    """
    batch = Batch(site, visits, known, audit)
    batch.read_again(visits if audit else ())
    _renew(batch)
    _return_borrowed(batch)
    revive(batch)
    place_strays(batch)
    for wrapper in site.wrappers:
        if site.is_thin(wrapper, batch.read_by(wrapper)) and wrapper.id not in batch.changes:
            with batch.containing_faults(wrapper):
                improve(wrapper, batch)
    for wrapper in site.wrappers:
        with batch.containing_faults(wrapper):
            redate(wrapper, batch)
    for wrapper in site.wrappers:
        if site.health[wrapper.id].needs_study(wrapper, batch.read_by(wrapper)):
            with batch.containing_faults(wrapper):
                repair(wrapper, batch)
    for wrapper in site.wrappers:
        own = batch.read_by(wrapper)
        if wrapper.id not in batch.changes or len(own) > SAMPLE:
            if found := leads(wrapper, site.health[wrapper.id], own, site.ontology):
                with batch.containing_faults(wrapper):
                    extend(wrapper, found, batch)
    return Maintained(site, visits, batch.close())


def _renew(batch: Batch) -> None:
    """Fit the taught wrappers to an edited ontology. Any others are learned afresh."""
    site = batch.site
    for old in [old for old in site.outdated if old.taught]:
        from gleanery.lifecycle.corrections import TemplateReader, renewed

        site.outdated.remove(old)
        strays = [visit for visit in batch.visits if visit.is_stray]
        pages = fresh(visit.document for visit in spread(strays, 2 * SAMPLE))
        with batch.containing_faults(old):
            if new := renewed(old, TemplateReader(site.ontology), site.copies, pages):
                batch.adopt(
                    new, "learned", "learned again with its examples, as the ontology has changed"
                )
                batch.renewed.add(new.id)
                batch.read_again(strays)


def _return_borrowed(batch: Batch) -> None:
    """Drop the wrappers that were offered for a folder that may have moved, and do not suit it."""
    site = batch.site
    for wrapper in site.wrappers:
        if wrapper.site not in (None, site.name) and not site.health[wrapper.id].pages:
            visits = batch.read_by(wrapper)
            if 2 * sum(visit.is_troubled for visit in visits) >= len(visits):
                site.use([other for other in site.wrappers if other is not wrapper])
                batch.read_again(visits)
