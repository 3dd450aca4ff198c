"""A GeoJSON feature collection (RFC 7946), one feature to a line."""

from gleanery.export.features import map_features
from gleanery.export.job import Job, Row
from gleanery.export.json import to_json


def write(job: Job) -> None:
    features = map_features(job, "geojson")
    stream = job.open()
    stream.write(b'{"type":"FeatureCollection","features":[')
    separator = b"\n"
    for feature in features:
        member: Row = {"type": "Feature", "layer": feature.layer}
        if feature.id is not None:
            member["id"] = feature.id
        member |= {"properties": feature.fields, "geometry": feature.geometry}
        stream.write(separator + to_json(member))
        separator = b",\n"
    stream.write(b"\n]}\n")
