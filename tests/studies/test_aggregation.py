"""The claims of the lesson on combining, against plain refits, theory and scikit-learn."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.ensemble import StackingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.tree import DecisionTreeRegressor

from outofsample import stats
from outofsample.data.sources import CurveSource
from outofsample.experiment import Experiment
from outofsample.studies.aggregation.combination import (
    combination,
    drawing_grid,
    fold_labels,
    predictions,
    true_errors,
    without_fold,
)
from outofsample.studies.aggregation.library import BUILT_IN, library_of
from outofsample.studies.aggregation.many_samples import LEARNER_RUNS, RUNS, comparison
from outofsample.studies.aggregation.q_aggregation import ROWS, draw, fixed_candidates
from tests.lessons.reading import assert_no_rounding_shown, download
from tests.lessons.walking import check_screen, visit_to

PAIR = library_of(("degree1", "tree2"))
MIXED = library_of(("degree1", "tree2", "degree3", "neighbour"))
DEGREES = library_of(tuple(f"degree{d}" for d in range(8)))
STEPPED = CurveSource.named("line-step", 100, 0.25, 16)
SMALL = replace(STEPPED, n=30)


def mixed_in_sklearn():
    cubic = make_pipeline(PolynomialFeatures(3), LinearRegression())
    stump = DecisionTreeRegressor(max_leaf_nodes=2)
    return [LinearRegression(), stump, cubic, KNeighborsRegressor(1)]


def test_cross_fitted_predictions_match_sklearn():
    split, X = PredefinedSplit(fold_labels(SMALL)), SMALL.x[:, None]
    expected = [cross_val_predict(model, X, SMALL.y, cv=split) for model in mixed_in_sklearn()]
    np.testing.assert_allclose(predictions(SMALL, MIXED).held_out, expected, atol=1e-9)


def test_free_combination_matches_sklearn_stacking():
    stacked = StackingRegressor(
        list(zip("abcd", mixed_in_sklearn(), strict=True)),
        LinearRegression(fit_intercept=False),
        cv=PredefinedSplit(fold_labels(SMALL)),
    ).fit(SMALL.x[:, None], SMALL.y)
    found = combination(SMALL, MIXED, 4, "free")
    np.testing.assert_allclose(found.weights, stacked.final_estimator_.coef_, atol=1e-8)
    expected = stacked.predict(drawing_grid(SMALL)[:, None])
    np.testing.assert_allclose(found.on_grid, expected, atol=1e-8)


def test_drawn_fold_fits_match_numpy():
    seen = fold_labels(SMALL) != 2
    line = np.polyval(np.polyfit(SMALL.x[seen], SMALL.y[seen], 1), drawing_grid(SMALL))
    np.testing.assert_allclose(without_fold(SMALL, PAIR, 2)[0], line, atol=1e-10)


def test_true_errors_match_a_brute_force_integral():
    x = np.linspace(-1, 1, 200_000)
    fits = [base.model.fit(SMALL.x, SMALL.y).predict(x) for base in MIXED]
    expected = np.mean((fits - SMALL.truth(x)) ** 2, axis=1)
    np.testing.assert_allclose(true_errors(SMALL, MIXED), expected, rtol=3e-3)


def test_comparison_matches_plain_refits_of_its_first_sample():
    x, y = (each[0] for each in SMALL.samples(RUNS))
    folds, new = fold_labels(SMALL), np.linspace(-1, 1, 20_000)
    held_out = [stats.cross_validate(each.model, x, y, folds=folds).predictions for each in MIXED]
    fresh = np.array([base.model.fit(x, y).predict(new) for base in MIXED])
    alone = np.mean((fresh - SMALL.truth(new)) ** 2, axis=1)
    picked = np.sum((held_out - y) ** 2, axis=1).argmin()
    expected = {"best": alone.min(), "pick": alone[picked]}
    for rule in ("simplex", "q", "free"):
        weights = stats.stack(np.transpose(held_out), y, weights=rule).weights
        expected[rule] = np.mean((weights @ fresh - SMALL.truth(new)) ** 2)
    found = {name: errors[-1, 0] for name, errors in comparison(SMALL, MIXED, True).errors.items()}
    assert found == pytest.approx(expected, rel=0.03)


def test_a_draft_is_the_start_of_the_full_comparison():
    draft, full = comparison(STEPPED, PAIR, True), comparison(STEPPED, PAIR)
    np.testing.assert_allclose(draft.errors["q"], full.errors["q"][:, : draft.runs])


def test_real_splits_score_a_line_as_leave_one_out_does():
    cars = CurveSource.named("auto", 0, 0, 16)
    errors = comparison(cars, library_of(("degree1",))).errors["pick"][0]
    expected = stats.cross_validate(stats.Polynomial(1), cars.x, cars.y, folds=cars.n).mse
    assert errors.mean() == pytest.approx(expected, abs=3 * errors.std() / RUNS**0.5)


def test_combining_beats_every_candidate_as_theory_says():
    runs = comparison(STEPPED, PAIR)
    # The best line leaves 1/16 of a unit step, and estimating it adds a little.
    assert runs.median("best")[1] == pytest.approx(0.064, abs=0.001)
    assert 0.010 < runs.median("simplex")[1] < 0.014
    assert min(runs.wins(rule, "best", 2) for rule in ("simplex", "q", "free")) > 0.95 * RUNS
    assert runs.wins("pick", "best", 2) == 0


def test_with_many_rows_the_simplex_reaches_the_best_mixture_in_theory():
    # The line misses by 1/16 and the tree by 1/12, and their misses have inner product −1/16.
    found = combination(replace(STEPPED, n=50_000), PAIR, 2, "simplex")
    assert found.weights[0] == pytest.approx(7 / 13, abs=0.01)
    assert found.true_error == pytest.approx(1 / 208, rel=0.06)


def test_free_weights_lose_among_nested_polynomials():
    runs = comparison(CurveSource.named("line", 50, 0.25, 16), DEGREES)
    for rule, expected in {"free": 0.0084, "simplex": 0.0032}.items():
        low, high = runs.median_limits(rule, 8)
        assert low < expected < high
    assert runs.wins("simplex", "free", 8) > 0.8 * RUNS


def test_q_aggregation_ignores_many_poor_learners():
    errors = fixed_candidates(16, 50, "first").errors
    assert errors["simplex"].mean == pytest.approx(0.076, abs=1.5 * errors["simplex"].margin)
    assert errors["q"].mean < 1e-12


def test_between_two_candidates_the_errors_match_theory():
    # The simplex fits one coefficient, at a cost of σ²/n. Q-aggregation doubles that coefficient.
    errors = fixed_candidates(16, 2, "between").errors
    for rule, expected in {"simplex": 1 / ROWS, "q": 4 / ROWS}.items():
        assert errors[rule].mean == pytest.approx(expected, abs=1.5 * errors[rule].margin)
    assert errors["pick"].mean == pytest.approx(1)


def test_q_weights_among_many_match_slsqp():
    candidates, y = draw(16, 0, 5, "between")
    alone = np.mean((candidates - y) ** 2, axis=1)
    expected = minimize(
        lambda w: np.mean((w @ candidates - y) ** 2) + w @ alone,
        np.full(5, 0.2),
        bounds=[(0, 1)] * 5,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        tol=1e-13,
    ).x
    np.testing.assert_allclose(fixed_candidates(16, 5, "between").weights["q"], expected, atol=1e-5)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(2, 40), st.integers(1, len(BUILT_IN)))
def test_a_wider_choice_of_weights_never_scores_worse(seed, n, count):
    curve = CurveSource.named("sine", n, 0.25, seed)
    scores = [combination(curve, BUILT_IN, count, r).score for r in ("simplex", "q", "pick")]
    assert np.all(np.diff(scores) >= -1e-9 * scores[-1])


def test_in_sample_weights_all_go_to_the_learner_that_memorises():
    in_sample = combination(STEPPED, MIXED, 4, "simplex", cross_fitted=False)
    np.testing.assert_array_equal(in_sample.weights, [0, 0, 0, 1])
    assert in_sample.true_error > 3 * combination(STEPPED, MIXED, 4, "simplex").true_error


def test_no_ticks_is_explained():
    explanations = check_screen(visit_to("aggregation", ticked=[]))
    assert set(explanations) == {"There is nothing to combine yet. Tick at least one learner."}


def test_a_notebook_learner_joins_and_matches_our_own_neighbour():
    experiment = Experiment(learner=KNeighborsRegressor(1))
    screen = visit_to("aggregation", experiment=experiment).screen()
    library = library_of(screen.values["ticked"], experiment.own_learner)
    assert (library[0].label, screen.values["combined"]) == ("KNeighborsRegressor", len(library))
    np.testing.assert_allclose(*predictions(SMALL, library).held_out[[0, -1]])
    assert comparison(SMALL, library[:2]).runs == LEARNER_RUNS
    for view in screen.lesson.views:
        assert check_screen(visit_to("aggregation", view.name, experiment=experiment)) == []


@pytest.mark.parametrize(("name", "label"), [("tree8", "8-leaf tree"), ("degree0", "Mean")])
def test_a_tick_in_a_scene_adds_its_learner_and_drops_none(name, label):
    screen = visit_to("aggregation", scene="two-wrongs", ticked=["degree1", "tree2", name]).screen()
    assert set(download(screen, "weights")["Learner"]) == {"Line", "2-leaf tree", label}


@pytest.mark.parametrize("view", ["weights", "crossfit", "leak", "samples"])
def test_the_sentence_names_what_is_left_out(view):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(15, 4)), columns=[*"abcy"])
    experiment = Experiment(data=frame, learner=LinearRegression())
    visit = visit_to(
        "aggregation", view, experiment=experiment, ticked=["own", "degree1", "tree2"], combined=2
    )
    sentence = visit.screen().content("sentence-0")
    assert "The slider leaves out 2-leaf tree." in sentence
    only = experiment.own_data.curve_input
    assert f"LinearRegression, like the rest, is given only the input {only}." in sentence


@pytest.mark.parametrize("view", ["weights", "crossfit", "leak", "samples"])
def test_without_noise_no_rounding_error_is_shown(view):
    assert_no_rounding_shown(visit_to("aggregation", view, shape="plain", sigma=0).screen())


def test_downloads_hold_names_and_values():
    def of(view, figure):
        settings = {"curve": "line-step", "n": 30, "ticked": [base.name for base in MIXED]}
        return download(visit_to("aggregation", view, **settings).screen(), figure)

    split, X = PredefinedSplit(fold_labels(SMALL)), SMALL.x[:, None]
    held_out = [cross_val_predict(model, X, SMALL.y, cv=split) for model in mixed_in_sklearn()]
    weights = stats.stack(np.transpose(held_out), SMALL.y).weights
    for table in (of("weights", "weights"), of("leak", "cross_fitted_weights")):
        assert table["Learner"].tolist() == ["Line", "2-leaf tree", "Degree 3", "Neighbour"]
        np.testing.assert_allclose(table["Weight"], weights, atol=1e-7)
    np.testing.assert_array_equal(
        of("weights", "errors")["True error"][:4], true_errors(SMALL, MIXED)
    )
    np.testing.assert_array_equal(
        of("samples", "errors_by_sample")["Unconstrained"],
        comparison(SMALL, MIXED, False).errors["free"][-1],
    )
