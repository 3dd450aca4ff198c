import shutil

import pytest

from tests.pipeline.shop import pages, run


@pytest.fixture(scope="session")
def _learned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wrappers")
    run(pages(range(20)), folder)
    return folder


@pytest.fixture
def wrappers(_learned, tmp_path):
    """A folder with the wrapper of the shop's classic design, learned from bikes 0 to 19."""
    return shutil.copytree(_learned, tmp_path / "wrappers")


@pytest.fixture
def studies(monkeypatch):
    """How many pages each call of the learner was given."""
    from gleanery.learning import learn as learner

    sizes, learn = [], learner.learn

    def counting(documents, *rest, **options):
        sizes.append(len(documents))
        return learn(documents, *rest, **options)

    monkeypatch.setattr(learner, "learn", counting)
    return sizes
