"""Making a sound wrapper better, from pages that its sample did not have."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gleanery.pipeline.bench import Bench
from gleanery.pipeline.columns import Column
from gleanery.pipeline.fitting import profiled, told_apart, with_fields
from gleanery.pipeline.routing import Visit, is_like
from gleanery.pipeline.scouting import lacking
from gleanery.pipeline.watch import SAMPLE, fresh, spread
from gleanery.wrappers.model import Wrapper

if TYPE_CHECKING:
    pass


def improve(wrapper: Wrapper, bench: Bench) -> None:
    """Learn a thinly sampled wrapper again, from all the pages of it that are at hand."""
    watch = bench.site.watches[wrapper.id]
    visits = spread(bench.read_by(wrapper))
    pages = {**watch.healthy, **watch.ailing, **{v.page: v.document for v in visits}}
    documents = fresh(list(pages.values())[-SAMPLE:])
    watch.studied = len(documents)
    lessons = bench.learn(documents, {})
    lesson = next((each for each in lessons if is_like(each.wrapper, wrapper)), None)
    if lesson and lesson.wrapper and len(lesson.documents) > (wrapper.sampled or 0):
        better = replace(lesson.wrapper, id=wrapper.id, sampled=len(lesson.documents))
        others = [
            d for w in bench.site.watches.values() if w is not watch for d in w.healthy.values()
        ]
        better = told_apart(better, lesson.documents, fresh(others[:SAMPLE]))
        better = profiled(better, lesson.documents, bench.site.ontology)
        bench.adopt(better, "improved", f"learned again from {len(lesson.documents)} pages")
        bench.read_again(bench.read_by(wrapper))


def extend(wrapper: Wrapper, leads: Sequence[Visit], bench: Bench) -> None:
    """Add fields for the properties that the sample lacked, where these pages label them."""
    ontology = bench.site.ontology
    others = [v for v in spread(bench.read_by(wrapper)) if not any(v is lead for lead in leads)]
    documents = fresh(visit.document for visit in [*leads, *others[: max(2, len(leads) // 2)]])
    lessons = bench.learn(documents, {})
    new = next((each.wrapper for each in lessons if is_like(each.wrapper, wrapper)), None)
    wanted, olds = dict(lacking(wrapper, ontology)), {r.name: r for r in wrapper.records}
    fields = {}
    for rule in new.records if new else ():
        taken = [Column.of(spec, rule, documents, ontology) for spec in olds[rule.name].fields]
        for spec in rule.fields:
            finds = tuple(find for find in spec.finds if find.is_anchored)
            if (rule.name, spec.name) in wanted and finds:
                column = Column.of(replace(spec, finds=finds), rule, documents, ontology)
                if column.reads and not any(map(column.equals, taken)):
                    # The pages were picked for having it, so they do not say how usual it is.
                    fields[rule.name, spec.name] = replace(column.field, filled=None)
    if fields:
        message = "; ".join(f"{f.name} was found ({f.finds[0]})" for f in fields.values())
        bench.adopt(with_fields(wrapper, fields), "improved", message)
        bench.read_again(bench.read_by(wrapper))
