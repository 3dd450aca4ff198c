"""Data that a page carries for programs: JSON-LD, and JSON in other scripts."""

from gleanery.documents.embedded.scripts import Block, blocks

__all__ = ["Block", "blocks"]
