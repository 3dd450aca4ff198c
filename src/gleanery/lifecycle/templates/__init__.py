"""Learning wrappers for new templates, and making sound ones better."""
