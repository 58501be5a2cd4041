"""What names mean, and expressions with those meanings written in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.evaluate import SERIES, Undefined
from unrote.answers.reading.tree import BOUND, Group, Matrix, Node, Num, Op, Quantity, Sym, substitute, variables, walk
from unrote.answers.reading.units import PERCENT
from unrote.answers.steps.building import ZERO, built, derivative, hides, pay_for, replaced
from unrote.answers.steps.matrices import OPERATIONS, operated
from unrote.answers.steps.notation import DIFFERENTIAL, UNREAD, WORDS, WorkingParser, applied

Bound = Mapping[str, Node]
"""The letters that a function, sum or integral around an expression has taken for its own."""

VARIABLES = ("x", "t", "z", "theta", "s", "u", "y", "v", "w", "lambda", "r", "n")
"""The letters that things are usually functions of, the likeliest first."""

_MOST_TERMS = 60
_DEEPEST = 60


@dataclass(slots=True)
class Meaning:
    body: Node
    parameters: tuple[str, ...] = ()
    settled: bool = False
    """It has come to a number, so the name is free to be used for another."""
    solved: bool = False
    """It was not stated, but follows from an equation."""
    given: bool = False
    """The question states it."""
    grounds: frozenset[str] = frozenset()
    """The names whose meanings it was worked out from."""
    doubtful: bool = False
    """It may no longer apply, so it can confirm a relation but not refute one."""


@dataclass(slots=True)
class Expansion:
    """Writes expressions out in the letters that have no meaning yet, and notes what it used."""

    meanings: Mapping[str, Meaning]
    context: Context
    used: set[str] = field(default_factory=set)
    computed: bool = False
    """It has applied an operation of calculus or linear algebra."""
    decimals: list[Num] = field(default_factory=list)
    """Those with enough digits to have been rounded."""
    _open: list[str] = field(default_factory=list)

    def of(self, node: Node, bound: Bound) -> Node:
        """Raises `Undefined` or `TooHard`."""
        self.context.spend(2)
        match node:
            case Num():
                if node.digits > 2 and "." in node.text:
                    self.decimals.append(node)
                return node
            case Sym(name):
                return self.name(name, bound)
            case Quantity(value, unit):
                inside = self.of(value, bound)
                return self.apply("*", inside, Num(unit.factor)) if unit is PERCENT else Quantity(inside, unit)
            case Matrix(_, args) | Group("()", args):
                cells = tuple(self.of(arg, bound) for arg in args)
                if not any(isinstance(cell, Matrix) for cell in cells):
                    return Matrix(node.width if isinstance(node, Matrix) else 1, cells)
            case Op(_, args) if applied(node):
                return self.call(applied(node), [self.of(arg, bound) for arg in args], bound)
            case Op("derivative" | "gradient" | "antiderivative" | "integral" | "limit" | "at" | "\\sum" | "\\prod"):
                self.computed = True
                return self.calculus(node, bound)
            case Op("^", (base, Sym("T"))):
                return self.apply("^", self.of(base, bound), Sym("T"))
            case Op("abs", (Sym(name),)) if f"|{name}|" in self.meanings:
                return self.name(f"|{name}|", bound)
            case Op(name, args) if name not in ("±", "∓"):
                return self.apply(name, *(self.of(arg, bound) for arg in args))
        raise Undefined

    def apply(self, name: str, *args: Node) -> Node:
        if any(type(arg) is Matrix for arg in args):
            self.computed |= name in OPERATIONS
            return operated(name, args, self.context)
        if name in OPERATIONS:
            raise Undefined
        return built("*" if name == "cross" else name, *args, context=self.context)

    def name(self, name: str, bound: Bound) -> Node:
        if name in bound:
            return bound[name]
        if name.startswith(DIFFERENTIAL):
            return self.differential(name.removeprefix(DIFFERENTIAL), bound)
        if (function := self.function(name, bound)) is not None:
            body, parameters = function
            return replaced(body, {each: self.name(each, bound) for each in parameters}, self.context)
        if "_" in name and "(" not in name and (term := self.term(name, bound)) is not None:
            return term
        if any(hides(name, letter) and value != Sym(letter) for letter, value in bound.items()):
            raise Undefined
        if name.startswith(WORDS) or (bound and name.startswith(UNREAD)):
            raise Undefined
        return self.looked_up(name, bound) if name in self.meanings else Sym(name)

    def looked_up(self, name: str, bound: Bound) -> Node:
        if name in self._open or len(self._open) > _DEEPEST:
            raise Undefined
        self.used.add(name)
        self._open.append(name)
        try:
            return self.of(self.meanings[name].body, bound)
        finally:
            self._open.pop()

    def term(self, name: str, bound: Bound) -> Node | None:
        """A term of a sequence, such as `a_{n+1}`."""
        letter, _, subscript = name.partition("_")
        sequence = self.meanings.get(f"{letter}_")
        if sequence and not sequence.parameters:  # A stray underscore ended a name, as in `_ = 2`.
            return None
        if not subscript or not (sequence or any(hides(name, each) for each in bound)):
            return None
        index = self.of(WorkingParser(subscript).whole(), bound)
        if sequence:
            return self.looked_up(f"{letter}_", {**bound, sequence.parameters[0]: index})
        return self.name(f"{letter}_{_spelled(index)}", {})

    def function(self, name: str, bound: Bound) -> tuple[Node, tuple[str, ...]] | None:
        """The formula and parameters of a function, or of a derivative such as `f''` or `u_{xy}`."""
        stem = name.rstrip("'")
        letter, _, subscript = stem.partition("_")
        if stem not in self.meanings and letter in self.meanings and subscript:
            if not set(subscript) <= set(self.meanings[letter].parameters):
                return None
            stem, by = letter, list(subscript)
        elif stem not in self.meanings or (stem == name and not self.meanings[stem].parameters):
            if not (name in self.meanings and self.meanings[name].parameters):
                return None
            stem, by = name, []
        else:
            by = []
        parameters = self.meanings[stem].parameters or self.varying(Sym(stem))[:1]
        if not parameters or (name.endswith("'") and len(parameters) > 1):
            raise Undefined
        body = self.looked_up(stem, _freeing(parameters, bound))
        for variable in [*by, *parameters[:1] * (name.count("'") - stem.count("'"))]:
            body = self.differentiated(body, variable)
        return body, parameters

    def differentiated(self, body: Node, variable: str) -> Node:
        """A function in it that has no formula may have a derivative that has one."""
        self.computed = True
        slope = derivative(body, variable, self.context)
        known = {f"{name}({variable})": name for name in self.meanings if name.endswith("'")}
        if not known or isinstance(slope, Matrix):
            return slope
        pay_for(slope, self.context)
        return substitute(
            slope, {key: self.call(known[key], [Sym(variable)], {}) for key in variables(slope) & set(known)}
        )

    def varying(self, node: Node) -> tuple[str, ...]:
        """The letters that an expression is likely to be a function of."""
        settled = [name for name in VARIABLES if name in self.meanings and self.meanings[name].settled]
        inside = self.of(node, _freeing(settled, {}))
        pay_for(inside, self.context)
        names = variables(inside)
        return tuple(name for name in VARIABLES if name in names)

    def is_explicit(self, node: Node) -> bool:
        """Whether no letter in it is only known through an equation, and so may be a function of another."""
        return not any(self.meanings[name].solved for name in names_in(node) if name in self.meanings)

    def call(self, name: str, args: list[Node], bound: Bound) -> Node:
        function = self.function(name, bound)
        if function is None and name in self.meanings:
            if not (parameters := self.varying(Sym(name))[: len(args)]):
                raise Undefined
            function = self.looked_up(name, _freeing(parameters, bound)), parameters
        for arg in args:
            pay_for(arg, self.context)
        if function is None:
            key = f"{name}({','.join(map(_spelled, args))})"
            general = any(hides(key, letter) for letter in bound)  # `f(x) = 1` was not said of every x
            return self.looked_up(key, bound) if key in self.meanings and not general else Sym(key)
        body, parameters = function
        if len(args) == 1 < len(parameters) and isinstance(args[0], Matrix):
            args = list(args[0].args)
        if len(args) != len(parameters) or any(isinstance(arg, Matrix) for arg in args):
            raise Undefined
        return replaced(body, dict(zip(parameters, args, strict=True)), self.context)

    def differential(self, name: str, bound: Bound) -> Node:
        letters = self.varying(Sym(name)) if name in self.meanings else ()
        terms = (self.apply("*", self.slope(Sym(name), each, bound), Sym(DIFFERENTIAL + each)) for each in letters)
        return self.apply("+", *terms) if letters else Sym(DIFFERENTIAL + name)

    def slope(self, node: Node, variable: str, bound: Bound) -> Node:
        slope = self.differentiated(self.of(node, _freeing([variable], bound)), variable)
        return replaced(slope, {variable: self.name(variable, bound)}, self.context)

    def calculus(self, node: Op, bound: Bound) -> Node:
        match node:
            case Op("derivative", (body, Sym(variable))):
                return self.slope(body, variable, bound)
            case Op("derivative", (body,)) if len(letters := self.varying(body)) == 1 and self.is_explicit(body):
                return self.slope(body, letters[0], bound)
            case Op("gradient", (Sym(name) | Op(name) as operand,)):
                return self.gradient(applied(operand) or name, operand, bound)
            case Op("at", (Sym(variable), place, body)):
                return self.of(body, {**bound, variable: self.of(place, bound)})
            case Op("antiderivative", (Sym(variable), body)):
                return self.antiderivative(variable, body, bound)
            case Op(kind, (Sym(variable), first, last, body)):
                return self.ranging(kind, variable, (self.of(first, bound), self.of(last, bound)), body, bound)
        raise Undefined

    def gradient(self, name: str, operand: Node, bound: Bound) -> Node:
        if (function := self.function(name, bound)) is None:
            raise Undefined
        body, parameters = function
        args = operand.args if isinstance(operand, Op) else tuple(map(Sym, parameters))
        if len(args) != len(parameters):
            raise Undefined
        slopes = Matrix(1, tuple(derivative(body, each, self.context) for each in parameters))
        return replaced(slopes, dict(zip(parameters, (self.of(a, bound) for a in args), strict=True)), self.context)

    def antiderivative(self, variable: str, body: Node, bound: Bound) -> Node:
        """After a substitution, it is taken in the letter that the new one is a function of."""
        if variable in self.meanings and (letters := self.varying(Sym(variable))) and letters[0] != variable:
            body, variable = Op("*", (body, Op("derivative", (Sym(variable), Sym(letters[0]))))), letters[0]
        if self.name(variable, bound) != Sym(variable):
            raise Undefined
        return Op("antiderivative", (Sym(variable), self.of(body, bound)))

    def ranging(self, kind: str, variable: str, ends: tuple[Node, Node], body: Node, bound: Bound) -> Node:
        """A sum, product, integral or limit."""
        match ends:
            case Num(int(first)), Num(int(last)) if kind in SERIES and 0 <= last - first < _MOST_TERMS:
                terms = (self.of(body, {**bound, variable: Num(index)}) for index in range(first, last + 1))
                return self.apply("+" if kind == "\\sum" else "*", *terms)
        depth = 1 + max((len(name) for name in bound if name.startswith(BOUND)), default=0)
        dummy = Sym(BOUND * depth)
        inside = self.of(body, {**bound, variable: dummy, dummy.name: dummy})
        pay_for(inside, self.context)
        infinite = kind in SERIES and ends[1] == Sym("inf")
        if any(BOUND in name for name in variables(inside)) or isinstance(inside, Matrix):
            raise Undefined
        if (infinite and kind != "\\sum") or (inside != ZERO and dummy not in walk(inside) and variables(inside)):
            raise Undefined  # A letter such as y may stand for a function of the variable.
        return Op("series" if infinite else kind, (dummy, *ends, inside))


def _freeing(letters: Iterable[str], bound: Bound) -> Bound:
    return {**bound, **{letter: Sym(letter) for letter in letters}}


def _spelled(node: Node) -> str:
    """A name for an expression, which is the same whenever the expression is."""
    if isinstance(node, Sym):
        return node.name
    if isinstance(node, Num):
        return str(node.value) if max(map(abs, node.value.as_integer_ratio())) < 1e99 else f"…{hash(node.value)}"
    if isinstance(node, Quantity):
        return f"{_spelled(node.value)}°"
    return f"{getattr(node, 'name', '').upper()}[{','.join(map(_spelled, node.args))}]"


def names_in(node: Node) -> Iterator[str]:
    """The letters and functions in an expression as written, and those that they are derivatives or terms of."""
    for part in walk(node):
        if name := part.name if isinstance(part, Sym) else applied(part):
            yield from (name, name.rstrip("'"))
            if "_" in name:
                yield name.partition("_")[0] + "_"


def stems(name: str) -> set[str]:
    """The names whose meanings may give this one its own: `v`, for `v_x` or `v'(0)`."""
    function = name.partition("(")[0]
    letter, _, subscript = function.rstrip("'").partition("_")
    sources = {f"{letter}_", *[letter] * set(subscript).issubset(VARIABLES)} if subscript else set()
    return {name, function, function.rstrip("'"), *sources}
