"""Expressions in Lean's notation."""

from unrote.algebra import Expr, plus


def lean_polynomial(value: Expr, letter: Expr, name: str) -> str:
    """One with integer coefficients, in which `name` stands for the letter."""
    terms = []
    for power in range(value.degree(letter), -1, -1):
        if number := int(value.coefficient(letter, power).rational):
            raised = name if power == 1 else f"{name} ^ {power}"
            terms.append(f"{number} * {raised}".replace("1 * ", "", abs(number) == 1) if power else str(number))
    return plus(*terms)
