"""From documents to records: which extractor reads what, and the life of wrappers."""

from gleanery.pipeline.folders import FolderShelf
from gleanery.pipeline.outcome import Outcome
from gleanery.pipeline.pipeline import Pipeline
from gleanery.pipeline.shelves import Shelf
from gleanery.pipeline.workers import Workers

__all__ = ["FolderShelf", "Outcome", "Pipeline", "Shelf", "Workers"]
