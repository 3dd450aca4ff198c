"""Replaying a whole wrapper on a page, and parsing no more of the page than it needs."""

from gleanery.wrappers.replay.landmarks import with_cut
from gleanery.wrappers.replay.replayer import Replayer
from gleanery.wrappers.replay.urls import generalise

__all__ = ["Replayer", "generalise", "with_cut"]
