"""Integers, and vectors of rational numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from unrote.answers.patterns import pattern
from unrote.answers.witnesses import Invalid, Notation, integer, items, listed, rational
from unrote.core.problem import Lang, pick

Vector = tuple[Fraction, ...]

TRANSPOSE = pattern(r"(?<=[)\]]) ?(?:ᵀ|\^ ?\{?(?:\\mathsf ?\{?)?(?:[Tt⊤]|\\top|\\intercal)\}{0,2})$")


def cost(numbers: Iterable[int | Fraction]) -> int:
    """The steps that one operation on each number takes. Long numbers take longer."""
    return sum(3 + ((abs(each.numerator) | each.denominator).bit_length() // 300) ** 2 for each in numbers)


@dataclass(frozen=True)
class Integers(Notation):
    digits: int

    def rule(self, lang: Lang) -> str:
        return pick(lang, f"an integer of at most {self.digits} digits", f"不超过 {self.digits} 位的整数")

    def read(self, text: str) -> int:
        if abs(number := integer(text)) >= 10**self.digits:
            raise Invalid(f"has more than {self.digits} digits")
        return number

    def write(self, value: int) -> str:
        return str(value)


@dataclass(frozen=True)
class Vectors(Notation):
    size: int

    def rule(self, lang: Lang) -> str:
        example = listed(("1", "-2/3", *"0" * self.size)[: self.size], "()")
        return pick(lang, f"its rational coordinates, such as `{example}`", f"有理坐标，如 `{example}`")

    def read(self, text: str) -> Vector:
        entries = items(TRANSPOSE.sub("", text.strip()))
        if len(entries) == 1 and entries[0].startswith(("[", "(")):  # A matrix of one row.
            entries = items(entries[0])
        vector = tuple(rational(entry[1:-1] if entry[0] + entry[-1] == "[]" else entry) for entry in entries)
        if len(vector) != self.size:
            raise Invalid(f"has {len(vector)} coordinates, not {self.size}")
        return vector

    def write(self, value: Vector) -> str:
        return listed(value, "()")
