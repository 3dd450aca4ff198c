"""Making a sound wrapper better, from pages that its sample did not have."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gleanery.documents import Document
from gleanery.lifecycle.batch import Batch
from gleanery.lifecycle.columns import Column
from gleanery.lifecycle.completion import profiled, told_apart, with_fields
from gleanery.lifecycle.routing import SAMPLE, Visit, fresh, is_like, spread
from gleanery.lifecycle.sites import lacking
from gleanery.wrappers.model import Wrapper

if TYPE_CHECKING:
    from gleanery.learning.learn import Lesson


def improve(wrapper: Wrapper, batch: Batch) -> None:
    """Learn a thinly sampled wrapper again, from all the pages of it that are at hand."""
    health = batch.site.health[wrapper.id]
    visits = spread(batch.read_by(wrapper))
    pages = {**health.healthy, **health.ailing, **{v.page: v.document for v in visits}}
    documents = fresh(list(pages.values())[-SAMPLE:])
    health.studied = len(documents)
    lessons = _as_taught(wrapper, documents, batch) if wrapper.taught else batch.learn(documents)
    lesson = next((each for each in lessons if is_like(each.wrapper, wrapper)), None)
    if lesson and lesson.wrapper and len(lesson.documents) > (wrapper.sampled or 0):
        better = replace(lesson.wrapper, id=wrapper.id, sampled=len(lesson.documents))
        better = replace(better, taught=wrapper.taught)
        others = [
            d for w in batch.site.health.values() if w is not health for d in w.healthy.values()
        ]
        better = told_apart(better, lesson.documents, fresh(others[:SAMPLE]))
        better = profiled(better, lesson.documents, batch.site.ontology)
        batch.adopt(better, "improved", f"learned again from {len(lesson.documents)} pages")
        batch.read_again(batch.read_by(wrapper))


def _as_taught(wrapper: Wrapper, pages: Sequence[Document], batch: Batch) -> list["Lesson"]:
    """What is learned with the wrapper's examples; nothing if that misses more of their values."""
    from gleanery.lifecycle.corrections import TemplateReader, holding, relearned, with_pages

    reader = TemplateReader(batch.site.ontology)
    examples = holding(wrapper, reader, batch.site.copies)
    if sum(len(example.kept) for example in examples) < len(wrapper.taught):
        return []
    lesson = relearned(reader, examples, with_pages(examples, pages))
    new = lesson.wrapper
    is_sound = new and reader.misses(new, examples) <= reader.misses(wrapper, examples)
    return [lesson] if is_sound else []


def extend(wrapper: Wrapper, leads: Sequence[Visit], batch: Batch) -> None:
    """Add fields for the properties that the sample lacked, where these pages label them."""
    ontology = batch.site.ontology
    others = [v for v in spread(batch.read_by(wrapper)) if not any(v is lead for lead in leads)]
    documents = fresh(visit.document for visit in [*leads, *others[: max(2, len(leads) // 2)]])
    lessons = batch.learn(documents)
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
        batch.adopt(with_fields(wrapper, fields), "improved", message)
        batch.read_again(batch.read_by(wrapper))
