"""Series and real analysis."""
