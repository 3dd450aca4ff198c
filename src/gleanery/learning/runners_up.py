"""The places that the learner considered and did not choose, for repair and for teaching."""

from dataclasses import replace

from gleanery.learning.assignment import Choice, own_hits
from gleanery.learning.finding import field_for
from gleanery.learning.learner import Lesson
from gleanery.learning.scoring import Candidate
from gleanery.wrappers.model import Field
from gleanery.wrappers.profiles import Profile, as_rival

_RUNNERS_UP = 3
_CONSIDERED = 12
_RIVALS = 5


def field_at(candidate: Candidate, choice: Choice) -> Field | None:
    """The field that would have been learned if this candidate had won."""
    hits = {hit.cell.scope: hit for hit in own_hits(candidate)}
    return field_for(Choice(choice.target, choice.ranking, [candidate], hits), candidate.study)


def runners_up(lesson: Lesson, kind: str, name: str) -> list[Field]:
    """The next best places for a class's property, each with other values than those before."""
    choice = _choices(lesson).get((kind, name))
    fields = (field_at(c, choice) for c in _different(choice)[:_RUNNERS_UP]) if choice else ()
    return [field for field in fields if field]


def with_rivals(lesson: Lesson) -> Lesson:
    """Note the labels of each field's runners-up, lest a repair take one when the field is gone."""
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


def _noted(field: Field, choice: Choice | None) -> Field:
    if choice is None:
        return field
    own = {as_rival(hit.cell.label.text) for hit in choice.hits.values() if hit.cell.label}
    labels = (candidate.hits[0].cell.label for candidate in _different(choice))
    rivals = dict.fromkeys(as_rival(label.text) for label in labels if label)
    kept = tuple(rival for rival in rivals if rival and rival not in own)[:_RIVALS]
    return replace(field, profile=replace(field.profile or Profile(), rivals=kept))


def _choices(lesson: Lesson) -> dict[tuple[str, str], Choice]:
    return {
        (proposal.study.cls.name, choice.target.prop.name): choice
        for proposal in lesson.proposals
        for choice in proposal.choices
    }


def _different(choice: Choice) -> list[Candidate]:
    columns = [choice.hits]
    found = []
    for candidate in choice.ranking[:_CONSIDERED]:
        hits = {hit.cell.scope: hit for hit in own_hits(candidate)}
        same = (
            sum(s in c and c[s].values == hit.values for s, hit in hits.items()) for c in columns
        )
        if candidate.score > 0 and all(count < 0.8 * len(hits) for count in same):
            columns.append(hits)
            found.append(candidate)
    return found
