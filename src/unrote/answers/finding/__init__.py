"""Finding the answer that a response commits to. Nothing in this folder sees the gold's value."""
