"""Every method on the same folds, against scikit-learn's and mlxtend's pipelines."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsRegressor

from outofsample import stats
from outofsample.stats.comparison import methods
from tests.pipelines import Pipelines

FOLDS = np.arange(62) % 3  # of unequal sizes


def table(family, n=82, p=3):
    rng = np.random.default_rng(5)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    signal = 0.8 * X[:, 0] - 0.5 * X[:, 1]
    responses = {
        "gaussian": signal + rng.normal(size=n),
        "binomial": 1.0 * (rng.logistic(size=n) < signal),
        "poisson": 1.0 * rng.poisson(np.exp(signal)),
    }
    return 7 + X * np.geomspace(0.1, 100, p), responses[family]


@pytest.mark.parametrize("family", ["gaussian", "binomial", "poisson"])
def test_curves_and_test_errors_are_those_of_pipelines(family):
    (X, new), (y, fresh) = (np.split(each, [62]) for each in table(family))
    found, peer = stats.compare(X, y, family=family, folds=FOLDS), Pipelines(family)
    assert list(found.left_out) == ["pls"] * (family != "gaussian")
    for name, method in found.methods.items():
        if (name, family) == ("lasso", "poisson"):
            continue  # scikit-learn has none
        errors = peer.fold_errors(name, method.pick, X, y, FOLDS)
        expected = np.average(errors, weights=np.bincount(FOLDS)), errors.std(ddof=1) / np.sqrt(3)
        assert (method.error, method.standard_error) == pytest.approx(expected, rel=1e-5), name
        if method.parameter:
            at = len(method.grid) // 3
            elsewhere = peer.error(name, method.grid[at].item(), X, y, FOLDS)
            assert method.curve[at] == pytest.approx(elsewhere, rel=1e-5), name
            assert method.error == pytest.approx(method.curve.min())
        tested = peer.loss(peer.fit(name, method.pick, X, y), new, fresh)
        assert method.test(new, fresh).error == pytest.approx(tested, rel=1e-5), name
    assert found[found.winner].error == pytest.approx(found.to_frame().error.min())


def test_nested_validation_is_a_comparison_inside_each_fold():
    X, y = table("gaussian", 62, 5)
    folds = np.arange(62) % 4
    found = stats.nested_cross_validate(X, y, folds=folds)
    for fold, (seen, rows) in enumerate(PredefinedSplit(folds).split()):
        inner = stats.compare(X[seen], y[seen], folds=folds[seen])
        winner = inner[inner.winner]
        assert (found.winners[fold], found.inner_errors[fold]) == (inner.winner, winner.error)
        assert found.predictions[rows] == pytest.approx(winner.predict(X[rows]))
    with pytest.raises(stats.Undefined, match="at least 3 folds"):
        stats.nested_cross_validate(X, y, folds=2)


def test_on_noise_only_the_winner_s_own_score_beats_the_noise():
    rng, own, nested = np.random.default_rng(0), [], []
    for _ in range(12):
        X, y = rng.normal(size=(40, 8)), rng.normal(size=40)
        found = stats.compare(X, y, folds=4)
        own.append(found[found.winner].error - found["empty"].error)
        nested.append(stats.nested_cross_validate(X, y, folds=4).error - found["empty"].error)
    assert np.mean(own) < 0 < np.mean(nested)


@pytest.mark.parametrize(
    ("family", "learner"), [("gaussian", KNeighborsRegressor()), ("binomial", GaussianNB())]
)
def test_a_learner_of_one_s_own_gets_the_same_folds(family, learner):
    (X, new), (y, fresh) = (np.split(each, [62]) for each in table(family))
    own = stats.compare(X, y, family=family, folds=FOLDS, learner=learner)["own"]
    how = "predict" if family == "gaussian" else "predict_proba"
    held_out = cross_val_predict(learner, X, y, cv=PredefinedSplit(FOLDS), method=how)
    likelihood = held_out[np.arange(62), y.astype(int)] if held_out.ndim > 1 else None
    losses = (y - held_out) ** 2 if likelihood is None else -2 * np.log(likelihood)
    assert own.error == pytest.approx(losses.mean())
    expected = Pipelines(family).loss(learner.fit(X, y), new, fresh)
    assert own.test(new, fresh).error == pytest.approx(expected)


def test_a_data_frame_s_names_and_classes():
    X, y = table("binomial")
    frame, answers = pd.DataFrame(X, columns=[*"abc"]), np.where(y, "Yes", "No")
    with pytest.raises(ValueError, match='family="binomial"'):
        stats.compare(frame, answers)
    full = stats.compare(frame, answers, family="binomial", folds=3)["full"]
    assert full.named_coef == pytest.approx(stats.Logistic().fit(frame, y).named_coef)


def test_a_wide_table_leaves_out_what_cannot_run():
    X, y = table("gaussian", 40, 150)
    found = stats.compare(X, y + 3 * X[:, 0] / X[:, 0].std(), folds=4)
    assert list(found.left_out) == ["full", "best"] and found.winner in ("forward", "lasso")
    with pytest.raises(stats.Undefined, match="30 rows cannot determine 151 coefficients"):
        found["full"]


def test_a_huge_yes_no_table_is_not_searched(monkeypatch):
    monkeypatch.setattr(methods, "MOST_SEARCH_WORK", 82 * 3 * 3 - 1)
    found = stats.compare(*table("binomial"), family="binomial", folds=3)
    assert list(found.left_out) == ["best", "forward", "pls"]
    assert "82 rows of 3 features take it too long" in found.left_out["forward"]


def test_a_slow_proof_is_left_out_where_a_quick_one_of_the_same_size_is_not(monkeypatch):
    monkeypatch.setattr(methods, "MOST_TREE_WORK", 3e5)
    rng = np.random.default_rng(0)
    X, luck = rng.normal(size=(600, 14)) + rng.normal(size=(600, 1)) / 2, rng.logistic(size=600)
    for slopes, slow in (np.full(14, 0.4), True), (0.6 ** np.arange(14), False):
        found = stats.compare(X, X @ slopes > luck, family="binomial", folds=3)
        assert list(found.left_out) == ["best"] * slow + ["pls"]


def test_groups_terms_names_and_classes():
    X, y = table("binomial", 60, 4)
    frame, said, group = (
        pd.DataFrame(X, columns=[*"abcd"]),
        np.where(y, "yes", "no"),
        [*range(20)] * 3,
    )
    found = stats.compare(frame, said, family="binomial", folds=4, groups=group, terms=[*"abbc"])
    assert (found.folds.reshape(3, 20) == found.folds[:20]).all()
    best = found["best"]
    assert best.grid.tolist() == [0, 1, 2, 3] and (best.coef[2] == 0) == (best.coef[3] == 0)
    no = frame[said == "no"]
    expected = -2 * np.log(1 - best.predict(no)).mean()
    assert best.test(no[[*"dcba"]], ["no"] * len(no)).error == pytest.approx(expected)
    with pytest.raises(ValueError, match="only the classes"):
        best.test(frame, y)
    with pytest.raises(ValueError, match="hold each row out once"):
        stats.compare(X, y, folds=stats.forward_folds(60))
