"""Learning a wrapper from a template's pages and an ontology, with no labelled example.

pages ─► layouts ─► templates ─► scopes ─► cells ─► slots ─► scored by clues ─► assigned ─► finds
"""
