"""Comparing the readings of a class on a template, and proposing a rule from the best one."""

from gleanery.learning.proposals.objections import object_to_shadows, object_to_strays
from gleanery.learning.proposals.proposal import Proposal
from gleanery.learning.proposals.proposer import Proposer

__all__ = ["Proposal", "Proposer", "object_to_shadows", "object_to_strays"]
