from tests.families.audit import oracle
from unrote.families.proofs.induction import Induction


@oracle(Induction)
def induction(problem, page):
    """Adds the printed terms one at a time."""
    term = page.stated[1].partition(" + ")[2] if problem.recursive else page.stated[0].rpartition("^{n} ")[2]
    page.let("S_", lambda n: sum(page.value(term, k=k) for k in range(1, n + 1)))
    page.for_all(n=range(1, 7))
    page.assume("n = 1", r"n \\ge 1")
    return page.holds(f"S_{{n}} = {page.gold}")
