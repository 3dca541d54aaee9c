"""Best subset search on many features, and with a time limit, against brute force."""

from itertools import combinations, count, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from outofsample import stats
from outofsample.stats.linalg.triangle import Triangle
from outofsample.stats.subsets import branch_and_bound, exhaustive, large, proof, tree
from outofsample.stats.subsets.large import LargeSearch
from outofsample.stats.subsets.relaxation import relaxed_costs, shrunken_weights
from tests.stats.subsets.oracles import as_sets, awkward, plain_best
from tests.stats.subsets.test_near_dependence import KINDS, assert_same_fit, nearly_dependent


def chained(n, p, slopes=(), seed=0):
    """Neighbouring features have correlation 0.8, and the last ones have these slopes."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    for j in range(1, p):
        X[:, j] = 0.8 * X[:, j - 1] + 0.6 * X[:, j]
    return X, X[:, p - len(slopes) :] @ np.array(slopes) + rng.normal(size=n)


def lowest_by_size(X, y, **options):
    every = stats.all_subsets(X, y, **options)
    return np.array([every.deviance[every.size == d].min() for d in range(every.size.max() + 1)])


def large_search(X, y):
    data = Triangle.of(X, y)
    return LargeSearch(data.R, data.n, min(data.p, data.n - 1)), data.tss


@pytest.fixture
def every_bound(monkeypatch):
    """Small problems then use what only large ones would, and in many small steps."""
    monkeypatch.setattr(tree, "WORTH_PRUNING", 0)
    monkeypatch.setattr(branch_and_bound, "WORTH_RELAXING", 0)
    monkeypatch.setattr(branch_and_bound, "FEWEST_TO_RELAX", 4)
    monkeypatch.setattr(proof, "FIRST_ALLOWANCE", 2**15)


@pytest.fixture
def ticking(monkeypatch):
    """A clock on which each step of a search takes one second."""
    monkeypatch.setattr(exhaustive, "monotonic", count().__next__)


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.sampled_from([11, 100]), st.integers(1, 30))
def test_the_relaxation_never_passes_the_cheapest_refusal(seed, n, steps):
    X, y = chained(n, 9, np.random.default_rng(seed).normal(size=seed % 10), seed)
    lowest, X = lowest_by_size(X, y), X - X.mean(0)
    inverse = np.linalg.inv(X.T @ X)[None]
    coef, weights = (inverse @ X.T @ y).T, shrunken_weights(inverse).T
    cost = relaxed_costs(inverse, coef, weights, np.arange(1, 9), steps, 0).max(1)
    assert (cost <= lowest[-2::-1] - lowest[-1] + 1e-9 * lowest[0]).all()


def test_equal_effects_leave_few_nodes_and_equal_enumeration():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 26)) + rng.normal(size=(300, 1))
    y = X.sum(1) + 2 * rng.normal(size=300)
    assert_allclose(stats.best_subset(X[:, :20], y).rss, lowest_by_size(X[:, :20], y), rtol=1e-9)
    assert stats.best_subset(X, y).fits < 60_000  # without the relaxation, ten times as many


@pytest.mark.parametrize("job", ["whole_tree", "bounds", "enumeration", "all"])
def test_bounds_hold_at_every_step_and_each_job_alone_ends_exact(job, every_bound):
    @settings(max_examples=25)
    @given(awkward(10, [-3, 0, 1, 3, 30, 30]))
    def check(data):
        search, tss = large_search(*data)
        if job in ("whole_tree", "bounds") and not search.tree:
            return
        lowest, rounding = lowest_by_size(*data)[: len(search.lower)], 1e-9 * tss
        for _ in search.steps(None if job == "all" else [getattr(search, job)()]):
            found = tss * search.best.winners()[1][0]
            bound = np.where(search.proved, found, tss * search.lower)
            assert (bound <= lowest + rounding).all()
            assert (lowest <= found + rounding).all()
        assert_allclose(tss * search.best.winners()[1][0], lowest, atol=rounding)

    check()


@settings(max_examples=30)
@given(awkward(6, [3, 30]))
def test_ties_go_to_the_earlier_columns(data):
    search = large_search(*data)[0]
    search.finish(large.MOST_WORK)
    assert as_sets(search.best.winners()[0][0]) == plain_best(*data)


@pytest.mark.parametrize("n", [6, 20])
@pytest.mark.parametrize("kind", KINDS)
def test_enumeration_is_exact_on_nearly_dependent_columns(kind, n):
    for gap in (1e-4, 1e-6, 1e-7, 1e-9, 0):
        X, y = nearly_dependent(kind, gap, seed=6, n=n, p=8)
        search, tss = large_search(X, y)
        list(search.steps([search.enumeration()]))
        found = tss * search.best.winners()[1][0]
        assert_same_fit(found, lowest_by_size(X, y)[: len(found)], tss)


@pytest.mark.parametrize("n", [25, 200])
def test_small_sizes_among_70_features_equal_brute_force(n):
    X, y = chained(n, 70, [2, -2, 1])
    X[:, 3], X[:, 4] = X[:, -1], 5
    best, Z, target = stats.best_subset(X, y, max_size=3), X - X.mean(0), y - y.mean()
    xx, xy = Z.T @ Z + 1e-9 * np.eye(70), Z.T @ target
    for size in (1, 2, 3):
        subsets = np.array(list(combinations(range(69), size)))
        coef = np.linalg.solve(xx[subsets[:, :, None], subsets[:, None]], xy[subsets, None])
        explained = np.vecdot(coef[:, :, 0], xy[subsets])
        assert best.features[size] == subsets[explained.argmax()].tolist()
        assert best.rss[size] == pytest.approx(target @ target - explained.max())
    assert best.proved.all()
    assert_array_equal(best.lower_bound, best.rss)


def test_folds_of_many_features_equal_one_search_at_a_time():
    X, y = chained(90, 45, [1, -1])
    labels = stats.assign_folds(90, 3)
    picked = stats.cross_validate_search(X, y, folds=labels, max_size=4).included
    for fold in range(3):
        alone = stats.best_subset(X[labels != fold], y[labels != fold], max_size=4)
        assert_array_equal(picked[fold], alone.included)


def test_five_strong_features_among_200_are_proved():
    rng = np.random.default_rng(1)
    X = rng.normal(size=(500, 200))
    best = stats.best_subset(X, X[:, ::40].sum(1) + rng.normal(size=500), max_size=5)
    assert best.features[5] == [0, 40, 80, 120, 160]
    assert best.fits < 5_000


def test_swaps_find_a_pair_that_forward_search_misses_among_1000_features(ticking):
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(60, 1000)), rng.normal(size=(2, 60))
    X[:, 0] = X[:, 997:].sum(1) + 0.7 * noise[0]
    y = X[:, 997:].sum(1) + 0.2 * noise[1]
    found = stats.best_subset(X, y, max_size=4, time_limit=12)
    assert found.features[3] == [997, 998, 999] != stats.forward(X, y, max_size=3).features[3]


@pytest.mark.parametrize(
    "options", [{}, {"family": "binomial"}, {"terms": [0, 0, *range(1, 11)]}], ids=str
)
def test_a_time_limit_gives_bounds_and_calls_nothing_unproved_best(options, ticking, every_bound):
    X, y = chained(80, 12, [0.2] * 12)
    y = y > 0 if "family" in options else y
    lowest = lowest_by_size(X, y, **options)
    for seconds in (8, 3):
        early = stats.best_subset(X, y, time_limit=seconds, **options)
        assert (early.lower_bound <= lowest + 1e-6).all()
        assert_allclose(early.deviance[early.proved], lowest[early.proved])
    assert "best" not in f"{early} {early.to_frame()}".lower()
    assert repr(early).count("not proved") == (~early.to_frame()["proved"]).sum() > 0
    late = stats.best_subset(X, y, time_limit=np.inf, **options)
    assert (late.search, late.proved.all()) == ("best", True)
    assert_array_equal(late.included, stats.best_subset(X, y, **options).included)


def test_lower_bounds_close_on_hundreds_of_features():
    search = large_search(*chained(400, 100, [1, 1, 1]))[0]
    search.settle(np.flatnonzero(np.arange(101) != 12))
    gaps = [search.best.rss[0, 12] - search.lower[12] for _ in islice(search.steps(), 150)]
    assert gaps == sorted(gaps, reverse=True)
    assert 0 < gaps[-1] < gaps[0] / 2


@pytest.mark.parametrize(("n", "p"), [(300, 70), (20, 40)])
def test_a_hopeless_search_is_refused_with_the_way_out(n, p, monkeypatch):
    monkeypatch.setattr(large, "BEFORE_SIZING", 2**23)
    with pytest.raises(stats.Undefined, match=f"{p} features would take too long.*time_limit"):
        stats.best_subset(*chained(n, p, [1] * p))


def test_limits_and_bad_time_limits_are_explained():
    with pytest.raises(stats.Undefined, match="1,000 features, and there are 1,001"):
        stats.best_subset(*chained(5, 1001), time_limit=1)
    with pytest.raises(stats.Undefined, match="max_size of at most 30"):
        stats.best_subset(*chained(40, 1000), time_limit=1)
    for seconds in (0, -1, np.nan, "5", True):
        with pytest.raises(ValueError, match="time_limit must be a number of seconds"):
            stats.best_subset(*chained(9, 3), time_limit=seconds)
    assert not hasattr(stats.forward(*chained(9, 3)), "proved")


@pytest.mark.parametrize("time_limit", [None, 1000])
def test_a_large_search_reports_and_can_be_cancelled(time_limit):
    shares = []

    def cancel(share):
        shares.append(share)
        if len(shares) == 9:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        stats.best_subset(*chained(100, 60), time_limit=time_limit, progress=cancel)
    assert shares == sorted(shares)
