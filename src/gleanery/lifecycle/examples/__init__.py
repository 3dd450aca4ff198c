"""Examples: reading them, teaching and keeping them, checking and undoing them."""
