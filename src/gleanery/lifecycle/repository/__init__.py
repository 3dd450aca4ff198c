"""Where wrappers are kept between runs, with the pages that they were taught on."""

from gleanery.lifecycle.repository.copies import copies_for, key_of, packed, unpacked
from gleanery.lifecycle.repository.folder import FolderRepository
from gleanery.lifecycle.repository.memory import MemoryRepository
from gleanery.lifecycle.repository.protocol import Repository

__all__ = [
    "FolderRepository",
    "MemoryRepository",
    "Repository",
    "copies_for",
    "key_of",
    "packed",
    "unpacked",
]
