from dataclasses import astuple

import numpy as np
import pytest
from scipy import stats

from unrote.stats.calibration import Claim, calibration
from unrote.stats.intervals import ClusteredMean, wilson

# How the true rates of problems are spread, as Beta shapes: alike, spread evenly, all-or-nothing, and lopsided.
WORLDS = [(200, 200), (1, 1), (0.1, 0.1), (0.1, 0.9), (2, 40), (9, 0.3)]
# Problems, and trials in each: the paper's Figure 1, one of its sets, the demo, one family, and the suite aiw.
SIZES = [(4, 90), (6, 60), (8, 18), (6, 120), (54, 120)]
RUNS = 600


@pytest.mark.parametrize(("correct", "trials"), [(0, 10), (1, 10), (21, 60), (60, 60)])
def test_wilson_matches_scipy(correct, trials):
    theirs, ours = stats.binomtest(correct, trials).proportion_ci(method="wilson"), wilson(correct, trials)
    assert (ours.low, ours.high) == pytest.approx(theirs)


@pytest.mark.parametrize(("correct", "trials"), [(0, 5), (3, 5), (17, 200), (40, 40)])
def test_with_one_trial_a_problem_the_pooled_interval_is_clopper_and_pearsons(correct, trials):
    ours = ClusteredMean.of(enumerate([1] * correct + [0] * (trials - correct))).estimate()
    assert (ours.low, ours.high) == pytest.approx(stats.binomtest(correct, trials).proportion_ci(method="exact"))


def test_the_beta_stands_in_well_for_the_bootstrap():
    means = np.array([42, 60, 21, 60, 26, 32]) / 60
    weights = np.random.default_rng(0).dirichlet(np.ones(7), 200_000)
    ours = ClusteredMean.of(enumerate(means)).estimate()
    assert ours.low == pytest.approx(np.quantile(weights @ [*means, 0], 0.025), abs=0.015)
    assert ours.high == pytest.approx(np.quantile(weights @ [*means, 1], 0.975), abs=0.015)


def test_repeating_trials_does_not_narrow_a_pooled_interval():
    once = [(0, 1), (1, 0), (2, 1)]
    assert astuple(ClusteredMean.of(once * 50).estimate()) == pytest.approx(astuple(ClusteredMean.of(once).estimate()))


@pytest.mark.parametrize("trials", [6, 10, 30, 60])
@pytest.mark.parametrize("world", [(1, 1), (0.5, 0.5), (2, 8)])
def test_wilson_intervals_cover(trials, world):
    rng = np.random.default_rng(trials)
    rates = rng.beta(*world, 20_000)
    limits = np.array([(each.low, each.high) for each in (wilson(k, trials) for k in range(trials + 1))])
    low, high = limits[rng.binomial(trials, rates)].T
    assert np.mean((low <= rates) & (rates <= high)) >= 0.93


def covers(means, truth, **options):
    estimate = ClusteredMean.of(enumerate(means), **options).estimate()
    return estimate.low <= truth <= estimate.high


@pytest.mark.parametrize(("problems", "trials"), SIZES)
@pytest.mark.parametrize("world", WORLDS)
def test_pooled_intervals_cover(problems, trials, world):
    rng = np.random.default_rng(problems)
    observed = rng.binomial(trials, rng.beta(*world, (RUNS, problems))) / trials
    assert np.mean([covers(means, world[0] / sum(world)) for means in observed]) >= 0.93


@pytest.mark.parametrize("problems", [6, 8, 54])
@pytest.mark.parametrize("world", WORLDS)
def test_paired_intervals_cover(problems, world):
    """The edit wipes out the rate on one problem in five, and leaves the rest alone."""
    rng = np.random.default_rng(problems)
    before = rng.beta(*world, (RUNS, problems))
    after = before * (rng.random(before.shape) > 0.2)
    observed = (rng.binomial(10, after) - rng.binomial(10, before)) / 10
    assert np.mean([covers(means, -0.2 * world[0] / sum(world), signed=True) for means in observed]) >= 0.93


@pytest.mark.parametrize("world", WORLDS)
def test_intervals_cover_when_problems_have_unequal_numbers_of_trials(world):
    rng, covered = np.random.default_rng(0), []
    for _ in range(300):
        trials = ((i, rng.random() < rate) for i, rate in enumerate(rng.beta(*world, 20)) for _ in range(1 + i % 4 * 4))
        estimate = ClusteredMean.of(trials).estimate()
        covered.append(estimate.low <= world[0] / sum(world) <= estimate.high)
    assert np.mean(covered) >= 0.93


def test_calibration_by_hand():
    claims = [Claim(0, 0.9, True), Claim(1, 0.9, False), Claim(2, 1.0, False), Claim(3, 0.3, False)]
    stated = calibration(claims)
    assert stated.brier == pytest.approx((0.01 + 0.81 + 1 + 0.09) / 4)
    assert stated.overconfidence.value == pytest.approx(0.775 - 0.25)
    assert [(each.answers, each.accuracy.value) for each in stated.bins] == [(1, 0), (3, pytest.approx(1 / 3))]
    assert stated.expected_error == pytest.approx((0.3 + 1.8) / 4)
    assert calibration([]) is None
