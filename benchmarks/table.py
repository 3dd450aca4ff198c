"""CPU time and memory for one long table, from start to exit, beside `pandas.read_html`.

    python benchmarks/table.py [ROWS]

gleanery learns its wrapper, reads a linked name, a price, a date and a weight as typed values,
verifies them and writes JSON Lines. pandas gives the cells' texts, and writes nothing.
"""

import json
import os
import random
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ONTOLOGY = """
classes:
  Lamp:
    from: list
    properties:
      name: title
      url: url
      price: money
      added: date
      weight: {type: quantity, unit: kg}
"""
WORDS = "Amber Birch Cedar Delta Elm Flint Grove Heath Inlet Juniper Knoll Larch Moor".split()
COMMANDS = {
    "pandas": ["-c", "import pandas; pandas.read_html('lamps.html')"],
    "gleanery": ["-m", "gleanery", "extract", "lamps.yaml", "lamps.html", "-o", "lamps.jsonl"],
}
ROUNDS = 3


def lamps(count):
    chance = random.Random(1)
    for n in range(count):
        name = f"{chance.choice(WORDS)} {chance.choice(WORDS)} lamp {n}"
        added = date(1990, 1, 1) + timedelta(chance.randrange(12_000))
        yield name, chance.randrange(500, 250_000) / 100, added, chance.randrange(10, 4000) / 100


def page(count):
    rows = (
        f'<tr><td><a href="/lamp/{n}">{name}</a></td><td>£{price:,.2f}</td>'
        f"<td>{added.day} {added:%B %Y}</td><td>{weight} kg</td></tr>\n"
        for n, (name, price, added, weight) in enumerate(lamps(count))
    )
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Lamps</title>'
        '<link rel="canonical" href="https://lamps.example/all"></head><body><h1>Lamps</h1><table>'
        "<thead><tr><th>Name</th><th>Price</th><th>Added</th><th>Weight</th></tr></thead>"
        f"<tbody>{''.join(rows)}</tbody></table></body></html>"
    )


def measure(arguments, folder):
    """The CPU seconds and the most megabytes held."""
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def right_rows(output, count):
    right = 0
    records = map(json.loads, output.read_bytes().splitlines())
    for n, (record, lamp) in enumerate(zip(records, lamps(count), strict=True)):
        name, amount, added, weight = lamp
        price, url = {"amount": amount, "currency": "GBP"}, f"https://lamps.example/lamp/{n}"
        found = [record[key] for key in ("name", "url", "price", "added", "weight")]
        right += found == [name, url, price, added.isoformat(), weight]
    return right


def main(count):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "lamps.yaml").write_text(ONTOLOGY)
        (folder / "lamps.html").write_text(page(count), encoding="utf-8")
        rounds = [[measure(c, folder) for c in COMMANDS.values()] for _ in range(ROUNDS)]
        print(f"{right_rows(folder / 'lamps.jsonl', count):,} of {count:,} rows right")
    for name, runs in zip(COMMANDS, zip(*rounds, strict=True), strict=True):
        seconds, peaks = zip(*runs, strict=True)
        print(f"{name:9}{median(seconds):6.2f} CPU-s{max(peaks):5} MB")
    print(f"{median(ours[0] / theirs[0] for theirs, ours in rounds):.2f} times pandas")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
