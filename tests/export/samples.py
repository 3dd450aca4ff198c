from gleanery.ontology import parse_ontology
from gleanery.records import Evidence, Record

SHOP = """
classes:
  Bike:
    key: [name]
    same_as: schema:Product
    properties:
      name: title
      price: money
      weight: {type: quantity, unit: kg}
      gears: integer
      folding: boolean
      released: date
      colours: {many: true}
      wheel: Wheel
  Wheel:
    abstract: true
    properties: {diameter: number}
"""
BIKES = parse_ontology(SHOP)
BIKES_AND_SHOPS = parse_ontology(SHOP + "  Shop:\n    properties: {city: text}\n")
NAMES = ["Fjord 3", "Велосипед «Ёж»", "دوچرخه‌ی کوهستان"]


def bike(name, **values):
    fields = {"@type": "Bike", "@source": "pages/7.html", "@url": "https://shop.example/7"}
    fields |= dict.fromkeys(BIKES.classes["Bike"].properties) | {"name": name, "colours": []}
    return Record(fields | values, {"name": [Evidence(name, name, "h1", 0.9)]})


FULL = bike(
    NAMES[0],
    price={"amount": 1299.5, "currency": "EUR"},
    weight=9.4,
    gears=-3,
    folding=False,
    released="2024-03",
    colours=["red", "matt, black"],
    wheel={"diameter": 28},
)
RECORDS = [FULL, bike(NAMES[1]), bike(NAMES[2], **{"@warnings": {"price": "unsure"}})]
STORE = Record({"@type": "Shop", "@source": "about.html", "@url": None, "city": "Тверь"})
FLAT = {
    "name": "Fjord 3",
    "price.amount": 1299.5,
    "price.currency": "EUR",
    "weight": 9.4,
    "gears": -3,
    "folding": False,
    "released": "2024-03",
    "colours": '["red","matt, black"]',
    "wheel.diameter": 28,
    "@type": "Bike",
    "@source": "pages/7.html",
    "@url": "https://shop.example/7",
    "@warnings": None,
}
