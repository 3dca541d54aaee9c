"""What BIC makes of one category, for each choice of its reference level."""

from dataclasses import dataclass, replace

import numpy as np

from outofsample.data.dataset import Category
from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Bools, Floats, Ints
from outofsample.stats.comparison.condensed import Condensed
from outofsample.stats.subsets.batched import Problems

from ..cache import study
from ..common.models_by_size import MOST_FOR_BEST_GLM, ModelsBySize
from ..common.paths import exact_if_quick

MOST_LEVELS_SHOWN = 8
_MOST_FOR_BEST = 25  # since there is a search for each reference


def several_levels(table: TableSource) -> dict[str, Category]:
    """The categories that have more than one indicator."""
    return {each.name: each for each in table.data.categories if len(each.columns) > 1}


def _members(table: TableSource, name: str) -> dict[str, Bools]:
    """Each level's rows, with the data's own reference first."""
    category = several_levels(table)[name]
    rows = table.data.X[:, category.columns].T > 0
    return {category.reference: ~rows.any(0), **dict(zip(category.levels, rows, strict=True))}


@study
def shown_levels(table: TableSource, name: str) -> list[str]:
    """The most common ones, in their own order."""
    sizes = {level: rows.sum() for level, rows in _members(table, name).items()}
    common = sorted(sizes, key=lambda level: -sizes[level])[:MOST_LEVELS_SHOWN]
    return [level for level in sizes if level in common and sizes[level]]


@study
def _fewer_rows(table: TableSource) -> TableSource:
    """In least squares, a few rows that give a long table's fits, and its mean squared errors."""
    data, together = table.data, np.zeros(table.n, np.intp)
    if table.family != "gaussian" or not (condensed := Condensed.of(data.X, data.y, together)):
        return table
    X, y = condensed.stand_ins()
    few = replace(data, X=X, y=y, groups=None, X_test=None, y_test=None)
    return replace(table, n=len(y), real=few)


def _recoded(table: TableSource, name: str, reference: str) -> tuple[TableSource, dict[str, int]]:
    """The table with this reference level, and the column of each other level."""
    category, X = several_levels(table)[name], table.data.X.copy()
    columns = dict(zip(category.levels, category.columns, strict=True))
    if reference == category.reference:
        return table, columns
    columns[category.reference] = columns.pop(reference)
    X[:, columns[category.reference]] = 1 - X[:, category.columns].sum(axis=1)
    return replace(table, real=replace(table.data, X=X)), columns


@dataclass(frozen=True)
class Pick:
    """BIC's model. Arrays follow `shown_levels`."""

    search: str
    features: int
    deviance: float
    own: Bools  # the level has a coefficient of its own
    effects: Floats  # its difference from the reference
    full_effects: Floats  # the same in the model with all features
    separated: bool  # either model is


@study
def bic_pick(table: TableSource, name: str, reference: str, whole: bool) -> Pick:
    recoded, columns = _recoded(_fewer_rows(table), name, reference)
    most = _MOST_FOR_BEST if table.family == "gaussian" else MOST_FOR_BEST_GLM
    # The same search serves both ways, so that they differ in nothing else.
    search = exact_if_quick(table, most)
    models = ModelsBySize.of(replace(recoded, whole=whole), search).repeated(table.n)
    assert models.included is not None
    kept = models.included[models.score("BIC").pick]
    problem = Problems.of_responses(recoded.data.X, recoded.data.y, family=table.family)
    picked, full = problem.fit(kept), problem.fit(np.ones(table.p, bool))
    places: Ints = np.array([columns.get(level, -1) for level in shown_levels(table, name)])
    other = places >= 0
    effects, full_effects = (fit.coef[0, 1 + places] * other for fit in (picked, full))
    separated = bool(picked.separated[0] or full.separated[0])
    features, deviance = int(kept.sum()), float(picked.deviance[0] * (table.n / recoded.n))
    return Pick(search, features, deviance, kept[places] & other, effects, full_effects, separated)
