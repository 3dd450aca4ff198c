"""Geodata: reading it, and measuring on the ellipsoid."""
