"""The view of how far each method's answer moves under resampling."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Choice, Slider
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import cursor, dots, layer, line, vline
from outofsample.live.words import count, number, strong, tex
from outofsample.studies.shrinkage.slopes import leading, units
from outofsample.studies.shrinkage.stability import (
    METHODS,
    MOST_ROWS,
    freedoms,
    movement,
    search_on_halves,
)

from ..drawings.axes import error_axis
from . import common
from .common import LABELS, LOOKS, SEARCH_LABELS

_SHOWN = 6
_SHRINKERS = LABELS | {"components": "Principal components"}

FREEDOM = Slider("freedom", "Degrees of freedom", freedoms, default=4)
COMPARED = Choice("rival", "Method", _SHRINKERS, default="ridge")


def _named(table: TableSource, method: str) -> tuple[str, Look]:
    if method == "subset":
        search = search_on_halves(table)
        return SEARCH_LABELS[search], LOOKS[search]
    return _SHRINKERS[method], LOOKS[method]


def coefficient_spread(table: TableSource, rival: str, freedom: int, draft: bool) -> Figure:
    shown = sorted(leading(table)[:_SHOWN])
    runs = {
        method: movement(table, method, draft).slopes[..., shown] for method in (rival, "subset")
    }
    halves = runs[rival].shape[1]
    rows = np.add.outer(np.linspace(-0.12, 0.12, halves), np.arange(len(shown)))
    marks = [vline(0, looks.MUTED, width=1)]
    for (method, slopes), offset in zip(runs.items(), (-0.2, 0.2), strict=True):
        (name, look), x = _named(table, method), slopes[freedom - 1].ravel()
        cloud = dots(x, rows.ravel() + offset, look, name, size=6, alpha=0.5, numbered=False)
        marks += layer(method, cloud)

    def data() -> dict[str, Any]:
        names = [table.data.labels[j] for j in shown]
        found = {_named(table, m)[0]: slopes[freedom - 1].ravel() for m, slopes in runs.items()}
        half = np.arange(1, halves + 1).repeat(len(shown))
        return {"Half": half, "Feature": names * halves} | found

    ends = np.quantile(np.array([*runs.values()]), [0.01, 0.99])
    title = f"Fits to {halves} random halves{common.of_features(table, shown)}"
    x_axis = Axis.around(common.COEFFICIENT, 0, ends, pad=0.15)
    return Figure(title, x_axis, common.feature_axis(table, shown), marks, data=data)


def prediction_spread(table: TableSource, freedom: int, draft: bool) -> Figure:
    steps, marks = freedoms(table), [cursor(freedom)]
    moved = {method: movement(table, method, draft).predictions for method in METHODS}
    for method, spread in moved.items():
        name, look = _named(table, method)
        marks += layer(
            "other methods" if method in ("net", "components") else "main methods",
            line(steps, spread, look, name, markers=True, at=0.35),
            dots(freedom, spread[freedom - 1], look, size=12),
        )
    # A fit with as many coefficients as rows can swing without bound.
    top = min(np.max([*moved.values()]), 2 * units(table).y)
    y = error_axis("Standard deviation", top)
    x = Axis.counting("df without the intercept, or subset size", 1, steps[-1])
    return Figure("How much predictions vary between halves", x, y, marks)


def sentence(table: TableSource, rival: str, freedom: int, draft: bool) -> str:
    shrunk, subset = (movement(table, method, draft) for method in (rival, "subset"))
    first, second = (
        common.IN_SENTENCE.get(method) or _named(table, method)[0].lower()
        for method in (rival, "subset")
    )
    at = freedom - 1
    return (
        f"Predictions vary by {strong(shrunk.predictions[at])} for {first} with "
        f"{count(freedom, 'degree')} of freedom, and {strong(subset.predictions[at])} for "
        f"{second} of size {freedom}. Their mean squared errors on the rows left out are "
        f"{number(shrunk.held_out[at])} and {number(subset.held_out[at])}."
    ) + f" This uses {MOST_ROWS:,} random rows." * (table.n > MOST_ROWS)


def formula(table: TableSource, rival: str, freedom: int, draft: bool) -> Formula:
    moved = tex(movement(table, rival, draft).predictions[freedom - 1])
    return Formula(
        r"\text{sd}^2 = \frac1n \sum_i \operatorname{Var}_{\text{halves}} \hat f(x_i)",
        rf"\text{{{_SHRINKERS[rival]}: sd}} = {moved}",
    )


CHOICES = ("Ridge", "Lasso", "Best subset")


def _least_stable(table: TableSource, freedom: int, draft: bool, names: Sequence[str]) -> Answer:
    ridge, lasso, subset = moved = [
        movement(table, method, draft).predictions[freedom - 1]
        for method in ("ridge", "lasso", "subset")
    ]
    return Answer(
        names[int(np.argmax(moved))],
        f"Predictions vary by {strong(ridge)} for ridge, {strong(lasso)} for the lasso and "
        f"{strong(subset)} for {names[2].lower()}.",
    )


ANY_CHOICES = (*CHOICES[:2], "Subset selection")


def least_stable(table: TableSource, freedom: int, draft: bool) -> Answer:
    return _least_stable(table, freedom, draft, CHOICES)


def least_stable_here(table: TableSource, freedom: int, draft: bool) -> Answer:
    return _least_stable(table, freedom, draft, ANY_CHOICES)


def at_this_freedom(freedom: int) -> str:
    return (
        f"Ridge gets {count(freedom, 'degree')} of freedom, and the others "
        f"{count(freedom, 'feature')}. Whose predictions vary most between halves?"
    )


def numbers(table: TableSource, rival: str, freedom: int) -> Results:
    shrunk, subset = (movement(table, method, False) for method in (rival, "subset"))
    return {
        "prediction_sd": shrunk.predictions[freedom - 1],
        "subset_prediction_sd": subset.predictions[freedom - 1],
        "validation_error": shrunk.held_out[freedom - 1],
        "subset_validation_error": subset.held_out[freedom - 1],
        "least_stable": least_stable(table, freedom, False).value,
    }


def code(table: TableSource, freedom: int) -> Results:
    rows = np.sort(table.rng("fewer rows").permutation(table.n)[:2000])  # enough to see it
    X, y = table.data.X[rows], table.data.y[rows]
    (n, p), groups = X.shape, None if table.groups is None else table.groups[rows]
    search = stats.best_subset if p <= max(12, min(20, n // 2 - 2)) else stats.forward

    # Select and fit on each of 60 random halves, and predict every row.
    predictions = []
    for half in stats.assign_folds(n, 2, table.rng("halves"), repeats=60, groups=groups) == 1:
        kept = search(X[half], y[half], max_size=freedom).included[-1]
        predictions.append(stats.LeastSquares().fit(X[half][:, kept], y[half]).predict(X[:, kept]))
    return {"subset_prediction_sd": np.sqrt(np.var(predictions, axis=0, ddof=1).mean())}


VIEW = View(
    "stability",
    "Stability",
    [
        Tile(
            [coefficient_spread, prediction_spread],
            sentence,
            sliders=[FREEDOM],
            controls=[COMPARED],
        )
    ],
    formula,
    question="How much does a fit depend on the sample?",
    numbers=numbers,
    sampled=Sampled("subset_prediction_sd", "SD of best subset’s predictions", on_real_data=True),
    code=code,
)
