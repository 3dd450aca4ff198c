"""What the pages and the API both do, with no HTML in it."""
