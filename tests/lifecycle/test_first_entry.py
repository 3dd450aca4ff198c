"""One entry as an example, on lists that are hard to read without it."""

import gleanery

TEAMS = ["Harbour Owls", "Moor Foxes", "Alder Rovers", "North Herons", "Pine Town", "Lake Side"]


def taught(tmp_path, properties, html, example):
    (page := tmp_path / "page.html").write_text(html, encoding="utf-8")
    ontology = {"classes": {"Thing": {"properties": properties}}}
    return list(gleanery.extract(ontology, page, examples=[{"@source": str(page), **example}]))


def test_the_first_entry_stands_for_its_list_and_not_for_the_page(tmp_path):
    head = '<title>Channel 5</title><meta name="description" content="What is on today">'
    head += '<meta property="og:image" content="https://five.example/logo.jpg"><h1>Channel 5</h1>'
    rows = "".join(f"<div><i>1{n}:00</i><p>{team}</p></div>" for n, team in enumerate(TEAMS))
    properties = {"title": "title", "start": "text", "about": "longtext", "image": "image"}
    found = taught(tmp_path, properties, head + rows, {"title": TEAMS[0], "start": "10:00"})
    assert [record["title"] for record in found] == TEAMS


def test_the_second_side_is_followed_whichever_has_the_winners_class(tmp_path):
    def side(name, wins):
        return f'<div class="side{" won" * wins}"><div class="team"><span>{name}</span></div></div>'

    pairs = list(zip(TEAMS, TEAMS[1:] + TEAMS[:1], strict=True))
    rows = "".join(
        f'<li class="match"><div class="sides">{side(a, n % 2 == 0)}{side(b, n % 2)}</div></li>'
        for n, (a, b) in enumerate(pairs)
    )
    example = dict(zip(("home", "away"), pairs[0], strict=True))
    found = taught(tmp_path, {"home": "text", "away": "text"}, f"<ul>{rows}</ul>", example)
    assert [(record["home"], record["away"]) for record in found] == pairs


def test_a_link_matches_by_whole_steps_of_its_ending(tmp_path):
    rows = "".join(
        f'<li><a href="/team/1{n}.html">{team}</a> <a href="/team/{n}.html">»</a></li>'
        for n, team in enumerate(TEAMS)
    )
    example = {"name": TEAMS[0], "link": "0.html"}
    found = taught(tmp_path, {"name": "title", "link": "url"}, f"<ul>{rows}</ul>", example)
    assert [record["link"] for record in found] == [f"/team/{n}.html" for n in range(len(TEAMS))]
