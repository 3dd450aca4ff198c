"""Crawling: from start URLs to a database that is kept up to date, round after round.

running ─► dispatch ─► a lane for each host ─► visits ─► hosts ─► client
              │                └─► ledger ─► archive, pipeline, store
              └─► schedule (rounds, leases)
"""

from gleanery.crawler.calling import crawl
from gleanery.crawler.pages import archived, fetching
from gleanery.crawler.planning import make_plan
from gleanery.crawler.running import Crawl

__all__ = ["Crawl", "archived", "crawl", "fetching", "make_plan"]
