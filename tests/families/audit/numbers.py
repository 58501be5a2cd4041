"""Values: exact integers, mpmath numbers, arrays of those, sets, and any object with operators."""

from fractions import Fraction

import numpy as np
import sympy
from mpmath import mp

NUMBER = (int, mp.mpf, mp.mpc)


def native(value):
    """What an oracle hands over, as a value."""
    if isinstance(value, bool | np.integer | sympy.Integer):
        return int(value)
    if isinstance(value, Fraction | sympy.Rational):
        return divided(int(value.numerator), int(value.denominator))
    if isinstance(value, float | complex):
        return mp.mpmathify(value)
    if isinstance(value, sympy.MatrixBase | np.ndarray | mp.matrix):
        return native(value.tolist())
    if isinstance(value, sympy.Expr) and value.is_number:
        real, imaginary = (mp.mpf(str(part)) for part in value.evalf(40).as_real_imag())
        return mp.mpc(real, imaginary) if imaginary else real
    if isinstance(value, tuple | list):
        return array([native(each) for each in value])
    return Members(map(native, value)) if isinstance(value, set | frozenset) else value


class Members(list):
    """A finite set, whose members are told apart by `same`."""

    def has(self, value):
        return any(same(value, each) for each in self)


def array(entries):
    return np.array([each.tolist() if is_array(each) else each for each in entries], dtype=object)


def is_array(value):
    return isinstance(value, np.ndarray)


def whole(value):
    if isinstance(value, int):
        return value
    if abs(value - mp.nint(mp.re(value))) > 1e-12:
        raise ArithmeticError(f"{value} is not an integer")
    return int(mp.nint(mp.re(value)))


def same(a, b):
    if isinstance(a, Members) or isinstance(b, Members):
        return type(a) is type(b) and all(map(b.has, a)) and all(map(a.has, b))
    if is_array(a) or is_array(b):
        a, b = np.squeeze(a), np.squeeze(b)
        fits = a.shape == b.shape or (b.shape == () and b == 0)
        return bool(fits) and all(same(*pair) for pair in np.broadcast(a.astype(object), b.astype(object)))
    if not (isinstance(a, NUMBER) and isinstance(b, NUMBER)) or (isinstance(a, int) and isinstance(b, int)):
        return bool(a == b)
    return a == b or (mp.isfinite(a - b) and abs(a - b) <= 1e-10 * max(abs(a), abs(b)) + 1e-15)


def less(a, b):
    return not same(a, b) and mp.re(a) < mp.re(b)


def product(a, b):
    if is_array(a) and is_array(b):
        return a @ b
    return b * a if is_array(b) else a * b


def divided(a, b):
    if isinstance(a, int) and isinstance(b, int):
        return a // b if a % b == 0 else mp.mpf(a) / b
    return a * divided(1, b) if is_array(a) else a / b


def raised(base, exponent):
    if is_array(base):
        if exponent < 0:
            base = array((mp.matrix(base.tolist()) ** -1).tolist())
        return np.linalg.matrix_power(base, abs(exponent))
    if isinstance(base, int) and not (isinstance(exponent, int) and 0 <= exponent < 100_000):
        base = mp.mpf(base)
    if isinstance(base, mp.mpf) and base < 0 and not isinstance(exponent, int):
        near = Fraction(float(mp.re(exponent))).limit_denominator(15)
        if near.denominator % 2 and same(native(near), exponent):
            return (-1) ** (near.numerator % 2) * (-base) ** exponent
    return base**exponent


def determinant(matrix):
    if len(matrix) == 1:
        return matrix[0, 0]
    minors = (np.delete(matrix[1:], j, axis=1) for j in range(len(matrix)))
    return sum((-1) ** j * matrix[0, j] * determinant(minor) for j, minor in enumerate(minors) if matrix[0, j])


def size(value):
    if isinstance(value, Members):
        return len(value)
    if not is_array(value):
        return abs(value)
    return determinant(value) if np.squeeze(value).ndim == 2 else mp.sqrt(sum(abs(each) ** 2 for each in value.flat))


def derivative(function, point, order=1):
    """Of a function whose values may be arrays."""
    sample = function(point)
    if is_array(sample):
        entries = [mp.diff(lambda t, i=i: function(t).flat[i], point, order) for i in range(sample.size)]
        return np.array(entries, dtype=object).reshape(sample.shape)
    return mp.diff(function, point, order)


def integral(function, low, high):
    with mp.workdps(20):
        if mp.isfinite(low) and mp.isfinite(high):
            value, error = mp.quad(function, [low, high], method="gauss-legendre", maxdegree=5, error=True)
            if error < 1e-14 * max(abs(value), 1e-3):
                return mp.chop(value, 1e-14)
    with mp.workdps(30):
        points = [low, *[p for p in (-10, -3, -1, 0, 1, 3, 10) if low < p < high], high]
        return mp.chop(mp.quad(function, points), 1e-14)


def limit(function, point, side):
    """The value very near the point. With no side given, both must agree."""
    with mp.workdps(300):
        if mp.isinf(point):
            values = [function(mp.sign(point) * mp.mpf(10) ** 40)]
        else:
            values = [function(point + sign * mp.mpf(10) ** -22) for sign in ([side] if side else [1, -1])]
    if not same(values[0], values[-1]):
        raise ArithmeticError("the two sides have different limits")
    return mp.inf * mp.sign(values[0]) if isinstance(values[0], NUMBER) and abs(values[0]) > 1e20 else values[0]


def series(term, first):
    """Summed outright if the terms fall quickly, and otherwise by extrapolation."""
    if abs(term(first + 240)) + abs(term(first + 241)) < 1e-22:
        return mp.fsum(term(n) for n in range(first, first + 240))
    with mp.workdps(18):
        return mp.nsum(lambda n: term(int(n)), [first, mp.inf])
