"""Crawling: from start URLs to a database that is kept up to date, round after round.

running ─► dispatch ─► a lane for each host ─► visits ─► hosts ─► client
              │                └─► ledger ─► archive, pipeline, store
              └─► schedule (rounds, leases)
"""

from gleanery.crawler.calling import crawl
from gleanery.crawler.pages import archived, archived_sample, fetching
from gleanery.crawler.planning import make_plan
from gleanery.crawler.rereading import rereadings
from gleanery.crawler.running import Crawl

__all__ = ["Crawl", "archived", "archived_sample", "crawl", "fetching", "make_plan", "rereadings"]
