"""The controls, looks and drawings that this lesson's views share."""

from collections.abc import Sequence

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.controls import Choice, Slider
from outofsample.live.looks import DASH_DOT, DASHED, DOTTED, Look
from outofsample.live.marks import Mark, dots, hline, line
from outofsample.stats.arrays import Floats
from outofsample.studies.shrinkage.slopes import PENALTIES, Steps, leading, true_slopes

LABELS = {"ridge": "Ridge", "lasso": "Lasso", "net": "Elastic net"}
SEARCH_LABELS = {"best": "Best subset", "forward": "Forward search"}
LOOKS = {
    "ridge": Look("purple", marker="diamond"),
    "lasso": Look("orange", DASHED, "square"),
    "net": Look("sky", DOTTED, "hex"),
    "components": Look("green", DASH_DOT, "triangle"),
    "best": looks.BEST,
    "forward": looks.FORWARD,
}
_FEATURE_LOOKS = (
    Look("blue"),
    Look("green", marker="square"),
    Look("red", marker="triangle"),
    Look("purple", marker="diamond"),
)
_MOST_NAME = 18


def _penalties(method: str) -> Steps:
    return PENALTIES[method]


METHOD = Choice("method", "Method", LABELS, default="lasso")
PENALTY = Slider("penalty", "Penalty λ", _penalties, default=0.1, whole=False)
RIDGE_PENALTY = Slider("penalty", "Ridge penalty λ", PENALTIES["ridge"], default=0.1, whole=False)


def penalty_axis(steps: Steps) -> Axis:
    return Axis.around("Penalty λ", steps, scale="log", pad=0.04)


def feature_name(table: TableSource, feature: int) -> str:
    name = table.data.features[feature]
    return name if len(name) <= _MOST_NAME else name[: _MOST_NAME - 1] + "…"


def slope_axis(table: TableSource, *slopes: Floats) -> Axis:
    truth = true_slopes(table) if table.simulated else ()
    return Axis.around("Standardised slope", 0, truth, *slopes, pad=0.08)


def slope_lines(
    table: TableSource, steps: Floats, slopes: Floats, step: float, now: Floats, at: float
) -> list[Mark]:
    """A line for each feature, with a dot at `step`. The leading few have a colour and a name."""
    named, rest = np.split(leading(table), [len(_FEATURE_LOOKS)])
    kept = rest[now[rest] != 0]
    tips = [feature_name(table, j) for j in kept]
    marks = [
        hline(0, looks.GUIDE, width=1),
        line(steps, slopes.T[rest], looks.MUTED, "Other feature", label=False, width=1.2),
        dots(np.full(len(kept), step), now[kept], looks.MUTED, size=6, tips=tips),
    ]
    for j, look in zip(named, _FEATURE_LOOKS, strict=False):
        marks += [
            line(steps, slopes[:, j], look, feature_name(table, j), width=2.8, at=at),
            dots(step, now[j], look, size=11, hollow=not now[j]),
        ]
    return marks


def feature_axis(table: TableSource, shown: Sequence[int]) -> Axis:
    return Axis.named([feature_name(table, j) for j in shown], downward=True)


def of_features(table: TableSource, shown: Sequence[int]) -> str:
    """An ending for the title of a figure that shows only some of the features."""
    return f", {len(shown)} of {table.p} features" * (len(shown) < table.p)
