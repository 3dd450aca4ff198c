"""Fits the models that the learner ships with. For development only."""
