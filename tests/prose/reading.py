"""Reading a text with an ontology, as `gleanery extract` does."""

import json
from functools import cache

from gleanery.documents import Document
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.prose import ProseExtractor
from gleanery.records import properties_of
from tests import commands


@cache
def extractor(ontology):
    is_text = "\n" in ontology
    return ProseExtractor(parse_ontology(ontology) if is_text else load_ontology(ontology))


def read(ontology, text, **fields):
    return extractor(ontology).extract(Document("story.txt", text.encode(), **fields))


def rows(records, kind):
    """Each record of a class as its values with `|` between, and its status unless `stated`."""
    found = []
    for record in records:
        if record["@type"] == kind:
            values = [*properties_of(record).values(), record.get("@status")]
            found.append("|".join(_shown(v) for v in values if v not in (None, "stated")))
    return found


def _shown(value):
    if isinstance(value, dict):
        value = [each for each in value.values() if each is not None]
    return " ".join(map(_shown, value)) if isinstance(value, list) else str(value)


def run(*arguments, cwd=None):
    """The records that a command prints."""
    done = commands.run(*arguments, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.split("\n")[:-1]]
