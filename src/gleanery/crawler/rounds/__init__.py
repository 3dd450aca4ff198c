"""Rounds: beginning them, giving hosts to lanes, judging what is gone, sending alerts."""

from gleanery.crawler.rounds.dispatch import TICK, Dispatcher
from gleanery.crawler.rounds.examples import teach_sources
from gleanery.crawler.rounds.reload import PlanWatcher

__all__ = ["TICK", "Dispatcher", "PlanWatcher", "teach_sources"]
