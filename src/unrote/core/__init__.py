"""The types that every other layer shares. Standard library only."""
