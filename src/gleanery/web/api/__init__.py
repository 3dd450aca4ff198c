"""`/api/v1`, for programs."""

from gleanery.web.api.routes import PREFIX, router

__all__ = ["PREFIX", "router"]
