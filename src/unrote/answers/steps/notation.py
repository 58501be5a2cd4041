"""The checker's parser, extended to what working has and answers do not: calculus, matrix operations, unknown terms."""

from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple

from unrote.answers.patterns import pattern
from unrote.answers.reading.atoms import ARITHMETIC, TERM
from unrote.answers.reading.cursor import LONGEST
from unrote.answers.reading.lexer import FUNCTIONS, Token
from unrote.answers.reading.numbers import multiplied
from unrote.answers.reading.numerals import SCALES
from unrote.answers.reading.parser import Parser
from unrote.answers.reading.spelling import TEXT, respell
from unrote.answers.reading.tree import (
    CONSTANTS,
    Group,
    Matrix,
    Node,
    Num,
    Op,
    Sym,
    TooHard,
    Unreadable,
    is_op,
    negated,
    substitute,
    variables,
)

DIFFERENTIAL = "d "
"""Put before a name, the name of its differential."""
WORDS = "“"
"""Begins the name of something that is said in words."""
UNREAD = "‹"
"""Begins the name of something that the parser cannot read."""
ROW_EQUIVALENT = "∽"

_SIGNS = ("=", "≈", "\\equiv", "<", "≤", ">", "≥", "≠", ROW_EQUIVALENT)
_ENDS = (",", ";", "and", "or", "if", "end")
_MODULO = ("\\pmod", "mod")
_OPENING, _CLOSING = ("(", "[", "{", "\\{", "⟨", "\\begin"), (")", "]", "}", "\\}", "⟩", "\\end")
_MATRIX_FUNCTIONS = {"det": "determinant", "tr": "trace", "Tr": "trace", "trace": "trace", "rank": "rank"}
_OPERATORS = ("\\int", "\\lim", "\\diff", "\\nabla", "\\begin{vmatrix}")
_DIFFERENTIATED = frozenset((*"rstuvwxyz", "theta", "phi", "rho"))
_USUALLY_FUNCTIONS = frozenset((*"fghEFP", "phi", "psi", "chi", "sigma", "Phi", "zeta"))

_REWRITES = (
    (pattern(r"(?<=\d)(?=[A-Fa-f]+_)"), " "),  # 4C_2 is not a numeral in base 2
    (pattern(r"\\times(?![a-z])"), "⨯"),
    (pattern(r"\\sim(?![a-z])"), ROW_EQUIVALENT),
    (pattern(r"\\mod(?![a-z])"), " mod "),
    (pattern(r"\\\$|\\[dt]?(?=\s*$)"), ""),
    (pattern(r"\\(?:mathrm|text)\{d\}"), " d"),
    (pattern(r"\\left\s*\.((?:(?!\\left\s*\.).)*?)\\right\s*\|\s*_"), r"[\1]_"),
    (pattern(r"\\d?frac\{(?:d|\\partial) ?\}\{(?:d|\\partial) ?(\\?[a-z]+)\}"), r"\\diff{\1}"),
    (pattern(r"\\d?frac\{\\partial ?(\\?\w+)\}\{\\partial ?(\\?[a-z]+)\}"), r"{\\diff{\2}{\1}}"),
    (pattern(r"(?<=\w)\^\{?([-+])\}?(?=\})"), r"\\from\1"),
    (pattern(rf"\\operatorname\{{(?!(?:{'|'.join(FUNCTIONS)})\}})|\\(?=det\b)"), r"\\text{"),
    (pattern(r"\\text\{det\b\}?"), r"\\text{det}"),
)


class Chain(NamedTuple):
    """Sides joined by signs, as in `a = b < c`."""

    sides: list[Node]
    signs: list[str]
    modulus: Node | None
    labels: set[str]
    """The units and nouns that followed its numbers."""


def applied(node: Node) -> str:
    """The name of the function that it is a value of, if it is one."""
    return node.name.removeprefix("call ") if isinstance(node, Op) and node.name.startswith("call ") else ""


def chains(latex: str, functions: Container[str], letters: Container[str]) -> list[Chain]:
    """The relations in a formula. Before a bracket, one of `functions` is applied and one of `letters` multiplies."""
    if len(latex) > LONGEST:
        raise TooHard(f"it is longer than {LONGEST} characters")
    for before, after in _REWRITES if "\\" in latex or "^" in latex or "_" in latex else ():
        latex = before.sub(after, latex)
    parser = WorkingParser(respell(latex))
    parser.functions, parser.letters = functions, letters
    found = [parser.chain()]
    while parser.kind != "end":
        parser.take()
        found.append(parser.chain())
    return [chain for chain in found if chain.signs]


class WorkingParser(Parser):
    functions: Container[str] = ()
    letters: Container[str] = ()

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.labels: set[str] = set()
        self.integrals = self.side_start = 0
        self.variable: Node | None = None
        """That of the last integral, which a following `[F]_a^b` shares."""
        for before, token, after in zip([None, *self.tokens], self.tokens, self.tokens[1:], strict=False):
            joined = before and before.kind == "name" and before.start + 1 == token.start
            if token.text == "d" and after.text in _DIFFERENTIATED and after.start == token.start + 1 and not joined:
                token.kind = "d"
        self.seek(0)

    def chain(self) -> Chain:
        self.labels = set()
        sides, signs, modulus = [self.side()], [], None
        while True:
            if self.kind in _SIGNS:
                signs.append(self.take().kind)
                sides.append(self.side())
            elif self.at_modulus():
                modulus = self.side(modulus=True)
            else:
                return Chain(sides, signs, modulus, self.labels)

    def side(self, *, modulus: bool = False) -> Node:
        """A side that cannot be read is a name, so that the rest of the chain still counts."""
        first = self.side_start = self.index
        self.depth = self.bars = self.integrals = 0
        with suppress(Unreadable):
            node = self.modulus() if modulus else self.expression(ARITHMETIC)
            if self.skip("\\bmod") and node:
                node = Op("mod", (node, self.power()))
            if self.is_symbol(first, node):
                raise Unreadable("it may be a Legendre symbol")
            if node and (self.kind in _SIGNS or self.kind in _ENDS or self.at_modulus()):
                return node
        self.seek(first + modulus)
        while not (self.kind in _SIGNS or self.kind in _ENDS or self.at_modulus()):
            self.pass_group()
        return Sym(UNREAD + self.spelled(first))

    def is_symbol(self, first: int, node: Node | None) -> bool:
        """Whether a side is one fraction in brackets."""
        opening = [token.kind for token in self.tokens[first : first + 2]]
        fraction = isinstance(node, Op) and len(node.args) == 2 and is_op(node.args[1], "inv")
        return opening == ["(", "\\frac"] and fraction and self.tokens[self.index - 1].kind == ")"

    def at_modulus(self) -> bool:
        return self.kind in _MODULO or (self.kind == "(" and self.ahead(1).kind in ("mod", "\\bmod"))

    def pass_group(self) -> None:
        """Moves past one token, and if it opens a bracket past the one that closes it."""
        depth = 0
        while self.kind != "end":
            kind = self.take().kind
            depth += kind.startswith(_OPENING) - kind.startswith(_CLOSING)
            if depth <= 0:
                return

    def spelled(self, first: int) -> str:
        return "".join(token.text for token in self.tokens[first : self.index])

    def product(self) -> Node:
        factors = [self.power(mixed=True)]
        while True:
            if self.skip("*"):
                factors.append(self.operand())
            elif self.skip("⨯"):
                factors = [Op("cross", (multiplied(factors), self.operand()))]
            elif self.skip("/"):
                factors.append(Op("inv", (self.operand(),)))
                if self.starts_factor():
                    raise Unreadable("it is not clear where the divisor ends")
            elif self.kind == "scale":
                self.labels.add(self.token.text)
                factors.append(Num(SCALES[self.take().text]))
            elif self.starts_factor():
                factors.append(self.power())
            elif self.kind == "word" and isinstance(factors[-1], Num | Op) and not variables(factors[-1]):
                self.label_of_number()
            else:
                return multiplied(factors)

    def label_of_number(self) -> None:
        first = self.index
        while self.kind == "word" or (self.kind == "/" and self.text.startswith(TEXT, self.ahead(1).start)):
            self.take()
        if self.skip("^"):
            self.exponent()
        self.labels.add(self.spelled(first).removesuffix("s"))

    def starts_factor(self) -> bool:
        if self.kind == "d":
            return not self.integrals
        if self.kind == "name" and self.text.startswith(TEXT, self.token.start):
            self.token.kind = "word"
            self.seek(self.index)
        if self.kind == "word":
            return self.token.text in _MATRIX_FUNCTIONS or (self.token.text.istitle() and self.ahead(1).kind == "(")
        return self.kind in _OPERATORS or super().starts_factor()

    def atom(self) -> Node:
        match self.kind:
            case "d":
                self.take()
                return Sym(DIFFERENTIAL + self.plain_name(self.take().text))
            case "word":
                return self.words()
            case "\\int" | "\\lim" | "\\diff" | "\\nabla":
                self.descend()
                node = self.operator(self.take())
                self.depth -= 1
                return node
        first, opening = self.index, self.kind
        node = super().atom()
        if opening == "⟨" and isinstance(node, Group):
            return Op("inner", node.args)
        if opening == "\\bar" and isinstance(node, Sym) and self.tokens[self.index - 2].text == "i":
            self.seek(first + 1)
            return Op("conj", (self.argument(),))
        if opening == "[" and self.kind == "_":
            return self.between(node)
        while opening in ("(", "[") and self.skip("'"):
            node = Op("derivative", (node,))
        return node

    def words(self) -> Node:
        first = self.index
        word = self.take().text
        if word in _MATRIX_FUNCTIONS:
            self.descend()
            return Op(_MATRIX_FUNCTIONS[word], (self.atom() if self.kind == "(" else self.power(),))
        if self.kind == "(":
            self.pass_group()
            return Sym(self.spelled(first))
        while self.kind == "word":
            self.take()
        return Sym(WORDS + self.spelled(first))

    def plain_name(self, name: str) -> str:
        if self.skip("_") and (subscript := self.raw_group()):
            name += f"_{subscript}"
        while self.skip("'"):
            name += "'"
        return name

    def name(self, name: str) -> Node:
        if name in ("C", "A") and self.kind == "_" and self.ahead(2 if self.ahead(1).kind != "{" else 4).kind == "^":
            raise Unreadable("it may be a binomial coefficient or a power")
        first = self.index - 1
        name = self.plain_name(name)
        if self.kind != "(" or self.at_modulus():
            return Sym(name)
        opening, depth = self.index, self.depth
        self.pass_group()
        inside = self.tokens[opening + 1 : self.index - 1]
        numbers = all(token.kind != "name" or token.text == "i" for token in inside)
        whole_side = first == self.side_start and self.kind == "=" and name not in CONSTANTS
        if not ((numbers and whole_side) or self.is_applied(name, inside)):
            self.seek(opening)
            return Sym(name)
        after = self.index
        with suppress(Unreadable):
            self.seek(opening + 1)
            args = self.enclosed(")")
            return Op(f"call {name}", args.args if isinstance(args, Group) and args.bare else (args,))
        self.seek(after)
        self.depth = depth
        return Sym(self.spelled(first))

    def is_applied(self, name: str, inside: list[Token]) -> bool:
        """`f(x + 1)`, `N(5)` and `u(x, y)` are values of functions. `x(x + 1)` and `c(1 - x)` are products."""
        if name.rstrip("'") in self.functions or name.endswith("'"):
            return True
        if name in self.letters or name in ("pi", "i") or any(token.text == name for token in inside):
            return False
        kinds = {token.kind for token in inside[1:]}
        return name in _USUALLY_FUNCTIONS or "," in kinds or (kinds.isdisjoint("+-") and self.kind != "^")

    def operator(self, token: Token) -> Node:
        if token.kind == "\\int":
            return self.integral()
        if token.kind == "\\nabla":
            return Op("gradient", (self.atom(),))
        if token.kind == "\\diff":
            variable = self.argument()
            return Op("derivative", (self.power() if self.kind in "([{" else self.expression(TERM), variable))
        self.expect("_")
        self.expect("{")
        variable = Sym(self.take().text)
        self.expect("\\to", "\\rightarrow", "→")
        target = self.expression(ARITHMETIC)
        side = Num((1 if self.take().kind == "+" else -1) if self.skip("\\from") else 0)
        self.expect("}")
        return Op("limit", (variable, target, side, self.expression(TERM)))

    def limits(self) -> tuple[Node, Node]:
        self.expect("_")
        low = self.argument()
        self.expect("^")
        return low, self.argument()

    def integral(self) -> Node:
        limits = self.limits() if self.kind == "_" else ()
        self.integrals += 1
        terms = [Num(1) if self.kind == "d" else self.expression(TERM)]
        inside = [name for name in variables(terms[0]) if name.startswith(DIFFERENTIAL)]
        while not inside and self.kind in ("+", "-"):
            terms.append(self.expression(TERM) if self.take().kind == "+" else negated(self.expression(TERM)))
        self.integrals -= 1
        if len(inside) != 1 and self.kind != "d":
            raise Unreadable("an integral has no differential")
        differential = Sym(inside[0]) if inside else self.atom()
        assert isinstance(differential, Sym)
        self.variable = Sym(differential.name.removeprefix(DIFFERENTIAL))
        integrand = substitute(Op("+", tuple(terms)), {differential.name: Num(1)})
        return Op("integral" if limits else "antiderivative", (self.variable, *limits, integrand))

    def between(self, body: Node) -> Node:
        """`[F]_a^b`, `[F]_{x=a}^b` or `[F]_{x=a}`."""
        self.expect("_")
        names = variables(body)
        variable = Sym(names.pop()) if len(names) == 1 else self.variable
        if self.kind == "{" and self.ahead(2).kind == "=":
            variable = Sym(self.ahead(1).text)
            self.seek(self.index + 3)
            low = self.enclosed("}")
            if self.kind != "^":
                return Op("at", (variable, low, body))
        else:
            low = self.argument()
        self.expect("^")
        if variable is None:
            raise Unreadable("it is not clear which letter the limits are for")
        return Op("+", (Op("at", (variable, self.argument(), body)), negated(Op("at", (variable, low, body)))))

    def series(self, kind: str) -> Node:
        """The index keeps its name, since subscripts may use it."""
        self.descend()
        if (self.kind, self.ahead(1).kind, self.ahead(3).kind) != ("_", "{", "="):
            raise Unreadable("a sum or product has no index")
        index = Sym(self.ahead(2).text)
        self.seek(self.index + 4)
        first = self.enclosed("}")
        self.expect("^")
        node = Op(kind, (index, first, self.argument(), self.expression(TERM)))
        if self.kind in ("+", "-") and self.ahead(1).kind in ("number", "name"):
            raise Unreadable("it is not clear where its term ends")
        self.depth -= 1
        return node

    def applied_to(self, name: str) -> Node:
        bracketed = self.kind == "("
        node = super().applied_to(name)
        if bracketed and name != "sqrt" and self.kind == "^":
            raise Unreadable("it is not clear whether the function or its argument is raised")
        return node

    def environment(self, name: str) -> Node:
        node = super().environment(name)
        if not isinstance(node, Matrix) and not is_op(node, "determinant"):
            raise Unreadable("it is defined by cases")
        return node
