"""LaTeX as a function from the meanings of names to a value."""

import math
import re
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from mpmath import mp

from tests.families.audit import numbers
from tests.families.audit.numbers import Members, array, derivative, divided, product, raised, whole

_TOKEN = re.compile(
    r"\\(?:begin|end|operatorname|mathrm|mathbb|mathbf|mathcal|text)\{[^{}]*\}|\\(?:left|right)[.|]"
    r"|\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|\S"
)
_SPACE = re.compile(r"\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|limits|[,;:! ])")
_GREEK = "alpha beta gamma delta varepsilon epsilon zeta eta theta kappa lambda mu nu xi rho sigma tau varphi phi chi"
_LETTER = re.compile(rf"[A-Za-z]|\\(?:{_GREEK.replace(' ', '|')}|psi|omega|pi|Delta|ell)|\\math(?:bf|cal)\{{\w\}}")
_SAME_AS = {r"\leq": r"\le", r"\geq": r"\ge", r"\neq": r"\ne", r"\dfrac": r"\frac", r"\tfrac": r"\frac"}
_BRACKETS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", r"\left|": r"\right|", r"\lfloor": r"\rfloor"}
_BRACKETS |= {r"\lceil": r"\rceil", r"\langle": r"\rangle", r"\left.": r"\right|", "|": "|", r"\|": r"\|"}
_ENDS = {None, "+", "-", ",", "&", "\\\\", r"\bmod", *_BRACKETS.values()} - {"|", r"\|"}

_CONSTANTS = {"e": mp.e, "i": mp.j, r"\pi": mp.pi}
_FUNCTIONS = {
    **{f"\\{name}": getattr(mp, name) for name in "sin cos tan cot sec csc sinh cosh tanh exp ln log arg".split()},
    **{f"\\arc{name}": getattr(mp, f"a{name}") for name in ("sin", "cos", "tan")},
    r"\gcd": lambda *values: math.gcd(*map(whole, values)),
    r"\operatorname{lcm}": lambda *values: math.lcm(*map(whole, values)),
    r"\max": lambda *values: max(values[0] if len(values) == 1 else values),
    r"\min": lambda *values: min(values[0] if len(values) == 1 else values),
    r"\det": numbers.determinant,
    r"\operatorname{tr}": np.trace,
    r"\operatorname{Re}": mp.re,
    r"\operatorname{Im}": mp.im,
    r"\operatorname{diag}": lambda *values: np.diag(array(values)),
    r"\Gamma": mp.gamma,
}

MODULUS, VARIABLE, INDEFINITE = "the modulus", "the variable", "where integrals start"


class Unreadable(Exception):
    pass


@dataclass
class Defined:
    """A name that stands for a formula or a Python function. With parameters it can be applied and differentiated."""

    body: object
    parameters: tuple = ()


def tokens(text):
    return [_SAME_AS.get(token, token) for token in _TOKEN.findall(text) if not _SPACE.fullmatch(token)]


def name_of(text):
    """`a_{1}` and `a_1` are one name."""
    return re.sub(r"([_^]) \{ (\S+) \}", r"\1 \2", " ".join(tokens(text)))


def meaning(name, names):
    """A letter that has no meaning takes an arbitrary value, so that an equation in it must be an identity."""
    if name not in names:
        return +_CONSTANTS[name] if name in _CONSTANTS else 0.31 + mp.mpf(crc32(name.encode()) % 997) / 1709
    value = names[name]
    return value.body(names) if isinstance(value, Defined) else value


def along(function, letter, names):
    """The function of that letter, and the letter's present value."""
    return (lambda t: function(names | {letter: t})), meaning(letter, names)


def compiled(words, names):
    parser = Parser(words, names)
    function = parser.listed()
    if parser.next is not None:
        raise Unreadable(f"cannot read on from {parser.next}")
    return function


def applying(function, *parts):
    return lambda names: function(*(part(names) for part in parts))


class Parser:
    def __init__(self, words, names):
        self.words, self.place, self.names = words, 0, names
        self.open_bars, self.integrals = [], 0

    @property
    def next(self):
        return self.words[self.place] if self.place < len(self.words) else None

    def take(self, *wanted):
        word = self.next
        if word is None or (wanted and word not in wanted):
            raise Unreadable(f"expected {' or '.join(wanted) or 'more'}, not {word}")
        self.place += 1
        return word

    def skip(self, *words):
        found = self.words[self.place : self.place + len(words)] == list(words)
        self.place += len(words) * found
        return found

    def commas(self):
        parts = [self.sum()]
        while self.skip(","):
            parts.append(self.sum())
        return parts

    def listed(self):
        parts = self.commas()
        return applying(lambda *values: array(values), *parts) if parts[1:] else parts[0]

    def sum(self):
        total = applying(lambda a: -a, self.term()) if self.skip("-") else (self.skip("+"), self.term())[1]
        while self.next in ("+", "-"):
            total = applying((lambda a, b: a + b) if self.take() == "+" else (lambda a, b: a - b), total, self.term())
        return applying(lambda a, b: whole(a) % b, total, self.term()) if self.skip(r"\bmod") else total

    def ends_term(self):
        closes = self.next in self.open_bars[-1:] or (self.integrals and self.at_differential())
        return closes or self.next in _ENDS or self.next.startswith(r"\end")

    def term(self):
        value = self.power()
        while not self.ends_term():
            if self.skip("/") or self.skip(r"\div"):
                value = self.quotient(value, self.power())
            elif self.skip(r"\times"):
                value = applying(lambda a, b: np.cross(a, b) if numbers.is_array(a) else a * b, value, self.power())
            else:
                self.skip(r"\cdot")
                value = applying(product, value, self.power())
        return value

    def quotient(self, top, bottom):
        def divide(names):
            a, b = top(names), bottom(names)
            if names.get(MODULUS) and isinstance(a, int) and isinstance(b, int) and a % b:
                return a * pow(b, -1, names[MODULUS])
            return divided(a, b)

        return divide

    def power(self):
        value = self.primary()
        while self.next in ("^", "!", "'"):
            word = self.take()
            if word == "!":
                value = applying(lambda n: math.factorial(n) if isinstance(n, int) else mp.factorial(n), value)
            elif word == "'":
                value = self.differentiated(value, self.names[VARIABLE])
            elif any(self.skip(*mark) for t in ("T", r"\top", r"\mathrm{T}") for mark in ([t], ["{", t, "}"])):
                value = applying(np.transpose, value)
            else:
                value = self.raised(value, self.primary(single=True))
        return value

    def raised(self, base, exponent):
        def evaluate(names):
            modulus = names.get(MODULUS)
            a, n = base(names), exponent(names | {MODULUS: None} if modulus else names)
            # Reduced only where it must be, for it may yet be divided, or be a function's argument.
            reduced = modulus and isinstance(a, int) and not 0 <= n < 2000
            return pow(a, whole(n), modulus) if reduced else raised(a, n)

        return evaluate

    def differentiated(self, function, letter, order=1):
        return lambda names: derivative(*along(function, letter, names), order)

    def primary(self, single=False):
        if not single and (named := self.named()):
            return named
        word = self.take()
        if word[0].isdigit():
            return lambda names: mp.mpf(word) if "." in word else int(word)
        if word in _BRACKETS:
            return self.bracketed(word)
        if word in _FUNCTIONS:
            return self.function(word)
        if word.startswith(r"\begin"):
            return self.matrix(word)
        if _LETTER.fullmatch(word):
            return lambda names: meaning(word, names)
        if command := getattr(self, "read_" + word.removeprefix("\\"), None):
            return command()
        raise Unreadable(f"{word} has no meaning")

    def named(self):
        """The longest name that the oracle gave a meaning, or else a letter with its subscript."""
        start = self.place
        for end in range(min(len(self.words), start + 40), start, -1):
            name = re.sub(r"([_^]) \{ (\S+) \}", r"\1 \2", " ".join(self.words[start:end]))
            if name in self.names and (name.endswith("_") or self.words[end : end + 1] != ["_"]):
                self.place = end
                return self.applied(name)
        if self.at_differential():
            return self.differential()
        if not _LETTER.fullmatch(self.next or ""):
            return None
        letter = self.take()
        if not self.skip("_"):
            return lambda names: meaning(letter, names)
        subscript, known = self.raw(), self.names.get(letter)
        if isinstance(known, Defined) and set(subscript) <= set(known.parameters):
            return self.applied(letter, subscript)
        return lambda names: meaning(" ".join([letter, "_", *subscript]), names)

    def raw(self):
        if not self.skip("{"):
            return [self.take()]
        start, depth = self.place, 1
        while depth:
            depth += {"{": 1, "}": -1}.get(self.take(), 0)
        return self.words[start : self.place - 1]

    def applied(self, name, partials=()):
        known = self.names[name]
        if name.endswith("_"):
            given = self.arguments("{", "}") if self.next == "{" else [self.primary(single=True)]
            given += self.arguments("(", ")") if self.next == "(" and len(given) < len(known.parameters) else []
        elif isinstance(known, Defined) and known.parameters:
            partials = list(partials)
            while self.skip("'"):
                partials.append(known.parameters[0])
            if self.skip("^", "{", "("):
                partials += known.parameters[:1] * int(self.take())
                self.take(")"), self.take("}")
            given = self.arguments("(", ")") if self.next == "(" else []
        else:
            return lambda names: meaning(name, names)
        body = known.body
        for letter in dict.fromkeys(partials):
            body = self.differentiated(body, letter, partials.count(letter))
        if given and len(given) != len(known.parameters):
            raise Unreadable(f"{name} takes {len(known.parameters)} arguments")
        return lambda names: body(names | {p: each(names) for p, each in zip(known.parameters, given, strict=False)})

    def arguments(self, opening, closing):
        self.take(opening)
        return self.enclosed(self.commas, closing)

    def enclosed(self, read, closing):
        self.open_bars.append(closing)
        integrals, self.integrals = self.integrals, 0
        inner = read()
        self.take(closing)
        self.open_bars.pop()
        self.integrals = integrals
        return inner

    def bracketed(self, word):
        closing = _BRACKETS[word]
        if word == r"\{":
            return applying(lambda *values: Members(values), *self.enclosed(self.commas, closing))
        if word == r"\langle":
            return applying(lambda a, b: np.sum(a.flatten() * b.flatten()), *self.enclosed(self.commas, closing))
        inner = self.enclosed(self.listed, closing)
        if word in ("[", r"\left.") and self.skip("_"):
            return self.evaluated(inner)
        if "|" in word:
            return applying(numbers.size, inner)
        if word in (r"\lfloor", r"\lceil"):
            nudge, rounded = (1e-25, mp.floor) if word == r"\lfloor" else (-1e-25, mp.ceil)
            return applying(lambda a: int(rounded(mp.mpf(a) + nudge)), inner)
        return inner

    def evaluated(self, inner):
        """A bracket with limits, or with one point. Its letter is the one it names, or else the one that is free."""
        low, letter = self.raw(), None
        if "=" in low:
            letter, low = " ".join(low[: low.index("=")]), low[low.index("=") + 1 :]
        low = compiled(low, self.names)
        high = self.primary(single=True) if self.skip("^") else None
        letter = letter or self.guessed_letter()

        def at(point, names, side):
            function = along(inner, letter, names)[0]
            try:
                if mp.isfinite(point) and mp.isfinite(np.sum(value := function(point))):
                    return value
            except ZeroDivisionError:
                pass
            return numbers.limit(function, point, side)

        if high is None:
            return lambda names: at(low(names), names, 0)
        return lambda names: at(high(names), names, -1) - at(low(names), names, 1)

    def guessed_letter(self):
        opening = max(i for i, word in enumerate(self.words[: self.place]) if word in ("[", r"\left."))
        inside = self.words[opening : self.place]
        letters = [w for w in inside if _LETTER.fullmatch(w) and w not in _CONSTANTS]
        return self.names[VARIABLE] if self.names[VARIABLE] in letters or not letters else letters[0]

    def function(self, word):
        base = self.primary(single=True) if word == r"\log" and self.skip("_") else None
        exponent = self.primary(single=True) if self.skip("^") else None
        if self.next == "(":
            given = self.arguments("(", ")")
        else:
            given = [self.power()]
            while not self.ends_term() and _LETTER.fullmatch(self.next):
                given = [applying(product, given[0], self.power())]
        value = applying(_FUNCTIONS[word], *given, *[base] * bool(base))
        return self.raised(value, exponent) if exponent else value

    def matrix(self, word):
        def cells():
            rows = [[self.sum()]]
            while self.next in ("&", "\\\\"):
                rows += [[]] * (self.take() != "&")
                rows[-1].append(self.sum())
            return rows

        rows = self.enclosed(cells, word.replace("begin", "end"))
        finish = numbers.determinant if "vmatrix" in word else lambda matrix: matrix
        return lambda names: finish(array([[cell(names) for cell in row] for row in rows]))

    def read_infty(self):
        return lambda names: mp.inf

    def read_emptyset(self):
        return lambda names: Members()

    def read_overline(self):
        return applying(mp.conj, self.primary(single=True))

    def read_binom(self):
        def choose(n, k):
            counts = isinstance(n, int) and isinstance(k, int) and min(n, k) >= 0
            return math.comb(n, k) if counts else mp.binomial(n, k)

        return applying(choose, self.primary(single=True), self.primary(single=True))

    def read_sqrt(self):
        index = self.arguments("[", "]")[0] if self.next == "[" else lambda names: 2
        return applying(lambda a, n: raised(a, divided(1, n)), self.primary(single=True), index)

    def read_frac(self):
        top, bottom = self.raw(), self.raw()
        marks = ("d", r"\partial")
        if top[0] in marks and top[0] == bottom[0] and bottom[1:] and top[0] not in self.names:
            order = int(re.sub(r"\D", "", "".join(top[2:5]))[0]) if top[1:2] == ["^"] else 1
            rest = top[1 if order == 1 else 5 if top[2] == "{" else 3 :]
            function = compiled(rest, self.names) if rest else self.term()
            letters = [word for word in bottom if _LETTER.fullmatch(word) and word != "d"]
            for letter in letters:
                function = self.differentiated(function, letter, order // len(letters))
            return function
        if self.integrals and top[-2:-1] == ["d"] and "d" not in self.names:
            self.words = [*self.words[: self.place], *top[-2:], *self.words[self.place :]]
            top = top[:-2] or ["1"]
        return self.quotient(compiled(top, self.names), compiled(bottom, self.names))

    def at_differential(self):
        following = self.words[self.place + 1 : self.place + 2]
        return self.next == "d" and "d" not in self.names and following and _LETTER.fullmatch(following[0])

    def differential(self):
        """As a multiple of the differential of the page's variable."""
        self.take("d")
        return self.differentiated(self.primary(), self.names[VARIABLE])

    def read_int(self):
        low = self.primary(single=True) if self.skip("_") else None
        high = self.primary(single=True) if self.skip("^") else None
        self.integrals += 1
        integrand = (lambda names: 1) if self.at_differential() else self.sum()
        self.integrals -= 1
        self.take("d")
        letter = self.take()

        def definite(names):
            return numbers.integral(along(integrand, letter, names)[0], low(names), high(names))

        def indefinite(names):
            """Over the tiny step by which the page moves its variable, to compare the derivatives of two sides."""
            start = names | names[INDEFINITE]
            return integrand(start) * (meaning(letter, names) - meaning(letter, start))

        return definite if low else indefinite

    def read_lim(self):
        self.take("_")
        under = self.raw()
        letter, point = under[0], under[2:]
        side = {"+": 1, "-": -1}.get(point[-2] if point[-1] == "}" else point[-1], 0) if "^" in point else 0
        point = compiled(point[: len(point) - point[::-1].index("^") - 1] if side else point, self.names)
        function = self.term()
        return lambda names: numbers.limit(along(function, letter, names)[0], point(names), side)

    def read_sum(self, gather=None):
        self.take("_")
        under = self.raw()
        if under[1:2] != ["="]:
            raise Unreadable("a sum needs limits such as k=1")
        first, last = compiled(under[2:], self.names), (self.take("^"), self.primary(single=True))[1]
        body = self.term()

        def evaluate(names):
            term, low, high = along(body, under[0], names)[0], whole(first(names)), last(names)
            if gather is None and mp.isinf(high):
                return numbers.series(term, low)
            if high - low > 100_000:
                raise Unreadable("the sum has too many terms")
            return (gather or sum)(map(term, range(low, whole(high) + 1)))

        return evaluate

    def read_prod(self):
        return self.read_sum(math.prod)
