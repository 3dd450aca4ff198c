"""Shapefiles and GeoPackages, through pyogrio."""

import json
import re
import shutil
import warnings
from collections.abc import Iterator, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

from gleanery.decoding import encoding_of
from gleanery.errors import InputError, missing_extra
from gleanery.geo.features import Feature, GeometryError
from gleanery.geo.sources import Source
from gleanery.geo.systems import WAY_OUT, System, place, system_named
from gleanery.records import Value

SHAPEFILE_CODE = b"\0\0\x27\x0a"

_BATCH = 10_000
_SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
_DBF_SAMPLE = 1 << 20


def read_geopackage(source: Source) -> Iterator[Feature]:
    _require("a GeoPackage")
    import pyogrio

    with TemporaryDirectory(prefix="gleanery-") as folder, source.open() as stream:
        path = _copied(stream, Path(folder, "data.gpkg"))  # SQLite writes beside what it opens
        for layer, geometry_type in _called(pyogrio.list_layers, path):
            if geometry_type:
                try:
                    yield from _layer(source, path, str(layer), layer=layer)
                except InputError as error:
                    source.faults.append(f"its layer {layer} {error}")


def read_zipped_shapefile(source: Source, archive: ZipFile, name: str) -> Iterator[Feature]:
    parts = {part: partial(archive.open, part) for part in archive.namelist()}
    return _shapefile(source, name, parts)


def read_loose_shapefile(source: Source) -> Iterator[Feature]:
    path = source.document.data
    assert isinstance(path, Path)
    files = filter(Path.is_file, path.parent.iterdir())
    return _shapefile(source, path.name, {file.name: partial(file.open, "rb") for file in files})


def _shapefile(source: Source, name: str, files: Mapping[str, Value]) -> Iterator[Feature]:
    """The features of one shapefile.

    GDAL is given only a shapefile's own parts, as other formats can tell it to fetch things.
    """
    _require("a shapefile")
    with TemporaryDirectory(prefix="gleanery-") as folder:
        for part, opened in files.items():
            if part[:-4].lower() == name[:-4].lower() and part[-4:].lower() in _SHAPEFILE_PARTS:
                with opened() as stream:
                    _copied(stream, Path(folder, "data" + part[-4:].lower()))
        path = Path(folder, "data.shp")
        _check_whole(path, name, source)
        yield from _layer(source, path, PurePosixPath(name).stem, encoding=_encoding(path, source))


def _require(what: str) -> None:
    if not find_spec("pyogrio"):
        raise InputError(str(missing_extra(f"reading {what}", "pyogrio")))


def _copied(stream: IO[bytes], path: Path) -> Path:
    with path.open("wb") as file:
        shutil.copyfileobj(stream, file)
    return path


def _check_whole(path: Path, name: str, source: Source) -> None:
    with path.open("rb") as file:
        header = file.read(28)
    if not header.startswith(SHAPEFILE_CODE):
        raise InputError("is not a shapefile")
    if not path.with_suffix(".shx").exists():
        raise InputError("its .shx file is missing; keep all the files of that name together")
    if (size := path.stat().st_size) < 2 * int.from_bytes(header[24:]):
        source.faults.append(f"{name}: is cut short at byte {size}")


def _encoding(path: Path, source: Source) -> str | None:
    """The encoding of the shapefile's table.

    None leaves it to a `.cpg` file. The table's own code page byte is too often a default.
    """
    table, chosen = path.with_suffix(".dbf"), source.document.encoding
    if not table.exists() or (path.with_suffix(".cpg").exists() and not chosen):
        return None
    with table.open("rb") as file:
        file.seek(int.from_bytes(file.read(10)[8:], "little"))
        sample = re.sub(rb"[\0- ]+", b" ", file.read(_DBF_SAMPLE)).rpartition(b" ")[0]
    return None if sample.isascii() and not chosen else encoding_of(sample, None, chosen)


def _layer(source: Source, path: Path, name: str, **options: Value) -> Iterator[Feature]:
    from pyogrio.raw import read

    count, has_ids = 0, path.suffix == ".gpkg"  # a shapefile's are only row numbers
    options |= {"max_features": _BATCH, "return_fids": True, "datetime_as_string": True}
    while True:
        meta, ids, shapes, arrays = _called(read, path, skip_features=count, **options)
        columns = [_values(array, type) for array, type in zip(arrays, meta["dtypes"], strict=True)]
        for row, id in enumerate(ids.tolist()):
            count += 1
            feature = Feature(f"{name}, feature {count}", name, str(id) if has_ids else None)
            feature.attributes = {k: c[row] for k, c in zip(meta["fields"], columns, strict=True)}
            if shapes is not None and shapes[row] is not None:
                place(feature, partial(_geometry, shapes[row], meta["crs"], source.system))
            yield feature
        if len(ids) < _BATCH:
            return


def _called(function: Value, path: Path, **options: Value) -> Value:
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(path, **options)
    except (RuntimeError, ValueError, LookupError) as error:  # pyogrio's own are RuntimeErrors
        cause = str(error).replace(str(path), "the file").partition(";")[0]
        raise InputError(f"is damaged ({cause}); get a whole copy") from error


def _values(array: Value, type: str) -> list[Value]:
    """A column's values in their own type.

    A column with nulls arrives as floats, whatever its type.
    """
    restore = bool if type == "bool" else int if type.startswith("int") else None
    values = []
    for value in array.tolist():
        if isinstance(value, float):
            value = None if value != value else restore(value) if restore else value
        elif isinstance(value, bytes):
            value = value.hex()
        values.append(value.tolist() if hasattr(value, "tolist") else value)
    return values


def _geometry(binary: bytes, crs: str | None, chosen: System | None) -> list[tuple[Value, System]]:
    import shapely

    if not (chosen or crs) or (not chosen and "Undefined" in str(crs)):
        raise GeometryError(f"the file names no coordinate system; {WAY_OUT}")
    try:
        geometry = json.loads(shapely.to_geojson(shapely.from_wkb(binary, on_invalid="fix")) or "0")
    except (shapely.errors.GEOSException, NotImplementedError, ValueError) as error:
        raise GeometryError(f"its geometry cannot be read ({error})") from None
    return [(geometry, chosen or system_named(str(crs), east_first=True))]
