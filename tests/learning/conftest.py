import pytest

import gleanery
from gleanery.records import properties_of
from tests.learning.known_misses import KNOWN_MISSES


@pytest.fixture(autouse=True)
def _known_miss(request):
    if reason := KNOWN_MISSES.get(request.node.name):
        request.applymarker(pytest.mark.xfail(reason=reason, raises=(AssertionError, ValueError)))


@pytest.fixture
def read(tmp_path):
    """Extract from pages given as text, as one site, and return the records' properties."""

    def read(ontology, *pages, wrappers=None):
        site = tmp_path / "site"
        site.mkdir(exist_ok=True)
        for old in site.iterdir():
            old.unlink()
        for number, page in enumerate(pages):
            (site / f"{number:03}.html").write_text(page, encoding="utf-8")
        if "\n" in ontology:
            (tmp_path / "ontology.yaml").write_text(ontology, encoding="utf-8")
            ontology = tmp_path / "ontology.yaml"
        return [properties_of(r) for r in gleanery.extract(ontology, site, wrappers=wrappers)]

    return read
