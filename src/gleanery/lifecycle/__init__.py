"""The life of a site's wrappers, from the first page through corrections and redesigns.

repository ─► site ─► router ─► drift ─► maintenance ─► templates/  learn and improve
    ▲                                        │          repair/     follow a redesign
    └────────────────────────────────────────┴───────── examples/   teach, check and undo
"""
