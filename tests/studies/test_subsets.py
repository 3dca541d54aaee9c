import csv
from inspect import unwrap
from itertools import combinations
from math import comb

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from outofsample import stats
from outofsample.data.dataset import Dataset
from outofsample.data.sources import TableSource
from outofsample.experiment import Experiment
from outofsample.folders import ASSETS
from outofsample.lessons.subsets import halves
from outofsample.stats.arrays import Undefined
from outofsample.studies.common.paths import available, chosen, path, too_slow
from outofsample.studies.subsets import references
from outofsample.studies.subsets.cloud import clouds, rank_of_subset
from outofsample.studies.subsets.comparison import correlations, gaps
from outofsample.studies.subsets.cost import nodes_visited
from outofsample.studies.subsets.halves import half, miss_rates, next_differing
from outofsample.studies.subsets.residuals import fitted, groups, shown_rows
from outofsample.studies.subsets.sizes import scores, validated_search, validation
from outofsample.studies.subsets.steps import aic_by_size
from tests.lessons.reading import sentence
from tests.lessons.walking import visit_to

SEEDS = st.integers(0, 10_000)


def source(name, n=100, p=10, sigma=0.5, seed=16):
    return TableSource.named(name, n, p, sigma, seed)


def lstsq_fitted(X, y, at=None):
    coef = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y)[0]
    return coef[0] + (X if at is None else at) @ coef[1:]


def every_rss(X, y, size):
    subsets = combinations(range(X.shape[1]), size)
    return {on: np.sum((y - lstsq_fitted(X[:, on], y)) ** 2) for on in subsets}


@pytest.mark.parametrize("name", ["hitters", "cars"])
def test_gaps_match_leaps(reference, name):
    in_r = {search: np.array(found["rss"]) for search, found in reference[name]["paths"].items()}
    for search in ("forward", "backward"):
        expected = in_r[search] / in_r["exhaustive"] - 1
        assert_allclose(gaps(source(name)).shares[search], expected, atol=1e-9)


def test_gaps_are_shares_of_the_total_where_the_best_fits_exactly():
    table = source("decoy", sigma=0)
    rss = path(table, "forward").rss
    assert gaps(table).of_total
    assert_allclose(gaps(table).shares["forward"][2], rss[2] / rss[0])


@given(seed=SEEDS, ticked=st.sets(st.integers(0, 4)))
def test_cloud_and_standing_equal_brute_force(seed, ticked):
    table = source("decoy", 20, 5, seed=seed)
    rss = every_rss(table.data.X, table.data.y, len(ticked))
    for cloud, holds in zip(clouds(table, "x3"), (False, True), strict=True):
        expected = sorted(value for on, value in rss.items() if (2 in on) == holds)
        assert_allclose(np.sort(cloud.deviance[cloud.size == len(ticked)]), expected)
    yours = rss[tuple(sorted(ticked))]
    found = rank_of_subset(table, tuple(f"x{j + 1}" for j in sorted(ticked)))
    assert found.deviance == pytest.approx(yours)
    assert found.better == sum(value < yours for value in rss.values())


def test_bins_hold_the_binomial_counts_and_start_at_the_path_of_leaps(reference):
    lacking, holding = clouds(source("hitters"), "CRBI")
    assert np.bincount(lacking.size, lacking.count).tolist() == [comb(18, d) for d in range(19)]
    assert np.bincount(holding.size, holding.count)[1:].tolist() == [comb(18, d) for d in range(19)]
    for size in range(1, 7):
        best = reference["hitters"]["paths"]["exhaustive"]["rss"][size]
        assert abs(holding.deviance[holding.size == size].min() - best) <= holding.bin_height / 2


def test_correlations_match_numpy():
    data = source("hitters").data
    assert_allclose(correlations(source("hitters")), np.corrcoef(data.X.T, data.y), atol=1e-12)


def test_cheddar_steps_match_extract_aic(reference):
    in_r = {tuple(m["features"]): m["extract_aic"] for m in reference["cheddar"]["models"]}
    found = aic_by_size(source("cheddar"), "forward")
    assert found.aic[: found.stop + 1].round(2).tolist() == [168.29, 144.89, 140.65]
    assert_allclose(found.at(0).aic, [in_r["H2S",], in_r["Lactic",], in_r["Acetic",]])
    assert_allclose(found.at(2).aic, [in_r["Acetic", "H2S", "Lactic"]])


@given(seed=SEEDS, direction=st.sampled_from(["forward", "backward"]))
def test_walk_stops_where_the_search_by_aic_does(seed, direction):
    table = source("sparse", 25, 6, seed=seed)
    last = stats.steps_by_aic(table.data.X, table.data.y, direction=direction)[-1]
    found = aic_by_size(table, direction)
    assert found.stop == last.included.sum()
    assert found.aic[found.stop] == pytest.approx(last.aic)


def test_forward_steps_go_on_with_more_features_than_rows_until_a_fit_is_exact():
    found = aic_by_size(source("noise", 8, 12), "forward")
    assert len(found.at(5).terms) == 7
    with pytest.raises(Undefined, match="From size 6 on"):
        found.at(6)


def test_miss_rates_are_within_four_standard_errors_of_leaps(reference):
    in_r, rates = reference["cars"]["shares_of_5000"], miss_rates(False)
    ours = {
        "forward_differs": rates.anywhere["forward"].mean,
        "backward_differs": rates.anywhere["backward"].mean,
        "forward_misses_pair": rates.by_size["forward"].mean[2],
    }
    for name, share in ours.items():
        error = np.sqrt(in_r[name] * (1 - in_r[name]) * (1 / rates.halves + 1 / 5000))
        assert abs(share - in_r[name]) < 4 * error


@pytest.mark.parametrize(("seed", "size"), [(0, 2), (16, 7), (5, 14), (2**31 - 1, 2)])
def test_next_half_is_the_first_where_single_searches_differ(seed, size):
    def differs(seed):
        shares = gaps(half(seed % 2**31)).shares
        missed = shares["forward"] + shares["backward"] > 0
        return missed.any() if size == 14 else missed[size]  # none can differ at the full size

    expected = next(later for later in range(seed + 1, seed + 99) if differs(later))
    assert next_differing(seed, size) == expected % 2**31


def test_the_button_hands_its_half_to_the_other_views():
    visit = visit_to("subsets", "halves")
    assert visit.change(visit.screen().call(halves.next_half)) == []
    visit.go(view="features")
    assert visit.experiment.table == "cars-half"
    assert "in place of" in sentence(visit)


def test_cost_counts_the_fits_of_a_search_on_a_table_that_wide():
    wide = source("decoy", p=30).data
    assert (
        nodes_visited(source("decoy"), 30) == stats.best_subset(wide.X, wide.y).fits < 2**30 / 1e4
    )
    assert "takes 466 fits" in sentence(visit_to("subsets", "cost"))


@pytest.mark.parametrize(("name", "picks"), [("cars", [12, 10, 14]), ("hitters", [10, 6, 11])])
def test_picks_are_the_published_ones(name, picks):
    found = scores(source(name), 10).picks
    assert [found["cp"], found["bic"], found["adjusted"]] == picks


def test_scores_match_leaps(reference):
    found, in_r, n = scores(source("hitters"), 10), reference["hitters"], 263
    assert_allclose(n * found.rules["cp"][1:] / found.variance - n + 2, in_r["leaps_cp"])
    adjusted = found.rules["adjusted"]
    assert_allclose(1 - adjusted[1:] / adjusted[0], in_r["adjusted_r2"])


def test_a_duplicated_feature_leaves_the_noise_estimate_as_it_was():
    data = source("cheddar").data
    twice = Dataset("twice", "y", (*data.features, "copy"), data.X[:, [0, 1, 2, 1]], data.y)
    doubled = TableSource.named("own", 0, 0, 0, 16, twice)
    assert scores(doubled, 5).variance == pytest.approx(scores(source("cheddar"), 5).variance)


@pytest.mark.parametrize("n", [9, 23])  # searched a partition at a time, and all together
def test_validation_equals_brute_force_inside_each_fold(n):
    table = source("decoy", n, 5)
    X, y = table.data.X, table.data.y
    errors, other = np.zeros((4, 6)), np.zeros(6)
    for partition, labels in enumerate(stats.assign_folds(n, 4, table.rng("folds"), repeats=4)):
        for fold, size in np.ndindex(4, 6):
            out = labels == fold
            rss = every_rss(X[~out], y[~out], size)
            on = min(rss, key=rss.get)
            predicted = lstsq_fitted(X[~out][:, on], y[~out], X[out][:, on])
            errors[partition, size] += np.sum((y[out] - predicted) ** 2) / n
            other[size] += [f"x{j + 1}" for j in on] != chosen(table, "best", size)
    found = validation(table, 4, draft=True)
    assert_allclose(found.errors, errors, rtol=1e-7)
    assert_allclose(found.other_features, other / 16)
    assert_array_equal(found.picks, errors.argmin(1))
    assert_allclose(validation(table, 4, draft=False).errors[:4], errors, rtol=1e-7)


def test_forward_stands_in_where_the_folds_are_too_small_for_best_subset():
    table = source("decoy", 32, 30)
    assert available(table)[0] == "best"
    assert validated_search(table, 2) == "forward"


@pytest.mark.parametrize("name", ["cars", "cars-dollars"])
def test_fitted_values_on_both_scales_match_numpy(name):
    table, price = source(name), source("cars-dollars").data.y
    X = table.data.X[:, path(table, "best").included[10]]
    assert_allclose(fitted(table, False).fitted[10], lstsq_fitted(X, price), rtol=1e-8)
    assert_allclose(fitted(table, True).fitted[10], lstsq_fitted(X, np.log(price)), rtol=1e-8)


def test_makes_and_doors_agree_with_the_file():
    with (ASSETS / "data" / "car_prices.csv").open() as lines:
        cars = list(csv.DictReader(lines))
    assert len(shown_rows(source("cars"))) == len(cars)
    assert len(groups(source("cars"))) == 6
    for make, rows in groups(source("cars")).items():
        assert rows.tolist() == [i for i, car in enumerate(cars) if car[make] == "1"]
    for car in cars:
        assert int(car["Doors"]) == 4 - 2 * (int(car["convertible"]) + int(car["coupe"]))


def test_a_search_of_a_long_yes_no_table_is_refused_at_once():
    def table(n, p, family):
        names = tuple(f"x{j}" for j in range(p))
        data = Dataset("long", "y", names, np.zeros((n, p)), np.arange(n) % 2.0, family=family)
        return TableSource("own", n, 0, 0, data, p)

    with pytest.raises(Undefined, match="Offer at most 46 features"):
        path(table(50_000, 47, "binomial"), "forward")
    for served in (50_000, 46, "binomial"), (5_000, 100, "poisson"), (50_000, 47, "gaussian"):
        assert not too_slow(table(*served))


def test_every_partition_of_a_long_table_is_validated_as_on_its_rows():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((13_000, 8))
    y = X[:, 0] + rng.standard_normal(len(X))
    table = TableSource("own", len(y), 0, 0, Dataset("long", "y", tuple("abcdefgh"), X, y), 8)
    found = validation(table, 5, draft=False)
    labels = stats.assign_folds(len(y), 5, table.rng("folds"), repeats=len(found.errors))
    expected = stats.cross_validate_search(X, y, folds=labels)
    assert_allclose(found.errors, expected.error.T, rtol=1e-10)
    other = (expected.included != path(table, "best").included).any(-1).mean((0, 1))
    assert_allclose(found.other_features, other)


@pytest.mark.parametrize("whole", [False, True])
def test_a_long_tables_reference_levels_are_judged_as_on_its_rows(whole, monkeypatch):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.standard_normal((13_000, 5)) + 9, columns=list("abcde"))
    level = rng.choice(4, len(frame), p=[0.5, 0.3, 0.19, 0.01])
    frame["kind"] = np.array(list("pqrs"))[level]
    frame["y"] = frame.a + 0.03 * frame.b + 0.2 * (level == 1) + rng.standard_normal(len(frame))
    table = Experiment(data=frame).table_source()
    assert references._fewer_rows(table).n < 100
    found = [references.bic_pick(table, "kind", each, whole) for each in "pqrs"]
    monkeypatch.setattr(references, "_fewer_rows", lambda table: table)
    for each, pick in zip("pqrs", found, strict=True):
        expected = unwrap(references.bic_pick)(table, "kind", each, whole)
        for part in "features", "deviance", "own", "effects", "full_effects":
            assert_allclose(getattr(pick, part), getattr(expected, part), 1e-9)
