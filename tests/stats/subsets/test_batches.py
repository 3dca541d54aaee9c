from functools import partial

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import TimeSeriesSplit

from outofsample.data.bundled import load
from outofsample.stats import criteria, progress
from outofsample.stats.arrays import Undefined
from outofsample.stats.learners.least_squares import LeastSquares
from outofsample.stats.resampling.splits import assign_folds
from outofsample.stats.subsets import resampling as search_resampling
from outofsample.stats.subsets.batched import Problems
from outofsample.stats.subsets.exhaustive import best_subset
from outofsample.stats.subsets.resampling import (
    cross_validate_search,
    search_degrees_of_freedom,
    selection_leak,
)
from outofsample.stats.subsets.stepwise import backward, forward
from tests.stats.subsets.oracles import awkward, random_halves

SINGLE = {"best": best_subset, "forward": forward, "backward": backward}


def assert_same_share(ours, in_r):
    """Within 4 standard errors of the difference from R's 5,000 runs."""
    assert abs(ours.mean() - in_r) < 4 * np.sqrt(in_r * (1 - in_r) * (1 / len(ours) + 1 / 5000))


def refitted_errors(X, y, training, subsets):
    fits = [LeastSquares().fit(X[training][:, on], y[training]) for on in subsets]
    held_out = [fit.predict(X[~training][:, on]) for fit, on in zip(fits, subsets, strict=True)]
    return ((held_out - y[~training]) ** 2).sum(1)


@pytest.mark.parametrize("search", SINGLE)
@given(data=awkward(10, [25, 40]))
def test_batches_equal_one_search_at_a_time(search, data):
    X, y = data
    rng = np.random.default_rng(0)
    X = np.column_stack([np.arange(len(y)) == 3, X])  # constant wherever row 3 is not used
    used = rng.random((4, len(y))) < 0.8
    used[0, 3] = False
    responses = np.vstack([y, np.ones(len(y)), rng.normal(size=(2, len(y)))])
    by_rows = Problems.of_rows(X, responses, used).search(search)
    by_response = Problems.of_responses(X, responses).search(search)
    for b, (rows, response) in enumerate(zip(used, responses, strict=True)):
        for paths, alone in [
            (by_rows, SINGLE[search](X[rows], response[rows])),
            (by_response, SINGLE[search](X, response)),
        ]:
            assert_array_equal(paths.included[b], alone.included)
            assert_allclose(paths.rss[b], alone.rss, rtol=1e-8, atol=1e-11 * alone.rss[0])


@given(awkward(8, [20]))
def test_batched_fits_equal_least_squares(data):
    X, y = data
    rng = np.random.default_rng(1)
    y = y + rng.normal(size=len(y))
    used, included = rng.random((5, len(y))) < 0.8, rng.random((5, X.shape[1])) < 0.7
    fits = Problems.of_rows(X, y, used).fit(included)
    for b, (rows, on) in enumerate(zip(used, included, strict=True)):
        alone = LeastSquares().fit(X[rows][:, on], y[rows])
        table, terms = alone.summary(level=0.9), np.append(True, fits.kept[b])
        assert_array_equal(fits.kept[b, on], alone.kept)
        ours = [fits.coef, fits.standard_errors, fits.p_values, *fits.interval(level=0.9)]
        theirs = [table.coef, table.standard_error, table.p_value, table.lower, table.upper]
        assert_allclose([column[b, terms] for column in ours], theirs, rtol=1e-7)
        assert_allclose(fits.predict(X)[b], alone.predict(X[:, on]), atol=1e-8)


@pytest.mark.parametrize(("name", "size"), [("hitters", 6), ("cars", 10)])
def test_coefficients_match_leaps(reference, name, size):
    data = load(name)
    problems = Problems.of_responses(data.X, data.y)
    coef = problems.fit(problems.search("best").at(size)).coef[0]
    assert_allclose(coef[coef != 0], list(reference[name][f"size_{size}"].values()), rtol=1e-8)


def test_halves_of_the_cars_differ_as_often_as_in_r(reference):
    data, in_r = load("cars"), reference["cars"]["shares_of_5000"]
    halves = random_halves(804, 3000, rng=0)
    assert (halves.sum(1) == 402).all()
    assert_array_equal(halves[:10], random_halves(804, 10, rng=0))
    problems = Problems.of_rows(data.X, data.y, halves)
    best, ahead, back = (problems.search(search) for search in SINGLE)
    assert_same_share(ahead.misses(best).any(1), in_r["forward_differs"])
    assert_same_share(back.misses(best).any(1), in_r["backward_differs"])
    assert_same_share(ahead.misses(best)[:, 2], in_r["forward_misses_pair"])


def test_noise_on_the_cars_looks_significant_as_often_as_in_r(reference):
    in_r = reference["cars"]["shares_of_5000"]
    noise = np.random.default_rng(0).normal(size=(3000, 804))
    problems = Problems.of_responses(load("cars").X, noise)
    paths = problems.search("best")
    variance = criteria.noise_variance(paths.rss[:, -1:], 14, 804)
    sizes = criteria.pick(criteria.cp(paths.rss, np.arange(15), 804, variance), axis=1)
    fits = problems.fit(paths.at(sizes))
    assert_same_share(sizes > 0, in_r["noise_kept"])
    assert_same_share(fits.p_values[:, 1:][fits.kept] < 0.05, in_r["kept_noise_significant"])


def test_within_fold_errors_match_leaps(reference):
    data, in_r = load("cars"), reference["cars"]
    result = cross_validate_search(data.X, data.y, folds=in_r["folds"])
    assert_allclose(result.mse[1:], in_r["within_fold_cv_from_size_1"], rtol=1e-8)
    assert result.to_frame()["size"].tolist() == list(range(15))


@pytest.mark.parametrize(
    ("search", "p"), [("best", 6), ("backward", 6), ("forward", 6), ("forward", 60), ("best", 19)]
)
def test_within_fold_errors_equal_a_loop_over_folds(search, p, monkeypatch):
    monkeypatch.setattr(search_resampling, "BATCHES_TOGETHER", 1)
    rng = np.random.default_rng(p)
    X, y, partitions = rng.normal(size=(23, p)), rng.normal(size=23), assign_folds(23, 4, repeats=2)
    result = cross_validate_search(X, y, search=search, folds=partitions, max_size=5)
    for r, labels in enumerate(partitions):
        totals = []
        for fold in range(4):
            subsets = SINGLE[search](X[labels != fold], y[labels != fold]).included[:6]
            assert_array_equal(result.included[r, fold], subsets)
            totals.append(refitted_errors(X, y, labels != fold, subsets))
        assert_allclose(result.mse[:, r], np.sum(totals, 0) / 23, rtol=1e-8)
        means = totals / np.bincount(labels)[:, None]
        assert_allclose(result.standard_error[:, r], means.std(0, ddof=1) / 2, rtol=1e-8)


@pytest.mark.parametrize("search", ["best", "forward"])
def test_partitions_in_several_batches_report_progress_and_equal_each_alone(search, monkeypatch):
    monkeypatch.setattr(progress, "BATCH_NUMBERS", 200)
    validate = partial(cross_validate_search, search=search)
    data, shares = load("cars"), []
    partitions = assign_folds(804, 10, repeats=2)
    with progress.listening(shares.append):
        both = validate(data.X, data.y, folds=partitions)
    assert_allclose(both.mse[:, 1], validate(data.X, data.y, folds=partitions[1]).mse)
    assert shares == sorted(shares)
    assert shares[0] < 0.5
    assert shares[-1] == 1


def test_a_splitter_gives_each_fold_its_own_training_rows():
    data, splitter = load("cheddar"), TimeSeriesSplit(3)
    result = cross_validate_search(data.X, data.y, folds=splitter)
    errors = []
    for seen, unseen in splitter.split(data.X):
        on = best_subset(data.X[seen], data.y[seen]).included[2]
        fit = LeastSquares().fit(data.X[seen][:, on], data.y[seen])
        errors += list((fit.predict(data.X[unseen][:, on]) - data.y[unseen]) ** 2)
    assert result.mse[2] == pytest.approx(np.mean(errors))


def test_a_fold_that_lacks_a_level_is_counted_but_a_repeated_column_is_not():
    x, y = np.random.default_rng(0).normal(size=(2, 12))
    X = np.column_stack([x, np.arange(12) == 0, x])
    assert cross_validate_search(X, y, folds=4).deficient_folds.tolist() == [0, 0, 1, 1]


def test_selection_leak_equals_a_loop_and_flatters_noise():
    rng = np.random.default_rng(0)
    X, noise, labels = rng.normal(size=(30, 200)), rng.normal(size=(40, 30)), assign_folds(30, 5)
    leak = selection_leak(X, noise, max_size=4, folds=labels)
    y = noise[7]
    subsets = forward(X, y, max_size=4).included
    before = sum(refitted_errors(X, y, labels != fold, subsets) for fold in range(5)) / 30
    inside = cross_validate_search(X, y, search="forward", folds=labels, max_size=4).mse
    assert_allclose([leak.before[7], leak.inside[7]], [before, inside], rtol=1e-8)
    coef = leak.coef[7, 4]
    assert_allclose(coef[coef != 0], LeastSquares().fit(X[:, subsets[4]], y).coef, rtol=1e-8)
    assert leak.before[:, 4].mean() < 0.6 < 1 < leak.inside[:, 4].mean()


def test_degrees_of_freedom_on_orthogonal_noise_are_sums_of_the_largest_chi_squares():
    rng = np.random.default_rng(0)
    X = np.linalg.qr(np.column_stack([np.ones(20), rng.normal(size=(20, 6))]))[0][:, 1:]
    result = search_degrees_of_freedom(X, np.full(20, 9), rng.normal(size=(4000, 20)), sigma=3)
    largest_first = np.sort(rng.chisquare(1, (200_000, 6)))[:, ::-1].mean(0)
    expected = 1 + np.append(0, largest_first.cumsum())
    assert (np.abs(result.spent - expected) < 4 * result.standard_error).all()
    assert result.standard_error.max() < 0.1


def test_a_search_that_never_wavers_spends_d_plus_one():
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(40, 5)), rng.normal(size=(2000, 40))
    result = search_degrees_of_freedom(X, 100 * X[:, 2] + 50 * X[:, 4], noise, sigma=0.5)
    assert_allclose(result.spent[[0, 1, 2, 5]], [1, 2, 3, 6], atol=0.3)


def test_bad_input_is_named():
    X, y = np.eye(4)[:, :3], np.arange(4.0)
    problems = Problems.of_responses(X, y)
    with pytest.raises(ValueError, match="not 'sideways'"):
        problems.search("sideways")
    with pytest.raises(ValueError, match=r"4 rows, but the responses have shape \(2, 3\)"):
        Problems.of_responses(X, np.ones((2, 3)))
    with pytest.raises(ValueError, match="from 0 to 3, not -1"):
        problems.search("forward").at(-1)
    with pytest.raises(ValueError, match="no rows for problem 1"):
        Problems.of_rows(X, y, [[True] * 4, [False] * 4])
    with pytest.raises(ValueError, match="True or False"):
        Problems.of_rows(X, y, [[0, 1, 2, 3]])
    with pytest.raises(ValueError, match="3 labels in every partition"):
        cross_validate_search(X, y, folds=[[0, 0, 1, 1], [0, 1, 2, 2]])
    with pytest.raises(Undefined, match="nothing is left"):
        problems.fit([True] * 3).interval()
    with pytest.raises(Undefined, match="3 rows cannot determine"):
        cross_validate_search(X, y, search="backward", folds=4)
    with pytest.raises(Undefined, match="from noise"):
        search_degrees_of_freedom(X, y, np.eye(4), sigma=0)
