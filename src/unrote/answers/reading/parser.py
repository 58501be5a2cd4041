"""A Pratt parser for answers. From loosest to tightest: lists, relations, set operations, arithmetic."""

import re
from dataclasses import replace
from fractions import Fraction

from unrote.answers.reading.cursor import LONGEST, Cursor
from unrote.answers.reading.lexer import Token
from unrote.answers.reading.numbers import literal, power_of_ten, read_number, scientific
from unrote.answers.reading.numerals import SCALES, with_digits
from unrote.answers.reading.quantities import read_suffix
from unrote.answers.reading.spelling import respell
from unrote.answers.reading.tree import (
    EMPTY,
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
    is_op,
    negated,
    quotient,
)
from unrote.answers.reading.units import DEGREE, PERCENT, read_unit

_RELATION, _SET, _RATIO, _SUM, _PRODUCT = 10, 20, 30, 40, 50
_BINDING = (
    dict.fromkeys(("=", "≈", "≠", "<", "≤", ">", "≥", "∈", "\\equiv"), _RELATION)
    | dict.fromkeys(("∪", "∩", "\\setminus"), _SET)
    | {":": _RATIO}
    | dict.fromkeys(("+", "-", "±", "∓"), _SUM)
)
_ACCENTS = ("\\bar", "\\vec", "\\hat", "\\tilde", "\\dot", "\\ddot")
_STARTS_FACTOR = frozenset(
    ("name", "function", "(", "[", "{", "⌊", "⌈", "\\frac", "\\binom", "\\sqrt", "number", *_ACCENTS)
)
_CURRENCIES = ("$", "€", "£", "¥")
_CLOSING = {"(": (")", "]"), "[": ("]", ")"), "⟨": ("⟩",)}

_NUMBER = re.compile(r"-?(?:[0-9]{1,99}(?:\.[0-9]{1,99})?)")
_SET_OF_INTEGERS = r"(?:∈|\x02?in)\s*\\?[ZNRQ]\b\s*(?:[\^_]\s*\{?\s*[-+*0]\s*\}?)?"
# Remarks that only say which letters are arbitrary.
_REMARK = re.compile(
    rf"[,;(]\s*(?:\x02?(?:for|where)\s+)?[kmnCct](?:\s*,\s*[a-z])*\s*{_SET_OF_INTEGERS}\s*\)?(?=\s*(?:$|\\\}}))"
    r"|[,(]?\s*(?:\x02?for\s+\x02?(?:all|any|some|every|each)|\\forall(?<=[^\s\\]\\forall)|(?<=\s)\\forall)"
    rf"(?:\s+\x02?[a-z]{{3,}}){{0,3}}\s*(?:[a-zA-Z]\b(?:\s*,\s*[a-z]\b)*)?\s*(?:{_SET_OF_INTEGERS})?\)?"
    r"|[,(]?\s*\x02?where\s+[A-Za-z]\S{0,4}\s+\x02?(?:is|are)\s+(?:\x02?(?:an?|any|some|the|arbitrary|real)\s+)*"
    r"\x02?(?:constant|integer|number)s?(?:\s+\x02?of\s+\x02?integration)?\)?$"
    rf"|\x02?(?:for|where)\s+[a-zA-Z]\s*{_SET_OF_INTEGERS}$|[,(]\s*(?:其中)?\s*[A-Za-z]\s*[为是](?:任意)?[常整实]数\s*\)?$"
    r"|^\s*(?:\x02?(?:only|exactly|about|approximately|approx\.?|roughly)\b|≈|大?约[为是]?)|\x02?only$|,?\s*\x02?respectively$"
)
_HAS_REMARK = re.compile(r"[∈≈约数]|for|where|only|ly\b|about|approx|in ")
_HAS_NUMERAL = re.compile(r"[A-Za-z]{3}|[一-鿿]")


def parse(text: str) -> Node:
    """Raises `Unreadable` or `TooHard`."""
    if _NUMBER.fullmatch(text):
        return negated(literal(text[1:])) if text[0] == "-" else literal(text)
    if len(text) > LONGEST:
        raise TooHard(f"it is longer than {LONGEST} characters")
    text = respell(text)
    if _HAS_REMARK.search(text):
        text = _REMARK.sub(" ", text).strip()
    try:
        return _Parser(text).whole()
    except Unreadable:
        if not _HAS_NUMERAL.search(text) or (spelled := with_digits(text)) == text:
            raise
    return _Parser(spelled).whole()


class _Parser(Cursor):
    bars = 0
    """How many absolute values are open, so that a bar can be told to close one."""

    def whole(self) -> Node:
        node = self.items()
        self.expect_end()
        return node

    def expect_end(self) -> None:
        if self.kind != "end":
            raise self.unexpected()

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
        if floor == 0 and (modulus := self.modulus()):
            left = Op("mod", (left, modulus))
        self.depth -= 1
        return left

    def modulus(self) -> Node | None:
        if self.skip("\\pmod", "\\bmod", "mod"):
            return self.argument()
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
        while True:
            if self.kind in ("name", "word", "function", "'", "¢", "‰", "Å", "\\AA", "°", *_CURRENCIES) and (
                quantity := read_suffix(self, _multiplied(factors), self.product)
            ):
                return quantity
            if self.skip("*"):
                factors.append(self.operand())
            elif self.skip("/"):
                factors.append(Op("inv", (self.operand(),)))
            elif self.kind == "scale":
                factors = [self.scaled(_multiplied(factors))]
            elif self.starts_factor():
                factors.append(self.power())
            else:
                return _multiplied(factors)

    def starts_factor(self) -> bool:
        if self.kind == "number":
            return self.tokens[self.index - 1].kind in (")", "}", "|", "!")
        if self.kind == "|":
            return not self.bars and any(token.kind == "|" for token in self.tokens[self.index + 2 :])
        return self.kind in _STARTS_FACTOR and self.ahead(1).kind not in ("mod", "\\bmod")

    def scaled(self, amount: Node) -> Node:
        """`2 million`, `3万`, or `1亿2000万`."""
        node = Op("scale", (amount, Num(SCALES[self.take().text])))
        if self.kind != "number":
            return node
        self.descend()
        rest = read_number(self, mixed=False)
        return Op("+", (node, self.scaled(rest) if self.token.kind == "scale" else rest))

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
        elif self.kind == "\\top":
            node = Sym(self.take() and "T")
        else:
            node = read_number(self, mixed=False) if self.kind == "number" else self.atom()
        if self.skip("^"):
            node = Op("^", (node, self.exponent()))
        self.depth -= 1
        return node

    def atom(self) -> Node:
        token = self.take()
        match token.kind:
            case "name":
                return self.name(token.text)
            case "\\frac":
                return quotient(self.argument(), self.argument())
            case "{":
                inside = self.enclosed("}")
                return replace(inside, kind="{}") if isinstance(inside, Group) and inside.bare else inside
            case "(" | "[" | "⟨":
                return self.bracketed(token.kind)
            case "function" | "\\sqrt":
                return self.function("sqrt" if token.kind == "\\sqrt" else token.text)
            case "\\binom":
                return Op("binom", (self.argument(), self.argument()))
            case "\\{":
                return self.set()
            case "|":
                self.bars += 1
                inside = self.expression(_RATIO)
                self.bars -= 1
                self.expect("|")
                return Op("abs", (inside,))
            case "⌊":
                return Op("floor", (self.enclosed("⌋"),))
            case "⌈":
                return Op("ceil", (self.enclosed("⌉"),))
            case "∅":
                return EMPTY
            case "word":
                return self.label(token)
            case kind if kind in _ACCENTS:
                marked = self.argument()
                mark = "\\vec" if kind == "\\hat" and marked in (Sym("i"), Sym("j"), Sym("k")) else kind
                return self.name(f"{mark} {marked.name if isinstance(marked, Sym) else marked}")
            case kind if kind.startswith("\\begin"):
                return self.environment(kind[7:-1])
        self.seek(self.index - 1)
        raise self.unexpected()

    def enclosed(self, closing: str) -> Node:
        bars, self.bars = self.bars, 0
        inside = self.items()
        if self.skip("\\over"):
            inside = quotient(inside, self.items())
        elif self.skip("\\choose"):
            inside = Op("binom", (inside, self.items()))
        elif closing == "}" and self.skip("|"):
            inside = Op("such that", (inside, self.items()))
        self.expect(closing)
        self.bars = bars
        return inside

    def argument(self) -> Node:
        """What a command takes: a group, or one character as in `\\frac12`."""
        token = self.token
        if token.kind == "number":
            if len(token.text) == 1:
                self.take()
            else:
                self.tokens[self.index] = Token("number", token.text[1:].lstrip(" "), token.start + 1)
            if token.text[0].isdecimal() and self.token.text[:1] not in (",", "e", "E"):
                return literal(token.text[0])
            if len(token.text) == 1:
                return literal(token.text)
            raise self.unexpected()
        if token.kind == "name":
            return Sym(self.take().text)
        self.descend()
        node = self.atom()
        self.depth -= 1
        return node

    def name(self, name: str) -> Node:
        if self.skip("_"):
            subscript = self.raw_group()
            if name in ("C", "A") and self.kind == "^" and subscript.isalnum():
                self.take()
                total, chosen = parse(subscript), self.exponent()
                ways = Op("binom", (total, chosen))
                return ways if name == "C" else Op("*", (ways, Op("factorial", (chosen,))))
            name += f"_{subscript}"
        elif (
            self.kind == "number"
            and self.token.text.isdecimal()
            and self.token.start == self.tokens[self.index - 1].start + 1
        ):
            name += f"_{self.take().text}"
        while self.skip("'"):
            name += "'"
        if name.startswith("\\") and self.kind == "^" and name[1:2].isupper():
            self.take()
            name += f"^{self.raw_group()}"
        if self.kind == "(" and self.is_call(name):
            self.take()
            inside = self.enclosed(")")
            args = inside.args if isinstance(inside, Group) and inside.bare else (inside,)
            return Op("binom", args) if name == "C" and len(args) == 2 else Op(f"call {name}", args)
        return Sym(name)

    def is_call(self, name: str) -> bool:
        """`f(x)`, `C(5, 2)` and the `y(t)` of `y(t) = 2t` are calls. `x(x + 1)` is a product."""
        if name in ("f", "Gamma") or name.endswith("'") or self.ahead(2).kind == ",":
            return True
        follows = self.tokens[self.index - 2].kind if self.index > 1 else ","
        return (self.ahead(2).kind, self.ahead(3).kind) == (")", "=") and follows in (",", ";", "and", "or")

    def raw_group(self) -> str:
        """A subscript is part of a name, not something to evaluate."""
        if not self.skip("{"):
            return self.take().text
        parts, depth = [], 1
        while depth := depth + (self.kind == "{") - (self.kind == "}"):
            parts.append(self.take().text.strip("{}"))
        self.take()
        return "".join(parts)

    def label(self, first: Token) -> Node:
        """Words that name a value, as in `maximum value = 2`."""
        words = [first.text]
        while self.kind == "word" and len(words) < 4:
            words.append(self.take().text)
        if self.kind == ":":
            self.tokens[self.index] = self.token._replace(kind="=")
            self.seek(self.index)
        if self.kind not in ("=", "≈") or {"not", "no", "maybe", "wrong"} & {word.lower() for word in words}:
            raise Unreadable(f"'{first.text}' is a word")
        return Sym(" ".join(words).lower())

    def bracketed(self, opening: str) -> Node:
        bars, self.bars = self.bars, 0
        inside = self.items()
        self.bars = bars
        brackets = opening + self.expect(*_CLOSING[opening])
        if not (isinstance(inside, Group) and inside.kind in (",", ";")):
            if brackets not in ("()", "[]"):
                raise Unreadable("its brackets do not match")
            return inside
        rows = [row.args for row in inside.args if isinstance(row, Group) and row.kind in ("[]", ",")]
        if len(rows) == len(inside.args) and brackets == "[]" and len(set(map(len, rows))) == 1:
            return Matrix(len(rows[0]), tuple(cell for row in rows for cell in row))
        return Group(brackets, inside.args)

    def set(self) -> Node:
        if self.kind.startswith("\\begin{array"):
            return self.environment("cases")
        if self.skip("\\}"):
            return EMPTY
        # In {x : x > 0} the colon is not a ratio, and in {x | |x| < 1} the bar opens nothing.
        if self.kind == "name" and self.ahead(1).kind in ("|", ":"):
            member: Node = Sym(self.take().text)
        elif self.kind == "name" and self.ahead(1).kind == "∈" and self.ahead(3).kind in ("|", ":"):
            name, _, domain = self.take(), self.take(), self.take()
            member = (
                Sym(name.text) if domain.text in ("\\R", "R") else Relation(("∈",), (Sym(name.text), Sym(domain.text)))
            )
        else:
            member = self.items()
        if self.skip("|", ":"):
            member = Op("such that", (member, self.items()))
        self.expect("\\}")
        if is_op(member, "such that"):
            return member
        return Group("{}", member.args if isinstance(member, Group) and member.bare else (member,))

    def function(self, name: str) -> Node:
        self.descend()
        extra = self.enclosed("]") if name == "sqrt" and self.skip("[") else None
        if name == "log" and self.skip("_"):
            extra = read_number(self, mixed=False) if self.kind == "number" else self.argument()
        elif name == "log" and self.kind == "number" and self.ahead(1).kind == "(":
            extra = literal(self.take().text)
        exponent = self.exponent() if self.skip("^") else None
        if exponent == Num(-1) and name[:3] in ("sin", "cos", "tan", "cot", "sec", "csc"):
            name, exponent = f"a{name}", None
        argument = self.applied_to(name)
        args = argument.args if isinstance(argument, Group) else (argument,)
        if name in ("sqrt", "cbrt"):
            name, extra = "root", extra or Num(2 if name == "sqrt" else 3)
        node = Op(name, (*args, extra) if extra else args)
        self.depth -= 1
        return Op("^", (node, exponent)) if exponent else node

    def applied_to(self, name: str) -> Node:
        """`sin 2x cos x` is sin(2x) cos(x), and `√2x` is x√2."""
        if self.kind in ("(", "[", "{", "|", "\\{"):
            return self.atom()
        if name == "sqrt":
            return read_number(self, mixed=False) if self.kind == "number" else self.argument()
        factors = [self.operand()]
        while self.kind == "name" or (self.kind == "\\sqrt" and isinstance(factors[-1], Num)):
            if self.token.text == "e" and self.ahead(1).kind == "^":
                break
            factors.append(self.power())
        return _multiplied(factors)

    def environment(self, name: str) -> Node:
        if self.kind.startswith("\\begin{array"):
            self.take()
        if self.tokens[self.index - 1].kind == "\\begin{array}":
            self.raw_group()
        rows: list[list[Node]] = [[]]
        while not self.kind.startswith("\\end"):
            if self.skip("\\\\"):
                rows.append([])
            elif self.skip("otherwise"):
                rows[-1].append(Op("otherwise", ()))
            elif not self.skip("&", ",", ";", ".", "if") and not (self.token.text == "时" and self.take()):
                rows[-1].append(self.items(("and", "or")))
        self.take()
        rows = [row for row in rows if row]
        if not rows or len(set(map(len, rows))) > 1:
            raise Unreadable("its rows differ in length")
        cells = tuple(cell for row in rows for cell in row)
        if "cases" in name:
            return Group("and", cells) if len(rows[0]) == 1 else Op("cases", cells)
        if "matrix" not in name and name != "array":
            raise Unreadable(f"the {name} environment is not known")
        matrix = Matrix(len(rows[0]), cells)
        return Op("determinant", (matrix,)) if name == "vmatrix" else matrix


def _nested(parts: list[Node], links: list[str]) -> Node:
    if not links:
        return parts[0]
    loosest = next(link for link in (";", "or", ",", "and") if link in links)
    if loosest in (",", "or") and not any(isinstance(part, Relation) for part in parts):
        return Group(loosest, tuple(parts))
    if loosest == "," or (loosest == "or" and set(links[:-1]) == {","} and len(parts) % 2):
        return Group(loosest, tuple(parts))
    cuts = [-1, *(index for index, link in enumerate(links) if link == loosest), len(links)]
    pieces = (_nested(parts[a + 1 : b + 1], links[a + 1 : b]) for a, b in zip(cuts, cuts[1:], strict=False))
    return Group(loosest, tuple(pieces))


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


def _multiplied(factors: list[Node]) -> Node:
    first = factors[0]
    if len(factors) == 1:
        return first
    if len(factors) == 2 and isinstance(first, Num) and first.text and first.exponent is None:
        exponent = power_of_ten(factors[1])
        if exponent is not None:
            return scientific(first, exponent)
    return Op("*", tuple(factors))


def _raised(base: Node, exponent: Node) -> Node:
    if exponent != Sym("T"):
        return Op("^", (base, exponent))
    if isinstance(base, Matrix):
        columns = (base.args[column :: base.width] for column in range(base.width))
        return Matrix(len(base.args) // base.width, tuple(cell for column in columns for cell in column))
    return Matrix(1, base.args) if isinstance(base, Group) else Op("^", (base, exponent))
