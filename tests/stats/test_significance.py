import numpy as np
import pytest
from scipy import stats

from unrote.stats.significance import holm, homogeneity, paired_difference


def test_large_samples_match_scipy():
    correct = [30, 41, 22, 35]
    theirs = stats.chi2_contingency([correct, [60 - each for each in correct]]).pvalue
    assert homogeneity(correct, [60] * 4) == pytest.approx(theirs)


def test_small_samples_match_fishers_exact_test():
    assert homogeneity([1, 6], [8, 8]) == pytest.approx(stats.fisher_exact([[1, 7], [6, 2]]).pvalue, abs=0.005)


def test_variations_that_all_fail_or_all_pass_do_not_differ():
    assert homogeneity([0, 0], [5, 5]) == homogeneity([5, 5], [5, 5]) == 1


@pytest.mark.parametrize(("rate", "trials"), [(0.1, 10), (0.5, 10), (0.3, 60)])
def test_equal_rates_are_seldom_called_different(rate, trials):
    rng = np.random.default_rng(0)
    samples = [tuple(sorted(rng.binomial(trials, rate, 6))) for _ in range(400)]
    p_values = {sample: homogeneity(sample, [trials] * 6) for sample in set(samples)}
    assert np.mean([p_values[sample] < 0.05 for sample in samples]) <= 0.07


def test_one_trial_a_side_is_mcnemars_test():
    pairs = [((1, 1), (0, 1))] * 15 + [((0, 1), (1, 1))] * 5 + [((1, 1), (1, 1))] * 30
    assert paired_difference(pairs) == pytest.approx(stats.chi2.sf((abs(15 - 5) - 1) ** 2 / 20, 1))


def test_an_edit_with_no_effect_is_seldom_flagged():
    rng = np.random.default_rng(0)
    rates = rng.beta(0.5, 0.5, (2000, 6))
    runs = zip(rng.binomial(10, rates), rng.binomial(10, rates), strict=True)
    p_values = [paired_difference(((a, 10), (b, 10)) for a, b in zip(*run, strict=True)) for run in runs]
    assert np.mean(np.array(p_values) < 0.05) <= 0.05


def test_holm_by_hand():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])
