"""Writing the pipeline's outcomes to the database, as records, changes and removals."""

from gleanery.store.ingest.copies import Copies, Copy, Recall
from gleanery.store.ingest.deletion import Deletion
from gleanery.store.ingest.removals import Proof
from gleanery.store.ingest.writer import Writer

__all__ = ["Copies", "Copy", "Deletion", "Proof", "Recall", "Writer"]
