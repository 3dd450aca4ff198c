"""Parquet, with typed columns."""

from itertools import islice

import pyarrow
from pyarrow.parquet import ParquetWriter

from gleanery.export.columns import Kind, as_kind
from gleanery.export.job import Job
from gleanery.export.sheets import gathered_in_files

_ROWS_IN_GROUP = 10_000


def write(job: Job) -> None:
    with gathered_in_files(job) as files:
        for sheet, stream in files:
            kinds = list(sheet.columns.values())
            schema = pyarrow.schema([(name, _type(kind)) for name, kind in sheet.columns.items()])
            rows = iter(sheet)
            with ParquetWriter(stream, schema) as writer:
                while group := list(islice(rows, _ROWS_IN_GROUP)):
                    columns = [
                        [(cell or []) if kind == "texts" else as_kind(cell, kind) for cell in cells]
                        for cells, kind in zip(zip(*group, strict=True), kinds, strict=True)
                    ]
                    writer.write_table(pyarrow.table(columns, schema=schema))


def _type(kind: Kind) -> pyarrow.DataType:
    types = {
        "integer": pyarrow.int64(),
        "number": pyarrow.float64(),
        "boolean": pyarrow.bool_(),
        "texts": pyarrow.list_(pyarrow.string()),
    }
    return types.get(kind, pyarrow.string())
