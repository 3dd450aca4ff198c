"""Where wrappers are kept between runs, with the pages that they were taught on."""

from gleanery.lifecycle.repository.folder import FolderShelf
from gleanery.lifecycle.repository.memory import MemoryShelf
from gleanery.lifecycle.repository.shelf import Recalling, Remembering, Shared, Shelf

__all__ = ["FolderShelf", "MemoryShelf", "Recalling", "Remembering", "Shared", "Shelf"]
