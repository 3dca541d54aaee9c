"""Subset searches beside R's leaps and glm.fit and beside mlxtend, and on larger inputs."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from outofsample.data.bundled import load
from outofsample.stats import criteria
from outofsample.stats.subsets.batched import Problems
from outofsample.stats.subsets.exhaustive import all_subsets, best_subset
from outofsample.stats.subsets.resampling import (
    cross_validate_search,
    search_degrees_of_freedom,
    selection_leak,
)
from outofsample.stats.subsets.steps import steps_along, steps_by_aic, subset_deviance
from outofsample.stats.subsets.stepwise import backward, floating, forward
from tests.benchmarks.timing import Row, median_ms
from tests.stats.subsets.oracles import random_halves


def correlated(n, p):
    """Every pair of features has correlation 0.5, and the first five matter."""
    rng = np.random.default_rng(p)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    return X, X[:, :5].sum(1) + 2 * rng.normal(size=n)


def yes_or_no(n, p):
    """The same features, with log odds of half the sum of the first five."""
    X, rng = correlated(n, p)[0], np.random.default_rng(0)
    return X, 1.0 * (rng.logistic(size=n) < X[:, :5].sum(1) / 2)


def nearly_dependent(n, p):
    """The last feature is within a millionth of another, and their difference matters."""
    X, y = correlated(n, p)
    difference = X[:, -1].copy()
    X[:, -1] = X[:, -2] + 1e-6 * difference
    return X, y + difference


def noise(count, n):
    return np.random.default_rng(0).normal(size=(count, n))


def r_ms(job, X, y):
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.csv"
        np.savetxt(table, np.column_stack([X, y]), delimiter=",")
        command = ["Rscript", Path(__file__).with_suffix(".R"), job, table]
        return float(subprocess.run(command, check=True, capture_output=True).stdout)


def mlxtend_ms(X, y):
    from mlxtend.feature_selection import SequentialFeatureSelector
    from sklearn.linear_model import LinearRegression

    selector = SequentialFeatureSelector(LinearRegression(), k_features=X.shape[1], cv=0)
    return median_ms(lambda: selector.fit(X, y))


def p_values_after_cp(X):
    n, p = X.shape
    problems = Problems.of_responses(X, noise(500, n))
    paths = problems.search("best")
    variance = criteria.noise_variance(paths.rss[:, -1:], p, n)
    sizes = criteria.pick(criteria.cp(paths.rss, np.arange(p + 1), n, variance), axis=1)
    return problems.fit(paths.at(sizes)).p_values


def search_halves(X, y, count, searches):
    problems = Problems.of_rows(X, y, random_halves(len(y), count))
    return [problems.search(search) for search in searches]


def beside_peers():
    hitters, cars = load("hitters"), load("cars")
    ms, peer_ms = median_ms(lambda: p_values_after_cp(cars.X)), r_ms("noise", cars.X, cars.y)
    yield Row("p-values after Cp, 500 noise replicates on the cars", ms, "leaps", peer_ms, 10)
    ms = median_ms(lambda: forward(hitters.X, hitters.y))
    yield Row("forward, Hitters", ms, "mlxtend", mlxtend_ms(hitters.X, hitters.y), 50)
    ms = median_ms(lambda: search_halves(cars.X, cars.y, 300, ["best", "forward", "backward"]))
    yield Row("three searches on 300 halves of the cars", ms)
    ms = median_ms(lambda: best_subset(noise(300, 40), noise(301, 300)[-1]))
    yield Row("best_subset, 300 × 40, pure noise", ms)
    by_qr, usual = (
        median_ms(partial(best_subset, *table(300, 30))) for table in (nearly_dependent, correlated)
    )
    yield Row("best_subset, 300 × 30, nearly dependent", by_qr, "correlated", usual, 1 / 10)


def logistic():
    best = partial(best_subset, family="binomial")
    for p in (12, 15):
        X, y = yes_or_no(400, p)
        ms, peer = median_ms(partial(best, X, y)), "glm.fit, scaled from 256 subsets"
        yield Row(f"logistic best_subset, 400 × {p}", ms, peer, r_ms("logistic", X, y), 100)
    ms = median_ms(partial(best, *yes_or_no(400, 25)))
    yield Row("logistic best_subset, 400 × 25", ms, "one second", 1000, 1)
    yield Row("logistic best_subset, 400 × 35", median_ms(partial(best, *yes_or_no(400, 35)), 0, 1))
    tables = {name: (load(name).X, load(name).y) for name in ("juice", "default")}
    for name, table in (tables | {"300 × 10": yes_or_no(300, 10)}).items():
        for search in (
            best_subset,
            forward,
            backward,
            floating,
            all_subsets,
            cross_validate_search,
        ):
            ms = median_ms(partial(search, *table, family="binomial"), 0.2)
            yield Row(f"logistic {search.__name__}, {name}", ms)


def odd_columns(X):
    return np.arange(X.shape[1]) % 2 == 1


# Each with the most features that it is timed on.
FUNCTIONS = {
    "best_subset": (best_subset, 40),
    "all_subsets": (all_subsets, 20),
    "forward": (forward, 100),
    "backward": (backward, 100),
    "floating": (floating, 100),
    "subset_deviance": (lambda X, y: subset_deviance(X, y, odd_columns(X)), 100),
    "steps_along": (lambda X, y: steps_along(X, y, odd_columns(X)), 100),
    "steps_by_aic": (steps_by_aic, 100),
    "cross_validate_search": (partial(cross_validate_search, search="forward"), 100),
    "forward on 20 halves": (lambda X, y: search_halves(X, y, 20, ["forward"]), 100),
    "selection_leak": (lambda X, y: selection_leak(X, noise(20, len(y)), max_size=5), 100),
    "search_degrees_of_freedom": (
        lambda X, y: search_degrees_of_freedom(X, y, noise(20, len(y)), sigma=1, search="forward"),
        100,
    ),
}


def on_larger_inputs():
    for name, (function, p) in FUNCTIONS.items():
        usual, tenfold = (
            median_ms(partial(function, *correlated(n, 14)), 0.2) for n in (800, 8000)
        )
        yield Row(f"{name}, 8,000 × 14", tenfold, "800 rows", usual, 1 / 12)
        ms = median_ms(partial(function, *correlated(50_000, p)), 0, least=1)
        yield Row(f"{name}, 50,000 × {p}", ms)


def rows():
    yield from beside_peers()
    yield from logistic()
    yield from on_larger_inputs()
