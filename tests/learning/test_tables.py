"""Tables as grids, and the other shapes that a list's entries take."""

import pytest

import gleanery

FIRMS = [("Norvale Foods", 4812, 210), ("Pellam Steel", 930, 283), ("Quillon Software", 1275, 356)]
FIRMS += [("Rusk Shipping", 388, 429)]
NAMES = [name for name, _, _ in FIRMS]


def ontology(properties, name="Firm"):
    return f"classes:\n  {name}:\n    properties: {{{properties}}}"


def page(content):
    menu = '<nav><a href="/">Home</a> <a href="/help">Help</a></nav>'
    return f"<title>The region | Review</title>{menu}<h1>The region</h1>{content}"


def rows(form):
    return "".join(form.format(*firm) for firm in FIRMS)


def columns(records, *names):
    def plain(value):
        return value["amount"] if isinstance(value, dict) else value

    return [tuple(plain(record[name]) for name in names) for record in records]


def across(at, tag="td", form="{}"):
    return "".join(f"<{tag}>{form.format(firm[at])}" for firm in FIRMS)


HEAD = "<tr><th>Firm<th>Revenue<th>Employees"
ROW = "<tr><td>{}<td>${}<td>{}"
SHAPES = {
    "a thing to a column": f"<table><tr><th>Firm{across(0, 'th')}"
    f"<tr><th>Revenue{across(1, form='${}')}<tr><th>Employees{across(2)}</table>",
    "columns side by side": f"<table>{HEAD}{HEAD[4:]}"
    + "".join(ROW.format(*FIRMS[n]) + ROW[4:].format(*FIRMS[n + 1]) for n in (0, 2))
    + "</table>",
    "a total": f"<table>{HEAD}{rows(ROW)}<tr><td>Total<td>$7405<td>1278</table>",
    "a repeated header and a section row": f"<table>{HEAD}"
    + "".join(ROW.format(*firm) for firm in FIRMS[:2])
    + f"<tr><td colspan=3>Smaller ones{HEAD}"
    + "".join(ROW.format(*firm) for firm in FIRMS[2:])
    + "</table>",
    "striped rows": f"<table>{HEAD}"
    + "".join(ROW.replace("<tr>", f"<tr class=r{n % 2}>").format(*f) for n, f in enumerate(FIRMS))
    + "</table>",
    "signs in cells of their own": "<table><tr><th>Firm<th colspan=2>Revenue<th>Employees"
    f"{rows('<tr><td>{}<td>$<td>{}<td>{}')}</table>",
    "headers in a table of their own": f"<table>{HEAD}</table><table>{rows(ROW)}</table>",
    "two rows for each": "<table>"
    + rows("<tr><td>·<td><a href=/f/{1}>{0}</a><tr><td><td>Revenue: ${1} | Employees: {2}")
    + "</table>",
    "bare lines": f"<p>{rows('{} | Revenue: ${} | Employees: {}<br>')}</p>",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_thing_is_one_record(read, shape):
    found = read(ontology("name: title, revenue: money, employees: integer"), page(SHAPES[shape]))
    assert columns(found, "name", "revenue", "employees") == FIRMS


@pytest.mark.parametrize(
    ("header", "scale"),
    [("Revenue (US$ millions)", 10**6), ("Revenue, $'000", 1000), ("Revenue per thousand, $", 1)],
)
def test_a_header_gives_its_scale(read, header, scale):
    table = f"<table><tr><th>Firm<th>{header}<th>Employees{rows('<tr><td>{}<td>{:,}<td>{}')}"
    found = read(ontology("name: title, revenue: money, employees: integer"), page(table))
    assert columns(found, "revenue") == [(revenue * scale,) for _, revenue, _ in FIRMS]


def test_a_column_is_named_by_its_header_and_the_wider_one_together(read):
    head = "<tr><th rowspan=2>Firm<th colspan=2>Revenue<th colspan=2>Profit"
    head += "<tr><th>Amount<th>Growth<th>Amount<th>Growth"
    table = f"<table>{head}{rows('<tr><td>{0}<td>{1}<td>1.{2}<td>{2}<td>-2.{1}')}</table>"
    found = read(
        ontology("name: title, revenue_growth: number, profit_growth: number"), page(table)
    )
    assert columns(found, "revenue_growth", "profit_growth")[1] == (1.283, -2.93)


def test_a_cell_that_spans_rows_is_in_each_of_them(read):
    table = """<table><tr><th>Route<th>Vessel<th>Fare
    <tr><td rowspan=2>Oban to Lismore<td>Sea Otter<td rowspan=3>£6.40
    <tr><td>Kittiwake<tr><td rowspan=2>Mallaig to Eigg<td>Puffin<tr><td>Gannet<td>£11.50</table>"""
    found = read(ontology("route: text, vessel: text, fare: money", "Sailing"), page(table))
    assert columns(found, "route", "vessel", "fare") == [
        ("Oban to Lismore", "Sea Otter", 6.4),
        ("Oban to Lismore", "Kittiwake", 6.4),
        ("Mallaig to Eigg", "Puffin", 6.4),
        ("Mallaig to Eigg", "Gannet", 11.5),
    ]


def test_a_header_in_mixed_case_is_its_property(read):
    table = f"<table><tr><th>Firm<th>WordPress<th>Other{rows('<tr><td>{}<td>v{}<td>v{}')}</table>"
    found = read(ontology("name: title, wordpress: text"), page(table))
    assert columns(found, "wordpress") == [(f"v{n}",) for _, n, _ in FIRMS]


def test_a_section_s_heading_is_a_value_of_its_entries(read):
    entry = "<li><a href=/e/{1}>{0} open day</a> <span>${2}</span>"
    days = {"3 March 2025": FIRMS[:2], "9 April 2025": FIRMS[2:]}
    body = "".join(
        f"<h2>{day}</h2><ul>{''.join(entry.format(*firm) for firm in firms)}</ul>"
        for day, firms in days.items()
    )
    found = read(ontology("name: title, date: date, price: money", "Event"), page(body))
    assert [r["date"] for r in found] == ["2025-03-03"] * 2 + ["2025-04-09"] * 2


@pytest.mark.parametrize(
    "sign",
    ['<i class="dot dot-{}"></i>', '<img src="/i/icon_{}.png">', '<img src=/{0}.gif alt="{0}">'],
)
def test_a_state_is_read_from_a_class_or_an_icon(read, sign):
    states = ["open", "closed", "open", "open"]
    body = "".join(
        f"<li>{sign.format(state)}<b>{name}</b>" for name, state in zip(NAMES, states, strict=True)
    )
    properties = "name: title, status: {vocabulary: [open, closed]}"
    found = read(ontology(properties, "Office"), page(f"<h2>Offices</h2><ul>{body}</ul>"))
    assert columns(found, "name", "status") == list(zip(NAMES, states, strict=True))


def test_a_time_is_parted_from_the_title_after_it(read):
    body = "".join(f"<li>1{n}:30 {name} tour" for n, name in enumerate(NAMES))
    found = read(
        ontology("name: title, time: time", "Tour"), page(f"<h2>Tours</h2><ul>{body}</ul>")
    )
    assert columns(found, "name", "time")[2] == ("Quillon Software tour", "12:30")


def test_citation_tags_give_a_paper_s_values(read):
    tags = [("title", "Tides of the north"), ("author", "Anna Weber"), ("author", "Omar Reyes")]
    tags += [("journal_title", "Coastal Letters"), ("doi", "10.1000/cl.2020.7")]
    head = "".join(f'<meta name="citation_{name}" content="{text}">' for name, text in tags)
    properties = "title: title, authors: {type: person, many: true}, journal: text, doi: text"
    (paper,) = read(ontology(properties, "Paper"), f"{head}<h1>Tides of the north</h1><p>Abstract")
    assert paper == {
        "title": "Tides of the north",
        "authors": ["Anna Weber", "Omar Reyes"],
        "journal": "Coastal Letters",
        "doi": "10.1000/cl.2020.7",
    }


def test_a_member_of_a_reply_fills_the_objects_under_it(tmp_path):
    reply = """{"regions": [
      {"firms": [{"name": "Norvale Foods", "employees": 210}, {"name": "Pellam", "employees": 283}],
       "country": "Norway"},
      {"country": "Chile",
       "firms": [{"name": "Quillon", "employees": 356}, {"name": "Rusk", "employees": 429}]}]}"""
    (tmp_path / "firms.json").write_text(reply)
    (tmp_path / "firm.yaml").write_text(ontology("name: title, employees: integer, country: place"))
    found = gleanery.extract(tmp_path / "firm.yaml", tmp_path / "firms.json")
    assert columns(found, "employees", "country") == [
        *((210, "Norway"), (283, "Norway"), (356, "Chile"), (429, "Chile"))
    ]


FACTS = "<tr><th>Revenue<td>$4812<tr><th>Employees<td>210"
FAR = {
    "after 400 rows": "<table>"
    + "".join(f"<tr><th>Line {n}<td>{n} units" for n in range(400))
    + f"{FACTS}</table>",
    "below 4,000 links": "<div>"
    + "".join(
        f"<ul>{''.join(f'<li><a href=/{n}/{m}><span>Topic {m}</span></a>' for m in range(40))}</ul>"
        for n in range(100)
    )
    + f"</div><table>{FACTS}</table>",
}


@pytest.mark.parametrize("place", FAR)
def test_a_value_far_down_the_page_is_read(read, place):
    html = f"<title>Norvale Foods</title><h1>Norvale Foods</h1>{FAR[place]}"
    found = read(ontology("name: title, revenue: money, employees: integer"), html)
    assert columns(found, "name", "revenue", "employees") == FIRMS[:1]


def test_the_order_of_properties_decides_nothing(read):
    properties = ["name: title", "staff: integer", "branches: integer", "sector: text"]
    html = page(f"<table>{rows('<tr><td><a href=/{1}>{0}</a><td>{1}<td>{2}<td>Trade {2}')}</table>")
    one, other = (read(ontology(", ".join(properties[::step])), html) for step in (1, -1))
    assert len(one) == len(FIRMS)
    assert one == other
