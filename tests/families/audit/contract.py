"""Everything that one drawn problem of a worked family must satisfy."""

from collections import Counter
from dataclasses import replace

import unrote
from tests.families.audit import prepared
from tests.families.audit.page import formulas
from tests.families.audit.typography import faults
from unrote.algebra import Expr, subs, symbol
from unrote.core.answer import Exact
from unrote.core.family import name_of, perturbations_of
from unrote.core.seeds import rng_from
from unrote.core.working import Working
from unrote.datasets.slips import flawed
from unrote.suites.styles import worked

PERTURBATIONS = {
    "preserved": {"renamed", "restated", "irrelevant-change"},
    "transformed": {"scaled", "shifted"},
    "changed": {"one-number", "other-condition"},
}


def audit(family, index, *, in_full=True):
    """Raises on a defect. Returns counts of what was checked. The levels take turns, and so do the perturbations."""
    rng, level = rng_from("audit", name_of(family), index), index % family.levels + 1
    problem = family.sample(rng, level)
    page = check(problem)
    counts = Counter(problems=1, relations=page.checked, assumed=page.assumed)
    counts["traps"] = len({trap.gold for trap in problem.traps().values() if trap != problem.answer()})
    if not in_full:
        return counts
    if planted := flawed(problem, "en", rng):
        found = page.first_false(planted.steps)
        story = "\n".join([problem.prompt("en"), *planted.steps])
        assert found and found[0] == planted.first_error, f"{story}\nPlanted in {planted.first_error}, found {found}."
        counts["slips"] += 1
    edits = list(perturbations_of(family).values())
    edit = edits[index // family.levels % len(edits)]
    if edited := edit.apply(problem, rng):
        assert all(edited.prompt(lang) != problem.prompt(lang) for lang in ("en", "zh")), f"{edit.name} changes nothing"
        check(edited)
        before, after = problem.answer().gold, edited.answer().gold
        assert unrote.verify(before, f"Answer: ${after}$").correct == (edit.relation == "preserved"), (before, after)
        counts["edits"] += 1
    if family.unknown and index % 2:
        check_unknown(problem, rng.choice([rng.randint(2, 9), rng.randint(2, 99)]))
    return counts


def check(problem):
    gold, texts = problem.answer().gold, {}
    for lang in ("en", "zh"):
        prompt, solution = problem.prompt(lang), worked(problem, lang)
        texts[lang] = f"{prompt}\n{solution}"
        assert not (found := [*faults(prompt, lang, statement=True), *faults(solution, lang)]), (found, texts[lang])
        assert unrote.verify(gold, solution, prompt).correct, f"The checker refuses {solution}"
    claims = [{each for each in formulas(text) if len(each) > 3} for text in texts.values()]
    assert claims[0] == claims[1], f"The languages differ in {claims[0] ^ claims[1]}."
    for mistake, trap in problem.traps().items():
        status = unrote.verify(gold, f"Answer: ${trap.gold}$", problem.prompt("en")).status
        assert status == "wrong" or trap == problem.answer(), f"{mistake}: {trap.gold} is {status} for {gold}"
    page = prepared(problem)
    solved = problem.solve(work := Working("en"))
    assert Exact(solved) == problem.answer(), f"{texts['en']}\nThe steps arrive at {solved}."
    assert not (false := page.first_false(work.steps)), f"{texts['en']}\nFalse: {false}"
    assert page.checked, "No step has a relation to check."
    return page


def check_unknown(problem, number):
    """With a letter for the number, the steps hold at that number, and the answer is linear in the letter."""
    letter = symbol(r"\zeta")
    particular, general = (replace(problem, **{problem.unknown: value}) for value in (number, letter))
    page, work = check(particular), Working("en")
    answer = Expr.of(general.solve(work))
    text = "\n".join([general.prompt("en"), *work.steps])
    assert answer == general.answer().value, text
    assert answer.degree(letter) <= 1 and subs(answer, {letter: number}) == particular.answer().value, text
    assert not (found := [*faults(text, "en"), *faults(general.prompt("zh"), "zh")]), (found, text)
    page.let(str(letter), number)
    assert not (false := page.first_false(work.steps)), f"{text}\nFalse: {false}"


def variety(family, draws, enough=None):
    """Distinct problems, the share of the commonest answer, that share at each level, and each level's length."""
    prompts, golds, lengths = set(), [Counter() for _ in range(family.levels)], [[] for _ in range(family.levels)]
    rng = rng_from("variety", name_of(family))
    for index in range(draws):
        if len(prompts) == enough:
            break
        problem = family.sample(rng, (level := index % family.levels) + 1)
        prompts.add(problem.plain().prompt("en"))
        golds[level][problem.answer().gold] += 1
        if index < 100 * family.levels:
            lengths[level].append(len(problem.prompt("en") + problem.solution("en")))
    guess, hits = sum(golds, Counter()).most_common(1)[0]
    by_level = [max(each.values()) / each.total() for each in golds]
    return (
        len(prompts),
        (guess, hits / sum(each.total() for each in golds)),
        by_level,
        [sum(each) / len(each) for each in lengths],
    )
