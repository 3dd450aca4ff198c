"""What the pipeline yields."""

from gleanery.lifecycle.outcome import Notice, Outcome, Status

__all__ = ["Notice", "Outcome", "Status"]
