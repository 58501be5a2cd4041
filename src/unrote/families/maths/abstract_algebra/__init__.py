"""Abstract algebra."""
