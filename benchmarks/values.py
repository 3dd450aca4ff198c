"""CPU time to read one value of each common kind: `python benchmarks/values.py`."""

from time import process_time

from gleanery.ontology import Property
from gleanery.values import Context, Conventions
from gleanery.values.recognisers import recognise

SAMPLES = [
    ("money", "$19.99"),
    ("money", "1 299,50 руб."),
    ("integer", "1,234"),
    ("date", "2024-04-03"),
    ("date", "May 3, 2010"),
    ("date", "Mon Jan 5, 2009 3:14 pm"),
    ("duration", "1 hr 30 mins"),
    ("person", "Jane Roe"),
    ("place", "Austin, TX"),
]
CALLS = 2000
ROUNDS = 5


def microseconds(kind: str, text: str) -> float:
    """The best of several rounds, which leaves out loading the tables."""
    prop, context = Property("sample", kind), Context(Conventions(language="en"))
    rounds = []
    for _ in range(ROUNDS):
        started = process_time()
        for _ in range(CALLS):
            recognise(prop, text, context)
        rounds.append(process_time() - started)
    return min(rounds) / CALLS * 1e6


if __name__ == "__main__":
    for kind, text in SAMPLES:
        print(f"{kind:9} {text:24} {microseconds(kind, text):5.1f} µs")
