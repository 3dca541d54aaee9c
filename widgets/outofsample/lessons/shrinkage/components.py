"""The view of principal components regression, beside subsets of the same size."""

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import cursor
from outofsample.live.words import count, percent, strong, tex
from outofsample.studies.shrinkage.slopes import Path, by_components, by_size, search_for, sizes
from outofsample.studies.shrinkage.tuning import components_pick

from .common import SEARCH_LABELS, slope_axis, slope_lines

KEPT = Slider("kept", "Components or features", sizes, default=2)


def _figure(table: TableSource, fits: Path, kept: int, title: str, counted: str) -> Figure:
    # Level treads, since there is nothing between one count and the next.
    treads, slopes = np.add.outer(fits.steps, [-0.42, 0.42]).ravel(), fits.slopes.repeat(2, axis=0)
    marks = [cursor(kept), *slope_lines(table, treads, slopes, kept, fits.slopes[kept], 0.9)]
    y = slope_axis(table, by_components(table).slopes, by_size(table).slopes)
    return Figure(title, Axis.counting(counted, 0, sizes(table)[-1]), y, marks)


def components(table: TableSource, kept: int) -> Figure:
    return _figure(
        table, by_components(table), kept, "Principal components regression", "Components"
    )


def features(table: TableSource, kept: int) -> Figure:
    title = SEARCH_LABELS[search_for(table.n, table.p)]
    return _figure(table, by_size(table), kept, title, "Features")


def sentence(table: TableSource, kept: int) -> str:
    blended, chosen = (
        strong(percent(fits.r_squared[kept])) for fits in (by_components(table), by_size(table))
    )
    return (
        f"With {count(kept, 'component')}, blended from all features without a look at the "
        f"response, R² is {blended}. With {count(kept, 'chosen feature')} it is {chosen}. "
        f"Cross-validation would keep {strong(count(components_pick(table), 'component'))}."
    )


def formula(table: TableSource, kept: int) -> Formula:
    fits = by_components(table)
    return Formula(
        rf"\hat y = \bar y + \sum_{{j=1}}^{{{kept}}} u_j u_j^\top y",
        rf"\operatorname{{tr}}(H) = {fits.freedom[kept] + 1:.0f},\quad"
        rf"\text{{RSS}}/n = {tex(fits.training[kept])}",
    )


VIEW = View(
    "components", "Components", [Tile([components, features], sentence, sliders=[KEPT])], formula
)
