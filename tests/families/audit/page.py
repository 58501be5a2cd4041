"""A problem as it is printed, with what its names mean, against which each step of a solution is checked."""

import inspect
import re
from functools import wraps
from itertools import pairwise, product

import numpy as np
import sympy
from mpmath import mp

from tests.families.audit.latex import (
    INDEFINITE,
    MODULUS,
    VARIABLE,
    Defined,
    Unreadable,
    compiled,
    meaning,
    name_of,
    tokens,
)
from tests.families.audit.numbers import Members, less, native, same, whole

_RELATIONS = {
    "=": same,
    r"\ne": lambda a, b: not same(a, b),
    "<": less,
    ">": lambda a, b: less(b, a),
    r"\le": lambda a, b: not less(b, a),
    r"\ge": lambda a, b: not less(a, b),
    r"\mid": lambda a, b: whole(b) % whole(a) == 0,
    r"\nmid": lambda a, b: whole(b) % whole(a) != 0,
}
_CLAIMS = {*_RELATIONS, r"\equiv", r"\approx", r"\cong", r"\sim", r"\not", r"\subset", r"\subseteq"}
_BREAKS = {",", ";", r"\Rightarrow", r"\implies", r"\iff", r"\Leftrightarrow", r"\text{ and }"}
_OPENING, _CLOSING = {"(", "[", "{", r"\{", r"\langle"}, {")", "]", "}", r"\}", r"\rangle"}
_REMAINDER = re.compile(r"\s*\+\s*O(?:\\left)?\((\w)\^\{(\d+)\}(?:\\right)?\)")


def formulas(text):
    return re.findall(r"\$([^$]+)\$", text)


def precisely(method):
    @wraps(method)
    def precise(*arguments, **keywords):
        with mp.workdps(50):
            return method(*arguments, **keywords)

    return precise


def split(words, marks):
    """The pieces between marks that are outside all brackets, and those marks."""
    pieces, found, depth = [[]], [], 0
    for word in words:
        depth += (word in _OPENING or word.startswith(r"\begin")) - (word in _CLOSING or word.startswith(r"\end"))
        if depth == 0 and word in marks:
            pieces.append([])
            found.append(word)
        else:
            pieces[-1].append(word)
    return pieces, found


def clauses(formula):
    system = re.sub(r"\\begin\{cases\}(.*?)\\end\{cases\}", lambda m: m[1].replace("\\\\", ","), formula)
    return split(tokens(system if formula.startswith(r"\begin{cases}") else formula), _BREAKS)[0]


class Page:
    def __init__(self, prompt, gold):
        self.prompt, self.gold = prompt, gold
        self.stated = formulas(prompt)
        self.checked = self.assumed = 0
        self._names = {VARIABLE: "x"}
        self._undefined, self._alternatives, self._ranges, self._claims = set(), [], {}, []

    def variable(self, letter):
        """The letter that primes, differentials and indefinite integrals refer to, if it is not x."""
        self._names[VARIABLE] = letter

    @precisely
    def let(self, name, value, of=""):
        """Gives any run of LaTeX a meaning: a value, a formula in LaTeX or SymPy, or a Python function.

        With `of="x"` or `of="x y"` it is a function, which may be applied, primed, or subscripted for a partial
        derivative. A name that ends in an underscore is a sequence, as in `let("a_", fibonacci)`.
        """
        parameters = tuple(of.split())
        if isinstance(value, sympy.Expr) and (value.free_symbols or parameters):
            symbols = sorted(value.free_symbols, key=str)
            value = self._calling(sympy.lambdify(symbols, value, "mpmath"), [sympy.latex(each) for each in symbols])
        elif inspect.isroutine(value):
            parameters = parameters or tuple(inspect.signature(value).parameters)
            value = self._calling(value, parameters)
        elif isinstance(value, str):
            value = compiled(tokens(value), self._names)
        else:
            self._names[name_of(name)] = native(value)
            return
        self._names[name_of(name)] = Defined(value, parameters)

    def _calling(self, function, parameters):
        return lambda names: native(function(*(meaning(name_of(each), names) for each in parameters)))

    def define(self, *names):
        """Each takes its meaning from its first equation, `u = ...`, `f(x) = ...` or `a_n = ...`, wherever that is."""
        self._undefined.update(map(name_of, names))
        for formula in self.stated:
            for words in clauses(formula):
                self._defines(words)

    def _defines(self, words):
        sides, marks = split(words, _CLAIMS)
        left = name_of(" ".join(sides[0]))
        found = re.fullmatch(r"(.+?) \( ((?:\S+ , )*\S+) \)|(.+ _) ([a-z])", left)
        if left in self._undefined or not found:
            name, parameters = left, ()
        else:
            name, parameters = found[1] or found[3], tuple((found[2] or found[4]).split(" , "))
        if marks[:1] == ["="] and name in self._undefined:
            self._undefined.remove(name)
            self._names[name] = Defined(compiled(sides[1], self._names), parameters)

    @precisely
    def either(self, **values):
        """For equations that are being solved: one is true if it holds at any of these solutions.

        `either(x=[1, 2], y=[5, 7])` gives the two solutions (1, 5) and (2, 7). Greek letters need no backslash.
        """
        self._alternatives += [
            self._bindings(dict(zip(values, each, strict=True))) for each in zip(*values.values(), strict=True)
        ]

    def for_all(self, **values):
        """A relation must hold for every combination of these values of the letters."""
        self._ranges |= values

    def claim(self, pattern, holds):
        """A formula that matches the whole pattern is true if `holds(*groups)`. For notation beyond this reader."""
        self._claims.append((re.compile(pattern), holds))

    def assume(self, *patterns):
        """A formula that matches is a hypothesis or a range, and claims nothing. These are counted."""
        self._claims += [(re.compile(pattern), None) for pattern in patterns]

    def _bindings(self, values):
        return {name if len(name) == 1 else name_of(_greek(name)): native(value) for name, value in values.items()}

    @precisely
    def value(self, formula, **values):
        return compiled(tokens(formula), self._names)(self._names | self._bindings(values))

    @precisely
    def is_gold(self, found):
        """An oracle returns a value, LaTeX that must equal the gold, or whether the gold passed a test of its own."""
        if isinstance(found, bool | np.bool_):
            return found
        if isinstance(found, sympy.Expr) and found.free_symbols:
            self.let(r"\mathrm{found}", found)
            found = r"\mathrm{found}"
        if isinstance(found, str):
            return self._holds(tokens(f"{found} = {self.gold}"), self._names)
        gold, found = self.value(self.gold), native(found)
        if isinstance(found, Members) and not isinstance(gold, Members):
            gold = Members(np.ravel(gold))  # Several values, listed without braces.
        return same(gold, found)

    def first_false(self, steps):
        """The place of the first step that holds a false formula, and that formula."""
        names, undefined = dict(self._names), set(self._undefined)
        try:
            for place, step in enumerate(steps):
                for formula in formulas(step):
                    if not self.holds(formula):
                        return place, formula
        finally:
            self._names, self._undefined = names, undefined
        return None

    @precisely
    def holds(self, formula):
        for pattern, holds in self._claims:
            if found := pattern.fullmatch(formula):
                self.checked += holds is not None
                self.assumed += holds is None
                return holds is None or bool(holds(*found.groups()))
        try:
            if remainder := _REMAINDER.search(formula):
                return self._holds_to_order(_REMAINDER.sub("", formula), remainder[1], int(remainder[2]))
            signs = [(r"\pm", "+", r"\mp", "-"), (r"\pm", "-", r"\mp", "+")][: 1 + (r"\pm " in formula)]
            signed = (formula.replace(f"{a} ", f"{b} ").replace(f"{c} ", f"{d} ") for a, b, c, d in signs)
            return all(self._holds_somewhere(words) for each in signed for words in clauses(each))
        except Unreadable as error:
            raise Unreadable(f"{formula}: {error}") from None

    def _holds_somewhere(self, words):
        if not split(words, _CLAIMS)[1]:
            return True
        self._defines(words)
        self.checked += 1
        used = set(words)
        defined = any(isinstance(value, Defined) and name.split()[0] in used for name, value in self._names.items())
        ranges = {k: values for k, values in self._ranges.items() if defined or _greek(k).split("_")[0] in used}
        cases = [self._bindings(dict(zip(ranges, each, strict=True))) for each in product(*ranges.values())]
        return any(
            all(self._holds(words, self._names | case | alternative) for case in cases)
            for alternative in ({}, *self._alternatives)
        )

    def _holds(self, words, names):
        modulus = None
        if r"\pmod" in words:
            place = words.index(r"\pmod")
            words, modulus = words[:place], whole(compiled(words[place + 1 :], names)(names))
        sides, marks = split(words, _CLAIMS)
        try:
            values = [self._side(side, names | {MODULUS: modulus}, words) if side else None for side in sides]
            return all(_related(*pair, modulus) for pair in _pairs(marks, values, sides))
        except ArithmeticError:
            return False

    def _side(self, side, names, words):
        function = compiled(side, names)
        if not any(word == r"\int" and after != "_" for word, after in pairwise(words)):
            return function(names)
        # Antiderivatives are equal if they change alike.
        letter, step = names[VARIABLE], mp.mpf(10) ** -20
        start = {letter: meaning(letter, names)}
        before, after = (function(names | {INDEFINITE: start, letter: start[letter] + h}) for h in (0, step))
        return (after - before) / step

    def _holds_to_order(self, formula, letter, order):
        self.checked += 1
        with mp.workdps(300):
            small = mp.mpf(10) ** -15
            sides = [compiled(side, self._names) for side in split(tokens(formula), {"="})[0]]
            values = [side(self._names | {letter: small}) for side in sides]
            return all(abs(a - b) < 1e10 * small**order for a, b in pairwise(values))


def _greek(name):
    """A keyword as LaTeX: `lambda_`, `mu` and `x_1` for \\lambda, \\mu and x_1."""
    return "\\" * (len(name.split("_")[0]) > 1) + name.rstrip("_")


def _pairs(marks, values, sides):
    place = 0
    while place < len(marks):
        denied = marks[place] == r"\not"
        end = place + 1 + denied
        yield marks[end - 1], denied, values[place], values[end], "".join(sides[end])
        place = end


def _related(mark, denied, a, b, printed, modulus):
    if mark == r"\approx":
        return abs(a - b) <= 0.5001 * 10.0 ** -len(printed.partition(".")[2])
    if modulus and mark in ("=", r"\equiv"):
        exact = isinstance(difference := a - b, int | mp.mpf | mp.mpc | np.ndarray)
        congruent = all(whole(each) % modulus == 0 for each in np.ravel(difference)) if exact else same(a, b)
        return congruent != denied
    if mark not in _RELATIONS:
        raise Unreadable(f"{mark} needs a claim of the oracle's")
    return bool(_RELATIONS[mark](a, b)) != denied
