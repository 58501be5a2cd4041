"""The limits on texts and prompts, from both sides. Those on objects are tested with their structures."""

from pathlib import Path

import pytest

from tests.exploring import known
from tests.exploring.test_rounds import explore, scripted
from unrote import UnroteError


def written(name, length, encoding="utf-8"):
    """In Chinese, with CRLF for a line's end, which is one character."""
    text = (("有限群" * 13 + "\n") * length)[: length - 1] + "终"
    Path(name).write_text(text, encoding, newline="\r\n")
    return text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_problem_and_a_hint_are_taken_whole_up_to_their_limits(encoding):
    written("long.md", 20_001, encoding), written("long.txt", 4001, encoding)
    texts, model = (written("problem.md", 20_000, encoding), written("hint.txt", 4000, encoding)), scripted("无")
    with pytest.raises(UnroteError, match="has 20,001 characters, and a problem has from 1 to 20,000"):
        explore(problem="long.md", rounds=0)
    with pytest.raises(UnroteError, match="from 1 to 4,000 characters, and this one has 4,001"):
        explore(hint=Path("long.txt"))
    assert not Path("nb").exists()
    explore(model, "problem.md", rounds=1, hint=Path("hint.txt"))
    assert all(f"{before}{text}\n" in model.prompts[0] for before, text in zip(("：\n", "- "), texts, strict=True))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_fullest_prompt_on_ones_own_problem(lang):
    written("problem.md", 20_000)
    model = scripted("论" * 9000)
    explore(model, "problem.md", rounds=2, hint="示" * 4000, candidate="想" * 9000, lang=lang)
    assert 56_000 < max(map(len, model.prompts)) < 60_000


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_prompt_with_the_longest_object_and_miss_that_it_quotes(lang):
    """Lengths make no difference to angles, so many digits swell these roots of E8 to nearly 30,000 characters."""
    best = known.vectors([x * 10**45 for x in row] for row in known.e8()[:154])
    miss = known.vectors((10**50, k, 0, 0, 0, 0, 0, 0) for k in range(50))
    model = scripted(f"S = {miss}")
    summary = explore(model, "kissing-8", rounds=4, hint="示" * 4000, candidate=best, lang=lang)
    assert summary["scores"]["person"] == 154
    assert 38_000 < len(model.prompts[-1]) < 45_000


@pytest.mark.parametrize(
    ("within", "past"),
    [
        ("cap-set-1", "cap-set-0"),
        ("cap-set-8", "cap-set-9"),
        ("ramsey-3-3", "ramsey-2-3"),
        ("ramsey-10-10", "ramsey-10-11"),
        ("kissing-2", "kissing-1"),
        ("kissing-12", "kissing-13"),
    ],
)
def test_the_sizes_of_problems(within, past):
    assert explore(problem=within, rounds=0, baseline_steps=20)["scores"]["baseline"]
    with pytest.raises(UnroteError, match=r"(?s)There is no problem.*from 1 to 8.*from 3 to 10.*from 2 to 12"):
        explore(problem=past, rounds=0)
