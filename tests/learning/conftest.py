import pytest

import gleanery
from gleanery.records import properties_of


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
