"""Optimisation and numerical methods."""
