"""The view of how far each method's answer moves under resampling."""

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Choice, Slider
from outofsample.live.lesson import Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import cursor, dots, line, vline
from outofsample.live.words import count, number, strong, tex
from outofsample.studies.shrinkage.slopes import leading
from outofsample.studies.shrinkage.stability import (
    METHODS,
    MOST_ROWS,
    freedoms,
    movement,
    search_on_halves,
)

from . import common
from .common import LABELS, LOOKS, SEARCH_LABELS

_SHOWN = 6
_SHRINKERS = LABELS | {"components": "Principal components"}

FREEDOM = Slider("freedom", "Degrees of freedom", freedoms, default=4)
RIVAL = Choice("rival", "Method", _SHRINKERS, default="ridge")


def _named(table: TableSource, method: str) -> tuple[str, Look]:
    if method == "subset":
        search = search_on_halves(table)
        return SEARCH_LABELS[search], LOOKS[search]
    return _SHRINKERS[method], LOOKS[method]


def clouds(table: TableSource, rival: str, freedom: int, draft: bool) -> Figure:
    shown = sorted(leading(table)[:_SHOWN])
    runs = {
        method: movement(table, method, draft).slopes[..., shown] for method in (rival, "subset")
    }
    halves = runs[rival].shape[1]
    rows = np.add.outer(np.linspace(-0.12, 0.12, halves), np.arange(len(shown)))
    marks = [vline(0, looks.MUTED, width=1)]
    for (method, slopes), offset in zip(runs.items(), (-0.2, 0.2), strict=True):
        (name, look), x = _named(table, method), slopes[freedom - 1].ravel()
        marks.append(dots(x, rows.ravel() + offset, look, name, size=6, alpha=0.5, numbered=False))
    ends = np.quantile(np.array([*runs.values()]), [0.01, 0.99])
    title = f"Slopes in {halves} random halves{common.of_features(table, shown)}"
    x_axis = Axis.around("Standardised slope", 0, ends, pad=0.15)
    return Figure(title, x_axis, common.feature_axis(table, shown), marks)


def movements(table: TableSource, freedom: int, draft: bool) -> Figure:
    steps, marks = freedoms(table), [cursor(freedom)]
    moved = {method: movement(table, method, draft).predictions for method in METHODS}
    for method, spread in moved.items():
        name, look = _named(table, method)
        marks += [
            line(steps, spread, look, name, markers=True, at=0.35),
            dots(freedom, spread[freedom - 1], look, size=12),
        ]
    # A fit with as many coefficients as rows can swing without bound.
    top = min(np.max([*moved.values()]), 4 * np.median([*moved.values()]))
    y = Axis.around("Standard deviation between halves", 0, top)
    x = Axis.counting("Degrees of freedom, without the intercept", 1, steps[-1])
    return Figure("How far the predictions move", x, y, marks)


def sentence(table: TableSource, rival: str, freedom: int, draft: bool) -> str:
    shrunk, subset = (movement(table, method, draft) for method in (rival, "subset"))
    names, at = [_named(table, method)[0].lower() for method in (rival, "subset")], freedom - 1
    return (
        f"With {count(freedom, 'nominal degree')} of freedom, predictions move by "
        f"{strong(shrunk.predictions[at])} for {names[0]} and {strong(subset.predictions[at])} for "
        f"{names[1]}. Steady need not mean right: on the other half they score "
        f"{number(shrunk.held_out[at])} and {number(subset.held_out[at])}."
    ) + f" This uses {MOST_ROWS:,} random rows." * (table.n > MOST_ROWS)


def formula(table: TableSource, rival: str, freedom: int, draft: bool) -> Formula:
    moved = tex(movement(table, rival, draft).predictions[freedom - 1])
    return Formula(
        r"\text{movement}^2 = \frac1n \sum_i \operatorname{Var}_{\text{halves}} \hat f(x_i)",
        rf"\text{{{_SHRINKERS[rival]}: movement}} = {moved}",
    )


SUSPECTS = ("Ridge", "Lasso", "Best subset")


def most_restless(table: TableSource, freedom: int, draft: bool) -> Answer:
    ridge, lasso, subset = moved = [
        movement(table, method, draft).predictions[freedom - 1]
        for method in ("ridge", "lasso", "subset")
    ]
    return Answer(
        SUSPECTS[int(np.argmax(moved))],
        f"Ridge moves by {strong(ridge)}, the lasso by {strong(lasso)} and best subset by "
        f"{strong(subset)}. A close call between features swaps whole slopes in a subset.",
    )


VIEW = View(
    "stability",
    "Stability",
    [Tile([clouds, movements], sentence, sliders=[FREEDOM], controls=[RIVAL])],
    formula,
)
