"""Intervals and tests. docs/statistics.md gives the reasons for each choice."""
