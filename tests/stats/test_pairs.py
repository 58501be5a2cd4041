"""The paired comparison against SciPy, and in seeded simulations whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from unrote.stats.intervals import ClusteredMean
from unrote.stats.pairs import compare_pairs, possible_ranks


def disagreeing(wins, losses, problems):
    """Two models with one trial a problem."""
    ties = [0] * (problems - wins - losses)
    return range(problems), [[1] * wins + [0] * losses + ties, [0] * wins + [1] * losses + ties]


def p_value(gaps):
    return ClusteredMean.of(enumerate(gaps.tolist()), signed=True).p_value()


def test_with_many_problems_it_is_the_paired_t_test():
    rng = np.random.default_rng(0)
    first, second = rng.beta(2, 2, 4000), rng.beta(2, 2.05, 4000)
    [pair], theirs = compare_pairs(range(4000), [first.tolist(), second.tolist()]), stats.ttest_rel(first, second)
    assert (pair.difference.low, pair.difference.high) == pytest.approx(theirs.confidence_interval(), abs=4e-4)
    assert theirs.pvalue < pair.p_value < theirs.pvalue * 1.2


@pytest.mark.parametrize(("problems", "win", "loss"), [(30, 0.35, 0.05), (100, 0.1, 0.01), (500, 0.1, 0.05)])
@pytest.mark.parametrize("level", [0.05, 0.005])
def test_its_power_is_near_that_of_the_exact_mcnemar_test(problems, win, loss, level):
    draws = np.random.default_rng(0).multinomial(problems, [win, loss, 1 - win - loss], 500)
    ours = np.mean([p_value(np.repeat([1, -1, 0], counts)) < level for counts in draws])
    exact = np.mean(2 * stats.binom.cdf(draws[:, :2].min(axis=1), draws[:, :2].sum(axis=1), 0.5) < level)
    assert ours == pytest.approx(exact, abs=0.1)


@pytest.mark.parametrize("problems", [10, 30, 100])
@pytest.mark.parametrize("level", [0.05, 0.005])
def test_with_one_trial_a_problem_its_exact_size_is_within_the_level(problems, level):
    outcomes = np.array([(w, n - w, problems - n) for n in range(problems + 1) for w in range(n + 1)])
    rejected = outcomes[[p_value(np.repeat([1, -1, 0], counts)) < level for counts in outcomes]]
    for each_way in (0.01, 0.05, 0.15, 0.25, 0.49):
        assert stats.multinomial.pmf(rejected, problems, [each_way, each_way, 1 - 2 * each_way]).sum() <= level


@pytest.mark.parametrize(("models", "problems", "trials"), [(2, 200, 1), (5, 100, 1), (5, 6, 30), (4, 40, 10)])
@pytest.mark.parametrize("world", [(1, 1), (0.1, 0.1)])
def test_equal_models_are_seldom_separated(models, problems, trials, world, monkeypatch):
    """Each model has its own strong and weak problems, and each problem comes in two styles."""
    monkeypatch.setattr("unrote.stats.power._least", lambda *bounds: None)
    rng, clusters, false = np.random.default_rng(problems), [*range(problems)] * 2, 0
    for _ in range(400):
        rates = rng.binomial(trials, np.tile(rng.beta(*world, (models, problems)), 2)) / trials
        false += any(pair.separated for pair in compare_pairs(clusters, rates.tolist()))
    assert false / 400 <= 0.05


@pytest.mark.parametrize(("problems", "trials"), [(6, 30), (40, 5), (150, 1)])
def test_intervals_and_ranks_cover_the_truth(problems, trials):
    rng, skills, intervals, ranks = np.random.default_rng(trials), np.array([0.7, 0.6, 0.55]), [], []
    for _ in range(400):
        rates = rng.binomial(trials, rng.beta(skills, 1 - skills, (problems, 3)).T) / trials
        pairs = compare_pairs(range(problems), rates.tolist())
        intervals += [p.difference.low <= skills[p.first] - skills[p.second] <= p.difference.high for p in pairs]
        ranges = [possible_ranks(model, 3, pairs) for model in range(3)]
        ranks.append(all(best <= rank <= worst for rank, (best, worst) in enumerate(ranges, 1)))
    assert min(np.mean(intervals), np.mean(ranks)) >= 0.95


@pytest.mark.parametrize("models", [2, 5])
@pytest.mark.parametrize(
    "gaps",
    [
        [1] * 14 + [-1] * 6 + [0] * 80,
        [1] * 3 + [0] * 47,
        [0.6, 0.1, -0.2, 0.4, 0.3, 0.0],
        [0.9, 0.8, 1.0, 0.7],
        [0.1] * 19 + [-1],
    ],
    ids=["noisy", "seldom differing", "many trials", "far apart", "lopsided"],
)
def test_the_number_of_problems_quoted_gives_the_power_promised(gaps, models):
    rates = [[max(gap, 0) for gap in gaps], *[[max(-gap, 0) for gap in gaps]] * (models - 1)]
    pairs = compare_pairs(range(len(gaps)), rates)
    samples = np.random.default_rng(0).choice(gaps, (500, len(gaps) + pairs[0].more_problems))
    power = np.mean([p_value(sample) < 0.05 / len(pairs) for sample in samples])
    # Among a handful of problems, one more is a large step.
    assert 0.74 <= power <= (0.88 if len(samples[0]) > 20 else 1)


@pytest.mark.parametrize("each_way", [0, 30])
def test_the_detectable_difference_is_detected(each_way):
    [pair] = compare_pairs(*disagreeing(each_way, each_way, 200))
    differing = max(each_way / 100, pair.detectable)
    chances = [(differing + pair.detectable) / 2, (differing - pair.detectable) / 2, 1 - differing]
    samples = np.random.default_rng(0).choice([1, -1, 0], (500, 200), p=chances)
    power = np.mean([p_value(sample) < 0.05 for sample in samples])
    assert pair.more_problems is None
    assert 0.78 <= power <= 0.9


def test_five_problems_can_detect_nothing():
    assert compare_pairs(*disagreeing(0, 0, 5))[0].detectable is None


def test_a_third_model_raises_the_bar():
    clusters, rates = disagreeing(20, 7, 100)
    [alone], among = compare_pairs(clusters, rates), compare_pairs(clusters, [*rates, rates[1]])[0]
    assert among.p_value == pytest.approx(3 * alone.p_value)
    assert (alone.separated, among.separated) == (True, False)
