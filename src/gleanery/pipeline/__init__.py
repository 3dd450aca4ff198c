"""From documents to records: which extractor reads what, in which batches, on which workers."""

from gleanery.lifecycle.outcome import Notice, Outcome, Status
from gleanery.lifecycle.repository import FolderRepository, Repository
from gleanery.pipeline.pipeline import Pipeline
from gleanery.pipeline.workers import Workers

__all__ = ["FolderRepository", "Notice", "Outcome", "Pipeline", "Repository", "Status", "Workers"]
