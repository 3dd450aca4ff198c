"""Describe the data once; get it from every site."""
