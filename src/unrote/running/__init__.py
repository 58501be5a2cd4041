"""Asking models and grading what they say, into a run folder."""
