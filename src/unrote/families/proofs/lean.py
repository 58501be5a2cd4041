"""Expressions in Lean's notation."""

import re

from unrote.algebra import Scalar


def in_lean(value: Scalar, **names: str) -> str:
    """A polynomial with integer coefficients. `n="(n : Int)"` says what to write for a letter."""
    text = re.sub(r"(?<=[\w})])(?=[A-Za-z(])", " * ", str(value))
    text = re.sub(r"\^\{(\d+)\}", r" ^ \1", text)
    return re.sub(r"[A-Za-z]", lambda letter: names.get(letter[0], letter[0]), text)
