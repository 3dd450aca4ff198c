"""WDML wrappers: their model, their file form, replay and verification."""
