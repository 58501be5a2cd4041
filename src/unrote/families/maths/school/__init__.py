"""School mathematics."""
