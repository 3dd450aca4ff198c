"""The package as users get it: built, and away from the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.needs import ROOT, require


def pip_install(target, source):
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-compile", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)


def wheel(folder):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    require(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_does_the_main_job(tmp_path, source):
    target, work = tmp_path / "installed", shutil.copytree(ROOT / "examples", tmp_path / "work")
    pip_install(target, source(tmp_path))

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(target)}
        call = [sys.executable, *arguments]
        return subprocess.check_output(call, cwd=work, env=environment, encoding="utf-8")

    assert python("-c", "import gleanery; print(gleanery.__file__)").startswith(str(target))
    assert (target / "gleanery" / "py.typed").exists()
    lines = python(target / "bin" / "gleanery", "extract", "bikes.yaml", "pages").splitlines()
    assert [json.loads(line)["gears"] for line in lines] == [7, 22, 8, 27, 8, 7]
