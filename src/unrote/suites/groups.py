"""The suites that are groups of families."""

from functools import cache

from unrote.core.family import Family, name_of
from unrote.families import all_families

BRANCHES = {
    "calculus": "Calculus",
    "series": "Series and real analysis",
    "differential-equations": "Differential equations",
    "linear-algebra": "Linear algebra",
    "abstract-algebra": "Abstract algebra",
    "number-theory": "Number theory",
    "combinatorics": "Combinatorics and graphs",
    "probability": "Probability and statistics",
    "complex-analysis": "Complex analysis",
    "geometry": "Geometry and topology",
    "optimisation": "Optimisation and numerical methods",
    "school": "School mathematics",
    "proofs": "Patterns of proof",
}

GROUPS = {
    "aiw": ("commonsense", "The Alice in Wonderland study on fresh problems: every variation, style and perturbation."),
    "maths": ("maths", "Every family of mathematics and proofs, at each level, with its perturbations."),
    **{
        name: ("proofs" if name == "proofs" else "maths", f"{title}: its families.") for name, title in BRANCHES.items()
    },
}
"""The area and summary of each."""

_AIW = (
    "siblings",
    "sibling-total",
    "shared-siblings",
    "children-by-gender",
    "friends",
    "extended-family",
    "cousins",
    "colleague-circles",
    "parametric-siblings",
)


@cache
def branches() -> dict[str, str]:
    """For the name of each family that has one."""
    return {name_of(family): branch for branch in BRANCHES for family in members(branch)}


def members(group: str) -> list[type[Family]]:
    known = all_families()
    if group == "aiw":
        return [known[name] for name in _AIW]
    if group == "maths":
        return [family for branch in BRANCHES for family in members(branch)]
    return [family for family in known.values() if family.__module__.split(".")[-2] == group.replace("-", "_")]
