"""The claims of the lesson on shrinkage, against scikit-learn, brute force and theory."""

import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import hadamard
from sklearn.decomposition import PCA
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from outofsample import stats
from outofsample.data.dataset import Dataset
from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Undefined
from outofsample.studies.common.subsample import at_most
from outofsample.studies.shrinkage.slopes import (
    ALPHA,
    PENALTIES,
    as_learner,
    by_components,
    by_size,
    jumps,
    penalised,
    size_at,
)
from outofsample.studies.shrinkage.smoother import REPLICATES, fresh_noise, left_out, smoother
from outofsample.studies.shrinkage.stability import (
    HALVES,
    METHODS,
    freedoms,
    matching_penalties,
    movement,
)
from outofsample.studies.shrinkage.tuning import components_pick, fold_labels, tuning
from outofsample.studies.shrinkage.two_features import leading_pair
from tests.lessons.reading import assert_no_rounding_shown, download
from tests.lessons.walking import visit_to
from tests.stats.subsets.oracles import random_halves

DECOY = TableSource.named("decoy", 100, 6, 0.5, 16)
FEW_ROWS = TableSource.named("sparse", 30, 20, 1.0, 6)
HITTERS = TableSource.named("hitters", 0, 0, 0, 16)
RIDGE = PENALTIES["ridge"]


def in_sklearn(method, penalty, rows):
    if method == "ridge":
        return Ridge(rows * penalty)
    return ElasticNet(penalty, l1_ratio=ALPHA[method], tol=1e-12, max_iter=100_000)


def hat_matrix(table, penalty):
    Z, n = scale(table.data.X), table.n
    return 1 / n + Z @ np.linalg.solve(Z.T @ Z + n * penalty * np.eye(table.p), Z.T)


@pytest.mark.parametrize("method", ALPHA)
def test_paths_match_sklearn(method):
    fits, X, y = penalised(HITTERS, method, PENALTIES[method]), HITTERS.data.X, HITTERS.data.y
    for penalty in (0.01, 0.1, 0.5):
        expected = in_sklearn(method, penalty, len(y)).fit(scale(X), scale(y))
        np.testing.assert_allclose(fits.slopes[fits.at(penalty)], expected.coef_, atol=1e-7)
        training = y.var() * (1 - expected.score(scale(X), scale(y)))
        assert fits.training[fits.at(penalty)] == pytest.approx(training)


def test_uncorrelated_features_give_the_textbook_thresholds():
    X = hadamard(16)[:, 1:5].astype(float)
    y = X @ [3, -1, 0.5, 0.1] + hadamard(16)[:, 9]
    table = TableSource("own", 16, 0.0, 0, Dataset("mine", "y", tuple("abcd"), X, y), 4)
    b, penalty = X.T @ scale(y) / 16, 0.2
    soft = np.sign(b) * np.maximum(np.abs(b) - penalty, 0)
    for method, expected in {"ridge": b / (1 + penalty), "lasso": soft}.items():
        fits = penalised(table, method, PENALTIES[method])
        np.testing.assert_allclose(fits.slopes[fits.at(penalty)], expected, atol=1e-10)
    hard = by_size(table).slopes[size_at(table, penalty)]
    np.testing.assert_allclose(hard, b * (np.abs(b) > penalty), atol=1e-10)


def test_jumps_match_brute_force_over_all_subsets():
    Z, y = scale(DECOY.data.X), scale(DECOY.data.y)
    slopes = np.zeros((64, 6))
    subsets = (list(each) for size in range(1, 7) for each in combinations(range(6), size))
    for row, subset in enumerate(subsets, 1):
        slopes[row, subset] = np.linalg.lstsq(Z[:, subset], y)[0]
    misfit, size = np.mean((slopes @ Z.T - y) ** 2, axis=1), np.count_nonzero(slopes, axis=1)
    for penalty, found in zip(*jumps(DECOY, 0.001, 1.0), strict=True):
        np.testing.assert_allclose(found, slopes[np.argmin(misfit + penalty**2 * size)], atol=1e-9)


def test_components_and_their_pick_match_sklearn():
    X, y, split = DECOY.data.X, DECOY.data.y, PredefinedSplit(fold_labels(DECOY))
    models = [make_pipeline(StandardScaler(), PCA(m), LinearRegression()) for m in range(1, 7)]
    training = [np.mean((model.fit(X, y).predict(X) - y) ** 2) for model in models]
    np.testing.assert_allclose(by_components(DECOY).training[1:], training)
    scores = [np.mean((cross_val_predict(model, X, y, cv=split) - y) ** 2) for model in models]
    assert components_pick(DECOY) == 1 + np.argmin(scores)


@pytest.mark.parametrize("method", ALPHA)
def test_cross_validation_matches_sklearn(method):
    X, y, steps = DECOY.data.X, DECOY.data.y, PENALTIES[method]
    model = make_pipeline(StandardScaler(), in_sklearn(method, 0.05, 90))
    held_out = cross_val_predict(model, X, y / y.std(), cv=PredefinedSplit(fold_labels(DECOY)))
    expected = np.mean((y.std() * held_out - y) ** 2)
    assert tuning(DECOY, method, steps).error[steps.index(0.05)] == pytest.approx(expected)


def test_the_one_se_pick_is_the_largest_penalty_within_a_standard_error():
    found = tuning(FEW_ROWS, "lasso", PENALTIES["lasso"])
    within = found.error <= found.error.min() + found.standard_error[found.error.argmin()]
    assert (found.pick, found.one_se_pick) == (found.error.argmin(), np.flatnonzero(within)[-1])


def test_a_typed_penalty_changes_no_pick():
    steps = PENALTIES["lasso"]
    typed = tuple(sorted({*steps, *np.geomspace(0.011, 0.9, 40).tolist()}))
    usual, with_typed = (tuning(FEW_ROWS, "lasso", each) for each in (steps, typed))
    assert steps[usual.pick] == typed[with_typed.pick]
    assert steps[usual.one_se_pick] == typed[with_typed.one_se_pick]


def test_trace_and_cp_match_the_hat_matrix():
    fits, y, at = smoother(FEW_ROWS, RIDGE), FEW_ROWS.data.y, RIDGE.index(0.5)
    H = hat_matrix(FEW_ROWS, 0.5)
    assert [fits.trace[at], 1 + fits.shares[at].sum()] == pytest.approx([np.trace(H)] * 2)
    variance = np.sum((y - hat_matrix(FEW_ROWS, 0) @ y) ** 2) / (30 - 21)
    cp = (np.sum((y - H @ y) ** 2) + 2 * (np.trace(H) - 1) * variance) / 30
    assert fits.cp[at] == pytest.approx(cp)


@pytest.mark.parametrize("table", [FEW_ROWS, TableSource.named("sparse", 12, 20, 1.0, 6)])
def test_simulated_optimism_matches_refits_and_theory(table):
    runs, at, H = fresh_noise(table, RIDGE), RIDGE.index(0.5), hat_matrix(table, 0.5)
    truth, noise = table.data.X @ table.coef, table.noise(REPLICATES // 2)
    y = truth + np.vstack([noise, -noise])
    gap = 1 + np.mean((y @ H - truth) ** 2) - np.mean((y @ H - y) ** 2)
    assert runs.optimism.mean[at] == pytest.approx(gap)
    assert runs.in_sample[at] == pytest.approx(1 + np.mean((H @ table.data.y - truth) ** 2))
    assert np.all(np.abs(runs.optimism.mean - runs.theory) < 1.5 * runs.optimism.margin)


def test_there_is_no_cp_without_spare_rows():
    screen = visit_to("shrinkage", "freedom", table_n=10, table_p=10).screen()
    assert "There is no Cp" in screen.content("sentence-0")


def test_shortcut_matches_sklearn_refits():
    Z, y = scale(FEW_ROWS.data.X), FEW_ROWS.data.y
    expected = y - cross_val_predict(Ridge(30 * 0.1), Z, y, cv=LeaveOneOut())
    np.testing.assert_allclose(left_out(FEW_ROWS, RIDGE).shortcut[RIDGE.index(0.1)], expected)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(4, 30), st.integers(4, 20))
def test_shortcut_equals_refits_at_any_shape(seed, n, p):
    runs = left_out(TableSource.named("pair", n, p, 0.5, seed), RIDGE)
    np.testing.assert_allclose(runs.shortcut, runs.refitted, atol=1e-7)


def test_a_part_of_the_table_keeps_its_rows_whole():
    part = at_most(HITTERS, 50).data
    rows = {tuple(row) for row in np.column_stack([HITTERS.data.X, HITTERS.data.y])}
    assert len(rows & {tuple(row) for row in np.column_stack([part.X, part.y])}) == 50


def test_matching_penalties_give_the_degrees_of_freedom():
    X, y, wanted = DECOY.data.X, scale(DECOY.data.y), freedoms(DECOY)
    ridge = [np.trace(hat_matrix(DECOY, each)) - 1 for each in matching_penalties(DECOY, "ridge")]
    np.testing.assert_allclose(ridge, wanted, atol=0.02)
    lasso = stats.lasso_path(X, y, penalties=matching_penalties(DECOY, "lasso"))
    np.testing.assert_allclose(np.count_nonzero(lasso.coef[:, 1:], axis=1), wanted, atol=1)


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_movement_matches_sklearn_refits(method):
    X, y, penalty = DECOY.data.X, DECOY.data.y, matching_penalties(DECOY, method)[2]
    model = make_pipeline(StandardScaler(), in_sklearn(method, penalty, 50))
    halves = random_halves(100, HALVES, DECOY.rng("halves"))
    guesses = y.std() * np.array([model.fit(X[h], y[h] / y.std()).predict(X) for h in halves])
    found = movement(DECOY, method)
    assert found.predictions[2] == pytest.approx(guesses.var(axis=0, ddof=1).mean() ** 0.5)
    assert found.held_out[2] == pytest.approx(((guesses - y) ** 2)[~halves].mean())


def test_all_methods_meet_at_least_squares():
    ends = [movement(DECOY, method).predictions[-1] for method in METHODS]
    np.testing.assert_allclose(ends, ends[-1], rtol=0.01)


@pytest.mark.parametrize("method", ALPHA)
def test_the_call_in_the_sentence_gives_the_fit_on_the_page(method):
    screen = visit_to("shrinkage", table="hitters", method=method, penalty=0.05).screen()
    fits, X, y = penalised(HITTERS, method, PENALTIES[method]), HITTERS.data.X, HITTERS.data.y
    exact = as_learner(HITTERS, method, 0.05).fit(X, y)
    np.testing.assert_allclose(exact.coef, fits.coef[fits.at(0.05)], rtol=1e-7)
    call = re.search(r"(Ridge|Lasso)\(.*?\)", screen.content("sentence-0"))[0]
    np.testing.assert_allclose(
        eval(call, {"Ridge": stats.Ridge, "Lasso": stats.Lasso}).fit(X, y).fitted,
        exact.fitted,
        rtol=0.01,
    )


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    st.integers(0, 999),
    st.sampled_from(["decoy", "pair", "sparse"]),
    st.sampled_from([0.02, 0.2, 0.5]),
)
def test_a_contour_has_equal_rss_and_only_touches_the_region(seed, name, penalty):
    pair = leading_pair(TableSource.named(name, 40, 6, 0.5, seed))
    np.testing.assert_allclose(pair.least_squares(), np.linalg.lstsq(pair.X, pair.y)[0])
    for method, norm in (("ridge", 2), ("lasso", 1)):
        slopes = in_sklearn(method, penalty, 40).fit(pair.X, pair.y).coef_
        contour = pair.contour(slopes)
        rss = np.sum((pair.y[:, None] - pair.X @ contour) ** 2, axis=0)
        np.testing.assert_allclose(rss, np.sum((pair.y - pair.X @ slopes) ** 2))
        assert np.linalg.norm(contour, norm, axis=0).min() >= np.linalg.norm(slopes, norm) - 1e-7


def test_the_drawn_directions_match_sklearn():
    pair = leading_pair(HITTERS)
    expected, (variances, directions) = PCA().fit(pair.X), pair.components()
    np.testing.assert_allclose(variances / 2, expected.explained_variance_ratio_)
    np.testing.assert_allclose(np.abs(directions @ expected.components_.T), np.eye(2), atol=1e-9)


def test_two_copies_of_a_feature_have_no_contours():
    X = np.arange(6.0)[:, None] * [1, 2]
    table = TableSource("own", 6, 0.0, 0, Dataset("mine", "y", ("a", "b"), X, X[:, 0] ** 2), 2)
    with pytest.raises(Undefined, match="say the same"):
        leading_pair(table).least_squares()


def test_with_more_features_than_rows_least_squares_has_n_degrees_of_freedom():
    screen = visit_to("shrinkage", "freedom", table_n=12, table_p=40, table_sigma=1).screen()
    assert "least squares has 12." in screen.content("sentence-0")
    drawn = download(screen, "optimism").query("series == 'Least squares'")
    assert drawn["Mean optimism"].tolist() == pytest.approx([2, 2])


@pytest.mark.parametrize(
    "view", ["paths", "tuning", "components", "freedom", "shortcut", "stability"]
)
def test_without_noise_no_rounding_error_is_shown(view):
    visit = visit_to("shrinkage", view, table="sparse", table_sigma=0)
    assert_no_rounding_shown(visit.screen())


def test_downloads_match_sklearn():
    X, y, names = scale(HITTERS.data.X), scale(HITTERS.data.y), list(HITTERS.data.labels)
    lasso = in_sklearn("lasso", 0.1, 0).fit(X, y).coef_

    def of(view, figure):
        return download(visit_to("shrinkage", view, table="hitters", penalty=0.1).screen(), figure)

    path = of("paths", "coefficient_paths")
    at = path[path["Penalty λ"] == 0.1]
    bars = of("tuning", "coefficients")
    assert at["Feature"].tolist() == bars["Feature"].tolist() == names
    np.testing.assert_allclose(
        [at["Standardised coefficient"], bars["Lasso"]], [lasso] * 2, atol=1e-7
    )

    two = of("constraints", "ridge_circle")
    columns = [names.index(name) for name in two["Feature"]]
    np.testing.assert_allclose(two["Ridge"], Ridge(0.1 * len(y)).fit(X[:, columns], y).coef_)

    variances = np.linalg.eigvalsh(X.T @ X / len(y))[::-1]
    np.testing.assert_allclose(of("freedom", "shares_kept")["Ridge"], variances / (variances + 0.1))

    last = of("components", "component_coefficients").query("Components == 19")
    np.testing.assert_allclose(last["Standardised coefficient"], np.linalg.lstsq(X, y)[0])

    halves = of("stability", "coefficient_spread").query("Half == 2")
    shown = [names.index(name) for name in halves["Feature"]]
    for label, method in (("Ridge", "ridge"), ("Best subset", "subset")):
        np.testing.assert_allclose(
            halves[label], movement(HITTERS, method, False).slopes[3, 1, shown]
        )
