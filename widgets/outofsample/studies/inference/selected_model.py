"""The model that a criterion selects among the table's first `pool` features, and its tests."""

import math
from dataclasses import dataclass, replace

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Bools, Floats, Undefined
from outofsample.stats.learners.glm import GlmFit, GlmLearner, Logistic, Poisson
from outofsample.stats.learners.least_squares import CoefficientTable, LeastSquares
from outofsample.stats.linalg.t_test import critical_t
from outofsample.stats.subsets.batched import Search
from outofsample.stats.subsets.resampling import cross_validate_search

from ..cache import study
from ..common.models_by_size import ModelsBySize, quick_search
from ..common.paths import path

LEVEL, FOLDS = 0.05, 10
_LEARNERS: dict[str, LeastSquares | GlmLearner] = {
    "gaussian": LeastSquares(),
    "binomial": Logistic(),
    "poisson": Poisson(),
}


@dataclass(frozen=True)
class SelectedModel:
    search: str
    kept: Bools  # (p,)
    summary: CoefficientTable | None  # None under separation
    residual_df: float  # infinite for z tests
    steps: Floats  # for each kept feature, the largest power of ten within its range
    dispersion: float | None = None  # of counts, where it can be estimated

    @property
    def separated(self) -> bool:
        return self.summary is None

    @property
    def tests(self) -> CoefficientTable:
        """The intercept, then the kept features."""
        if self.summary is None:
            raise Undefined("A separated fit has no standard errors, so there is nothing to test.")
        return self.summary

    @property
    def significant(self) -> Bools:
        """For each kept feature."""
        if self.separated:
            return np.zeros(self.kept.sum(), bool)
        return self.tests.p_value[1:] < LEVEL

    @property
    def critical_t(self) -> float:
        return float(critical_t(self.residual_df, 1 - LEVEL))

    @property
    def percent_effects(self) -> Floats:
        """If the response is a logarithm: the share by which one step raises the original."""
        return self.ratios - 1

    @property
    def ratios(self) -> Floats:
        """The factor by which one step multiplies the odds, the mean count or the original."""
        return np.exp(np.minimum(self.steps * self.tests.coef[1:], 700))


def require_spare_rows(rows: int, pool: int, where: str = "the table has") -> None:
    if pool > rows - 2:
        remedy = f"Offer at most {rows - 2}, or add rows." if rows > 2 else "Add rows."
        raise Undefined(
            f"Estimating the noise from the fit on every candidate needs {pool + 2} rows, "
            f"and {where} {rows}. {remedy}"
        )


def _offered(table: TableSource, pool: int) -> TableSource:
    """The table with only its first `pool` features."""
    if pool == table.p:
        return table
    data, categories = table.data, []
    for category in data.categories:
        if left := sum(column < pool for column in category.columns):
            levels, columns = category.levels[:left], category.columns[:left]
            categories.append(replace(category, levels=levels, columns=columns))
    X, features = data.X[:, :pool], data.features[:pool]
    fewer = replace(
        data, X=X, features=features, categories=tuple(categories), X_test=None, y_test=None
    )
    whole = table.whole and len(set(fewer.terms)) < pool
    return replace(table, p=pool, real=fewer, whole=whole)


@study
def _candidates(table: TableSource, pool: int, search: Search) -> ModelsBySize:
    return ModelsBySize.of(_offered(table, pool), search)


@study
def selected_model(table: TableSource, pool: int, judge: str, size: int = 0) -> SelectedModel:
    """`judge` is Cp, AIC, BIC, CV, or "size" for as near to `size` as the candidates allow."""
    offered, folds = _offered(table, pool), min(FOLDS, table.group_count)
    if judge in ("Cp", "BIC") and table.family == "gaussian":
        require_spare_rows(table.n, pool)
    search = quick_search(offered, table.n - (judge == "CV") * math.ceil(table.n / folds))
    models = _candidates(table, pool, search)
    assert models.included is not None
    if judge == "CV":
        size = cross_validate_search(
            offered.data.X,
            offered.data.y,
            search=search,
            family=table.family,
            terms=offered.terms,
            folds=folds,
            groups=table.groups,
            rng=table.rng("folds"),
            max_size=offered.largest_size,
        ).pick
    if judge in ("CV", "size"):  # which count terms, where the criteria count columns
        subsets = path(offered, search).included if offered.whole else models.included
    else:
        subsets, size = models.included, models.score(judge).pick
    kept = np.pad(subsets[min(size, len(subsets) - 1)], (0, table.p - pool))
    fit = _LEARNERS[table.family].fit(table.data.X[:, kept], table.data.y)
    kept[kept] = fit.kept
    steps = 10 ** np.floor(np.log10(np.ptp(table.data.X[:, kept], axis=0)))
    if not isinstance(fit, GlmFit):
        return SelectedModel(search, kept, fit.summary(), fit.residual_df, steps)
    if fit.separated:
        return SelectedModel(search, kept, None, math.inf, steps)
    dispersion = fit.dispersion if table.family == "poisson" and fit.residual_df else None
    return SelectedModel(search, kept, fit.summary(), math.inf, steps, dispersion)


def merged_levels(table: TableSource, kept: Bools) -> dict[str, list[str]]:
    """For each category that the model uses in part, the levels that it cannot tell apart."""
    merged = {}
    for category in table.data.categories:
        held = kept[list(category.columns)]
        if held.any() and not held.all():
            dropped = (level for level, on in zip(category.levels, held, strict=True) if not on)
            merged[category.name] = [*dropped, category.reference]
    return merged
