"""On real pages, as they are and redesigned, the cut gives the records of a whole parse.

A few sites of each corpus are tried. GLEANERY_ALL_SITES=1 tries them all, which takes minutes.
"""

import os
import tarfile
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePath

import pytest

from benchmarks.redesigning import REDESIGNS, Brief, redesigned
from gleanery.documents import Document
from gleanery.learning.learn import learn
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.wrappers.replay.landmarks import with_cut
from gleanery.wrappers.replay.replayer import Replayer
from tests.needs import corpus

# Forums and articles have extractors of their own; here they stand for more kinds of markup.
BYLINE = "classes: {Text: {properties: {title: title, author: person, date: date}}}"
STUDIED = 4
SITES = 4


def sites(name):
    """Each site's ontology and pages."""
    folder, pages = corpus(name), defaultdict(list)
    with tarfile.open(folder / "pages.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            page = Document(member.name, archive.extractfile(member).read())
            if page.kind == "html":
                pages[PurePath(member.name).parent.name].append(page)
    step = 1 if os.environ.get("GLEANERY_ALL_SITES") else -(-len(pages) // SITES)
    for site, documents in sorted(pages.items())[::step]:
        own = {
            "swde": folder / "ontologies" / f"{site.split('-')[0]}.yaml",
            "recipes": folder / "ontology.yaml",
            "products": "product",
            "listings": "listing",
        }
        ontology = load_ontology(own[name]) if name in own else parse_ontology(BYLINE)
        yield ontology, sorted(documents, key=lambda document: document.source)


def replayers(ontology, documents):
    """Learned from at most half of the pages, so that the others are new to the cut."""
    for lesson in learn(documents[::2][:STUDIED], ontology):
        if lesson.wrapper:
            wrapper = with_cut(without_rivals(lesson.wrapper), ontology, lesson.documents)
            if wrapper.cut:
                yield Replayer(wrapper, ontology)


def without_rivals(wrapper):
    """A wrapper with a doubtful field's rival is never cut."""
    rules = (
        replace(rule, fields=tuple(replace(spec, rival=None) for spec in rule.fields))
        for rule in wrapper.records
    )
    return replace(wrapper, records=tuple(rules))


def compare(replayer, document):
    """Whether the cut was used; if so, it must agree with the whole."""
    short = replayer.replay(document)
    if short is None or not short.is_cut:
        return False
    whole = replayer.replay(document, whole=True)
    printed = [[r.to_dict(evidence=True) for r in replay.records()] for replay in (short, whole)]
    assert printed[0] == printed[1], document.source
    return True


def redesigns_of(replayer, document):
    replay = replayer.replay(document)
    shown = replay.drafts[0].evidence if replay and replay.drafts else {}
    finds = (f for rule in replayer.wrapper.records for spec in rule.fields for f in spec.finds)
    brief = Brief(shown, {find.label for find in finds if find.label}, tuple(shown)[::-1])
    for kind, changes in REDESIGNS.items():
        yield Document(f"{document.source} {kind}", redesigned(document, changes, brief))


@pytest.mark.parametrize("name", ["swde", "products", "recipes", "listings", "forums", "articles"])
def test_the_cut_agrees_with_a_whole_parse(name):
    cut = 0
    for ontology, documents in sites(name):
        for replayer in replayers(ontology, documents):
            changed = redesigns_of(replayer, documents[-1]) if name in ("swde", "listings") else ()
            cut += sum(compare(replayer, document) for document in (*documents, *changed))
        documents.clear()
    assert cut > 0
