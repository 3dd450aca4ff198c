"""Outcomes as the pipeline gives them, and rounds that store them."""

from gleanery.lifecycle.outcome import Outcome, Status
from gleanery.ontology import parse_ontology
from gleanery.records import Evidence, Record, is_filled
from gleanery.store.db.database import Database
from gleanery.store.ingest.writer import Writer
from gleanery.store.store import Store

YAML = """
classes:
  Bike:
    properties:
      name: title
      url: url
      price: money
      weight: number
      colours: {many: true}
      posted: date
      text: longtext
  Tandem: {extends: Bike}
  Part:
    key: [sku]
    properties: {name: title, sku: text, url: url, price: money}
  Post:
    from: forum
    properties: {thread: text, position: integer, body: longtext, link: url}
  Deal:
    from: prose
    properties: {parties: {type: organization, many: true}, price: money, date: date}
    rules: ["{parties} buy {parties}"]
  Feature:
    from: geodata
    properties: {name: title, layer: text, geometry: geometry, note: text}
"""
ONTOLOGY = parse_ontology(YAML, "things")


def euros(amount):
    return {"amount": amount, "currency": "EUR"}


def thing(type="Bike", *, notes=None, sentence=None, precision=None, **values):
    properties = ONTOLOGY.classes[type].properties
    fields = {name: values.get(name, [] if p.many else None) for name, p in properties.items()}
    evidence = {
        name: [Evidence(str(value), sentence or str(value), "p", 0.9)]
        for name, value in values.items()
        if is_filled(value) and name != "geometry"
    }
    if precision:
        evidence["posted"][0].precision = precision
    return Record({"@type": type, **fields, **(notes or {})}, evidence)


def page(address, *records, **details):
    url = f"https://{address}"
    return Outcome(url, address.partition("/")[0], url, records=list(records), **details)


def listing(address, *records, **details):
    return page(address, *records, is_list=True, **details)


def failed(address, status=Status.BLOCKED):
    return page(address, status=status, reason="HTTP 503")


def save(db, *outcomes, ontology=ONTOLOGY):
    """Store one round, and return its changes as (kind, record, fields)."""
    with Database(db) as database, Store(db) as store:
        before = len(list(store.changes()))
        list(Writer(database, ontology).keep(outcomes))
        return [(c["change"], c["record"], c["fields"]) for c in store.changes()][before:]


def kinds(changes):
    return [(kind, record.get("name")) for kind, record, _ in changes]


def stored(db, **options):
    with Store(db) as store:
        return list(store.records(**options))
