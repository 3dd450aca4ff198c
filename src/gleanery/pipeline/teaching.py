"""Correcting a wrapper by pointing at the right value on one page."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gleanery.documents import Document
from gleanery.errors import UsageError, suggestion
from gleanery.learning.learn import Example, Lesson, learn
from gleanery.ontology import Ontology
from gleanery.pipeline.fitting import profiled, told_apart, with_fields
from gleanery.pipeline.parcels import Parcel
from gleanery.pipeline.routing import Router
from gleanery.pipeline.shelves import Shelf
from gleanery.pipeline.sites import Site
from gleanery.pipeline.watch import SAMPLE, fresh
from gleanery.records import Value
from gleanery.values import Context, Conventions, PropertyReader
from gleanery.wrappers.cutting import with_cut
from gleanery.wrappers.fields import read_texts
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, Wrapper
from gleanery.wrappers.profiles import Taught


@dataclass(frozen=True)
class Effect:
    """The property on one page: a value for each of its records."""

    source: str
    before: list[Value]
    after: list[Value]


@dataclass(frozen=True)
class Preview:
    """Nothing is kept until `shelf.save(preview.wrapper, preview.reason)`."""

    wrapper: Wrapper
    reason: str
    effects: list[Effect]
    """On the page that was pointed at, then on the others."""


def teach(
    ontology: Ontology,
    shelf: Shelf,
    page: Document,
    name: str,
    text: str,
    others: Sequence[Document] = (),
) -> Preview:
    """The next revision of the page's wrapper, given that `text` on it is the property `name`.

    Only that field changes. The value stays in the wrapper, and binds every later repair. `others`
    are further pages of the site, to learn from and to show the effect on.
    """
    site = Site.of(page.site, shelf.load(page.site), Parcel(ontology))
    documents = fresh([page, *others[: SAMPLE - 1]])
    read_by = site.router.visit(documents[0]).outcome.wrapper
    old = next((wrapper for wrapper in site.wrappers if wrapper.id == read_by), None)
    value = _value(ontology, documents[0], name, text, old)
    lessons = learn(documents, ontology, [Example(documents[0], {name: value})])
    lesson = next(lesson for lesson in lessons if documents[0] in lesson.documents)
    base = old or (lesson.wrapper and site.named(told_apart(lesson.wrapper, lesson.documents, ())))
    if base is None:
        raise UsageError(f"{page.source} gives no record even so: {lesson.objection}")
    fields = _pointed_at(lesson, name)
    if not any((rule.name, name) in fields for rule in base.records):
        raise UsageError(
            f"{page.source}: no place on it reads as {text!r}; point at the whole value"
        )
    taught = Taught(page.url or page.source, name, json.dumps(value, ensure_ascii=False))
    wrapper = replace(
        with_fields(base, fields),
        site=site.name,
        revision=old.revision + 1 if old else 1,
        taught=(*(t for t in base.taught if (t.page, t.name) != (taught.page, name)), taught),
    )
    wrapper = with_cut(profiled(wrapper, lesson.documents, ontology), ontology, lesson.documents)
    after = Router(site.router.ontology, [wrapper, *(w for w in site.wrappers if w is not old)], 0)
    effects = [
        Effect(d.source, _values(site.router, d, name), _values(after, d, name))
        for d in fresh([page, *others])
    ]
    return Preview(wrapper, f"{name} was taught on {taught.page}", effects)


def _value(ontology: Ontology, page: Document, name: str, text: str, old: Wrapper | None) -> Value:
    cls = next((cls for cls in ontology.concrete if name in cls.properties), None)
    if cls is None:
        names = (name for cls in ontology.concrete for name in cls.properties)
        raise UsageError(f"the ontology has no property {name!r}; {suggestion(name, names)}")
    prop = cls.properties[name]
    fields = [field for rule in (old.records if old else ()) for field in rule.fields]
    fields.sort(key=lambda field: field.name != name)
    conventions = fields[0].conventions if fields else Conventions()
    context = Context(conventions, page.base_url, page.now)
    reads = read_texts(PropertyReader(ontology, cls, prop), [text.strip()], context, Find())
    if not reads:
        raise UsageError(f"{text!r} cannot be read as {cls.name}.{name}, of the type {prop.type}")
    return [read.reading.value for read in reads] if prop.many else reads[0].reading.value


def _pointed_at(lesson: Lesson, name: str) -> dict[tuple[str, str], Field]:
    """The field that the example has pinned, unless no place on the page gives its value."""
    rules = lesson.wrapper.records if lesson.wrapper and not lesson.unmet else ()
    return {(rule.name, name): spec for rule in rules for spec in rule.fields if spec.name == name}


def _values(router: Router, document: Document, name: str) -> list[Value]:
    return [record[name] for record in router.visit(document).outcome.records if name in record]
