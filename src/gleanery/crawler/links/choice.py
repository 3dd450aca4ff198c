"""Choosing the link rules that suit an ontology."""

from gleanery.crawler.links.forums import ForumGuide
from gleanery.crawler.links.geodata import GeoGuide
from gleanery.crawler.links.guide import Guide
from gleanery.crawler.paging import Pager
from gleanery.ontology import Ontology


def guide_for(ontology: Ontology, pager: Pager) -> Guide:
    origins = {cls.origin for cls in ontology.concrete}
    if "geodata" in origins:
        return GeoGuide(pager)
    return ForumGuide(pager) if "forum" in origins else Guide(pager)
