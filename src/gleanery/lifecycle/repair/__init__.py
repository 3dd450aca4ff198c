"""Finding fields again after a site has changed."""
