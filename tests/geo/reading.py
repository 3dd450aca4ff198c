"""Small geodata files, and what a user gets from them."""

import json
from io import BytesIO
from zipfile import ZipFile

from gleanery.documents import Document
from gleanery.geo.extractor import GeoExtractor
from gleanery.ontology import load_ontology

URN = "urn:ogc:def:crs:EPSG::4326"
NAMESPACES = (
    'xmlns:gml="http://www.opengis.net/gml/3.2" xmlns:a="urn:app" '
    'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:wfs="http://www.opengis.net/wfs/2.0"'
)


def read(content, ontology="geo", crs=None):
    """The records, and the faults as one text."""
    data = content.encode() if isinstance(content, str) else content
    extractor = GeoExtractor(load_ontology(ontology), crs)
    parts = list(extractor.extract(Document("file", data)))
    return [record for part in parts for record in part.records], "; ".join(parts[-1].faults)


def only(content, **options):
    (record,), faults = read(content, **options)
    assert not faults
    return record


def gml(*features, head="", root="a:Things"):
    members = "".join(f"<a:member>{feature}</a:member>\n" for feature in features)
    return f'<?xml version="1.0"?>\n<{root} {NAMESPACES}>{head}\n{members}</{root.split()[0]}>'


def lake(geometry="", name="Ladoga", id="l1", extra=""):
    return f'<a:Lake gml:id="{id}"><a:name>{name}</a:name>{extra}<a:at>{geometry}</a:at></a:Lake>'


def point(position="51.4 35.7", system="EPSG:4326", id=None):
    marks = (f' srsName="{system}"' if system else "") + (f' gml:id="{id}"' if id else "")
    return f"<gml:Point{marks}><gml:pos>{position}</gml:pos></gml:Point>"


def kml(body):
    namespaces = (
        'xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2"'
    )
    return f"<kml {namespaces}><Document>{body}</Document></kml>"


def placemark(name="Ladoga", coordinates="31.5,60.8", extra=""):
    geometry = f"<Point><coordinates>{coordinates}</coordinates></Point>"
    return f"<Placemark><name>{name}</name>{extra}{geometry}</Placemark>"


def feature(coordinates=(51.4, 35.7), type="Point", **properties):
    geometry = {"type": type, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features, **members):
    whole = {"type": "FeatureCollection", "features": features, **members}
    return json.dumps(whole, ensure_ascii=False, indent=1)


def zipped(members):
    stream = BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()
