"""Choosing the link rules that suit an ontology."""

from gleanery.crawler.links.forums import ForumPolicy
from gleanery.crawler.links.geodata import GeoPolicy
from gleanery.crawler.links.policy import LinkPolicy
from gleanery.crawler.paging import Pager
from gleanery.ontology import Ontology


def policy_for(ontology: Ontology, pager: Pager) -> LinkPolicy:
    origins = {cls.origin for cls in ontology.concrete}
    if "geodata" in origins:
        return GeoPolicy(pager)
    return ForumPolicy(pager) if "forum" in origins else LinkPolicy(pager)
