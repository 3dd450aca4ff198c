"""Pages on which a user may want another value than the learner takes, and teaching them."""

from gleanery.lifecycle.corrections.correction import Correction
from gleanery.lifecycle.teaching.teacher import teach
from gleanery.pipeline import FolderRepository
from tests.pipeline.shop import BIKE, CLASSIC, bike, framed, ontology, values

MEMBERS = CLASSIC.replace("<table", '<p class="club">Members: <b>€{club}</b></p><table')
LISTED = "classes: {Bike: {properties: {name: title, price: money, finish: text}}}"
FINISHES = ["matt", "gloss", "brushed", "raw", "satin"]
ENTRY = (
    '<li class="bike"><h2><a href="/bikes/{n}">{name}</a></h2><b class="price">€{price}</b>'
    ' <i class="alt">€{club}</i> <span class="x1">{finish}</span></li>'
)


def shown(number, rise=0):
    own = bike(number)
    price = own["price"]["amount"] + rise
    club = price - 40 - number % 7
    return own | {"n": number, "price": price, "club": club, "finish": FINISHES[number % 5]}


def shop(numbers, design=MEMBERS, rise=0):
    pages = [shown(number, rise) for number in numbers]
    bodies = (design.format(**page | {"price": f"€{page['price']}"}) for page in pages)
    pairs = zip(pages, bodies, strict=True)
    return [framed(page["name"], body, f"/bikes/{page['n']}") for page, body in pairs]


def listing(numbers, entry=ENTRY, around="<ul>{}</ul>", rise=0):
    entries = "".join(entry.format(**shown(number, rise)) for number in numbers)
    return framed("Bikes", "<h1>Bikes</h1>" + around.format(entries), "/bikes/")


def taught(folder, pages, *examples, text=BIKE):
    """Each example is the number of one of the pages, and its values."""
    model = ontology(text)
    given = [
        Correction(pages[at], own, origin=f"line {n}") for n, (at, own) in enumerate(examples, 1)
    ]
    return teach(model, FolderRepository(folder, model), pages[0].site, given, pages)


def column(outcomes, name):
    found = [record[name] for record in values(outcomes)]
    return [value["amount"] if isinstance(value, dict) else value for value in found]


def wanted(numbers, name, rise=0):
    return [shown(number, rise)[name] for number in numbers]


def club(number):
    return {"price": f"€{shown(number)['club']}"}
