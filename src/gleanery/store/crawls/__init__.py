"""The stored state of crawls: their frontiers, rounds and host leases."""

from gleanery.store.crawls import frontier, readings, rounds, url_patterns
from gleanery.store.crawls.frontier import Absence, Entry, Rank, entry_id
from gleanery.store.crawls.leases import (
    LeaseHolder,
    Pace,
    holding_leases,
    leased_hosts,
    sole_crawler,
)
from gleanery.store.crawls.progress import crawl_progress
from gleanery.store.crawls.rounds import BEYOND, AbsentPage, Round, SiteCounts
from gleanery.store.crawls.url_patterns import PatternStats

__all__ = [
    "BEYOND",
    "Absence",
    "AbsentPage",
    "Entry",
    "LeaseHolder",
    "Pace",
    "PatternStats",
    "Rank",
    "Round",
    "SiteCounts",
    "crawl_progress",
    "entry_id",
    "frontier",
    "holding_leases",
    "leased_hosts",
    "readings",
    "rounds",
    "sole_crawler",
    "url_patterns",
]
