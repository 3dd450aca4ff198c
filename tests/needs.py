"""What some tests need from the machine. A user's run skips them; in CI they must run."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def skip_if_quick():
    if os.environ.get("QUICK"):
        pytest.skip("too slow for `make test-quick`")


def require(present, what):
    skip_if_quick()
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")


def corpus(name):
    folder = SHARED / "corpora" / name
    require(folder.is_dir(), f"the {name} corpus in ../shared")
    return folder
