"""The report of a suite of many families says how a model does by branch and by level."""

from unrote.suites import select
from unrote.suites.selection import Choices


def test_scores_by_branch_and_level(server):
    problems = select(["school", "calculus"], Choices(variations=1)).problems
    known = {p.prompt: p.gold for p in problems if p.level == 1 or p.family == "percentages"}
    server.reply = lambda body: f"Answer: ${known.get(body['messages'][0]['content'], 123456789)}$"
    run = server.run(["school", "calculus"], variations=1)
    [result] = run.summary()["results"]
    tallies = {
        name: (score["correct"], score["graded"]) for name, score in (result["branches"] | result["levels"]).items()
    }
    assert tallies == {"school": (7, 15), "calculus": (9, 27), "1": (14, 14), "2": (1, 14), "3": (1, 14)}
    page = run.report().read_text("utf-8")
    assert "branch: calculus" in page
    assert "100% at level 1" in page
    assert "Rate by variation" not in page
