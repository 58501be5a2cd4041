"""Audits the worked families: python bench/families.py [NAME or BRANCH ...] [-n 1000] [--draws 60000] [--show]"""

import argparse
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from unrote.core.family import WorkedFamily, perturbations_of
from unrote.core.seeds import rng_from
from unrote.datasets.slips import flawed
from unrote.families import all_families
from unrote.suites.styles import worked

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.families.audit.contract import audit, variety

IN_FULL = 150
"""Of each family's samples, these also have an edit, a planted error and the unknown checked."""


def chosen(names):
    families = {name: each for name, each in all_families().items() if issubclass(each, WorkedFamily)}
    return [name for name, each in families.items() if not names or {name, *each.__module__.split(".")} & set(names)]


def audited(samples, draws, name):
    family, counts, defects = all_families()[name], Counter(), []
    start = time.process_time()
    for index in range(samples):
        try:
            counts += audit(family, index, in_full=index < IN_FULL)
        except Exception:
            defects.append(f"{name}, sample {index}: {traceback.format_exc(-3)}")
    line = (
        f"{name}: {len(defects)} defects in {samples} ({(time.process_time() - start) / samples * 1e3:.0f} ms each); "
        f"{counts['relations']} relations checked, {counts['assumed']} assumed; {counts['slips']} slips, "
        f"{counts['edits']} edits, {counts['traps']} traps"
    )
    if draws:
        distinct, (guess, share), by_level, lengths = variety(family, draws)
        line += (
            f"\n  {distinct} distinct in {draws} draws; guessing {guess} earns {share:.1%} (by level "
            f"{', '.join(f'{each:.1%}' for each in by_level)}); characters by level {[round(n) for n in lengths]}"
        )
    return "\n".join([line, *defects[:2]]), counts + Counter(defects=len(defects))


def show(name, seed):
    """A problem of each level in both languages, its edits and traps, and a planted error."""
    family = all_families()[name]
    for level in range(1, family.levels + 1):
        problem = family.sample(rng := rng_from(name, seed, level), level)
        print(f"\n## {name}, level {level}")
        for lang in ("en", "zh"):
            print(problem.prompt(lang), worked(problem, lang), sep="\n")
    print("Traps:", {mistake: trap.gold for mistake, trap in problem.traps().items()})
    for edit in perturbations_of(family).values():
        if edited := edit.apply(problem, rng):
            print(f"{edit.name}: {edited.prompt('en')} {edited.prompt('zh')} -> {edited.answer().gold}")
    if planted := flawed(problem, "en", rng):
        print("Planted:", planted.steps[planted.first_error], planted.steps[-1])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("-n", type=int, default=1000, help="samples to audit")
    parser.add_argument("--draws", type=int, default=0, help="draws in which to count distinct problems")
    parser.add_argument("--show", type=int, nargs="?", const=0, metavar="SEED", help="print samples instead")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    total = Counter()
    if arguments.show is not None:
        for each in chosen(arguments.names):
            show(each, arguments.show)
        sys.exit()
    with ProcessPoolExecutor(arguments.workers) as pool:
        for report, counted in pool.map(partial(audited, arguments.n, arguments.draws), chosen(arguments.names)):
            print(report, flush=True)
            total += counted
    print(f"In all: {dict(total)}")
    sys.exit(total["defects"] > 0)
