import pytest


@pytest.fixture(autouse=True)
def built_in_tagger(monkeypatch):
    monkeypatch.setenv("GLEANERY_TAGGER", "builtin")
