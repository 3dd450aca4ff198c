"""Makes this release's folder of stored files: `python -m tests.releases.make`.

Run it once, just before a release. The folders of earlier releases are never made again or edited.
"""

import json
import shutil
import sqlite3
import tempfile
import tomllib
from contextlib import chdir, closing
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import gleanery
from gleanery.demo.shops import serving, shops
from tests.commands import run
from tests.needs import ROOT

SOURCES = """\
version: 1
ontology: bikes.yaml
every: 6h
webhook: https://hooks.example/bikes
sources:
  - start: [https://shop.example/bikes/]
    depth: 2
    delay: 0.5
    include: /bikes/
    exclude: sort=
    exclude_words: [cart]
    max_url_length: 300
    content: "//main"
    encoding: utf-8
    render: true
    pseudonymise: true
    headers: {Accept-Language: ru}
    proxy: http://proxy.example:3128
"""

QUESTIONS = [
    "export --db bikes.db --evidence",
    "changes --db bikes.db",
    "status --db bikes.db",
    "search пруд --near Moscow --radius 5000 --db bikes.db",
    "apply fjord.wdml fjord",
    "extract bikes.yaml fjord",
    "extract bikes.ttl fjord",
    "extract bikes.yaml bikes.archive",
]


def write_inputs():
    ontology = files("gleanery.demo").joinpath("bikes.yaml").read_text("utf-8")
    Path("bikes.yaml").write_text(f"version: 1\n{ontology}", "utf-8")
    Path("sources.yaml").write_text(SOURCES, "utf-8")
    Path("note.txt").write_text("Norda Cycles Inc. is based in Oslo.\n", "utf-8")
    shutil.copytree(ROOT / "examples" / "pages" / "fjord", "fjord")
    for name in ("lakes.gml", "thread.html"):
        shutil.copy(ROOT / "examples" / name, name)
    run("ontology", "convert", "bikes.yaml", "-o", "bikes.ttl").check_returncode()


def fill_database():
    """Two rounds with a change and a removal, and records of each kind."""
    shop = shops()[1]
    with serving(shop) as url:
        gleanery.crawl("bikes.yaml", url, db="bikes.db")
        shop.bikes = (replace(shop.bikes[0], price=999), *shop.bikes[1:-1])
        gleanery.crawl("bikes.yaml", url, db="bikes.db")
    for ontology, name in (("geo", "lakes.gml"), ("forum", "thread.html"), ("facts", "note.txt")):
        list(gleanery.extract(ontology, name, db="bikes.db"))
    with closing(sqlite3.connect("bikes.db")) as database:
        database.execute("VACUUM")


def learn_wrapper():
    list(gleanery.extract("bikes.yaml", "fjord", wrappers="."))
    next(Path().glob("*.wdml")).rename("fjord.wdml")


def answer(question, folder):
    done = run(*question.split(), cwd=folder)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def make(target):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs()
        fill_database()
        learn_wrapper()
        answers = {question: answer(question, folder) for question in QUESTIONS}
        text = json.dumps(answers, ensure_ascii=False, indent=1)
        Path("answers.json").write_text(f"{text}\n", "utf-8")
        leftovers = shutil.ignore_patterns("*.log", "*lock*", "*-wal", "*-shm", "history")
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(folder, target, ignore=leftovers)


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    make(ROOT / "tests" / "releases" / version.rpartition(".")[0])
