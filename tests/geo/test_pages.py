import pytest

import gleanery

CAFES = """
classes:
  Cafe:
    properties:
      name: title
      seats: integer
      location: geometry
"""
NAMES = ["Naderi", "Blue Door", "Old Mill", "Samovar", "Lantern"]
TOWNS = ["Tehran", "Shiraz", "Kazan", "Tabriz", "Omsk"]
POSITIONS = [[51.4123 + n / 8, 35.7345 + n / 4] for n in range(5)]
OFFICE = '<footer><a href="https://www.google.com/maps/@10.1234,20.1234,9z">Our office</a></footer>'
IN_THE_BODY = [
    "<p>Coordinates: {lat}, {lon}</p>",
    "<table><tr><th>Координаты</th><td>{lat}° с. ш. {lon}° в. д.</td></tr></table>",
    '<a href="https://yandex.ru/maps/?pt={lon},{lat}&z=9">Directions</a>',
    '<iframe src="https://www.google.com/maps/embed?pb=!1m18!2d{lon}!3d{lat}!2m3"></iframe>',
    '<div class="pin" data-lat="{lat}" data-lng="{lon}"></div>',
    '<div data-coords="{lat},{lon}"></div>',
    '<p itemprop="geo"><meta itemprop="longitude" content="{lon}">'
    '<meta itemprop="latitude" content="{lat}"></p>',
    "<script>L.map('m').setView([30.5, 50.5], 3); L.marker([{lat}, {lon}]).addTo(map)</script>",
]
IN_THE_HEAD = [
    '<meta name="geo.position" content="{lat};{lon}">',
    '<meta name="ICBM" content="{lat}, {lon}">',
    '<meta property="place:location:latitude" content="{lat}">'
    '<meta property="place:location:longitude" content="{lon}">',
    '<script type="application/ld+json">{{"@type": "CafeOrCoffeeShop", "geo": '
    '{{"@type": "GeoCoordinates", "latitude": {lat}, "longitude": "{lon}"}}}}</script>',
]


def filled(markup, number):
    longitude, latitude = POSITIONS[number]
    return markup.format(lat=f"{latitude:.4f}", lon=f"{longitude:.4f}")


def page(title, body, head=""):
    return (
        f"<html><head><title>{title} | Cafes</title>{head}</head><body>{body}{OFFICE}</body></html>"
    )


def extracted(folder, pages, ontology=CAFES):
    (folder / "cafes.yaml").write_text(ontology)
    (folder / "site").mkdir()
    for number, content in enumerate(pages):
        (folder / "site" / f"{number}.html").write_text(content)
    return list(gleanery.extract(folder / "cafes.yaml", folder / "site"))


def assert_placed(records):
    found = [record["location"] and record["location"]["coordinates"] for record in records]
    assert found == [pytest.approx(position) for position in POSITIONS]


@pytest.mark.parametrize(
    ("body", "head"), [*((m, "") for m in IN_THE_BODY), *(("", m) for m in IN_THE_HEAD)]
)
def test_a_page_gives_its_position(tmp_path, body, head):
    pages = [
        page(name, f"<h1>{name}</h1><p>Seats: {20 + n}</p>{filled(body, n)}", filled(head, n))
        for n, name in enumerate(NAMES)
    ]
    assert_placed(extracted(tmp_path, pages))


@pytest.mark.parametrize(
    "entry",
    [
        '<li data-lat="{lat}" data-lng="{lon}">%s</li>',
        '<li>%s<a href="geo:{lat},{lon}">Map</a></li>',
    ],
)
def test_each_entry_of_a_list_gives_its_own(tmp_path, entry):
    entries = "".join(
        filled(entry, n) % f'<h3><a href="/c/{n}">{name}</a></h3><p>Seats: {20 + n}</p>'
        for n, name in enumerate(NAMES)
    )
    assert_placed(extracted(tmp_path, [page("All", f"<h1>All</h1><ul>{entries}</ul>")]))


@pytest.mark.parametrize("markup", IN_THE_BODY[2:5])
def test_a_map_is_preferred_to_a_place_name(tmp_path, markup):
    pages = [
        page(name, f"<h1>{name}</h1><p>Seats: 2{n}</p><p>Location: {town}</p>{filled(markup, n)}")
        for n, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True))
    ]
    assert_placed(extracted(tmp_path, pages))


@pytest.mark.parametrize("label", ["City:", "Адрес:"])
def test_one_text_gives_both_a_place_and_a_geometry(tmp_path, label):
    ontology = "classes: {Cafe: {properties: {name: title, spot: geometry, "
    ontology += "city: {type: place, labels: [адрес]}}}}"
    bodies = (f"<h1>{n}</h1><p>{label} {t}</p>" for n, t in zip(NAMES, TOWNS, strict=True))
    records = extracted(tmp_path, list(map(page, NAMES, bodies)), ontology)
    assert [record["city"] for record in records if record["spot"]] == TOWNS


def test_a_place_name_gives_a_position_with_its_precision(tmp_path):
    pages = [
        page(name, f"<h1>{name}</h1><p>Seats: 2{len(name)}</p><p>Location: {town}</p>")
        for name, town in zip(NAMES, TOWNS, strict=True)
    ]
    warnings = [record["@warnings"]["location"] for record in extracted(tmp_path, pages)]
    assert [f"centre of {t}" in w for t, w in zip(TOWNS, warnings, strict=True)] == [True] * 5


@pytest.mark.parametrize("count", [1, 5])
def test_the_map_in_a_sites_footer_places_nothing(tmp_path, count):
    pages = [page(name, f"<h1>{name}</h1><p>Seats: 2{len(name)}</p>") for name in NAMES[:count]]
    assert [record["location"] for record in extracted(tmp_path, pages)] == [None] * count
