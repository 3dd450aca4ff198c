"""Turning examples into new revisions of a site's wrappers, and undoing them."""

from gleanery.lifecycle.teaching.sites import sites_of
from gleanery.lifecycle.teaching.teacher import Teaching, teach
from gleanery.lifecycle.teaching.withdrawal import corrections_in, undo

__all__ = ["Teaching", "corrections_in", "sites_of", "teach", "undo"]
