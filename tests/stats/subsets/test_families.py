"""The searches under logistic and Poisson regression."""

from functools import cache, partial
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit
from scipy.stats import norm

import outofsample as oos
from outofsample import stats
from outofsample.stats.families import FAMILIES
from outofsample.stats.linalg.glm import Design
from outofsample.stats.progress import listening
from outofsample.stats.subsets import branch_and_bound_glm, tree
from outofsample.stats.subsets.batched import Problems
from outofsample.stats.subsets.likelihoods import Likelihoods
from outofsample.stats.subsets.steps import steps_along, subset_deviance
from tests.stats.subsets.oracles import as_sets, awkward_data, random_halves

SEARCHES = {"best": stats.best_subset, "forward": stats.forward, "backward": stats.backward}
families = pytest.mark.parametrize("family", ["binomial", "poisson"])
searches = pytest.mark.parametrize("search", SEARCHES)


def draw(rng, predictor, family):
    if family == "binomial":
        return 1.0 * (rng.random(predictor.shape) < expit(predictor))
    return 1.0 * rng.poisson(np.exp(np.minimum(predictor, 6)))


def correlated(n, p, family, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    return X, draw(rng, X[:, :4] @ [0.6, -0.6, 0.4, 0.3], family)


@st.composite
def awkward(choose):
    """Dependent columns and rare indicators, with responses from pure noise to separated."""
    seed, p = choose(st.integers(0, 2**32)), choose(st.integers(0, 6))
    n, family = p + choose(st.sampled_from([1, 3, 10, 60])), choose(st.sampled_from(KINDS))
    rng, (X, signal) = np.random.default_rng(seed), awkward_data(seed, n, p)
    if p and choose(st.booleans()):
        X[:, rng.integers(p)] = rng.random(n) < 0.15
    strength, level = rng.choice([0, 1, 5]), rng.choice([0, 0, 2, -2])
    return X, draw(rng, level + strength * signal / (signal.std() or 1), family), family


KINDS = ["binomial", "poisson"]


def plain_deviance(X, y, family):
    """Each subset on a table of its own, from a cold start."""

    @cache
    def deviance(subset):
        return Design(X[:, sorted(subset)]).fit(y, FAMILIES[family]).deviance[0]

    return lambda subset: deviance(frozenset(subset))


def first_lowest(deviance, subsets):
    scores = np.array([deviance(subset) for subset in subsets])
    return set(subsets[np.argmax(scores <= scores.min() + 1e-8 + 1e-11 * scores.min())])


def plain_path(search, deviance, p):
    path, every = [set(range(p)) if search == "backward" else set()], set(range(p))
    for size in range(1, p + 1):
        last = path[-1]
        if search == "backward":
            candidates = [last - {j} for j in sorted(last, reverse=True)]
        elif search == "forward":
            candidates = [last | {j} for j in sorted(every - last)]
        elif deviance(last) <= deviance(every) * (1 + 1e-11) + 1e-8:
            candidates = [last | {min(every - last)}]
        else:
            candidates = list(combinations(range(p), size))
        path.append(first_lowest(deviance, candidates))
    return path[::-1] if search == "backward" else path


@searches
@pytest.mark.parametrize("name", ["juice", "galapagos"])
def test_paths_match_r(glm_reference, name, search):
    data, expected = oos.load(name), glm_reference[name]["paths"][search]
    frame = pd.DataFrame(data.X, columns=data.features)
    found = SEARCHES[search](frame, data.y, family=data.family)
    assert_allclose(found.deviance, expected["deviance"], rtol=0, atol=1e-7)
    assert found.features == expected["features"]
    assert not found.separated.any()


@pytest.mark.parametrize("name", ["default", "juice", "galapagos"])
def test_fits_and_aic_match_r(glm_reference, name):
    data, r = oos.load(name), glm_reference[name]
    every = np.ones(len(data.features), bool)
    fit = Problems.of_responses(data.X, data.y, family=data.family).fit(every)
    assert_allclose(fit.coef[0], r["coef"], rtol=1e-7)
    # R's standard errors are from the weights of its last step but one.
    assert_allclose(fit.standard_errors[0], r["se"], rtol=1e-6)
    assert_allclose(fit.p_values[0], 2 * norm.sf(np.abs(r["coef"]) / r["se"]), rtol=1e-3)
    assert_allclose(fit.interval()[1][0], r["coef"] + norm.ppf(0.975) * np.array(r["se"]), 1e-5)
    ends = stats.all_subsets(data.X, data.y, family=data.family).deviance[[0, -1]]
    assert_allclose(ends, [r["null_deviance"], r["deviance"]], rtol=0, atol=1e-7)
    first = stats.steps_by_aic(data.X, data.y, family=data.family, direction="backward")[0]
    assert first.aic == pytest.approx(r["aic"], abs=1e-7)


@given(awkward())
def test_searches_equal_enumeration(case):
    X, y, family = case
    deviance, p = plain_deviance(X, y, family), X.shape[1]
    for name, search in SEARCHES.items():
        found, expected = search(X, y, family=family), plain_path(name, deviance, p)
        assert_allclose(found.deviance, [*map(deviance, expected)], rtol=1e-9, atol=1e-7)
        assert as_sets(found.included) == expected
    every = stats.all_subsets(X, y, family=family)
    assert_allclose(every.deviance, [*map(deviance, every.features)], rtol=1e-9, atol=1e-7)
    best, records = stats.best_subset(X, y, family=family), stats.floating(X, y, family=family)
    assert_allclose(records.deviance, [*map(deviance, records.features)], rtol=1e-9, atol=1e-7)
    assert (records.deviance >= best.deviance - 1e-7).all()


@families
@pytest.mark.parametrize("seed", range(4))
def test_pruning_and_splitting_lose_no_winner(family, seed, monkeypatch):
    X, y = correlated([40, 150][seed % 2], 11, family, seed)
    X[:, 10] = X[:, 0] - X[:, 1] + 0.5 * X[:, 10]
    every = stats.all_subsets(X, y, family=family)
    lowest = [every.deviance[every.size == size].min() for size in range(12)]
    if seed > 1:
        monkeypatch.setattr(tree, "BATCH_NUMBERS", 1000)
    found = stats.best_subset(X, y, family=family)
    assert_allclose(found.deviance, lowest, atol=1e-7)
    assert found.fits < 2**11 / 2
    short = stats.best_subset(X, y, family=family, max_size=3)
    assert short.features == found.features[:4]


@given(awkward())
def test_no_subset_beats_its_bound(case):
    X, y, family = case
    p, every = X.shape[1], stats.all_subsets(X, y, family=family)
    likelihoods = Likelihoods(X, y[None], np.ones((1, len(y))), FAMILIES[family])
    subsets = np.arange(2**p)[:, None] >> np.arange(p) & 1 > 0
    curvature = likelihoods.around(likelihoods.fit_each(True))
    assert (curvature.within(np.zeros(2**p, int), subsets)[1] <= every.deviance + 1e-7).all()


def decoy(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 10))
    X[:, 2] = (X[:, 0] + X[:, 1]) / np.sqrt(2) + 0.5 * X[:, 2]
    return X, draw(rng, 2 * (X[:, 0] + X[:, 1]), "binomial")


def test_forward_misses_the_best_pair_behind_a_decoy():
    for X, y in map(decoy, range(60)):
        best, greedy = (
            search(X, y, family="binomial", max_size=2)
            for search in (stats.best_subset, stats.forward)
        )
        assert best.features[2] == [0, 1]
        assert 2 in greedy.features[2]
        assert greedy.deviance[2] > best.deviance[2]


def test_floating_drops_the_decoy():
    assert stats.floating(*decoy(0), family="binomial").features[2] == [0, 1]


@families
@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
def test_steps_by_aic_end_where_no_move_gains(family, direction):
    X, y = correlated(120, 7, family)
    deviance = plain_deviance(X, y, family)
    steps = stats.steps_by_aic(X, y, family=family, direction=direction)
    for step in steps:
        expected = [deviance(set(step.features) ^ {j}) for j in range(7)]
        assert_allclose(step.deviance_after, expected, rtol=1e-10)
        assert_allclose(
            step.aic_after - step.aic,
            expected + np.where(step.included, -2, 2) - step.deviance,
            atol=1e-8,
        )
    assert (np.diff([step.aic for step in steps]) < 0).all()
    last = steps[-1]
    allowed = {"forward": ~last.included, "backward": last.included}.get(direction, ...)
    assert (last.aic_after[allowed] >= last.aic).all()
    assert subset_deviance(X, y, last.included, family=family) == pytest.approx(last.deviance)
    assert steps_along(X, y, last.included, family=family)[0].aic == pytest.approx(last.aic)


@families
@searches
def test_a_batch_equals_single_searches(family, search):
    X, y = correlated(50, 6, family)
    X[:, 5] = np.arange(50) < 2  # constant in some halves, and separating in others
    used, responses = random_halves(50, 6), np.array([np.roll(y, shift) for shift in range(6)])
    batches = [
        (Problems.of_rows(X, y, used, family=family), [(X[u], y[u]) for u in used]),
        (Problems.of_responses(X, responses, family=family), [(X, each) for each in responses]),
    ]
    for problems, tables in batches:
        paths = problems.search(search)
        for i, table in enumerate(tables):
            alone = SEARCHES[search](*table, family=family)
            assert_allclose(paths.deviance[i], alone.deviance, atol=1e-7)
            assert np.array_equal(paths.included[i], alone.included)
        assert_allclose(problems.fit(paths.at(3)).deviance, paths.deviance[:, 3], atol=1e-7)


@pytest.mark.parametrize("name", ["default", "juice", "galapagos"])
def test_the_full_model_is_validated_as_in_r(glm_reference, name):
    data, r = oos.load(name), glm_reference[name]
    folds = np.arange(len(data.y)) % 10
    for loss in ("deviance", "squared", "zero_one"):
        if f"cv_{loss}" in r:
            found = stats.cross_validate_search(
                data.X, data.y, family=data.family, folds=folds, loss=loss
            )
            assert found.error[-1] == pytest.approx(r[f"cv_{loss}"], rel=1e-7)


@families
@searches
def test_the_search_is_redone_in_each_fold(family, search):
    X, y = correlated(48, 5, family)
    X[:, 4] = np.arange(48) == 0
    learner = stats.Logistic() if family == "binomial" else stats.Poisson()
    found = stats.cross_validate_search(X, y, search=search, family=family, folds=4)
    separated = np.zeros(6)
    for fold in range(4):
        seen = found.folds != fold
        alone = SEARCHES[search](X[seen], y[seen], family=family)
        separated += alone.separated
        for size, columns in enumerate(alone.features):
            assert found.chosen(size)[fold] == columns
            expected = learner.fit(X[seen][:, columns], y[seen]).predict(X[~seen][:, columns])
            assert_allclose(found.predictions[size, ~seen], expected, rtol=1e-7)
    assert np.array_equal(found.separated_folds, separated)
    assert found.deficient_folds[-1] == 1
    whole = stats.cross_validate(learner, X, y, folds=4)
    assert (found.loss, found.error[-1]) == ("deviance", pytest.approx(whole.error))


@searches
def test_folds_are_stratified_and_may_lack_a_class(search):
    X = correlated(20, 4, "binomial")[0]
    validate = partial(stats.cross_validate_search, X, search=search)
    even = validate(["a", "b"] * 10, family="binomial", loss="zero_one")
    assert np.bincount(even.folds[::2]).tolist() == [1] * 10
    assert even.error[0] == 0.5
    rare = validate(np.arange(20) == 3, family="binomial")
    assert (rare.one_class_folds == 1).all()
    assert rare.errors[:, 3] == pytest.approx(-2 * np.log(1e-15))
    assert validate(np.zeros(20), family="poisson").error == pytest.approx(0, abs=1e-9)
    with pytest.raises(ValueError, match="loss must be one of"):
        validate(np.zeros(20), family="poisson", loss="zero_one")


@families
def test_forward_among_many_features_equals_plain_fits(family):
    X, y = correlated(40, 60, family)
    deviance, found = plain_deviance(X, y, family), stats.forward(X, y, family=family, max_size=3)
    for before, after in zip(found.features, found.features[1:], strict=False):
        others = [{*before, j} for j in range(60) if j not in before]
        assert set(after) == first_lowest(deviance, others)
    assert_allclose(found.deviance, [*map(deviance, found.features)], rtol=1e-9)


@pytest.mark.parametrize("search", [*SEARCHES.values(), stats.floating])
def test_separation_and_constant_responses_get_answers(search):
    X = np.column_stack([[3, 1, 4, 1, 5, 2], np.arange(6)])
    found = search(X, ["no"] * 3 + ["yes"] * 3, family="binomial")
    assert found.features[1] == [1]
    assert found.deviance.tolist() == [pytest.approx(12 * np.log(2)), 0, 0]
    assert found.separated.tolist() == [False, True, True]
    for family in KINDS:
        found = search(X, np.zeros(6), family=family)
        assert (found.features, found.deviance.tolist()) == ([[], [0], [0, 1]], [0, 0, 0])


def test_a_separated_fit_has_no_standard_errors():
    fit = Problems.of_responses(np.arange(6), np.arange(6) > 2, family="binomial").fit([True])
    assert_allclose(fit.predict([0, 5]), [[0, 1]], atol=1e-12)
    with pytest.raises(stats.Undefined, match="separates"):
        _ = fit.standard_errors


def test_results_name_their_measure():
    X, y = correlated(30, 4, "binomial")
    found, squares = stats.forward(X, y, family="binomial"), stats.forward(X, y)
    assert list(found.to_frame()) == ["size", "deviance", "separated", "features"]
    assert list(squares.to_frame()) == ["size", "rss", "features"]
    assert squares.deviance is squares.rss
    with pytest.raises(AttributeError, match=r"Use \.deviance"):
        _ = found.rss


def test_limits_and_bad_input_are_named(monkeypatch):
    X, y = correlated(100, 36, "binomial")
    with pytest.raises(stats.Undefined, match="stops at 35 features, and there are 36"):
        stats.best_subset(X, y, family="binomial")
    with pytest.raises(stats.Undefined, match="up to 15 features"):
        stats.all_subsets(X[:, :16], y, family="binomial")
    monkeypatch.setattr(branch_and_bound_glm, "MOST_PERFECT_FITS", 50)
    with pytest.raises(stats.Undefined, match="More than 50 subsets fit these rows perfectly"):
        stats.best_subset(X[:35, 4:29], y[:35], family="binomial")
    with pytest.raises(ValueError, match="family must be one of"):
        stats.forward(X, y, family="logit")
    with pytest.raises(stats.Undefined, match="two values"):
        stats.forward(X, np.arange(100) % 3, family="binomial")
    with pytest.raises(stats.Undefined, match="whole numbers"):
        stats.backward(X, y - 0.5, family="poisson")


def test_one_separating_feature_among_many_is_found():
    X = correlated(200, 25, "binomial")[0]
    assert stats.best_subset(X, X[:, 7] > 0, family="binomial").features[1] == [7]


@pytest.mark.parametrize("search", [*SEARCHES.values(), stats.floating, stats.all_subsets])
def test_progress_never_falls(search):
    shares = []
    with listening(shares.append):
        search(*correlated(3000, 9, "binomial"), family="binomial")
    assert len(shares) > 3
    assert np.diff([0, *shares, 1]).min() > -1e-12
