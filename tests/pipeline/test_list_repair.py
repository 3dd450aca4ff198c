"""Redesigns of a page that is a list."""

from tests.pipeline.shop import bike, events, framed, run, values

ITEMS = """
classes:
  Item:
    from: list
    properties: {title: title, url: url, text: longtext, price: money}
"""


def listing(numbers, row, around="{}"):
    rows = (
        row.format(n=n, name=bike(n)["name"], price=bike(n)["price"]["amount"]) for n in numbers
    )
    return framed("Bikes", "<h1>Bikes</h1>" + around.format("".join(rows)), f"/all/{numbers[0]}")


def titles(outcomes):
    return [record["title"] for outcome in outcomes for record in outcome.records]


def test_the_list_is_found_again_beside_a_more_prominent_one(tmp_path):
    row = (
        '<li class="{0}"><a class="{0}-name" href="/bikes/{{n}}">{{name}}</a><p>€{{price}}</p></li>'
    )
    run(
        [listing(range(n, n + 8), row.format("hit"), "<ul>{}</ul>") for n in (0, 8)],
        tmp_path,
        ITEMS,
    )
    news = "".join(
        f'<div class="q"><h2><a href="/news/{n}">Race report number {n} from the hills</a></h2>'
        f"<p>{'A long day in the saddle, told at length. ' * 4}</p></div>"
        for n in range(20)
    )
    later = listing(range(20, 28), row.format("z"), f"<div>{news}</div><ol>{{}}</ol>")
    outcomes = run([later], tmp_path, ITEMS)
    assert titles(outcomes) == [bike(n)["name"] for n in range(20, 28)]
    assert events(outcomes) == ["repaired"]


def test_columns_that_slide_under_their_headers_follow_the_remembered_entries(tmp_path):
    counts = "stock: integer, sold: integer, gears: integer"
    text = f"classes: {{Bike: {{properties: {{name: title, {counts}}}}}}}"
    head = "<table><tr><th>Name</th><th>Stock</th><th>Sold</th><th>Gears</th></tr>{}</table>"
    row = "<tr><td>{name}</td><td>{price}</td><td>3{n}</td><td>1{n}</td></tr>"
    before = values(run([listing(range(10, 20), row, head)], tmp_path, text))
    after = run([listing(range(10, 20), row.replace("<td>{price}</td>", ""), head)], tmp_path, text)
    assert before[0]["stock"] and values(after) == [each | {"stock": None} for each in before]
