"""On real pages, as they are and redesigned, the cut gives the records of a whole parse.

The first few sites of each corpus that have small pages are tried. GLEANERY_ALL_SITES=1 tries all
the sites, which takes many minutes.
"""

import os
import tarfile
from itertools import groupby, islice
from pathlib import PurePath

import pytest

from benchmarks.redesigning import REDESIGNS, Brief, redesigned
from benchmarks.sites import ONTOLOGIES
from gleanery.documents import Document
from gleanery.learning.alternatives import with_rivals
from gleanery.learning.learn import learn
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.wrappers.replay.landmarks import with_cut
from gleanery.wrappers.replay.replayer import Replayer
from tests.needs import corpus

# Forums and articles have extractors of their own; here they stand for more kinds of markup.
BYLINE = "classes: {Text: {properties: {title: title, author: person, date: date}}}"
STUDIED = 4
IS_BOUNDED = not os.environ.get("GLEANERY_ALL_SITES")
SITES, PAGES, PAGE_BYTES = (3, 6, 200_000) if IS_BOUNDED else (None, None, float("inf"))


def sites(name):
    """Each site's ontology and pages, unpacked only as far as they are asked for."""
    folder = corpus(name)
    with tarfile.open(folder / "pages.tar.xz", "r|xz") as archive:
        files = filter(tarfile.TarInfo.isfile, archive)
        for site, members in groupby(files, lambda member: PurePath(member.name).parent.name):
            small = (member for member in members if member.size <= PAGE_BYTES)
            pages = (Document(member.name, archive.extractfile(member).read()) for member in small)
            if documents := list(islice((page for page in pages if page.kind == "html"), PAGES)):
                own = ONTOLOGIES.get(name, "").format(site.partition("-")[0])
                yield load_ontology(own) if own else parse_ontology(BYLINE), documents


def replayers(ontology, documents):
    """Learned from at most half of the pages, so that the others are new to the cut."""
    for lesson in learn(documents[::2][:STUDIED], ontology):
        if lesson.wrapper:
            wrapper = with_cut(with_rivals(lesson).wrapper, ontology, lesson.documents)
            if wrapper.cut:
                yield Replayer(wrapper, ontology)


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


@pytest.mark.parametrize("name", [*ONTOLOGIES, "forums", "articles"])
def test_the_cut_agrees_with_a_whole_parse(name):
    cut = 0
    sample = ((each, pages) for model, pages in sites(name) for each in replayers(model, pages))
    for replayer, documents in islice(sample, SITES):
        changed = redesigns_of(replayer, documents[-1]) if name in ("swde", "listings") else ()
        cut += sum(compare(replayer, document) for document in (*documents, *changed))
    assert cut > 0
