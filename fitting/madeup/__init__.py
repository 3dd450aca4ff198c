"""Made-up labelled sites, which teach the learner the common sense of small, clean pages."""

from fitting.madeup.sites import Site, site

__all__ = ["Site", "site"]
