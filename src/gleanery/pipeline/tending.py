"""Learning and repairing a site's wrappers over one batch of its pages.

It is a pure function of the site and the batch, so any worker can do it, or do it again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gleanery.pipeline.bench import Bench
from gleanery.pipeline.improving import extend, improve
from gleanery.pipeline.redating import redate
from gleanery.pipeline.repairing import repair
from gleanery.pipeline.routing import Visit
from gleanery.pipeline.scouting import leads
from gleanery.pipeline.sites import Site, Values
from gleanery.pipeline.strays import place_strays
from gleanery.pipeline.succession import revive
from gleanery.pipeline.watch import SAMPLE
from gleanery.wrappers.model import Wrapper


@dataclass
class Tended:
    site: Site
    visits: Sequence[Visit]
    changed: list[tuple[Wrapper, str]]
    """The wrappers to keep, each with the reason."""


def tend(site: Site, visits: Sequence[Visit], known: Mapping[str, Values], audit: bool) -> Tended:
    """`known` has the values that pages held when last seen. An `audit` consults every spare."""
    bench = Bench(site, visits, known, audit)
    bench.read_again(visits if audit else ())
    _return_borrowed(bench)
    revive(bench)
    place_strays(bench)
    for wrapper in site.wrappers:
        if site.is_thin(wrapper, bench.read_by(wrapper)) and wrapper.id not in bench.changes:
            with bench.containing_faults(wrapper):
                improve(wrapper, bench)
    for wrapper in site.wrappers:
        with bench.containing_faults(wrapper):
            redate(wrapper, bench)
    for wrapper in site.wrappers:
        if site.watches[wrapper.id].needs_study(wrapper, bench.read_by(wrapper)):
            with bench.containing_faults(wrapper):
                repair(wrapper, bench)
    for wrapper in site.wrappers:
        own = bench.read_by(wrapper)
        if wrapper.id not in bench.changes or len(own) > SAMPLE:
            if found := leads(wrapper, site.watches[wrapper.id], own, site.ontology):
                with bench.containing_faults(wrapper):
                    extend(wrapper, found, bench)
    return Tended(site, visits, bench.close())


def _return_borrowed(bench: Bench) -> None:
    """Drop the wrappers that were offered for a folder that may have moved, and do not suit it."""
    site = bench.site
    for wrapper in site.wrappers:
        if wrapper.site not in (None, site.name) and not site.watches[wrapper.id].pages:
            visits = bench.read_by(wrapper)
            if 2 * sum(visit.is_troubled for visit in visits) >= len(visits):
                site.use([other for other in site.wrappers if other is not wrapper])
                bench.read_again(visits)
