"""Combinatorics and graphs."""
