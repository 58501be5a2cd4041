"""A Pratt parser for answers. From loosest to tightest: lists, relations, set operations, ratios, arithmetic."""

from fractions import Fraction
from itertools import pairwise

from unrote.answers.patterns import pattern
from unrote.answers.reading.atoms import ACCENTS, ARITHMETIC, TERM, Atoms
from unrote.answers.reading.cursor import LONGEST
from unrote.answers.reading.numbers import literal, multiplied, read_number
from unrote.answers.reading.numerals import SCALES, with_digits
from unrote.answers.reading.quantities import read_suffix, settled
from unrote.answers.reading.remarks import without_remarks
from unrote.answers.reading.spelling import respell
from unrote.answers.reading.tree import (
    Group,
    Matrix,
    Node,
    Num,
    Op,
    Quantity,
    Relation,
    Sym,
    TooHard,
    Unreadable,
    negated,
    quotient,
)
from unrote.answers.reading.units import DEGREE, PERCENT, read_unit

_RELATION, _SET, _RATIO, _SUM = 10, 20, ARITHMETIC, TERM
_BINDING = (
    dict.fromkeys(("=", "≈", "≠", "<", "≤", ">", "≥", "∈", "\\equiv"), _RELATION)
    | dict.fromkeys(("∪", "∩", "\\setminus"), _SET)
    | {":": _RATIO}
    | dict.fromkeys(("+", "-", "±", "∓"), _SUM)
)
_STARTS_FACTOR = {"name", "function", "(", "[", "{", "⌊", "⌈", "\\frac", "\\binom", "\\sqrt", *ACCENTS}
_STARTS_FACTOR |= {"\\sum", "\\prod", "\\begin{pmatrix}", "\\begin{bmatrix}"}
_CURRENCIES = ("$", "€", "£", "¥")
_STARTS_SUFFIX = {"{", "name", "word", "function", "'", "¢", "‰", "Å", "\\AA", "°", *_CURRENCIES}
_ENDS_PRODUCT = {"end", "}", ")", ",", "+", "-", "="}

_NUMBER = pattern(r"(-?)(?:([0-9]{1,99}(?:\.[0-9]{1,99})?)|\\d?frac\{([0-9]{1,99})\}\{([0-9]{1,99})\})")
_RESTATED = pattern(r"(?<![\d.])(\d+) ?\( ?\1 ?\)")
"""What "five (5)" comes to in figures, which is no product."""
_HAS_WORD = pattern(r"[A-Za-z]{3}|[^\0-\x7f]")


def parse(text: str) -> Node:
    """Raises `Unreadable` or `TooHard`."""
    if plain := _NUMBER.fullmatch(text):  # Most answers are.
        sign, number, top, bottom = plain.groups()
        node = literal(number) if number else quotient(literal(top), literal(bottom))
        return negated(node) if sign else node
    if len(text) > LONGEST:
        raise TooHard(f"it is longer than {LONGEST} characters")
    text = without_remarks(respell(text))
    try:
        return Parser(text).whole()
    except Unreadable:
        if not _HAS_WORD.search(text) or (spelled := with_digits(text)) == text:
            raise
    return Parser(_RESTATED.sub(r"\1", spelled)).whole()


class Parser(Atoms):
    has_unit = False

    def whole(self) -> Node:
        node = self.items()
        if self.kind != "end":
            raise self.unexpected()
        return settled(node) if self.has_unit else node

    def items(self, joiners: tuple[str, ...] = (";", ",", "or", "and")) -> Node:
        """A list. `1, 2 and 3` is flat, while `x > 0 and x < 1 or x > 2` nests."""
        first = self.expression(0)
        if self.kind not in joiners:
            return first
        parts, links = [first], []
        while self.kind in joiners:
            link = self.take().kind
            links.append(self.take().kind if link in ",;" and self.kind in ("and", "or") else link)
            parts.append(self.expression(0))
        return _nested(parts, links)

    def expression(self, floor: int) -> Node:
        self.descend()
        left = self.signed()
        while (binding := _BINDING.get(self.kind, 0)) > floor:
            signs, args = [], [left]
            while _BINDING.get(self.kind) == binding:
                signs.append(self.take().kind)
                args.append(self.expression(binding))
            left = _combined(binding, signs, args)
        if floor == 0 and self.kind != "end" and (modulus := self.modulus()):
            left = Op("mod", (left, modulus))
        self.depth -= 1
        return left

    def modulus(self) -> Node | None:
        if self.skip("\\pmod", "\\bmod", "mod"):
            return read_number(self, mixed=False) if self.kind == "number" else self.argument()
        if self.kind == "(" and self.ahead(1).kind in ("mod", "\\bmod"):
            self.seek(self.index + 2)
            return self.enclosed(")")
        return None

    def signed(self) -> Node:
        if self.kind not in ("-", "+", "±", "∓"):
            return self.product()
        sign = self.take().kind
        return _with_sign(sign, self.expression(_SUM))

    def product(self) -> Node:
        if self.kind in _CURRENCIES and (currency := read_unit(self.take().text)):
            amount = self.expression(_SUM)
            return Quantity(amount.value if isinstance(amount, Quantity) else amount, currency)
        factors = [self.power(mixed=True)]
        while self.kind not in _ENDS_PRODUCT:
            if self.kind in _STARTS_SUFFIX and (quantity := read_suffix(self, factors, self.product)):
                self.has_unit = True
                return quantity
            if self.skip("*"):
                factors.append(self.operand())
            elif self.skip("/"):
                factors.append(Op("inv", (self.divisor(factors[-1]),)))
            elif self.kind == "scale":
                factors = [self.scaled(multiplied(factors))]
            elif self.starts_factor():
                factors.append(self.power())
            else:
                break
        return multiplied(factors)

    def divisor(self, dividend: Node) -> Node:
        """As physicists write them, `t/RC` is t/(RC) and `p^2/2m` is p²/(2m). But `1/2x` is half of x."""
        factors = [self.operand()]
        if not (isinstance(dividend, Num) and isinstance(factors[0], Num)):
            while self.kind == "name" and self.text[self.token.start - 1].isalnum() and self.token.text != "i":
                factors.append(self.power())
        return multiplied(factors)

    def starts_factor(self) -> bool:
        if self.kind == "number":
            return self.number_is_factor()
        if self.kind == "|":
            return not self.bars and self.text.find("|", self.token.start + 2) >= 0
        return self.kind in _STARTS_FACTOR and self.ahead(1).kind not in ("mod", "\\bmod")

    def number_is_factor(self) -> bool:
        """As the 2 is in `(n + 1)2`, `(-1)^n2`, `n 2^n` and `n^3 2^n`."""
        before = self.tokens[self.index - 1].kind
        after_exponent = self.index > 1 and self.tokens[self.index - 2].kind == "^"
        if self.ahead(1).kind == "^" and (before == "name" or after_exponent or self.token.text == "10"):
            return True
        return before in (")", "}", "|", "!") or (before == "name" and after_exponent)

    def scaled(self, amount: Node) -> Node:
        """`2 million`, `3万`, `1亿2000万`, or `3万5`, which is 35,000."""
        word = self.take().text
        node = Op("scale", (amount, Num(SCALES[word])))
        if self.kind != "number":
            return node
        self.descend()
        is_next_place = len(self.token.text) == 1 and not word.isascii()
        rest = read_number(self, mixed=False)
        if self.token.kind == "scale":
            return Op("+", (node, self.scaled(rest)))
        return Op("+", (node, Op("*", (rest, Num(SCALES[word] // 10))) if is_next_place else rest))

    def operand(self) -> Node:
        if self.kind in ("-", "+"):
            self.descend()
            node = _with_sign(self.take().kind, self.operand())
            self.depth -= 1
            return node
        return self.power()

    def power(self, *, mixed: bool = False) -> Node:
        depth = self.depth
        node = read_number(self, mixed=mixed) if self.kind == "number" else self.atom()
        while self.kind in ("^", "!", "%", "°"):
            if self.kind == "°" and self.ahead(1).text in ("C", "F"):
                break
            self.descend()
            sign = self.take().kind
            if sign == "^":
                node = _raised(node, self.exponent())
            elif sign == "!":
                node = Op("!!" if self.skip("!") else "factorial", (node,))
            else:
                node = self.angle(node) if sign == "°" else Quantity(node, PERCENT)
        self.depth = depth
        return node

    def angle(self, degrees: Node) -> Node:
        for size in (60, 3600):
            if self.kind == "number" and self.ahead(1).kind in ("'", '"'):
                degrees = Op("+", (degrees, Num(Fraction(literal(self.take().text).value, size))))
                self.take()
                self.skip("'")
        return Quantity(degrees, DEGREE)

    def exponent(self) -> Node:
        self.descend()
        if self.kind in ("-", "+"):
            node = _with_sign(self.take().kind, self.exponent())
        elif self.kind == "name":
            node = Sym(self.take().text)
        elif self.skip("\\top", "\\intercal"):
            node = Sym("T")
        else:
            node = read_number(self, mixed=False) if self.kind == "number" else self.atom()
        if self.skip("^"):
            node = Op("^", (node, self.exponent()))
        self.depth -= 1
        return node


def _nested(parts: list[Node], links: list[str]) -> Node:
    if not links:
        return parts[0]
    loosest = next(link for link in (";", "or", ",", "and") if link in links)
    if loosest == "," or (loosest == "or" and not _are_cases(parts)):
        return Group(loosest, tuple(parts))
    cuts = [-1, *(index for index, link in enumerate(links) if link == loosest), len(links)]
    pieces = (_nested(parts[a + 1 : b + 1], links[a + 1 : b]) for a, b in pairwise(cuts))
    return Group(loosest, tuple(pieces))


def _are_cases(parts: list[Node]) -> bool:
    """Whether the items are conditions that go together, as in `x = 1, y = 2 or x = 2, y = 1`."""
    conditions = [part for part in parts if isinstance(part, Relation)]
    return len(conditions) == len(parts) and any(
        each.signs != ("=",) or each.args[0] != conditions[0].args[0] for each in conditions
    )


def _combined(binding: int, signs: list[str], args: list[Node]) -> Node:
    if binding == _SUM:
        return Op("+", (args[0], *map(_with_sign, signs, args[1:])))
    if binding == _RELATION:
        return Relation(tuple("=" if sign == "\\equiv" else sign for sign in signs), tuple(args))
    if len(set(signs)) > 1:
        raise Unreadable("it mixes set operations without brackets")
    return Op(signs[0], tuple(args))


def _with_sign(sign: str, node: Node) -> Node:
    return node if sign == "+" else negated(node) if sign == "-" else Op(sign, (node,))


def _raised(base: Node, exponent: Node) -> Node:
    if exponent != Sym("T"):
        return Op("^", (base, exponent))
    if isinstance(base, Matrix):
        columns = (base.args[column :: base.width] for column in range(base.width))
        return Matrix(len(base.args) // base.width, tuple(cell for column in columns for cell in column))
    return Matrix(1, base.args) if isinstance(base, Group) else Op("^", (base, exponent))
