"""Readers of other people's problems and responses."""
