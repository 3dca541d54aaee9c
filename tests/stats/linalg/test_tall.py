"""The routes that only long tables take, against plain refits of one resample or fold at a time."""

import threading

import numpy as np
import pytest
from numpy.polynomial import Chebyshev

from outofsample import stats
from outofsample.stats.comparison.condensed import Condensed
from outofsample.stats.cores import each_of
from outofsample.stats.linalg.centring import fewer_rows
from outofsample.stats.linalg.curve_refits import CurveRefits
from outofsample.stats.linalg.polybasis import polynomial_basis
from outofsample.stats.linalg.reweighted import reweighted_products
from outofsample.stats.progress import listening, report
from outofsample.stats.resampling.bootstrap import bootstrap_coefficients
from outofsample.stats.resampling.degrees import bootstrap_degrees
from outofsample.stats.resampling.resamples import draw_resamples, row_counts
from outofsample.stats.subsets.batched import Problems


def least_squares(X, y):
    return np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)[0]


@pytest.mark.parametrize("width", [3, 40])
@pytest.mark.parametrize("share", [1, 0.5])
def test_reweighted_products_are_the_sums_over_rows(width, share):
    table = np.random.default_rng(0).standard_normal((15_000, width))
    counts = share * row_counts(draw_resamples(len(table), 7))
    expected = [table.T @ (table * times[:, None]) for times in counts]
    np.testing.assert_allclose(reweighted_products(table, counts), expected, atol=1e-9)


@pytest.mark.parametrize("condition", [2, 1e3, 1e4, 1e9])
@pytest.mark.parametrize("unit", [1, 1e-160, 1e160])
def test_a_tall_triangle_keeps_the_singular_values_as_qr_does(condition, unit):
    rng = np.random.default_rng(1)
    left, right = (np.linalg.qr(rng.standard_normal((n, 20)))[0] for n in (3_000, 20))
    values = np.geomspace(1, 1 / condition, 20)
    triangle = fewer_rows(left * values @ right * unit) / unit
    assert not np.tril(triangle, -1).any()
    np.testing.assert_allclose(np.linalg.svd(triangle)[1], values, rtol=0, atol=1e-14)


def test_resamples_of_a_long_table_notice_a_lost_column():
    rng = np.random.default_rng(2)
    X = rng.standard_normal((5_000, 30)) + rng.standard_normal((5_000, 1)) + 50
    X[:, -1] = np.arange(len(X)) == 7
    y, rows = X[:, 0] + rng.standard_normal(len(X)), draw_resamples(len(X), 8)
    found = bootstrap_coefficients(stats.LeastSquares(), X, y, resamples=rows)
    np.testing.assert_array_equal(found.deficient, ~(rows == 7).any(axis=1))
    assert 0 < found.deficient.sum() < len(rows)
    expected = [least_squares(X[each], y[each]) for each in rows]
    np.testing.assert_allclose(found.coef, expected, atol=1e-8)


def test_folds_of_a_long_table_keep_no_trace_of_held_out_rows():
    rng = np.random.default_rng(3)
    X, used = rng.standard_normal((9_000, 30)), np.arange(9_000) % 4 != np.arange(4)[:, None]
    X[:, -1], y = 0.1, X[:, 0] + rng.standard_normal(len(X))
    X[0] = y[0] = 1e12
    fits = Problems.of_rows(X, y, used).fit(np.ones(30, bool))
    assert not fits.kept[0, -1]
    expected = least_squares(X[used[0], :-1], y[used[0]])
    np.testing.assert_allclose(fits.coef[0, :-1], expected, atol=1e-12)


@pytest.mark.parametrize("gap", [1, 1e-2, 1e-6])
@pytest.mark.parametrize("terms", [None, "aabcccdefb"])
def test_forward_paths_and_their_fits_are_those_of_plain_refitting(gap, terms):
    rng = np.random.default_rng(7)
    X, used = rng.standard_normal((90, 10)) + 5, np.arange(90) % 3 != np.arange(3)[:, None]
    X[:, 6], X[:, 4] = X[:, 0] + gap * X[:, 6], X[:, 4] * ~used[0]  # constant in the first problem
    y, term = (
        X @ rng.standard_normal(10) + rng.standard_normal(90),
        np.array([*(terms or range(10))]),
    )
    paths, fits = Problems.of_rows(X, y, used).search_and_fit("forward", terms=term)
    for at, seen in enumerate(used):
        held = np.zeros(10, bool)
        for size, fit in enumerate(fits[1:], 1):
            trials = [held | (term == each) for each in dict.fromkeys(term[~held])]
            plain = [stats.LeastSquares().fit(X[seen][:, each], y[seen]) for each in trials]
            held, best = min(zip(trials, plain, strict=True), key=lambda pair: pair[1].rss)
            np.testing.assert_array_equal(paths.included[at, size], held)
            np.testing.assert_allclose(fit.predict(X[seen])[at], best.fitted, atol=1e-7)
            np.testing.assert_array_equal(fit.kept[at, held], best.kept)
            errors = fit.standard_errors[at, np.append(True, held)]
            np.testing.assert_allclose(errors, best.standard_errors, rtol=1e-6)


INPUTS = {
    "even": lambda rng: rng.uniform(0, 9, 2_000),
    "normal": lambda rng: rng.standard_normal(2_000),
    "long-tailed": lambda rng: rng.lognormal(0, 1.5, 2_000),
    "two tails": lambda rng: 1e9 + rng.standard_cauchy(2_000),
    "far cluster": lambda rng: np.repeat([0, 500], [1_850, 150]) + rng.standard_normal(2_000),
    "tied clusters": lambda rng: np.repeat(
        np.r_[-325:-322, -2, -1, 117, 120:141],
        np.r_[42, 1_179, 128, 62, 36, 1, np.full(19, 29), 0, 1],
    )[rng.permutation(2_000)],
    "few values": lambda rng: np.append(rng.integers(5, size=1_999), 9.0),
}


@pytest.mark.parametrize("kind", INPUTS)
def test_all_degrees_of_a_long_input_match_a_basis_for_each_resample(kind):
    rng = np.random.default_rng(4)
    x, rows = INPUTS[kind](rng), draw_resamples(2_000, 20)
    y, counts = 100 + np.sin(x) + rng.standard_normal(len(x)), row_counts(rows)
    own = polynomial_basis(x, 15, weights=counts)
    errors, out = (own.fitted(y) - y) ** 2, counts == 0
    left_out = ((errors * out).sum(axis=1) / np.maximum(out.sum(axis=0), 1))[:, out.any(axis=0)]
    found = bootstrap_degrees(x, y, 15, resamples=rows, steps=[3, 20]).at(-1)
    np.testing.assert_allclose(found.naive, errors.mean(axis=(1, 2)), rtol=1e-8)
    np.testing.assert_allclose(found.leave_one_out, left_out.mean(axis=1), rtol=1e-8)
    assert found.deficient_resamples[-1] == np.sum(own.degree < min(len(set(x)) - 1, 15))
    one = stats.bootstrap_error(stats.Polynomial(15), x, y, resamples=rows)
    assert one.leave_one_out == pytest.approx(found.leave_one_out[-1], rel=1e-8)
    assert one.deficient_resamples == found.deficient_resamples[-1]
    needs_own_bases = len(CurveRefits(x, y, 15)(counts).own) > 0
    assert needs_own_bases == (kind in ("few values", "tied clusters"))


@pytest.mark.parametrize("kind", ["even", "long-tailed", "few values"])
def test_coefficients_of_a_long_input_are_numpys(kind):
    rng = np.random.default_rng(5)
    x, y, rows = INPUTS[kind](rng), rng.standard_normal(2_000), draw_resamples(2_000, 6)
    found = bootstrap_coefficients(stats.Polynomial(4), x, y, resamples=rows).coef
    fits = (Chebyshev.fit(x[each], y[each], 4) for each in rows)
    expected = [fit.convert(kind=np.polynomial.Polynomial).coef for fit in fits]
    np.testing.assert_allclose(found, expected, rtol=1e-9)


def test_shared_jobs_run_at_once_and_only_the_caller_reports():
    both, reporters = threading.Barrier(2, timeout=30), set()

    def square(value):
        both.wait()
        return value**2

    with listening(lambda _: reporters.add(threading.get_ident())):
        assert each_of(range(4), square, shared=True) == [0, 1, 4, 9]
    assert reporters == {threading.get_ident()}


def test_cancelling_shared_jobs_stops_both_threads():
    both, threads = threading.Barrier(2, timeout=30), threading.active_count()

    def endless(_):
        both.wait()
        while True:
            report(1)

    def cancel(fraction):
        if started:
            raise KeyboardInterrupt
        started.append(fraction)

    started = []
    with listening(cancel), pytest.raises(KeyboardInterrupt):
        each_of(range(2), endless, shared=True)
    assert threading.active_count() <= threads


@pytest.mark.parametrize("awkward", [False, True])
def test_a_condensed_comparison_is_the_one_on_the_rows(awkward, monkeypatch):
    rng = np.random.default_rng(6)
    X = (rng.standard_normal((13_000, 8)) + rng.standard_normal((13_000, 1)) + 9) * 3.0 ** np.r_[:8]
    y = X[:, 0] + X[:, 1] / 100 + rng.standard_normal(len(X))
    options = {"folds": rng.choice(4, len(X), p=[0.1, 0.2, 0.3, 0.4])}
    if awkward:  # a column that depends on others, one that only a fold varies, and whole terms
        X[:, 5], X[:, 6] = X[:, 0] - X[:, 2], X[:, 6] * (options["folds"] == 1)
        options["terms"] = list("abcddefg")
    assert Condensed.of(X, y, options["folds"])
    found, nested = stats.compare(X, y, **options), stats.nested_cross_validate(X, y, **options)
    monkeypatch.setattr(Condensed, "of", lambda *_: None)
    for name, expected in stats.compare(X, y, **options).methods.items():
        for part in "grid", "curve", "curve_standard_error", "error", "standard_error", "coef":
            ours, theirs = getattr(found[name], part), getattr(expected, part)
            np.testing.assert_allclose(ours, theirs, 1e-7, 1e-10, err_msg=f"{name} {part}")
    expected = stats.nested_cross_validate(X, y, **options)
    assert nested.winners == expected.winners
    np.testing.assert_allclose(nested.predictions, expected.predictions, 1e-9)
    np.testing.assert_allclose(nested.inner_errors, expected.inner_errors, 1e-9)
