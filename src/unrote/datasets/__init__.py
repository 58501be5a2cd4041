"""Writing training data: from names and mixes to rows, files and a card."""
