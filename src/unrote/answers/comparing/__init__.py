"""Deciding whether two answers say the same thing."""
