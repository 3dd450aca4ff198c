import re
import subprocess
from pathlib import Path

import pytest

from gleanery import SourcesError, UsageError
from gleanery.crawler import Crawl, CrawlOptions
from gleanery.store.store import Store
from tests.crawler.sites import BIKES, COMMAND, bike, changes, log, prices, shop, until

pytestmark = pytest.mark.usefixtures("_on_both_databases")

YAML = """\
ontology: bikes.yaml
every: 6h
delay: 2
sources:
  - start: [https://shop.example/bikes/]
    depth: 2
    include: "/bikes/"
    content: "//div[@id='main']"
    render: false
    headers: {Accept-Language: ru}
"""
TURTLE = """\
@prefix gl: <urn:gleanery:ns:terms#> .
<urn:x:watch> gl:ontology "bikes.yaml" ; gl:every "6h" ; gl:delay 2 .
<urn:x:shop> a gl:Source ; gl:start <https://shop.example/bikes/> ; gl:depth 2 ;
  gl:include "/bikes/" ; gl:content "//div[@id='main']" ; gl:render false ;
  gl:header "Accept-Language: ru" .
"""
RDF_XML = """\
<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:gl="urn:gleanery:ns:terms#">
  <owl:Ontology rdf:about="urn:x:watch">
    <gl:ontology>bikes.yaml</gl:ontology><gl:every>6h</gl:every><gl:delay>2</gl:delay>
  </owl:Ontology>
  <owl:NamedIndividual rdf:about="urn:x:shop">
    <gl:start>https://shop.example/bikes/</gl:start><gl:depth>2</gl:depth>
    <gl:include>/bikes/</gl:include><gl:content>//div[@id='main']</gl:content>
    <gl:header>Accept-Language: ru</gl:header>
  </owl:NamedIndividual>
</rdf:RDF>
"""


def plan_of(text, **options):
    Path("sources").write_bytes(text if isinstance(text, bytes) else text.encode())
    return CrawlOptions(sources="sources", **options).read_plan()


@pytest.mark.parametrize(
    "text",
    [YAML, YAML.replace("\n", "\r\n").encode("utf-16"), f"\ufeff{YAML}", TURTLE, RDF_XML],
    ids=["yaml", "notepad", "marked", "turtle", "rdf/xml"],
)
def test_every_form_gives_the_same_plan(text):
    plan = plan_of(text)
    (source,) = plan.sources
    assert (plan.every, source.depth, source.delay, source.render) == (21600, 2, 2, False)
    assert (source.start, source.ontology.name) == (("https://shop.example/bikes/",), "bikes")
    assert (source.content, source.access.headers) == (
        "//div[@id='main']",
        {"Accept-Language": "ru"},
    )
    assert source.admits("https://shop.example/bikes/1")
    assert not source.admits("https://shop.example/shoes/1")


def test_options_override_the_file_and_paths_count_from_its_folder(monkeypatch, tmp_path):
    plan_of(YAML)
    monkeypatch.chdir(tmp_path.parent)
    plan = CrawlOptions(sources=tmp_path / "sources", depth=0, every="1h30m").read_plan()
    assert (plan.sources[0].depth, plan.every) == (0, 5400)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("depth: 2", "dept: 2", "sources:6: a source has the unknown key 'dept'; did you mean"),
        ("depth: 2", "depth: -1", "sources:6: depth must be a whole number"),
        ("every: 6h", "every: 6", "sources:2: '6' is not a period"),
        ("every: 6h", "version: 2", "sources:2: the sources file is of version 2"),
        ("every: 6h", "webhook: nowhere", "sources:2: the webhook must be"),
        ("bikes.yaml", "bike.yaml", "sources:1: bike.yaml: there is no such file"),
        ("ontology: bikes.yaml", "", "sources:5: this source has no 'ontology'"),
        ("https://shop", "shop", "sources:5: a URL starts with http:// or https://; did you mean"),
        ("https://shop", "ftp://me:s3cret@shop", "sources:5: 'ftp://shop.example/bikes/' is not"),
        ('"/bikes/"', '"*.html"', "sources:7:15: include is no regular expression"),
        ('"/bikes/"', '"\\bcart"', "sources:7: include lost a backslash"),
        ("'main']", "'main'", "sources:8: content is neither XPath nor CSS"),
        ("render: false", "encoding: klingon", "sources:9: "),
        ("render: false", "cookies: none.txt", "sources:9: cannot read none.txt"),
        ("render: false", "cookies: bikes.yaml", "bikes.yaml:2: a cookie's line has"),
        ("render: false", "proxy: socks5://s3cret@x", "sources:9: proxy must be written like"),
        ("ru}", "'${NO_SUCH}'}", "sources:10: the header Accept-Language needs the environment"),
        ("ru}", '"s3cret\\nX: y"}', "sources:10: the header Accept-Language must be one line"),
        (YAML, "", "sources:1: there is nothing to crawl"),
        (YAML, TURTLE.replace("gl:depth", "gl:dept"), "sources:3: a source has the unknown key"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(SourcesError, match=re.escape(message)) as caught:
        plan_of(YAML.replace(old, new))
    assert "s3cret" not in str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((), "give an ontology"), (("https://shop.example/",), "the ontology comes first")],
)
def test_a_wrong_call_is_explained(arguments, message):
    with pytest.raises(UsageError, match=message):
        CrawlOptions(*arguments).read_plan()


def test_exit_statuses_of_the_command(serve):
    def status(*arguments):
        done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True)
        return done.returncode, done.stderr.splitlines()[-1]

    assert status("bikes.yaml", "shop.example")[0] == 2
    assert not Path("gleanery.db").exists()
    assert status("bikes.yaml", serve().url) == (1, "no page could be read; see gleanery.log")
    assert status("bikes.yaml", serve({"/": "<html><title>Just a moment...</title>"}).url)[0] == 1
    assert status("bikes.yaml", serve(shop()).url) == (
        0,
        "7 pages (6 read, 1 rejected); 6 records added",
    )


def test_monitoring_takes_up_edits_and_outlives_a_broken_one(serve, caplog):
    first, second, receiver = serve(shop(4)), serve(shop(3)), serve({"*": "ok"})
    top = f"ontology: bikes.yaml\nevery: 0.2s\nwebhook: {receiver.url}\nsources:\n- {first.url}\n"
    plan_of(top)
    crawl = Crawl(CrawlOptions(sources="sources")).start()
    try:
        until(lambda: len(prices()) == 4)
        Path("sources").write_text(f"{top}- [")
        until(lambda: "the last good settings stay in force" in caplog.text)
        first.pages["/bike/1"] = bike(1, price=9)
        until(lambda: any(b'"changed"' in post.body for post in receiver.requests))
        assert changes() == [("changed", "Tundra 1")]

        Path("sources").write_text(f"{top}- {second.url}")
        until(lambda: len(prices()) == 7)
        Path("bikes.yaml").write_text(f"{BIKES}      frame: text\n")
        with Store("gleanery.db") as store:
            until(lambda: all(record.get("frame") for record in store.records()))
    finally:
        crawl.stop()
    assert crawl.wait(30)
    assert caplog.text.count("stay in force") == 1
    assert log().count("the settings were read again") == 2
