"""How fast features are stored and found.

    python benchmarks/search.py [--features 1000000] [--db FILE_OR_URL]

The features are made up: points, lines and polygons around 200 towns of very unequal size, named
from a vocabulary with Zipf's frequencies, so that one word is in every feature and others in few.
A database that is already filled is only searched.
"""

import argparse
import math
import random
import resource
import statistics
import tempfile
import time
from itertools import accumulate, product
from pathlib import Path

from gleanery.lifecycle.outcome import Outcome
from gleanery.ontology import parse_ontology
from gleanery.records import Evidence, Record
from gleanery.store.db.database import Database
from gleanery.store.ingest.writer import Writer
from gleanery.store.store import Store

ONTOLOGY = """
classes:
  Feature:
    from: geodata
    properties: {name: title, layer: text, geometry: geometry, note: text}
"""
KINDS = ["road", "house", "lake", "school", "озеро", "улица", "دریاچه", "bridge", "well", "quarry"]
SYLLABLES = [consonant + vowel for consonant in "bdklmnrstv" for vowel in "aio"]
NAMES = ["".join(parts) for parts in product(SYLLABLES, repeat=3)]
PART, DOCUMENT = 1000, 10_000

chance = random.Random(1)
TOWNS = [(chance.uniform(-55, 70), chance.uniform(-179, 179)) for _ in range(200)]


def zipf(choices):
    weights = list(accumulate(1 / rank for rank in range(1, len(choices) + 1)))
    return lambda: chance.choices(choices, cum_weights=weights)[0]


kind, name, town = zipf(KINDS), zipf(NAMES), zipf(TOWNS)


def spot(centre):
    return tuple(round(degrees + chance.gauss(0, 0.1), 6) for degrees in centre)


def geometry(latitude, longitude):
    size = chance.lognormvariate(-7.5, 1)
    turns = (step * math.pi / 4 for step in range(8))
    ring = [
        [round(longitude + size * math.cos(a), 6), round(latitude + size * math.sin(a), 6)]
        for a in turns
    ]
    shapes = {"Point": ring[0], "LineString": ring[:5], "Polygon": [[*ring, ring[0]]]}
    type = chance.choice(["Point", "Point", "LineString", "Polygon"])
    return {"type": type, "coordinates": shapes[type]}


def feature(number):
    values = {"name": f"{name().title()} {kind()}", "layer": "survey", "note": f"{name()} {number}"}
    evidence = {key: [Evidence(text, text, f"member[{number}]", 1)] for key, text in values.items()}
    return Record({"@type": "Feature", **values, "geometry": geometry(*spot(town()))}, evidence)


def fill(db, count):
    making = 0

    def outcomes():
        nonlocal making
        for start in range(0, count, PART):
            began, end = time.process_time(), min(start + PART, count)
            records = [feature(number) for number in range(start, end)]
            making += time.process_time() - began
            source = f"https://data.example/{start // DOCUMENT}.gml"
            more = end % DOCUMENT > 0 and end < count
            yield Outcome(source, "data.example", source, records=records, more=more)

    with Database(db) as database, Store(db) as store:
        if store.search():
            return
        began = time.process_time()
        for _ in Writer(database, parse_ontology(ONTOLOGY)).keep(outcomes()):
            pass
        seconds = time.process_time() - began - making
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"stored {count:,} features: {count / seconds:,.0f} a CPU-second, {megabytes:.0f} MB")


def words():
    options = ["survey", kind(), name(), chance.choice(NAMES), f"{name()} {kind()}"]
    return chance.choice(
        [*options, f'"{name()} {kind()}"', f"{kind()} {kind()}", f"survey {kind()}"]
    )


def place():
    anywhere = chance.uniform(-90, 90), chance.uniform(-180, 180)
    near = anywhere if chance.random() < 0.2 else spot(town())
    return {"near": near, "radius": chance.choice([1000, 1000, 10_000, 100_000, 2_000_000])}


def measure(db, rounds):
    searches = {
        "word": lambda: {"words": words()},
        "place": place,
        "both": lambda: {"words": words(), **place()},
    }
    with Store(db) as store:
        store.search(" ".join(KINDS), near=TOWNS[0])  # loads the dictionaries
        for label, make in searches.items():
            timings = []
            for query in [make() for _ in range(rounds)]:
                began, began_cpu = time.perf_counter(), time.process_time()
                store.search(**query)
                took = time.perf_counter() - began, time.process_time() - began_cpu
                timings.append((1000 * took[0], 1000 * took[1], query))
            for clock, column in (("elapsed", 0), ("CPU", 1)):
                median = statistics.median(timing[column] for timing in timings)
                worst = max(timings, key=lambda timing: timing[column])
                print(f"{label:5} {clock:7} median {median:5.1f} ms, worst {worst[column]:6.1f} ms")
            print(f"      the worst: {worst[2]}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--features", type=int, default=1_000_000)
    parser.add_argument("--searches", type=int, default=200, help="of each kind")
    parser.add_argument("--db")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        db = arguments.db or Path(folder, "features.db")
        fill(db, arguments.features)
        chance.seed(2)
        measure(db, arguments.searches)
