import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gleanery
from gleanery.errors import GleaneryError, UsageError
from gleanery.web.server import listening
from gleanery.web.server.gate import MAX_BODY, token_for
from tests.crawler.sites import bike
from tests.web.stock import BIKES, find, served

TOKEN = "a-token-for-this-test"
SECRET = "Zanzibar"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("127.0.0.1", 200),
        ("evil.example", 400),
        ("localhost.evil.example", 400),
        ("127.0.0.1.evil.example:8000", 400),
        ("localhost:80@evil.example", 400),
    ],
)
@pytest.mark.parametrize("path", ["/", "/api/v1/search", "/static/app.css"])
def test_the_host_header_must_name_loopback(stocked, path, host, status):
    assert stocked.get(path, headers={"host": host}).status_code == status


def test_any_address_but_loopback_gets_a_token():
    assert [token_for(host, None) for host in ("127.0.0.1", "localhost", "::1")] == [None] * 3
    tokens = {token_for(host, None) for host in ("0.0.0.0", "::", "192.0.2.1", "box.example")}
    assert len(tokens) == 4 and all(len(token) >= 32 for token in tokens)
    with pytest.raises(UsageError, match="16 or more"):
        token_for("0.0.0.0", "short")


def test_a_token_is_needed_everywhere_once_there_is_one(tmp_path, monkeypatch):
    monkeypatch.setenv("GLEANERY_TOKEN", TOKEN)
    with served(tmp_path / "new.db") as client:
        for path in ("/", "/api/v1/sites", "/api/v1/openapi.json", "/static/app.css", "/?token=й"):
            assert client.get(path).status_code == 401
        assert client.get("/", headers={"authorization": f"Bearer {TOKEN}x"}).status_code == 401
        named = {"authorization": f"Bearer {TOKEN}", "host": "box.example"}
        assert client.get("/api/v1/sites", headers=named).status_code == 200
        welcome = client.get("/", params={"token": TOKEN})
        assert welcome.headers["location"] == "/" and "HttpOnly" in welcome.headers["set-cookie"]
        assert client.get("/sites").status_code == 200


def test_a_token_in_any_address_leads_to_that_page_and_allows_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("GLEANERY_TOKEN", token := "c2VjcmV0+c2VjcmV0/c2VjcmV0==")
    with served(tmp_path / "new.db") as client:
        asked = {"text": BIKES}
        assert client.put("/api/v1/ontologies/bikes", json=asked).status_code == 401
        assert client.get(f"/?q=a%26b&token={token}").headers["location"] == "/?q=a%26b"
        doubled = client.get(f"{client.base_url}/other.example?token={token}")
        assert doubled.headers["location"] == "/other.example"
        assert client.put("/api/v1/ontologies/bikes", json=asked).status_code == 204
        assert client.get("/api/v1/openapi.json").json()["security"] == [{"token": []}]
        foreign = {"origin": "https://other.example"}
        assert client.delete("/api/v1/crawl", headers=foreign).status_code == 403


@pytest.mark.parametrize("path", ["/", "/api/v1/search", "/static/app.css", "/nowhere"])
def test_head_is_answered_as_get_is(stocked, path):
    head, whole = stocked.head(path), stocked.get(path)
    assert (head.status_code, head.content) == (whole.status_code, b"")
    assert head.headers["content-length"] == str(len(whole.content))


@pytest.mark.parametrize(
    "headers",
    [
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"origin": "https://evil.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"origin": "http://["},
    ],
)
def test_another_site_can_change_nothing(stocked, headers):
    form = {"name": "planted", "text": BIKES, "save": "yes"}
    assert stocked.post("/ontologies", data=form, headers=headers).status_code == 403
    assert stocked.delete("/api/v1/crawl", headers=headers).status_code == 403
    assert "planted" not in stocked.get("/api/v1/ontologies").json()


def test_no_request_reads_a_local_file(tmp_path):
    words, ontology, page = (tmp_path / name for name in ("words.txt", "own.yaml", "page.html"))
    words.write_text(SECRET)
    ontology.write_text(BIKES.replace("Bike", SECRET))
    page.write_text(bike(1, extra=f"<p>{SECRET}</p>"))
    (tmp_path / "bikes.yaml").write_text(BIKES)
    [stored] = gleanery.extract(tmp_path / "bikes.yaml", page, db=tmp_path / "new.db")
    entity = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{words.as_uri()}">]>'
    ontologies = [
        str(ontology),
        f"classes: {{A: {{properties: {{b: {{vocabulary: '{words}'}}}}}}}}",
        f"words: {{w: '{words}'}}\n{BIKES}",
        f"classes: {{A: {{extends: '{ontology.with_suffix('')}.{SECRET[:1]}'}}}}",
        f"{entity}<ontology><concept name='A'>&x;</concept></ontology>",
    ]
    kml = f"{entity}<kml><Placemark><name>&x;</name></Placemark></kml>"
    with served(tmp_path / "new.db") as client:
        refused = [
            *(
                client.post("/api/v1/extract", json={"ontology": o, "page": "a"})
                for o in ontologies
            ),
            *(client.put("/api/v1/ontologies/a", json={"text": text}) for text in ontologies),
            client.post("/api/v1/crawl", json={"ontology": "product", "urls": [page.as_uri()]}),
            client.get("/ontologies", params={"name": str(ontology)}),
            client.get("/api/v1/page", params={"source": stored["@source"]}),
            client.get("/teach", params={"source": stored["@source"]}),
            client.get(f"/records/{find(client)[0]['@id']}/copy", params={"source": str(page)}),
            client.get(f"/static/{'%2e%2e/' * 12}{words}"),
        ]
        answered = [
            client.post("/api/v1/extract", json={"ontology": "geo", "page": kml}),
            client.post("/api/v1/extract", json={"ontology": "bikes", "page": str(page)}),
        ]
    assert [reply.status_code // 100 for reply in refused] == [4] * len(refused)
    assert [reply.url for reply in refused + answered if SECRET in reply.text] == []


def test_requests_are_limited_in_size(stocked):
    as_json = {"content-type": "application/json"}
    body = b" " * (MAX_BODY + 1)
    assert stocked.post("/api/v1/extract", content=body, headers=as_json).status_code == 413
    assert stocked.post("/api/v1/extract", content=iter([body]), headers=as_json).status_code == 413
    assert stocked.get("/api/v1/search", params={"q": "a" * 20_000}).status_code == 414


@pytest.mark.parametrize(
    ("path", "body", "status", "said"),
    [
        ("search?limit=many", None, 400, "limit"),
        ("search?limit=1000000", None, 400, "1000"),
        ("search?radius=nan", None, 400, "radius"),
        ("search?query=lake", None, 400, "query"),
        ("search?near=95,10", None, 400, "latitude"),
        ("search?utm=39S+535000+3950000", None, 400, "south"),
        ("search?type=Bikes", None, 400, "did you mean 'Bike'"),
        ("search?where=prize<5", None, 400, "did you mean 'price'"),
        ("search?format=xls", None, 400, "did you mean 'xlsx'"),
        ("search?by=document&sort=price", None, 400, "sort orders records"),
        ("serch", None, 404, "/api lists the routes"),
        ("extract", None, 405, "does not take GET"),
        ("extract", {"ontology": "product", "page": ""}, 400, "cannot be empty"),
        ("extract", {"ontology": "bikes.yaml", "page": "a"}, 400, "send its text"),
        ("extract", {"ontology": "geo", "page": "a", "url": "lakes.shp"}, 400, "http://"),
        ("changes?before=99999999999999999999", None, 400, "before"),
        ("records/nothing", None, 404, "no record"),
        ("site?name=nowhere", None, 404, "nowhere"),
        ("extract", [], 400, "JSON object"),
        ("extract", {"page": "a"}, 400, "ontology"),
        ("extract", {"ontology": "prodct", "page": "a"}, 404, "did you mean 'product'"),
        ("extract", {"ontology": BIKES.replace("money", "mony"), "page": "a"}, 400, ":6"),
        ("teach", {"source": "https://a.example/", "property": "a", "text": "b"}, 404, "archive"),
        ("crawl", {"ontology": "product", "urls": ["shop.example"]}, 400, "http://"),
    ],
)
def test_a_wrong_request_is_told_what_is_wrong(stocked, path, body, status, said):
    reply = stocked.request("GET" if body is None else "POST", f"/api/v1/{path}", json=body)
    assert reply.status_code == status
    assert said in reply.json()["error"]


def test_the_feed_refuses_a_filter_that_it_does_not_have(stocked):
    reply = stocked.get("/api/v1/changes?until=1d")
    assert reply.status_code == 400 and "no such parameter" in reply.json()["error"]


def test_broken_json_is_told_where_it_breaks(stocked):
    headers = {"content-type": "application/json"}
    reply = stocked.post("/api/v1/extract", content='{"page": a}', headers=headers)
    assert reply.status_code == 400 and "JSON, at character 9" in reply.json()["error"]


@pytest.mark.parametrize(
    ("limit", "path"),
    [
        ("FOR_A_PAGE", "/?sort=name"),
        ("FOR_A_PAGE", "/api/v1/search?by=document"),
        ("FOR_A_FILE", "/api/v1/search?sort=name&format=csv"),
    ],
)
def test_a_search_is_stopped_when_its_time_is_up(stocked_db, monkeypatch, limit, path):
    monkeypatch.setattr(f"gleanery.web.services.service.{limit}", 0)
    with served(stocked_db) as client:
        reply = client.get(path)
        assert reply.status_code == 400 and "narrow it" in reply.text
        assert client.get("/sites").status_code == 200


def test_ranking_documents_drops_the_order_of_records(stocked):
    assert "sorted by" in stocked.get("/?sort=price").text
    assert "sorted by" not in stocked.get("/?sort=price&by=document").text


_ODD = st.text(max_size=12) | st.sampled_from(
    ["\0", "-1", "1e400", "9" * 30, "price", "-@site", "Bike", "document", "0,0", "http://[", "a<"]
)
_NAMES = """q near utm radius by type where sort limit offset name site source before thread since
    property entry""".split()
_PATHS = """/ /site /compare /review /changes /teach /thread /crawl /crawl/delete /ontologies
    /api/v1/search /api/v1/page""".split()


@settings(max_examples=60)
@given(st.sampled_from(_PATHS), st.dictionaries(st.sampled_from(_NAMES), _ODD, max_size=2))
def test_no_query_is_a_fault_of_the_server(stocked, path, parameters):
    assert stocked.get(path, params=parameters).status_code < 500


@pytest.mark.parametrize("key", ["ontology", "page", "url"])
@pytest.mark.parametrize("text", [r"\ud800", r"\u0000", "http://[", r"a: \ud800"])
def test_no_text_in_a_body_is_a_fault_of_the_server(stocked, key, text):
    asked = {"ontology": "bikes", "page": "<h1>A</h1>Price: $5", key: text}
    body = "{" + ",".join(f'"{name}": "{value}"' for name, value in asked.items()) + "}"
    headers = {"content-type": "application/json"}
    assert stocked.post("/api/v1/extract", content=body, headers=headers).status_code < 500


def test_what_stops_it_from_starting_is_said(stocked, tmp_path):
    taken = listening(tmp_path / "new.db", host="127.0.0.1", port=stocked.base_url.port)
    with pytest.raises(GleaneryError, match="already in use; choose another"), taken:
        pass
    mistyped = listening(tmp_path / "new.db", host="127.0.0.1", port=0, tiles="tiles.example")
    with pytest.raises(UsageError, match="tiles' URL"), mistyped:
        pass
    assert not (tmp_path / "new.db").exists()
