"""Complex analysis."""
