"""Learning a wrapper for a forum that no stock wrapper reads."""

from gleanery.forums.induction.inducer import Inducer
from gleanery.forums.induction.model import Judge

__all__ = ["Inducer", "Judge"]
