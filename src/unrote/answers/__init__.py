"""The checker: finds the answer in a response and compares it with the gold."""

from unrote.answers.checker import same_answer, verify

__all__ = ["same_answer", "verify"]
