"""Crawling: from start URLs to a database that is kept up to date, round after round.

run.py                  `crawl`, and `Crawl`, which runs one on a thread
rounds/                 begins and ends rounds, and gives each host with work a lane
lanes/                  one host's loop: visit, archive, extract, commit
state/, frontier/       what the lanes share; which links are queued
fetch.py, archive/      single pages outside a crawl; WARC files
sources/, receivers.py  the plan; where alerts go
links/, paging/         the links of pages, feeds and sitemaps; the next page of an API
browser/, http/, urls/  Chromium; polite requests; the spelling of addresses
"""

from gleanery.crawler.archive import archived, archived_sample, reread_steps
from gleanery.crawler.fetch import fetching
from gleanery.crawler.run import Crawl, crawl
from gleanery.crawler.sources import DEPTH, CrawlOptions
from gleanery.crawler.state import Progress
from gleanery.crawler.urls import without_credentials

__all__ = [
    "DEPTH",
    "Crawl",
    "CrawlOptions",
    "Progress",
    "archived",
    "archived_sample",
    "crawl",
    "fetching",
    "reread_steps",
    "without_credentials",
]
