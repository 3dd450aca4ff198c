"""What is remembered about a site between batches of its pages."""

from gleanery.lifecycle.sites.gaps import lacking, leads
from gleanery.lifecycle.sites.memory import ENTRIES, Memory, Values, values_of
from gleanery.lifecycle.sites.site import Site, wrapper_id

__all__ = ["ENTRIES", "Memory", "Site", "Values", "lacking", "leads", "values_of", "wrapper_id"]
