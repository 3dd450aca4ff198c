"""The ontology of wrappers that name none: their binds, with every value as text."""

from collections import defaultdict
from collections.abc import Iterable

from gleanery.ontology import Class, Ontology, Property
from gleanery.wrappers.model import Attribute, RecordRule, Run, Text, Wrapper
from gleanery.wrappers.positional.body import split_bind, steps_in

# The type that keeps a text as it is, lines included.
_VERBATIM = "longtext"


def text_ontology(wrappers: Iterable[Wrapper]) -> Ontology:
    """An ontology of the wrappers' binds, with every value as text.

    It has no name. A part that repeats is a list of objects.
    """
    properties: dict[str, dict[str, Property]] = defaultdict(dict)
    parts: set[str] = set()

    def add(rule: RecordRule, name: str) -> None:
        own = properties[name]
        own |= {spec.name: Property(spec.name, _VERBATIM, many=spec.many) for spec in rule.fields}
        for part in rule.parts:
            parts.add(inner := f"{name}_{part.name}")
            own[part.name] = Property(part.name, inner, many=part.repeats)
            add(part, inner)

    for wrapper in wrappers:
        for rule in wrapper.records:
            add(rule, rule.name)
        for step in steps_in(wrapper.body) if wrapper.body else ():
            if isinstance(step, Run):
                add(RecordRule(step.name, step.fields), step.name)
            elif isinstance(step, Text | Attribute) and step.bind:
                owner, name = split_bind(step.bind)
                properties[owner].setdefault(name, Property(name, _VERBATIM))
    classes = {name: Class(name, own, abstract=name in parts) for name, own in properties.items()}
    return Ontology("", classes)
