"""The parser's operands: names, calls, brackets, sets, matrices and piecewise definitions."""

from abc import ABC, abstractmethod
from dataclasses import replace

from unrote.answers.reading.cursor import Cursor
from unrote.answers.reading.lexer import Token
from unrote.answers.reading.numbers import literal, multiplied, read_number
from unrote.answers.reading.tree import (
    BOUND,
    EMPTY,
    Group,
    Matrix,
    Node,
    Num,
    Op,
    Relation,
    Sym,
    Unreadable,
    is_op,
    quotient,
    substitute,
    walk,
)

ACCENTS = ("\\bar", "\\vec", "\\hat", "\\tilde", "\\dot", "\\ddot")
ARITHMETIC = 30
"""The binding power above which there is only arithmetic."""
TERM = 40
"""The binding power above which there is no sum."""

_CLOSING = {"(": (")", "]"), "[": ("]", ")"), "⟨": ("⟩",)}


class Atoms(Cursor, ABC):
    bars = 0
    """How many absolute values are open, so that a bar can be told to close one."""

    @abstractmethod
    def items(self, joiners: tuple[str, ...] = ...) -> Node: ...

    @abstractmethod
    def expression(self, floor: int) -> Node: ...

    @abstractmethod
    def operand(self) -> Node: ...

    @abstractmethod
    def power(self) -> Node: ...

    @abstractmethod
    def exponent(self) -> Node: ...

    def atom(self) -> Node:
        token = self.take()
        match token.kind:
            case "name":
                return self.name(token.text)
            case "\\frac":
                return quotient(self.argument(), self.argument())
            case "{" if self.kind == "name" and self.ahead(1).kind in (":", "|") and self.ahead(3).kind != "}":
                return self.braced("}")
            case "{":
                inside = self.enclosed("}")
                return replace(inside, kind="{}") if isinstance(inside, Group) and inside.bare else inside
            case "(" | "[" | "⟨":
                return self.bracketed(token.kind)
            case "function" if self.kind == "=":  # max = 5
                return Sym(token.text)
            case "\\sum" | "\\prod":
                return self.series(token.kind)
            case "function" | "\\sqrt":
                return self.function("sqrt" if token.kind == "\\sqrt" else token.text)
            case "\\binom":
                return Op("binom", (self.argument(), self.argument()))
            case "\\{":
                return self.braced()
            case "|":
                self.bars += 1
                inside = self.expression(ARITHMETIC)
                self.bars -= 1
                self.expect("|")
                return Op("abs", (inside,))
            case "⌊":
                return Op("floor", (self.enclosed("⌋"),))
            case "⌈":
                return Op("ceil", (self.enclosed("⌉"),))
            case "∅":
                return EMPTY
            case "∠" | "△":
                points = [self.raw_group()]
                while self.kind == "name" and self.token.text.isupper():
                    points.append(self.take().text)
                corners = "".join(points)
                return Sym(token.kind + min(corners, corners[::-1]))
            case "word":
                return self.label(token)
            case kind if kind in ACCENTS:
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
        self.expect(closing)
        self.bars = bars
        return inside

    def argument(self) -> Node:
        """What a command takes: a group, or one character as in `\\frac12`."""
        token = self.token
        if token.kind == "number":
            first, rest = token.text[0], token.text[1:]
            if first == "." or (rest and not rest.isdecimal()):
                return read_number(self, mixed=False)
            if rest:
                self.tokens[self.index] = Token("number", rest, token.start + 1)
            else:
                self.take()
            return literal(first)
        if token.kind == "name":
            return Sym(self.take().text)
        self.descend()
        node = self.atom()
        self.depth -= 1
        return node

    def name(self, name: str) -> Node:
        if self.skip("_"):
            subscript = self.raw_group()
            if name in ("C", "A") and self.kind == "^" and subscript[:1].isalnum():
                self.take()
                total, chosen = type(self)(subscript).items(), self.exponent()
                if isinstance(total, Num) and isinstance(chosen, Num) and chosen.value > total.value:
                    return Op("^", (Sym(f"{name}_{subscript}"), chosen))  # C_1^2 is the square of a constant.
                ways = Op("binom", (total, chosen))
                return ways if name == "C" else Op("*", (ways, Op("factorial", (chosen,))))
            name += f"_{subscript}" if subscript else ""
        elif (
            self.kind == "number"
            and self.token.text.isdecimal()
            and self.token.start == self.tokens[self.index - 1].start + 1
            and not self.is_raised_to(name)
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
            if name[0] in "ABDEFMNPQ" and len(args) > 1:  # the point P(1, 2)
                return Group("()", args)
            return Op("binom", args) if name == "C" and len(args) == 2 else Op(f"call {name}", args)
        return Sym(name)

    def is_raised_to(self, name: str) -> bool:
        """The 2 of `n2^{n-1}` is a base, where that of `x2^3` is a subscript."""
        opening = self.ahead(3 if self.ahead(2).kind in ("{", "(") else 2)
        return self.ahead(1).kind == "^" and opening.text in (name, "n", "k")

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
        if self.kind == "number" and self.ahead(1).kind == ":" and first.text.isascii():
            words.append(self.take().text)
        if self.kind == ":":
            self.token.kind = "="
            self.seek(self.index)
        if self.kind not in ("=", "≈") or {"not", "no", "maybe", "wrong"} & {word.lower() for word in words}:
            raise Unreadable(f"'{first.text}' is a word")
        return Sym(" ".join(words).lower())

    def bracketed(self, opening: str) -> Node:
        bars, self.bars = self.bars, 0
        inside = self.items()
        self.bars = bars
        self.skip(".")
        brackets = opening + self.expect(*_CLOSING[opening])
        if not (isinstance(inside, Group) and inside.kind in (",", ";")):
            if brackets not in ("()", "[]"):
                raise Unreadable("its brackets do not match")
            return inside
        rows = [row.args for row in inside.args if isinstance(row, Group) and row.kind in ("[]", ",")]
        if len(rows) == len(inside.args) and brackets == "[]" and len(set(map(len, rows))) == 1:
            return Matrix(len(rows[0]), tuple(cell for row in rows for cell in row))
        if brackets == "()" and inside.kind == ";" and 0 < len(rows) < len(inside.args):  # (0; 2, 8)
            runs = (item.args if isinstance(item, Group) and item.kind == "," else (item,) for item in inside.args)
            return Group(brackets, tuple(entry for run in runs for entry in run))
        return Group(brackets, inside.args)

    def braced(self, closing: str = "\\}") -> Node:
        if self.kind.startswith("\\begin{array"):
            return self.environment("cases")
        if self.skip(closing):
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
        self.expect(closing)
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
        args = argument.args if isinstance(argument, Group) and argument.args else (argument,)
        if name in ("sqrt", "cbrt"):
            name, extra = "root", extra or Num(2 if name == "sqrt" else 3)
        node = Op(name, (*args, extra) if extra else args)
        self.depth -= 1
        return Op("^", (node, exponent)) if exponent else node

    def series(self, kind: str) -> Node:
        self.descend()
        self.expect("_")
        start = self.argument()
        self.expect("^")
        end = self.exponent()
        match start:
            case Relation(("=",), (Sym(index), first)):
                # The index gets a name of its own, which says only how deep it is.
                term = self.expression(TERM)
                bound = Sym(BOUND * (1 + sum(is_op(part, "\\sum", "\\prod") for part in walk(term))))
                self.depth -= 1
                return Op(kind, (bound, first, end, substitute(term, {index: bound})))
        raise Unreadable("a sum or product has no index")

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
        return multiplied(factors)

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
