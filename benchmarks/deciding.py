"""How often one page is rightly taken for a list, or for one thing, when the class may be either.

python benchmarks/deciding.py
"""

import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import gleanery

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "corpora"
EXPECTED = {"listings": "a list", "products": "one", "articles": "one", "recipes": "one"}
# No page has all of these, as is usual with an ontology that serves many sites.
ONTOLOGY = """
classes:
  Thing:
    properties: {title: title, url: url, description: longtext, date: date, author: person,
                 price: money, rating: number, category: text, brand: organization}
"""


def main():
    with tempfile.TemporaryDirectory() as scratch:
        ontology = Path(scratch, "thing.yaml")
        ontology.write_text(ONTOLOGY)
        for corpus, expected in EXPECTED.items():
            with tarfile.open(CORPORA / corpus / "pages.tar.xz") as pages:
                pages.extractall(Path(scratch, corpus), filter="data")
            firsts = [min(site.iterdir()) for site in Path(scratch, corpus).iterdir()]
            counts = (len(list(gleanery.extract(ontology, page))) for page in firsts)
            read = Counter(("nothing", "one", "a list")[min(count, 2)] for count in counts)
            print(f"{corpus}, each {expected}: {dict(read)}")


if __name__ == "__main__":
    main()
