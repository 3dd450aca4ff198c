"""The lists of a template that the learner did not choose, for repair."""

from collections.abc import Iterator
from dataclasses import replace

from gleanery.learning.learner import Lesson
from gleanery.learning.marks import marks_for
from gleanery.learning.prominence import Prominence
from gleanery.learning.proposals import Proposal
from gleanery.learning.proposing import Proposer
from gleanery.learning.regions import Region, find_regions, region_at
from gleanery.ontology import Ontology

_REGIONS = 5


def halved(lesson: Lesson, ontology: Ontology) -> Iterator[Lesson]:
    """Its list with each pair of siblings as two entries: striped rows look like pairs."""
    if (listed := _list_of(lesson)) and (region := listed.region) and region.span == 2:
        select = f":is({region.select}, {region.select} + *)"
        yield _with_list(lesson, listed, region_at(list(region.entries), select), ontology)


def other_lists(lesson: Lesson, ontology: Ontology) -> Iterator[Lesson]:
    """The lesson as it would be with each of the next most prominent lists."""
    if (listed := _list_of(lesson)) and (chosen := listed.region):
        pages = list(chosen.entries)
        for region in find_regions(pages, Prominence([page.layout for page in pages]), _REGIONS):
            if region.select != chosen.select:
                yield _with_list(lesson, listed, region, ontology)


def _list_of(lesson: Lesson) -> Proposal | None:
    believed = [proposal for proposal in lesson.proposals if proposal.rule]
    is_one_list = len(believed) == 1 and believed[0].region and believed[0].region.select
    return believed[0] if is_one_list and believed[0].choices else None


def _with_list(lesson: Lesson, listed: Proposal, region: Region, ontology: Ontology) -> Lesson:
    assert lesson.wrapper is not None
    cls = listed.study.cls
    proposal = Proposer(ontology, listed.choices[0].target.site).for_entries(cls, region)
    proposal.rule = proposal.to_rule(cls.name)
    marks = marks_for(proposal.choices, [page.layout for page in region.entries], [])
    wrapper = replace(lesson.wrapper, records=(proposal.rule,), marks=marks)
    return Lesson(lesson.documents, [proposal], wrapper)
