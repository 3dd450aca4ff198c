"""The sample that a very long list is learned from."""

from gleanery.documents import Document
from gleanery.learning.page.abridge import abridged


def test_a_long_list_is_thinned_in_a_tree_of_its_own_with_all_around_it():
    items = "".join(f"<li><b>{n}</b> left<!--c--></li>\n" for n in range(8000))
    html = f'<html lang="en"><h1>Lamps</h1><div id="all" hidden>Top<ul>{items}</ul>End</div>'
    document = Document("p.html", html.encode())
    root = abridged(document, lambda label: False).root
    kept = [int(node.text()) for node in root.css("html[lang=en] > body > #all[hidden] li > b")]
    assert kept == sorted(kept) and 100 < len(kept) < 1000
    assert (kept[0], kept[-1]) == (0, 7999)
    assert root.css_first("#all").text(deep=False) == "TopEnd"
    assert root.css_first("h1").text() == "Lamps"
    assert len(document.tree.css("li")) == 8000


def test_an_unusual_entry_is_kept_though_comments_stand_between_the_entries():
    odd = {5003: "<i>sale</i>"}
    items = "".join(f"<!--row--><li><b>{n}</b>{odd.get(n, '')}</li>" for n in range(8000))
    root = abridged(Document("p.html", f"<ul>{items}</ul>".encode()), lambda label: False).root
    assert root.css_first("i") is not None
    assert root.css("b")[-1].text() == "7999"
