"""The view of principal components regression, beside subsets of the same size."""

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import cursor, dots, layer, line
from outofsample.live.words import count, percent, strong, tex
from outofsample.studies.shrinkage.slopes import by_components, by_size, search_for, sizes
from outofsample.studies.shrinkage.tuning import component_errors, components_pick
from outofsample.studies.shrinkage.two_features import leading_pair

from ..drawings.curves import point_size, shown_rows
from .common import (
    LOOKS,
    SEARCH_LABELS,
    drawn_note,
    feature_name,
    slope_axis,
    slope_lines,
    slope_table,
)

KEPT = Slider("kept", "Components or features", sizes, default=2)
_MOST_POINTS = 300


def directions(table: TableSource) -> Figure:
    pair = leading_pair(table)
    points, (variances, unit_vectors) = pair.X[shown_rows(table.n, _MOST_POINTS)], pair.components()
    # Each line reaches two standard deviations to either side.
    first, second = np.multiply.outer(unit_vectors * np.sqrt(variances)[:, None], [-2, 2])
    look = LOOKS["components"].solid
    marks = [
        dots(
            points[:, 0],
            points[:, 1],
            looks.DATA,
            "Data",
            label=False,
            size=point_size(table.n),
            alpha=0.3,
        ),
        *layer(
            "directions",
            line(first[0], first[1], look, "Component 1", width=4),
            line(second[0], second[1], looks.OPTIMISM, "Component 2", width=4),
        ),
    ]
    x, y = (
        Axis.around(f"{feature_name(pair.table, j)}, standardised", points, first, second)
        for j in (0, 1)
    )
    return Figure("Two of the features", x, y, marks, equal_scales=True)


def errors_by_count(table: TableSource, kept: int) -> Figure:
    fits, subsets, held_out = by_components(table), by_size(table), component_errors(table)
    search, best, look = search_for(table.n, table.p), components_pick(table), looks.TRAINING
    marks = [
        cursor(kept),
        line(fits.steps, fits.training, look, "PCR, training", at=0.6),
        dots(kept, fits.training[kept], look, size=11),
        line(subsets.steps, subsets.training, looks.GUIDE, f"{SEARCH_LABELS[search]}, training"),
        dots(kept, subsets.training[kept], looks.GUIDE, size=11, hollow=True),
        *layer(
            "cross-validation",
            line(fits.steps, held_out, looks.CROSS_VALIDATION, "PCR, CV", markers=True, at=0.55),
            dots(best, held_out[best], looks.PICK, "Lowest", size=17),
        ),
    ]
    lowest = min(fits.training.min(), subsets.training.min())
    y = Axis("Mean squared error", 0.7 * lowest, 1.08 * held_out[0])
    x = Axis.counting("Components or features", 0, sizes(table)[-1])
    return Figure("Error against model size", x, y, marks)


def component_coefficients(table: TableSource, kept: int) -> Figure:
    fits = by_components(table)
    # Level treads, since there is nothing between one count and the next.
    treads, slopes = np.add.outer(fits.steps, [-0.42, 0.42]).ravel(), fits.slopes.repeat(2, axis=0)
    marks = [cursor(kept), *slope_lines(table, treads, slopes, kept, fits.slopes[kept], -1)]
    return Figure(
        f"PCR coefficients{drawn_note(table)}",
        Axis("Components", -0.5, 1.06 * sizes(table)[-1] + 0.5, "whole"),
        slope_axis(table, fits.slopes),
        marks,
        data=lambda: slope_table(table, "Components", fits.steps, fits.slopes),
    )


def _r_squared(table: TableSource, kept: int) -> tuple[float, float]:
    return by_components(table).r_squared[kept], by_size(table).r_squared[kept]


def sentence(table: TableSource, kept: int) -> str:
    mixed, chosen = (strong(percent(each)) for each in _r_squared(table, kept))
    return (
        f"Principal components regression (PCR) with {count(kept, 'component')} has R² = {mixed}. "
        f"With {count(kept, 'selected feature')}, R² = {chosen}. Cross-validation (CV) would keep "
        f"{strong(count(components_pick(table), 'component'))}."
    )


def formula(table: TableSource, kept: int) -> Formula:
    fits = by_components(table)
    return Formula(
        rf"\hat y = \bar y + \sum_{{j=1}}^{{{kept}}} u_j u_j^\top y",
        rf"\operatorname{{tr}}(H) = {fits.freedom[kept] + 1:.0f},\quad"
        rf"\text{{RSS}}/n = {tex(fits.training[kept])}",
    )


FITS = ("The first component", "The best single feature")


def better_alone(table: TableSource) -> Answer:
    mixed, chosen = _r_squared(table, 1)
    return Answer(
        FITS[int(chosen >= mixed)],
        f"R² is {strong(percent(mixed))} for the component, which draws on all the features, and "
        f"{strong(percent(chosen))} for the feature.",
    )


def numbers(table: TableSource, kept: int) -> Results:
    return {
        "training_error": by_components(table).training[kept],
        "subset_training_error": by_size(table).training[kept],
        "cross_validation_error": component_errors(table)[kept],
        "pick": components_pick(table),
        "better_alone": better_alone(table).value,
    }


def code(table: TableSource, kept: int) -> Results:
    X, y = table.data.X, table.data.y
    fit = stats.PrincipalComponents(kept).fit(X, y)

    # Cross-validate every number of components, all on the same folds.
    folds = stats.assign_folds(
        len(y), min(10, table.group_count), table.rng("folds"), groups=table.groups
    )
    counts = range(table.largest_size + 1)
    tuned = stats.tune(stats.PrincipalComponents, X, y, grid=counts, folds=folds)
    return {
        "training_error": fit.rss / len(y),
        "cross_validation_error": tuned.error[kept],
        "pick": tuned.best.components,
    }


VIEW = View(
    "components",
    "Principal components",
    [Tile([directions, errors_by_count, component_coefficients], sentence, sliders=[KEPT])],
    formula,
    question="Can a few mixtures replace many features?",
    numbers=numbers,
    sampled=Sampled("pick", "Components picked by cross-validation", on_real_data=True),
    code=code,
)
