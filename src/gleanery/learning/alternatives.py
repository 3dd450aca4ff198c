"""The slots and the lists that the learner considered and did not choose, for repair."""

from collections.abc import Iterator
from dataclasses import replace

from gleanery.learning.assign import own_hits
from gleanery.learning.cells import Cell
from gleanery.learning.learn import Lesson, wrapper_of
from gleanery.learning.selectors import field_for
from gleanery.learning.study import Candidate, Choice
from gleanery.ontology import Ontology
from gleanery.wrappers.model import Field
from gleanery.wrappers.profiles import Profile, as_rival

_RUNNERS_UP = 3
_RIVALS = 5
_RIVAL_NAMES = 8
_LISTS = 5
_FAINT = 0.002  # a chance below which a slot is no runner-up


def runners_up(lesson: Lesson, kind: str, name: str) -> list[Field]:
    """The next best places for a class's property, each with other values than those before."""
    choice = _choices(lesson).get((kind, name))
    fields = (_field_at(c, choice) for c in different_from(choice)[:_RUNNERS_UP]) if choice else ()
    return [field for field in fields if field]


def with_rivals(lesson: Lesson) -> Lesson:
    """The lesson with the labels and classes of each field's runners-up noted in its profile.

    A later repair then does not mistake a runner-up for the field.
    """
    if lesson.wrapper is None:
        return lesson
    choices = _choices(lesson)
    rules = [
        replace(
            rule, fields=tuple(_noted(f, choices.get((rule.name, f.name))) for f in rule.fields)
        )
        for rule in lesson.wrapper.records
    ]
    return replace(lesson, wrapper=replace(lesson.wrapper, records=tuple(rules)))


def other_lists(lesson: Lesson, ontology: Ontology) -> Iterator[Lesson]:
    """The lesson as it would be with each of the next likeliest lists."""
    believed = [proposal for proposal in lesson.proposals if proposal.rule]
    if len(believed) != 1 or not believed[0].region or not (tried := believed[0].tried):
        return
    assert lesson.proposer is not None
    order = sorted(range(len(tried.readings)), key=lambda at: -tried.chances[at])
    lists = [at for at in order if at != believed[0].reading and not tried.readings[at].is_page]
    for at in lists[:_LISTS]:
        if proposal := lesson.proposer.by_reading(tried, at, is_vouched_for=True):
            group = [page.layout for page in tried.pages]
            if wrapper := wrapper_of([proposal], group, [], ontology):
                yield replace(lesson, proposals=[proposal], wrapper=wrapper)


def different_from(choice: Choice) -> list[Candidate]:
    """The likeliest candidates that each give other values than the choice and those before."""
    columns = [choice.hits]
    found = []
    for candidate in choice.ranking:
        hits = {hit.cell.scope: hit for hit in own_hits(candidate)}
        same = (
            sum(s in c and c[s].values == hit.values for s, hit in hits.items()) for c in columns
        )
        if candidate.chance > _FAINT and all(count < 0.8 * len(hits) for count in same):
            columns.append(hits)
            found.append(candidate)
    return found


def _field_at(candidate: Candidate, choice: Choice) -> Field | None:
    """The field that would have been learned if this candidate had won."""
    hits = {hit.cell.scope: hit for hit in own_hits(candidate)}
    other = Choice(choice.target, choice.ranking, [candidate], hits, confidence=candidate.chance)
    return field_for(other, candidate.study)


def _noted(field: Field, choice: Choice | None) -> Field:
    if choice is None:
        return field
    own = {as_rival(hit.cell.label.text) for hit in choice.hits.values() if hit.cell.label}
    labels = (candidate.hits[0].cell.label for candidate in different_from(choice))
    rivals = dict.fromkeys(as_rival(label.text) for label in labels if label)
    kept = tuple(rival for rival in rivals if rival and rival not in own)[:_RIVALS]
    mine = {name for hit in choice.hits.values() for name in _names_of(hit.cell)}
    names = (name for other in different_from(choice) for name in _names_of(other.hits[0].cell))
    kept += tuple(dict.fromkeys(name for name in names if name not in mine))[:_RIVAL_NAMES]
    return replace(field, profile=replace(field.profile or Profile(), rivals=kept))


def _names_of(cell: Cell) -> list[str]:
    """The classes and the id of the cell's element, as CSS writes them."""
    if cell.element is None:
        return []
    names = [f".{name}" for name in cell.element.classes] + [
        f"#{cell.element.attributes.get('id') or ''}"
    ]
    return [name for name in names if name[1:].replace("-", "_").isidentifier()]


def _choices(lesson: Lesson) -> dict[tuple[str, str], Choice]:
    return {
        (proposal.study.cls.name, choice.target.prop.name): choice
        for proposal in lesson.proposals
        for choice in proposal.choices
    }
