import re
from itertools import pairwise

import numpy as np
import sympy
from mpmath import mp
from sympy.matrices.normalforms import invariant_factors

from tests.families.audit import oracle
from tests.families.audit.numbers import size
from unrote.families.maths.geometry.curve_curvature import CurveCurvature
from unrote.families.maths.geometry.euler_characteristic import EulerCharacteristic
from unrote.families.maths.geometry.gauss_bonnet import GaussBonnet
from unrote.families.maths.geometry.gaussian_curvature import GaussianCurvature
from unrote.families.maths.geometry.homology import Homology
from unrote.families.maths.geometry.skew_lines import SkewLines


def unit(vector):
    return vector / size(vector)


def stated(page, start):
    """The value of the printed formula that starts so."""
    return page.value(next(each for each in page.stated if each.startswith(start)).removeprefix(start))


def after(page, words):
    """The value of the formula that follows these words, if they occur."""
    found = re.search(words + r" \$([^$]+)\$", page.prompt)
    return page.value(found[1].rpartition("=")[2]) if found else 0


@oracle(CurveCurvature)
@mp.workdps(50)
def curve_curvature(problem, page):
    """How fast the chords and the binormal of a fine inscribed polygon turn."""
    page.define(r"\mathbf{r}")
    time, step = stated(page, "t ="), mp.mpf(10) ** -9

    def chords(count):
        points = (page.value(r"\mathbf{r}(t)", t=time + (k - count / 2) * step) for k in range(count + 1))
        return [b - a for a, b in pairwise(points)]

    before, beyond = chords(2)
    turn, length = unit(beyond) - unit(before), size(before + beyond) / 2
    first, second = (unit(np.cross(*pair)) for pair in pairwise(chords(3)))
    found = {"curvature": size(turn) / length, "torsion": -(second - first) @ unit(turn) / length}
    page.let(r"\kappa", found["curvature"])
    page.let(r"\tau", found["torsion"])
    page.either(t=[time])
    return [value for name, value in found.items() if name in page.prompt]


@oracle(GaussianCurvature)
@mp.workdps(50)
def gaussian_curvature(problem, page):
    """The determinant and trace of the derivative of the Gauss map, by finite differences."""
    page.define(r"\mathbf{r}")
    point, step = stated(page, "(u, v) ="), mp.mpf(10) ** -12

    def slopes(function, at):
        return [
            (function(at + each * step) - function(at - each * step)) / (2 * step) for each in np.eye(2, dtype=object)
        ]

    def tangents(at):
        return slopes(lambda p: page.value(r"\mathbf{r}(u, v)", u=p[0], v=p[1]), at)

    def normal(at):
        return unit(np.cross(*tangents(at)))

    (along_u, along_v), (turn_u, turn_v), n = tangents(point), slopes(normal, point), normal(point)
    area = np.cross(along_u, along_v) @ n
    found = {
        "E": along_u @ along_u,
        "F": along_u @ along_v,
        "G": along_v @ along_v,
        "L": -turn_u @ along_u,
        "M": -turn_u @ along_v,
        "N": -turn_v @ along_v,
        "K": np.cross(turn_u, turn_v) @ n / area,
        "H": -(np.cross(turn_u, along_v) + np.cross(along_u, turn_v)) @ n / (2 * area),
        r"\mathbf{n}": n,
    }
    for name, value in found.items():
        page.let(name, value)
    page.either(u=point[:1], v=point[1:])
    return (found["K"], found["H"]) if "mean" in page.prompt else found["K"]


@oracle(SkewLines)
@mp.workdps(50)
def skew_lines(problem, page):
    """Minimises the distance between a point of each printed line, by least squares."""

    def affine(side):
        """Its gradient and its constant."""
        constant = page.value(side, x=0, y=0, z=0)
        return np.array([page.value(side, x=x, y=y, z=z) - constant for x, y, z in np.eye(3, dtype=int)]), constant

    lines = []
    for index, text in enumerate((each.partition(r"\colon ")[2] for each in page.stated if "colon" in each), 1):
        if "cases" in text:
            planes = re.sub(r"\\\w+\{cases\}", "", text).split("\\\\")
            (m, a), (n, b) = (affine("{} - ({})".format(*plane.split("="))) for plane in planes)
            point, direction = np.array([*mp.lu_solve([list(m[:2]), list(n[:2])], [-a, -b]), 0]), np.cross(m, n)
            page.either(x=point[:1], y=point[1:2], z=[0])
        else:
            sides = [affine(side) for side in text.split("=")]
            direction = np.array([mp.one / sum(gradient.tolist()) for gradient, _ in sides])
            point = -direction * [constant for _, constant in sides]
        page.let(f"P_{index}", point)
        page.let(rf"\mathbf{{s}}_{index}", direction)
        lines.append((point, direction))
    (p, u), (q, v) = lines
    s, t = mp.lu_solve([[u @ u, -u @ v], [u @ v, -v @ v]], [u @ (q - p), v @ (q - p)])
    page.let(r"\overrightarrow{P_{1}P_{2}}", q - p)
    page.define(r"\mathbf{n}")
    page.let("d", distance := size(p + u * s - q - v * t))
    return distance


@oracle(Homology)
def homology(problem, page):
    """Walks the printed paths edge by edge, and has SymPy reduce the whole chain complex, with no spanning tree."""
    ends = {edge: (start, end) for edge, start, end in re.findall(r"(\w)\\colon (\w) \\to (\w)", page.prompt)}
    ends = ends or dict.fromkeys(page.stated[2].split(r",\ "), ("P", "P"))
    ends |= {edge.upper(): pair[::-1] for edge, pair in ends.items()}
    edges, vertices = [edge for edge in ends if edge.islower()], page.stated[1].split(", ")

    def unrolled(found):
        path, times = found[1], int(found[2])
        return (path if times > 0 else path[::-1].swapcase()) * abs(times)

    boundaries = []
    for index, word in enumerate(page.stated[4].split(r",\ "), 1):
        path = re.sub(r"\((\w+)\)\^\{(-?\d+)\}", unrolled, re.sub(r"(\w)\^\{(-?\d+)\}", unrolled, word))
        assert all(ends[a][1] == ends[b][0] for a, b in pairwise(path + path[0])), f"{word} is not a closed path"
        boundaries.append([path.count(edge) - path.count(edge.upper()) for edge in edges])
        page.let(rf"\partial\sigma_{index}", boundaries[-1])
    incidence = sympy.Matrix([[(ends[e][1] == v) - (ends[e][0] == v) for e in edges] for v in vertices])
    factors = [abs(int(each)) for each in invariant_factors(sympy.Matrix(boundaries)) if each]
    cycles = incidence.nullspace()
    free, torsion = len(cycles) - len(factors), [each for each in factors if each > 1]
    for edge, chain in zip(edges, np.eye(len(edges), dtype=int), strict=True):
        page.let(edge, chain)
    for index, cycle in enumerate(cycles, 1):
        page.let(f"z_{index}", list(cycle))
    for order in range(1, len(boundaries) + 1):
        page.let(f"D_{order}", int(np.prod([*factors, 0][:order])))
    page.let("r", free)
    page.let("M", [row[len(vertices) - 1 :] for row in boundaries])

    def is_the_group(text):
        ranks = [int(n or 1) for n in re.findall(r"\\mathbb\{Z\}(?:\^\{(\d)\})?(?: |$)", text)]
        return sum(ranks) == free and [*map(int, re.findall(r"_\{(\d+)\}", text))] == torsion

    page.claim(r"H_\{1\}\(X; \\mathbb\{Z\}\) \\cong (.*)", is_the_group)
    return [free, *torsion]


def polygon_cells(summands):
    """The vertices, edges and faces of one polygon, glued as the connected sum of these surfaces."""
    sides = []
    for orientable, genus in summands:
        for _ in range(genus):
            a, b = len(sides), len(sides) + 1
            sides += [(a, 1), (b, 1), (a, -1), (b, -1)] if orientable else [(a, 1), (a, 1)]
    vertices = []
    for (a, into), (b, out) in pairwise([*sides, sides[0]]):
        corner = {(a, into), (b, -out)}
        vertices = [each for each in vertices if not each & corner] + [
            corner.union(*(v for v in vertices if v & corner))
        ]
    return np.array([len(vertices), len(sides) // 2, 1])


@oracle(EulerCharacteristic)
def euler_characteristic(problem, page):
    """Counts the cells of a polygon model, in which each branch point is a vertex, and lifts them."""

    def euler(cells):
        return int(cells @ (1, -1, 1))

    def lifted(cells, degree, preimages):
        return degree * cells + (sum(preimages), degree * len(preimages), 0)

    page.let("T", lambda g: euler(polygon_cells([(True, g)])))
    page.let("U", lambda g: euler(polygon_cells([(False, g)])))
    page.let(r"\chi(\Sigma_{g})", "T(g)")
    page.let(r"\chi(N_{g})", "U(g)")
    page.for_all(g=range(1, 4))
    whole = next(each for each in page.stated if r"\#" in each)
    summands = {name: (name[0] != "N", int(re.search(r"\d+", name)[0])) for name in whole.split(r" \# ")}
    for name, summand in summands.items():
        page.let(rf"\chi({name})", euler(polygon_cells([summand])))
    cells = polygon_cells([summands[name] for name in whole.split(r" \# ")])
    page.let(rf"\chi({whole})", euler(cells))
    cells = cells + after(page, "interiors of") * np.array([1, 2, 0])  # A slit leads to each boundary circle.
    page.let(r"\chi(X)", euler(cells))
    if fibres := re.search(r"over them are \$([^$]+)", page.prompt):
        fibres, degree = (
            [each.split(",") for each in re.findall(r"\((.*?)\)", fibres[1])],
            after(page, r"X\$ of degree"),
        )
        assert all(sum(map(int, fibre)) == degree > len(fibre) for fibre in fibres)
        page.let(r"\chi(Y)", euler(cells := lifted(cells, degree, [*map(len, fibres)])))
    if degree := after(page, r"Y\$ of degree"):
        page.let(r"\chi(Z)", euler(lifted(cells, degree, degree // after(page, "indices"))))
    return page.value(page.stated[-1])


@oracle(GaussBonnet)
@mp.workdps(30)
def gauss_bonnet(problem, page):
    """The defect of one hyperbolic polygon, and an integral over the collar between the bent curve and a geodesic."""
    curvature, genus, circles = stated(page, "K ="), after(page, "of genus"), after(page, "boundary has") or 1
    angles, bend, length = after(page, "angles"), after(page, "geodesic curvature"), after(page, "length")
    assert circles == 1 + after(page, "of which") + bool(length)
    angles = -angles + +mp.pi if "exterior" in page.prompt else angles
    # Cut open from one inner vertex, along each handle's two loops and to each boundary curve, it is one polygon.
    sides = 4 * genus + 2 * circles + (circles - 1) + len(angles)
    area = ((sides - 2) * mp.pi - (2 * mp.pi + (circles - 1) * mp.pi + sum(angles))) / -curvature
    rate = mp.sqrt(-curvature)
    assert area > 0 and bend < rate
    width = mp.atanh(bend / rate) / rate
    area += mp.quad(lambda r: length * mp.cosh(rate * r) / mp.cosh(rate * width), [0, width], method="gauss-legendre")
    page.let("A", area)
    page.let("K", curvature)
    page.let(r"\theta", sum(mp.pi - angle for angle in angles))
    page.let(r"\chi(S)", (circles + len(angles)) - (2 * genus + 2 * circles - 1 + len(angles)) + 1)
    page.let(r"\int_{\partial S} k_{g} \,ds", bend * length)
    return area
