"""Past a limit the refusal is quick, and below it ten times the input costs about ten times.

python benchmarks/limits.py [WORD]      only the cases whose titles have the word

Each case runs the command line in a process of its own, whose memory is capped. Times are CPU
seconds. The exit status is 1 if a refusal is slow or missing, or a cost grows too fast.
"""

import gzip
import io
import json
import os
import re
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import geodata

MEMORY = 1 << 30
QUICK = 5  # seconds
NEARLY_TEN = 20  # leaves room for a noisy machine; a quadratic cost would give 100
BIKES = "classes: {Bike: {properties: {name: title, price: money, gears: integer}}}"


def saved(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def extract(ontology, name, content):
    ontology = saved("bikes.yaml", BIKES) if ontology == "bikes" else ontology
    return ["extract", ontology, saved(name, content), "--jobs", "1", "-o", "out.jsonl"]


def check(name, content):
    return ["ontology", "check", saved(name, content)]


def apply(wrapper, markup):
    wdml = saved("a.wdml", f'<WDML><wrapper id="a">{wrapper}</wrapper></WDML>')
    return ["apply", wdml, saved("a.html", markup), "-o", "out.jsonl"]


def each(count, text):
    return "".join(text.format(n=n, price=100 + n * 37 % 900) for n in range(count))


def page(body="", number=0):
    return (
        f"<!doctype html><title>Fjord {number} | Shop</title><h1>Fjord {number}</h1>"
        f'<p class="price">Price: ${500 + number}.00</p><p>Gears: {7 + number % 15}</p>{body}'
    )


def table(rows):
    row = '<tr><td><a href="/p/{n}">Spare part {n}</a></td><td>X-{n}</td><td>${price}.50</td></tr>'
    return page(f"<table>{each(rows, row)}</table>")


def zipped(members):
    stream = io.BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def packed(content, times):
    return packed(gzip.compress(content), times - 1) if times else content


def prop(keys):
    return f"classes: {{A: {{properties: {{x: {keys}}}}}}}"


def aliases():
    levels = (f"  w{n + 1}: &w{n + 1} [{', '.join([f'*w{n}'] * 10)}]\n" for n in range(9))
    return f"words:\n  w0: &w0 [a]\n{''.join(levels)}{prop('text')}"


def turtle(count):
    head = "@prefix : <urn:a#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
    head += "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    return head + each(
        count, ":C{n} a owl:Class . :p{n} a owl:DatatypeProperty; rdfs:domain :C{n} .\n"
    )


def fields(count):
    field = '<field bind="A.p{n}"><find select="#f{n}"/></field>'
    return f'<page><record bind="A">{each(count, field)}</record></page>'


def plots(count):
    geodata.write(Path("a.gml"), count, geodata.parcel)
    return Path("a.gml").read_bytes()


def line(count):
    positions = [[n / count, n % 7] for n in range(count)]
    return json.dumps({"type": "LineString", "coordinates": positions})


def topology(uses):
    objects = {"a": {"type": "LineString", "arcs": [0] * uses}}
    return json.dumps({"type": "Topology", "arcs": [[[1, 2]] * 10_000], "objects": objects})


LINK = '<field bind="A.x"><find select="a"/></field>'
ROWS = f'<page><record bind="A" select="tr">{LINK}</record></page>'
DISJOINT = "[] a owl:AllDisjointClasses; owl:members (%s) ."
STORY = "Anna Berg, the head of Norda Cycles, met Omid Rahimi in Oslo on day {n}. "
PLACEMARK = "<Placemark><name>{n}</name><Point><coordinates>1,2</coordinates></Point></Placemark>"

# A regular expression for the refusal, and the command.
PAST = {
    "a page of 200 MB": ("32 MB", lambda: extract("bikes", "a.html", page("a " * 10**8))),
    "2 million tags": ("tags", lambda: extract("bikes", "a.html", page("<br>" * 2 * 10**6))),
    "elements 500,000 deep": ("deep", lambda: extract("bikes", "a.html", page("<div>" * 500_000))),
    "500,000 attributes": (
        "attributes",
        lambda: extract("bikes", "a.html", page(f"<p{each(500_000, ' a{n}')}>")),
    ),
    "a gzip of 10 GB": (
        "32 MB",
        lambda: extract("bikes", "a.gz", gzip.compress(b"a" * 10**7) * 1000),
    ),
    "a gzip of 10 GB of XML": (
        "200 times",
        lambda: extract("geo", "a.gz", gzip.compress(b"<kml>" + b" " * 10**7) * 1000),
    ),
    "a KMZ of 400 MB": (
        "200 times",
        lambda: extract("geo", "a.kmz", zipped({"doc.kml": b"<kml>".ljust(4 * 10**8)})),
    ),
    "50 layers of gzip": ("packed", lambda: extract("bikes", "a.gz", packed(b"<p>a", 50))),
    "an ontology of 100 MB": ("64 MB", lambda: check("a.yaml", "#" * 10**8)),
    "YAML 100,000 deep": ("nest", lambda: check("a.yaml", "a: " + "[" * 10**5 + "]" * 10**5)),
    "a billion values by aliases": ("alias", lambda: check("a.yaml", aliases())),
    "a pattern 4,000 deep": (
        "nest",
        lambda: check("a.yaml", prop(f"{{pattern: {'(' * 4000}a{')' * 4000}}}")),
    ),
    "a billion repeats in a regex": (
        "repe",
        lambda: check("a.yaml", prop("{regex: '((a{1000}){1000}){1000}'}")),
    ),
    "a wrapper 100,000 deep": ("dee?p", lambda: apply("<a>" * 10**5 + "</a>" * 10**5, page())),
    "GeoJSON 100,000 deep": ("deep", lambda: extract("geo", "a", '{"coordinates":' + "[" * 10**5)),
    "KML 100,000 deep": ("dee?p", lambda: extract("geo", "a", "<kml>" + "<Folder>" * 10**5)),
    "a billion positions by arcs": ("100 times", lambda: extract("geo", "a", topology(10**5))),
}
# The smaller size, and the command for a size.
BELOW = {
    "paragraphs of a page": (
        500,
        lambda n: extract("bikes", "a.html", page(each(n, f"<p>{STORY}"))),
    ),
    "rows beside a product": (300, lambda n: extract("product", "a.html", table(n))),
    "rows of a list": (300, lambda n: extract("listing", "a.html", table(n))),
    "pages of a zip": (
        300,
        lambda n: extract("bikes", "a.zip", zipped({f"{i}.html": page("", i) for i in range(n)})),
    ),
    "classes in YAML": (
        200,
        lambda n: check("a.yaml", "classes:\n" + each(n, "  C{n}: {{properties: {{x: text}}}}\n")),
    ),
    "classes in OWL": (200, lambda n: check("a.ttl", turtle(n))),
    "disjoint classes in OWL": (
        200,
        lambda n: check("a.ttl", turtle(n) + DISJOINT % each(n, ":C{n} ")),
    ),
    "names of a vocabulary": (
        3000,
        lambda n: extract(
            saved(
                "a.yaml",
                prop(f"{{vocabulary: {saved('a.txt', each(n, 'Fjord {n}' + os.linesep))}}}"),
            ),
            "a.html",
            page(),
        ),
    ),
    "fields of a wrapper": (200, lambda n: apply(fields(n), page(each(200, '<p id="f{n}">{n}')))),
    "rows replayed": (2000, lambda n: apply(ROWS, table(n))),
    "paragraphs of an article": (
        200,
        lambda n: extract("article", "a.html", page(each(n, f"<p>{STORY}"))),
    ),
    "sentences of a text": (100, lambda n: extract("facts", "a.txt", each(n, STORY))),
    "features of GML": (1000, lambda n: extract("geo", "a.gml", plots(n))),
    "placemarks of KML": (1000, lambda n: extract("geo", "a", f"<kml>{each(n, PLACEMARK)}</kml>")),
    "positions of a GeoJSON line": (30_000, lambda n: extract("geo", "a", line(n))),
}


def run(arguments):
    """The CPU seconds that a command takes, its exit status, and what it says."""
    from gleanery.cli import main

    sys.argv = ["gleanery", *arguments]
    status = 0
    with Path("said").open("w+") as said:
        os.dup2(said.fileno(), 1)
        os.dup2(said.fileno(), 2)
        start = time.process_time()
        try:
            main()
        except SystemExit as exit:
            status = exit.code
        seconds = time.process_time() - start
        said.seek(0)
        return seconds, status, said.read()


def refusal(title):
    words, command = PAST[title]
    seconds, _, said = run(command())
    if not re.search(words, said):
        return False, f"says {said[:200]!r}"
    return seconds < QUICK, f"refused in {seconds:.2f} s"


def growth(title):
    size, command = BELOW[title]
    run(command(size // 10))  # imports and dictionaries are not part of the cost
    (small, *_), (large, status, said) = run(command(size)), run(command(10 * size))
    if status:
        return False, f"says {said[:200]!r}"
    sizes = f"{size:,} in {small:.2f} s, {10 * size:,} in {large:.2f} s"
    return large < NEARLY_TEN * small, f"{sizes}: {large / small:.1f} times"


def confine(folder):
    os.chdir(folder)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def main(word=""):
    failures = 0
    for cases, measure in ((PAST, refusal), (BELOW, growth)):
        for title in (title for title in cases if word in title):
            with (
                TemporaryDirectory() as folder,
                ProcessPoolExecutor(1, initializer=confine, initargs=[folder]) as process,
            ):
                is_good, report = process.submit(measure, title).result()
            failures += not is_good
            print(f"{title:30} {report}{'' if is_good else '  FAILS'}", flush=True)
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
