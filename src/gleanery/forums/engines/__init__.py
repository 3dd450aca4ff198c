"""Forum engines: which one made a page, and the stock wrappers for each."""

from gleanery.forums.engines.signatures import Engine, identify
from gleanery.forums.engines.stock import Stock, bound_to, stock_wrappers

__all__ = ["Engine", "Stock", "bound_to", "identify", "stock_wrappers"]
