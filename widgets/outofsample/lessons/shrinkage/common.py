"""The controls, looks and drawings that this lesson's views share."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from outofsample import stats
from outofsample.data.sources import WIDE, TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.controls import Choice, Slider
from outofsample.live.looks import DASH_DOT, DASHED, DOTTED, Look
from outofsample.live.marks import Mark, dots, hline, layer, line
from outofsample.live.words import clipped, short
from outofsample.stats.arrays import Floats
from outofsample.studies.shrinkage.slopes import (
    PENALTIES,
    Steps,
    as_learner,
    leading,
    true_slopes,
)

from ..drawings.families import event

LABELS = {"ridge": "Ridge", "lasso": "Lasso", "net": "Elastic net"}
IN_SENTENCE = {"ridge": "ridge", "lasso": "the lasso", "net": "the elastic net"}
SEARCH_LABELS = {"best": "Best subset", "forward": "Forward selection"}
LOOKS = {
    "ridge": Look("purple", marker="diamond"),
    "lasso": Look("orange", DASHED, "square"),
    "net": Look("sky", DOTTED, "hex"),
    "components": Look("green", DASH_DOT, "triangle"),
    "best": looks.BEST,
    "forward": looks.FORWARD,
}
COEFFICIENT = "Standardised coefficient"
_FEATURE_LOOKS = (
    Look("blue"),
    Look("green", marker="square"),
    Look("red", marker="triangle"),
)
_MOST_NAME = 18


def _penalties(method: str) -> Steps:
    return PENALTIES[method]


METHOD = Choice("method", "Method", LABELS, default="lasso")
PENALTY = Slider("penalty", "Penalty λ", _penalties, default=0.1, whole=False)
RIDGE_PENALTY = Slider("penalty", "Ridge penalty λ", PENALTIES["ridge"], default=0.1, whole=False)


def penalty_axis(steps: Steps) -> Axis:
    return Axis.around("Penalty λ", steps, scale="log", pad=0.04)


def python_call(table: TableSource, method: str, penalty: float) -> str:
    """How `stats` spells this fit. The page's λ has no units, and its penalties have."""
    learner = as_learner(table, method, penalty)
    ratio = f", {learner.l1_ratio:.4g}" if isinstance(learner, stats.Lasso) else ""
    arguments = f"{float(f'{learner.penalty:.4g}'):g}{ratio * (method == 'net')}"
    family = f', family="{table.family}"' * (table.family != "gaussian")
    return f"{type(learner).__name__}({arguments}{family})"


def at_penalty(table: TableSource, method: str, penalty: float) -> str:
    """The opening of a sentence, with the penalty on both scales."""
    return f"At λ = {short(penalty)}, which is {python_call(table, method, penalty)} in Python,"


def feature_name(table: TableSource, feature: int) -> str:
    name = table.data.labels[feature]
    return clipped(name, _MOST_NAME)


def slope_label(table: TableSource) -> str:
    if table.family == "binomial":
        return f"Log odds of {event(table)}, per SD"
    return "Log of the mean count, per SD" if table.family == "poisson" else COEFFICIENT


def slope_axis(table: TableSource, *slopes: Floats) -> Axis:
    truth = true_slopes(table) if table.simulated else ()
    return Axis.around(slope_label(table), 0, truth, *slopes, pad=0.1)


def slope_lines(
    table: TableSource,
    steps: Floats,
    slopes: Floats,
    step: float,
    now: Floats,
    named_at: int,
    numbered: bool = True,
) -> list[Mark]:
    """A line for each feature, with a dot at `step`, in the layer "paths".

    The leading few have a colour, and a name at the end `named_at`, which is 0 or −1.
    Off the scale, a dot gives its value if `numbered`. Of a wide table, the largest are drawn.
    """
    spots = partial(dots, numbered=numbered)
    named, rest = np.split(leading(table), [len(_FEATURE_LOOKS)])
    if table.p > WIDE:
        rest = rest[np.argsort(-np.abs(slopes[:, rest]).max(axis=0))[: WIDE - len(named)]]
    kept, end, at_end = rest[now[rest] != 0], steps[named_at], slopes[named_at]
    tips = [feature_name(table, j) for j in kept]
    ends = [hline(0, looks.GUIDE, width=1), spots(end, at_end[rest], looks.MUTED, size=6)]
    paths = [
        line(steps, slopes.T[rest], looks.MUTED, "Other feature", label=False, width=1.2),
        spots(np.full(len(kept), step), now[kept], looks.MUTED, size=6, tips=tips),
    ]
    for j, look in zip(named, _FEATURE_LOOKS, strict=False):
        ends.append(spots(end, at_end[j], look, feature_name(table, j), size=9))
        paths += [
            line(steps, slopes[:, j], look, feature_name(table, j), label=False, width=2.8),
            spots(step, now[j], look, size=12, hollow=not now[j]),
        ]
    return [*ends, *layer("paths", *paths)]


def drawn_note(table: TableSource) -> str:
    """An ending for the title of a figure of `slope_lines`."""
    return f", the largest {WIDE}" * (table.p > WIDE)


def slope_table(table: TableSource, name: str, steps: Floats, slopes: Floats) -> dict[str, Any]:
    """A row for each step and feature."""
    return {
        name: np.repeat(steps, table.p),
        "Feature": table.data.labels * len(steps),
        slope_label(table): slopes.ravel(),
    }


def feature_axis(table: TableSource, shown: Sequence[int]) -> Axis:
    return Axis.named([feature_name(table, j) for j in shown], downward=True)


def of_features(table: TableSource, shown: Sequence[int]) -> str:
    """An ending for the title of a figure that shows only some of the features."""
    return f", {len(shown)} of {table.p} features" * (len(shown) < table.p)
