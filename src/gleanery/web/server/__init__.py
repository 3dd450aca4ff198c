"""The port, and the gate that every request passes."""

from gleanery.web.server.listener import listening

__all__ = ["listening"]
