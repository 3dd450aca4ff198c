"""Learning wrappers for new templates, and improving or repairing the known ones."""

from gleanery.lifecycle.upkeep.maintain import Maintained, maintain

__all__ = ["Maintained", "maintain"]
