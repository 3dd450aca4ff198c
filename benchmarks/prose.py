"""Words a second that the `facts` ontology reads, and how the time grows with a text's length.

    python benchmarks/prose.py [FOLDER_OF_TEXTS ...] [--megabytes 1]

Each folder's texts are read once, after one of them has loaded the dictionaries. Then a text with
no full stop is read at a tenth of the size and at the whole: the ratio should be about 10.
If the `natasha` extra is installed, set GLEANERY_TAGGER=builtin to measure without it.
"""

import argparse
import random
import time
from pathlib import Path

from gleanery.documents import Document
from gleanery.ontology import load_ontology
from gleanery.prose import ProseExtractor

CLAUSES = {
    "en": "Jane {0}son of {1}tech Inc said that the firm bought {0}ware for $5 million in Oslo and",
    "ru": "директор компании «{1}тек» Иван {0}ов сказал, что завод купил «{0}маш» в Казани и",
    "fa": "علی {0}زاده مدیرعامل شرکت {1}تک گفت که گوگل شرکت {0}کو را در تهران خرید و",
}
LETTERS = {"en": "bdklmnrstaeiou", "ru": "бдклмнрстаеиоу", "fa": "بدکلمنرستاوی"}


def seconds_to_read(extractor, texts):
    started = time.process_time()
    for text in texts:
        extractor.extract(Document("text.txt", text.encode()))
    return time.process_time() - started


def endless(language, size):
    """One sentence of so many bytes, in which every clause has new names."""
    chance, clauses, length = random.Random(size), [], 0
    while length < size:
        names = ("".join(chance.choices(LETTERS[language], k=5)).title() for _ in range(2))
        clauses.append(CLAUSES[language].format(*names))
        length += len(clauses[-1].encode()) + 1
    return " ".join(clauses)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--megabytes", type=float, default=1.0, help="0 leaves that part out")
    args = parser.parse_args()
    extractor = ProseExtractor(load_ontology("facts"))
    for folder in args.folders:
        first, *texts = (path.read_text("utf-8") for path in sorted(folder.rglob("*.txt")))
        seconds_to_read(extractor, [first])
        words = sum(len(text.split()) for text in texts)
        print(f"{folder}: {words / seconds_to_read(extractor, texts):,.0f} words a second")
    size = int(args.megabytes * 2**20)
    for language in CLAUSES if size else ():
        seconds_to_read(extractor, [endless(language, 1000)])
        tenth, whole = (
            seconds_to_read(extractor, [endless(language, n)]) for n in (size // 10, size)
        )
        print(f"{language}, no full stop: {whole:.1f} s, {whole / tenth:.1f} times a tenth's time")


if __name__ == "__main__":
    main()
