"""Rounds: beginning them, giving hosts to lanes, judging what is gone, sending alerts."""

from gleanery.crawler.rounds.alerts import couriers_for
from gleanery.crawler.rounds.dispatch import TICK, Dispatcher
from gleanery.crawler.rounds.examples import teach_sources, with_folders
from gleanery.crawler.rounds.reload import Watch
from gleanery.crawler.rounds.schedule import MAX_LANES, open_rounds

__all__ = [
    "MAX_LANES",
    "TICK",
    "Dispatcher",
    "Watch",
    "couriers_for",
    "open_rounds",
    "teach_sources",
    "with_folders",
]
