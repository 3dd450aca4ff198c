"""Finding fields again after a site has changed."""

from gleanery.lifecycle.repair.dates import redate
from gleanery.lifecycle.repair.fields import repair
from gleanery.lifecycle.repair.redesigns import revive, succeed

__all__ = ["redate", "repair", "revive", "succeed"]
