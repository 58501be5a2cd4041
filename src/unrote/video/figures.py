"""Numbers as a question on a clip writes them."""

import numpy as np


def figure(value: float | np.floating, digits: int = 4) -> str:
    """To at most this many significant digits, and never with an exponent."""
    return np.format_float_positional(value, digits, fractional=False, trim="-")
