"""Looking again for the properties that a wrapper's sample did not have."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.lifecycle.routing import SAMPLE, Health, Visit, is_fixed, spread
from gleanery.ontology import Ontology, Property
from gleanery.ontology.model import labels_of
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.verify import Key

_SCANNED = 100  # pages of a batch; a scan costs about as much as reading the page
_BACK_OFF = 2


def lacking(wrapper: Wrapper, ontology: Ontology) -> Iterator[tuple[Key, Property]]:
    """The properties that the wrapper has no field for. Lists seldom have labels, so give none."""
    for rule in () if is_fixed(wrapper) else wrapper.records:
        present = {spec.name for spec in rule.fields} | {part.name for part in rule.parts}
        for name, prop in ontology.classes[rule.name].properties.items():
            if not rule.repeats and name not in present | wrapper.denied:
                yield (rule.name, name), prop


def leads(
    wrapper: Wrapper, health: Health, visits: Sequence[Visit], ontology: Ontology
) -> list[Visit]:
    """The pages that show the label of a `lacking` property, if it is time to look again."""
    if health.pages + len(visits) < health.next_scouting:
        return []
    labels = {label for _, prop in lacking(wrapper, ontology) for label in labels_of(prop)}
    spellings = {s for label in labels for s in (label.lower(), label.capitalize(), label.upper())}
    if not spellings:
        return []
    words = b"|".join(re.escape(spelling.encode()) for spelling in sorted(spellings))
    pattern = re.compile(rb">\s*+(?i:%s)\s*+(?::|</(?:t[hd]|dt|b|strong|span|div)>)" % words)
    found = [visit for visit in spread(visits, _SCANNED) if _shows(visit.document, pattern)]
    return spread(found, SAMPLE // 2)


def postpone(health: Health, visits: Sequence[Visit]) -> None:
    """Put off the next look until twice as many pages are read, so that looking costs little."""
    if (pages := health.pages + len(visits)) >= health.next_scouting:
        health.next_scouting = _BACK_OFF * pages + SAMPLE


def _shows(document: Document, label: re.Pattern[bytes]) -> bool:
    try:
        return label.search(replace(document).markup) is not None
    except InputError:  # its file has gone since it was read
        return False
