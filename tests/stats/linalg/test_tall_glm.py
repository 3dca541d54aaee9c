"""Logistic and Poisson fits on enough rows for their shortcuts, against fits that take none."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression, PoissonRegressor
from sklearn.preprocessing import StandardScaler

from outofsample import stats
from outofsample.stats.linalg import glm
from outofsample.stats.linalg.glm import Design
from outofsample.stats.linalg.separation import fit_exactly, summed_deviance
from outofsample.stats.subsets.blocks import Blocks
from outofsample.stats.subsets.likelihoods import Likelihoods
from tests.stats.linalg.test_glm import draw, families

pytestmark = pytest.mark.filterwarnings("error")


def sample(family, n, p, kind="plain"):
    rng = np.random.default_rng(n + p)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    y = draw(family, rng, X[:, 0] - X[:, 1] + 0.1 * X[:, 2])
    X[:, 3] = np.exp(X[:, 3])
    if kind == "nearly dependent":
        X[:, -1] = X[:, 0] + 1e-5 * X[:, -1]
    if kind == "rare levels":  # one with no events, and one with a single row
        X[:, -2:] = 0
        X[np.flatnonzero(y == 0)[:6], -2] = X[y.argmax(), -1] = 1
    return X, y


def plain_deviance(X, y, family):
    once = np.ones((1, len(y)))
    fit = fit_exactly(X[None], y, once, family)
    return summed_deviance(family, y, fit.predictor, once, fit.separated)[0]


@families
@pytest.mark.parametrize("kind", ["plain", "nearly dependent", "rare levels"])
def test_resamples_that_keep_their_information_equal_plain_fits(family, kind):
    X, y = sample(family, 3_000, 13, kind)
    design, weights = Design(X), np.random.default_rng(0).poisson(1, (5, len(y))).astype(float)
    assert design.columns.costly
    fits = design.fit(y, family, weights=weights, start=design.fit(y, family).start)
    plain = fit_exactly(np.broadcast_to(X, (5, *X.shape)), y, weights, family)
    assert_allclose(fits.mean, family.mean(plain.predictor), rtol=1e-7, atol=1e-9)
    assert_array_equal(fits.kept, plain.kept)
    assert_array_equal(fits.separated, plain.separated)


@families
@pytest.mark.parametrize("kind", ["plain", "nearly dependent"])
def test_a_ridge_path_that_keeps_its_information_matches_scikit_learn(family, kind):
    (X, y), penalties = sample(family, 3_000, 13, kind), np.geomspace(1e3, 0.1, 12)
    Z, options = StandardScaler().fit_transform(X), {"solver": "newton-cholesky", "tol": 1e-12}
    path = stats.ridge_path(X, y, penalties=penalties, family=family.name)
    for penalty, fitted in zip(penalties[4::7], path.fitted[4::7], strict=True):
        if family.name == "binomial":
            expected = LogisticRegression(C=1 / penalty, **options).fit(Z, y).predict_proba(Z)[:, 1]
        else:
            expected = PoissonRegressor(alpha=penalty / len(y), **options).fit(Z, y).predict(Z)
        assert_allclose(fitted, expected, rtol=1e-7)


@families
@pytest.mark.parametrize("kind", ["plain", "nearly dependent", "rare levels"])
@pytest.mark.parametrize("terms", [None, [0, 1, 2, 3, 2, 4, 4]])
def test_no_addition_beats_its_bound_and_forward_search_takes_the_best(family, kind, terms):
    (X, y), blocks = sample(family, 400, 7, kind), Blocks.of(terms, 7)
    path = stats.forward(X, y, family=family.name, terms=terms)
    fitter, ruled_out = Likelihoods(X, y[None], np.ones((1, len(y))), family), 0
    for included, next_deviance in zip(path.included, path.deviance[1:], strict=False):
        joining = np.flatnonzero(~blocks.held(included))
        after = [plain_deviance(X[:, on], y, family) for on in blocks.toggled(included, joining)]
        bound = fitter.beyond(fitter.fit_each(included), blocks)[1][0, joining]
        assert (bound <= after).all()
        assert next_deviance == pytest.approx(min(after), abs=1e-7)
        ruled_out += np.sum(bound > next_deviance)
    assert ruled_out


@families
def test_a_level_with_no_events_needs_no_slow_fit_in_any_search(family, monkeypatch):
    X, y = sample(family, 200, 6, "rare levels")
    subsets = (np.arange(64)[:, None] >> np.arange(6)) % 2 == 1
    every = np.array([plain_deviance(X * on, y, family) for on in subsets])
    monkeypatch.delattr(glm, "fit_exactly")
    best = stats.best_subset(X, y, family=family.name)
    assert_allclose(best.deviance, [every[subsets.sum(1) == d].min() for d in range(7)], atol=1e-7)
    assert best.separated[-1] and best.fits < 64
    for search in "forward", "backward":
        found = stats.cross_validate_search(X, y, search=search, family=family.name, folds=3)
        assert found.separated_folds[-1] == 3 and found.deficient_folds[-1] == 1


@families
def test_subsets_that_share_their_information_equal_plain_fits(family):
    X, y = sample(family, 3_000, 13)
    design, included = Design(X), ~np.eye(13, dtype=bool)[[0, 2, 5, 6, 7]]
    fits = design.fit(y, family, included=included, start=design.fit(y, family).start)
    plain = fit_exactly(X * included[:, None], y, np.ones((1, len(y))), family)
    assert_allclose(fits.mean, family.mean(plain.predictor), rtol=1e-7)
