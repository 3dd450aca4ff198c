"""What to crawl: the plan, from options or from a sources file."""

from gleanery.crawler.sources.model import DELAY, DEPTH, Alert, Plan, Source
from gleanery.crawler.sources.options import make_plan

__all__ = ["DELAY", "DEPTH", "Alert", "Plan", "Source", "make_plan"]
