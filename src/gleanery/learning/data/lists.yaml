# What the words in a box's classes and id say about the lists in it.

# The part of a page that it is there for.
main: [main, results, result, listing, listings, catalog, catalogue]

# Boxes beside it. On a detail page they often hold the subject's own facts, so they are no asides.
side: [sidebar, sidebars, side, rail, featured, widget, widgets, dropdown, flyout, header, masthead]
