import json
import multiprocessing
import os
import pty
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import gleanery
from gleanery.documents import read_inputs
from gleanery.pipeline import Pipeline, Workers
from tests.pipeline.shop import (
    BIKE,
    MODERN,
    UNPRICED,
    bike,
    framed,
    ontology,
    page,
    pages,
    run,
    save,
    values,
)

COMMAND = [sys.executable, "-m", "gleanery", "extract", "bike.yaml"]


@pytest.fixture
def extract(tmp_path):
    (tmp_path / "bike.yaml").write_text(BIKE)
    return lambda *words: subprocess.run(
        [*COMMAND, *words], cwd=tmp_path, capture_output=True, text=True
    )


def test_the_summary_tells_of_each_site_and_names_what_was_passed_over(extract, tmp_path):
    about = framed("About", "<h1>About</h1><p>We like bicycles.</p>", "/about")
    folder = save([*pages(range(3)), page(3, UNPRICED), about], tmp_path / "pages")
    (folder / "empty.html").write_bytes(b"")
    (folder / "photo.html").write_bytes(b"\x89PNG" + bytes(99))
    done = extract("pages", "nowhere")
    assert done.returncode == 0
    assert [json.loads(line)["name"] for line in done.stdout.splitlines()] == [
        bike(n)["name"] for n in range(4)
    ]
    for said in (
        "spoke.example: 5 pages, 4 records; wrappers: 1 learned",
        "Bike: name 100%, price 75%,",
        "1 page rejected: ",
        "pages/0004.html",
        "pages/empty.html: is empty",
        "pages/photo.html: is a binary file",
        "nowhere: no such file",
    ):
        assert said in done.stderr
    assert "\x1b" not in done.stderr
    assert extract("pages", "--strict").returncode == 1


def test_no_record_is_3_and_no_input_is_1_and_spares_the_output(extract, tmp_path):
    save([framed("About", "<h1>About</h1>", "/about")], tmp_path / "pages")
    assert extract("pages").returncode == 3
    (tmp_path / "out.csv").write_text("kept")
    assert extract("nowhere", "-o", "out.csv").returncode == 1
    assert (tmp_path / "out.csv").read_text() == "kept"


def test_a_failed_repair_is_reported_and_fails_a_strict_run(extract, wrappers, tmp_path):
    save(pages(range(30, 36), UNPRICED), tmp_path / "pages")
    done = extract("pages", "--wrappers", "wrappers", "--strict")
    assert done.returncode == 1
    assert "repair failed (spoke.example-1): price:" in done.stderr


def test_a_terminal_gets_a_progress_bar(extract, tmp_path):
    save(pages(range(3)), tmp_path / "pages")
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(
        [*COMMAND, "pages", "-o", "out.csv"], cwd=tmp_path, stderr=theirs, env=environment
    )
    shown = re.sub(r"\x1b\[[\d;?]*\w", "", os.read(ours, 1 << 16).decode())
    os.close(ours), os.close(theirs)
    assert "3/3 pages" in shown


def test_the_summary_of_thousands_of_sites_is_short():
    from gleanery.cli.summary import Summary
    from gleanery.lifecycle.outcome import Outcome, Status

    summary = Summary()
    for n in range(9000):
        summary.add(Outcome(f"{n}.html", f"s{n // 3}", None, Status.REJECTED, f"reason {n % 50}"))
    lines = list(summary.lines())
    assert len(lines) < 250
    assert lines[-1] == "in all: 9,000 pages, 0 records"


@pytest.mark.parametrize("name", ["elsewhere/saved", "renamed"])
def test_a_folder_that_has_moved_finds_its_wrappers(tmp_path, studies, name):
    folder = save(pages(range(10)), tmp_path / "saved")
    for file in folder.iterdir():
        file.write_bytes(re.sub(rb"<link[^>]*>", b"", file.read_bytes()))
    first = [r["name"] for r in gleanery.extract(ontology(), folder, wrappers=tmp_path / "w")]
    os.renames(folder, tmp_path / name)
    again = gleanery.extract(ontology(), tmp_path / name, wrappers=tmp_path / "w")
    assert [record["name"] for record in again] == first
    assert len(studies) == 1


@pytest.mark.parametrize("host", ["con.example", "[::1]:8080", "пример.рф", "a" * 60 + ".b" * 90])
def test_any_host_gives_a_plain_file_name(tmp_path, host):
    run([page(1, host=host)], tmp_path)
    (file,) = tmp_path.glob("*.wdml")
    assert re.fullmatch(r"(?!con\.)\w[\w.-]{1,140}", file.name)


def test_python_takes_a_dataclass_a_list_of_inputs_and_a_database(tmp_path):
    @dataclass
    class Bike:
        gears: int

    files = sorted(save(pages(range(3)), tmp_path / "pages").iterdir())
    records = gleanery.extract(Bike, files[:2], files[2], db=tmp_path / "bikes.db")
    gears = [record["gears"] for record in records]
    assert gears == [bike(n)["gears"] for n in range(3)]
    from gleanery.store.store import Store

    with Store(str(tmp_path / "bikes.db")) as store:
        assert {record["gears"] for record in store.records()} == set(gears)


def varied_pages():
    """More than the pipeline holds at once, so that work is left after a kill."""
    small = [page(n, host=f"shop{n // 3}.example") for n in range(6)]
    return [*pages(range(70)), *small, *pages(range(70, 650), MODERN), *pages(range(9), UNPRICED)]


def told(outcomes):
    return [(o.source, o.notices, [r.to_dict(evidence=True) for r in o.records]) for o in outcomes]


def test_workers_give_the_same_output_as_one_job_even_if_one_is_killed():
    alone = told(run(varied_pages()))
    with ThreadPoolExecutor(2) as executor:
        assert told(Pipeline(ontology(), None, Workers(2, executor)).run(varied_pages())) == alone
    with Workers(2) as workers:
        stream = Pipeline(ontology(), None, workers).run(varied_pages())
        first = next(stream)
        multiprocessing.active_children()[0].kill()
        outcomes = [first, *stream]
    assert told(outcomes) == alone
    assert values(outcomes)[76:656] == [bike(n) for n in range(70, 650)]


def test_a_namesake_folder_of_another_site_gets_a_wrapper_of_its_own(tmp_path):
    def saved(documents, name):
        folder = save(documents, tmp_path / name / "pages")
        for file in folder.iterdir():
            file.write_bytes(re.sub(rb"<link[^>]*>", b"", file.read_bytes()))
        return read_inputs([folder])

    run(saved(pages(range(10)), "a"), tmp_path / "w")
    outcomes = run(saved(pages(range(10), UNPRICED), "b"), tmp_path / "w")
    assert [notice.kind for notice in outcomes[0].notices] == ["learned"]
    assert len(list((tmp_path / "w").glob("*.wdml"))) == 2


def test_extract_and_apply_read_urls(extract, tmp_path):
    folder = save(pages(range(2)), tmp_path / "site")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, ThreadPoolExecutor(1) as thread:
        thread.submit(server.serve_forever)
        try:
            url = f"http://127.0.0.1:{server.server_port}/000{{}}.html".format
            learned = extract(url(0), url(9), "--wrappers", "w")
            call = [*COMMAND[:3], "apply", *tmp_path.glob("w/*.wdml"), url(1)]
            applied = subprocess.run(call, capture_output=True, text=True)
        finally:
            server.shutdown()
    assert [json.loads(done.stdout)["gears"] for done in (learned, applied)] == [
        bike(n)["gears"] for n in range(2)
    ]
    assert url(9) in learned.stderr
