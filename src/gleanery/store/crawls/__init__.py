"""The stored state of crawls: their frontiers, rounds and host leases."""

from gleanery.store.crawls import frontier, rounds, url_patterns
from gleanery.store.crawls.frontier import Absence, Entry, Rank, entry_id
from gleanery.store.crawls.leases import Pace, Presence, alone, leased_hosts, present
from gleanery.store.crawls.progress import crawl_progress
from gleanery.store.crawls.rounds import BEYOND, Census, Page, Round
from gleanery.store.crawls.url_patterns import Yield

__all__ = [
    "BEYOND",
    "Absence",
    "Census",
    "Entry",
    "Pace",
    "Page",
    "Presence",
    "Rank",
    "Round",
    "Yield",
    "alone",
    "crawl_progress",
    "entry_id",
    "frontier",
    "leased_hosts",
    "present",
    "rounds",
    "url_patterns",
]
