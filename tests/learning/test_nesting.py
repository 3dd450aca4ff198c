"""Properties whose type is a class."""

import json

import pytest

import gleanery

ALBUM = """
classes:
  Album:
    properties:
      name: title
      price: money
      seller: Seller
      tracks: {type: Track, many: true}
      reviews: {type: Review, many: true}
  Seller:
    abstract: true
    properties: {name: title, phone: phone}
  Track:
    abstract: true
    properties: {name: title, length: duration}
  Review:
    abstract: true
    properties: {author: person, date: date}
"""
TRACKS = [("Low tide", 185), ("Harbour lights", 242), ("The ferry", None), ("North wind", 301)]
REVIEWS = [
    {"author": "Jane Roe", "date": "2024-03-01"},
    {"author": "John Doe", "date": "2024-04-09"},
]
SELLER = {"name": "Quay Records", "phone": "+44 20 7946 0321"}
SELLERS = {
    "a box": '<div class="seller"><h3>{name}</h3><p>{phone}</p></div>',
    "labels": "<p><b>Seller:</b> {name}</p><p><b>Phone:</b> {phone}</p>",
}
SHOWN_REVIEWS = "<div><h2>Reviews</h2>{}</div>".format(
    "".join(
        '<div><b class="author">{author}</b> <i>{date}</i><p>A fine record.</p></div>'.format(**r)
        for r in REVIEWS
    )
)
DECLARED_REVIEWS = '<script type="application/ld+json">{}</script>'.format(
    json.dumps(
        {
            "@type": "MusicAlbum",
            "review": [{"author": {"name": r["author"]}, "date": r["date"]} for r in REVIEWS],
        }
    )
)


def track_list(tracks):
    lengths = [f"{length // 60} min {length % 60} s" if length else "" for _, length in tracks]
    items = (
        f"<li><b>{t[0]}</b> <i>{text}</i></li>" for t, text in zip(tracks, lengths, strict=True)
    )
    return f'<ol class="tracks">{"".join(items)}</ol>'


def extract(tmp_path, body):
    (tmp_path / "album.yaml").write_text(ALBUM)
    html = f"<html><head><title>Sea songs</title></head><body><h1>Sea songs</h1>{body}"
    return gleanery.Extractor(tmp_path / "album.yaml").extract(html)


@pytest.mark.parametrize("seller", SELLERS)
@pytest.mark.parametrize("reviews", [SHOWN_REVIEWS, DECLARED_REVIEWS], ids=["shown", "declared"])
def test_objects_and_lists_of_objects_nest_in_a_record(tmp_path, seller, reviews):
    body = f"<p>Price: $12.00</p>{SELLERS[seller].format(**SELLER)}{track_list(TRACKS)}{reviews}"
    (album,) = extract(tmp_path, body)
    assert (album["name"], album["seller"]) == ("Sea songs", SELLER)
    assert [(track["name"], track["length"]) for track in album["tracks"]] == TRACKS
    assert album["reviews"] == REVIEWS


def test_parts_that_the_page_lacks_are_empty(tmp_path):
    (album,) = extract(tmp_path, f"<p>Price: $12.00</p>{track_list(TRACKS)}")
    assert (album["seller"], album["reviews"], len(album["tracks"])) == (None, [], 4)


def test_each_entry_of_a_list_has_its_own_list(tmp_path):
    albums = {"Sea songs": TRACKS[:2], "Hill songs": TRACKS[1:], "Town songs": TRACKS[::-1]}
    body = "".join(
        f'<div class="album"><h2>{name}</h2><p>${n + 10}.00</p>{track_list(tracks)}</div>'
        for n, (name, tracks) in enumerate(albums.items())
    )
    records = extract(tmp_path, body)
    assert {r["name"]: [(t["name"], t["length"]) for t in r["tracks"]] for r in records} == albums


def test_a_strip_of_recently_viewed_things_is_no_nested_list(tmp_path):
    strip = f"<section><h2>Recently viewed</h2>{track_list(TRACKS)}</section>"
    (album,) = extract(tmp_path, f"<p>Price: $12.00</p>{strip}")
    assert album["tracks"] == []
