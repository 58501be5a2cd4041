"""Elementary row operations."""

from unrote.algebra import Expr, Matrix, Scalar, plus, symbol
from unrote.families.maths.linear_algebra.vectors import combination, primitive


def row_name(place: int) -> Expr:
    return symbol(f"R_{{{place + 1}}}")


def subtractions(multipliers: dict[int, Scalar], pivot: int) -> str:
    """The operations that take these multiples of the pivot's row from the other rows."""
    return r",\ ".join(
        rf"{row_name(place)} \to {plus(row_name(place), -multiplier * row_name(pivot))}"
        for place, multiplier in multipliers.items()
        if multiplier
    )


def echelon(matrix: Matrix) -> Matrix:
    """A row echelon form of an integer matrix, free of fractions."""
    rest, done = list(matrix.rows), []
    for column in range(len(rest[0])):
        if leading := [primitive(row) for row in rest if row[column]]:
            done.append(pivot := min(leading, key=lambda row: row[column]))
            rest = [combination((pivot[column], -row[column]), (row, pivot)) for row in rest]
    return Matrix(done + rest[len(done) :])
