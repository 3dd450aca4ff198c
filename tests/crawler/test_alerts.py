import gzip
import json
import sys
from pathlib import Path

import pytest

from gleanery.crawler import Crawl, CrawlOptions
from gleanery.errors import SourcesError
from tests.crawler.sites import bike, links, log, page, prices, run_file, shop, until


def sources(site, to, where="price down 10%"):
    return f"sources: ['{site.url}/']\nalerts:\n  - where: [{where}]\n    to: {to}\n"


def told(receiver):
    posts = [json.loads(request.body)["changes"] for request in receiver.requests]
    return [[change["record"]["name"] for change in post] for post in posts]


@pytest.mark.usefixtures("_on_both_databases")
def test_an_alert_arrives_once_and_again_after_its_receiver_was_down(serve, monkeypatch, caplog):
    site, receiver = serve(shop()), serve({"*": (204, {}, "")})
    monkeypatch.setenv("HOOK", f"{receiver.url}/s3cret")
    text = sources(site, "${HOOK}")
    run_file(text)
    site.pages |= {"/bike/1": bike(1, price=400), "/bike/2": bike(2, price=510)}
    run_file(text)
    run_file(text)
    assert told(receiver) == [["Tundra 1"]]

    receiver.pages["*"], site.pages["/bike/3"] = (503, {}, ""), bike(3, price=300)
    run_file(text)
    assert "will be sent again" in caplog.text
    receiver.pages["*"] = 204, {}, ""
    receiver.forget()
    run_file(text)
    run_file(text)
    assert told(receiver) == [["Mistral 3"]]
    assert "s3cret" not in caplog.text + log()


def test_two_alerts_to_one_address_keep_their_own_places(serve, monkeypatch):
    monkeypatch.setattr("gleanery.crawler.rounds.alerts.CHANGES_IN_A_POST", 2)
    site, receiver = serve(shop()), serve({"*": (204, {}, "")})
    second = f"  - {{where: price>530 EUR, to: '{receiver.url}'}}\n"
    run_file(sources(site, receiver.url, "added, price<520") + second)
    assert sorted(map(len, told(receiver))) == [1, 1, 2]
    assert sorted(sum(told(receiver), [])) == ["Delta 2", "Fjord 0", "Tundra 1", "Tundra 5"]  # noqa: RUF017


def test_apprise_gets_a_message_for_people_while_the_crawl_keeps_running(serve):
    site, receiver = serve(shop()), serve({"*": (200, {}, "ok")})
    text = sources(site, f"json://127.0.0.1:{receiver.port}/s3cret")
    run_file(text)
    site.pages["/bike/1"] = bike(1, price=400)
    running = Crawl(CrawlOptions(sources="sources.yaml", every="1h")).start()
    try:
        until(lambda: receiver.requests)
    finally:
        running.stop()
        running.wait()
    message = json.loads(receiver.requests[0].body)["message"]
    assert message == f"Tundra 1: price 507 EUR → 400 EUR {site.url}/bike/1"


def test_a_bare_amount_waits_while_the_shops_have_several_currencies(serve, caplog):
    euros, receiver = serve(shop(3)), serve({"*": (204, {}, "")})
    pounds = serve({path: text.replace("€", "£") for path, text in shop(3).items()})
    text = sources(euros, receiver.url, "price<505").replace("']", f"', '{pounds.url}/']", 1)
    run_file(text)
    assert (told(receiver), "EUR, GBP" in caplog.text) == ([], True)
    run_file(text.replace("<505", "<505 GBP"))
    assert told(receiver) == [["Fjord 0"]]


@pytest.mark.parametrize(
    ("alert", "message"),
    [
        ("{where: [prise down], to: 'http://a.example'}", "did you mean 'price'"),
        ("{where: [price falls], to: 'http://a.example'}", "is not a condition"),
        ("{where: [added]}", "needs 'to'"),
        ("{to: s3cret}", "Apprise URL"),
        ("{to: 'nosuch://s3cret'}", "does not accept this nosuch://"),
    ],
)
def test_a_faulty_alert_is_named_with_its_line(alert, message):
    with pytest.raises(SourcesError, match=f"sources.yaml:4.*{message}") as fault:
        run_file(f"sources: ['http://shop.example/']\nalerts:\n  - {alert}\n")
    assert "s3cret" not in str(fault.value)


def test_an_apprise_url_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    with pytest.raises(SourcesError, match="the 'alerts' extra"):
        run_file("sources: ['http://shop.example/']\nalerts: [{to: 'tgram://1:a/2'}]\n")


def test_alerts_can_be_written_in_owl():
    Path("sources.ttl").write_text(
        "@prefix gl: <urn:gleanery:ns:terms#> . <urn:s> gl:start <http://shop.example/> .\n"
        '<urn:a> gl:to <http://hooks.example/> ; gl:where "price down", "price<500 EUR" .'
    )
    (alert,) = CrawlOptions("bikes.yaml", sources="sources.ttl").read_plan().alerts
    assert (alert.to, alert.where) == ("http://hooks.example/", ("price down", "price<500 EUR"))


@pytest.mark.parametrize(
    ("start", "value", "first"),
    [
        ("{site}/?key=${{SECRET}}", "k9x7secret", "/?key=k9x7secret"),
        ("{site}/${{SECRET}}/", "k9x7secret", "/k9x7secret/"),
        ("${{SECRET}}", "{site}/?token=k9x7secret", "/?token=k9x7secret"),
    ],
)
def test_a_secret_reaches_its_site_and_nothing_that_is_written(
    serve, monkeypatch, caplog, start, value, first
):
    bikes = {
        f"/bike/{n}?key=k9x7secret": bike(n, extra="<i>k9x7secret h3ader-t0ken</i>")
        for n in range(3)
    }
    site = serve(
        {first: (200, {"X-Echo": "k9x7secret"}, links(*bikes, "/lost?key=k9x7secret")), **bikes}
    )
    monkeypatch.setenv("SECRET", value.format(site=site.url))
    monkeypatch.setenv("AUTH", "Bearer h3ader-t0ken")
    headers = "headers: {Authorization: '${AUTH}'}"
    run_file(f"sources: [{{start: '{start.format(site=site.url)}', {headers}}}]")
    assert len(prices()) == 3
    assert site.requests[-1].headers["Authorization"] == "Bearer h3ader-t0ken"
    files = [file for file in Path().rglob("*") if file.is_file()]
    written = b"".join(
        gzip.decompress(f.read_bytes()) if f.suffix == ".gz" else f.read_bytes() for f in files
    )
    assert b"key=__SECRET" in written
    assert [s for s in ("k9x7secret", "h3ader") if s.encode() in written or s in caplog.text] == []


def test_a_plain_word_from_the_environment_is_left_in_the_text(serve, monkeypatch):
    monkeypatch.setenv("MODEL", "Tundra")
    site = serve({"/?q=Tundra": links("/1"), "/1": bike(1), "*": page()})
    run_file(f"sources: ['{site.url}/?q=${{MODEL}}']")
    assert prices() == [("Tundra 1", 507)]


def test_a_faulty_start_url_is_not_quoted_with_its_secret(monkeypatch):
    monkeypatch.setenv("KEY", "abc")
    with pytest.raises(SourcesError, match="no http or https URL") as fault:
        run_file("sources: ['shop.example/?key=${KEY}']")
    assert "abc" not in str(fault.value)
