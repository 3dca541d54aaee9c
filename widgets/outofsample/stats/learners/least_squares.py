"""Least squares, and the fit that it shares with polynomials."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .. import criteria
from ..arrays import (
    Bools,
    Floats,
    Ints,
    Names,
    Undefined,
    as_data,
    feature_names,
    features_like,
)
from ..linalg.orthogonal import solve
from ..linalg.reweighted import reweighted_products
from ..linalg.t_test import TTest
from ..progress import BATCH_NUMBERS, batches
from ..refits import Refits, Refitter, refit_room
from ..result import NumericLearner, Result, aligned
from .fits import CoefficientFit

# The leave-one-out shortcut divides by 1 − leverage. Below this, too few digits are left.
LEAST_SLACK = 1e-6
# Normal equations lose about this factor in accuracy; a refit that would lose more uses QR.
WORST_CONDITION = 1e4


@dataclass(frozen=True, eq=False, repr=False)
class CoefficientTable(Result):
    """R's summary() and confint(), for the terms that the fit kept."""

    terms: Ints  # positions in the fit's coef; 0 is the intercept
    coef: Floats
    standard_error: Floats
    t: Floats
    p_value: Floats
    lower: Floats
    upper: Floats
    names: Names = field(default=None, repr=False)  # of `terms`, given a DataFrame

    @classmethod
    def of(cls, test: TTest, kept: Bools, level: float, names: Names) -> Self:
        """From a test of all of a fit's coefficients."""
        terms = np.flatnonzero(np.append(True, kept))
        columns = test.coef, test.standard_error, test.t, test.p_value, *test.interval(level)
        coef, errors, t, p_value, lower, upper = (column[terms] for column in columns)
        names = names and tuple(names[term] for term in terms)
        return cls(terms, coef, errors, t, p_value, lower, upper, names)

    def columns(self) -> dict[str, Any]:
        return self._shown() | ({"terms": list(self.names)} if self.names else {})

    def __repr__(self) -> str:
        table = self.columns()
        rows = zip(*table.values(), strict=True)
        body = [[str(term), *(f"{value:.5g}" for value in values)] for term, *values in rows]
        return aligned([list(table), *body])


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit(CoefficientFit):
    kept: Bools  # (p,): False for a column, or a power, that depends on earlier ones. Its coef is 0
    fitted: Floats
    rss: float
    leverage: Floats
    unit_errors: Floats = field(repr=False)  # the coefficients' standard errors if σ were 1
    predictor: Callable[[Floats], Floats] = field(repr=False)
    clearance: float = field(default=np.inf, repr=False, kw_only=True)  # from the rank tolerance

    def predict(self, X: ArrayLike) -> Floats:
        return self.predictor(features_like(X, len(self.kept), self.features))

    @property
    def gcv(self) -> float:
        return float(criteria.gcv(self.rss, self.kept.sum(), len(self.fitted)))

    @property
    def residual_df(self) -> int:
        return len(self.fitted) - int(self.kept.sum()) - 1

    @property
    def standard_errors(self) -> Floats:
        """By the usual formula, in the order of `coef`; 0 where that is fixed at 0."""
        if self.residual_df < 1:
            raise Undefined(
                "This model has as many coefficients as rows, "
                "so nothing is left to estimate the noise from."
            )
        return np.sqrt(self.rss / self.residual_df) * self.unit_errors

    def summary(self, *, level: float = 0.95) -> CoefficientTable:
        """t tests and confidence intervals, valid for a model chosen before seeing the data."""
        test = TTest(self.coef, self.standard_errors, self.residual_df)
        if np.sqrt(self.rss) <= 1e-14 * np.linalg.norm(self.fitted):
            raise Undefined("This model fits exactly, so there is no noise to test it against.")
        return CoefficientTable.of(test, self.kept, level, self.term_names)

    def columns(self) -> dict[str, Any]:
        return {"fitted": self.fitted, "leverage": self.leverage}


def leverage_shortcut(y: Floats, fitted: Floats, leverage: Floats) -> tuple[Floats, Bools]:
    """Leave-one-out predictions, and where the leverage is too near 1 to give them."""
    slack = 1 - leverage
    return y - (y - fitted) / np.maximum(slack, LEAST_SLACK), slack < LEAST_SLACK


@dataclass(frozen=True)
class LeastSquares(NumericLearner):
    """An intercept and a slope for each column. With no columns, the mean."""

    refits_together = True

    def fit(self, X: ArrayLike, y: ArrayLike) -> LinearFit:
        names, (X, y) = feature_names(X), as_data(X, y)
        solution = solve(X, y, np.ones((1, len(y))))
        centre, whitener = solution.centre[0], solution.whitener[0]
        predictor = partial(_plane, centre, solution.level[0], solution.slopes[0])
        fitted, leverage = predictor(X), np.empty(len(y))
        for rows in _cached_rows(X):
            basis = (X[rows] - centre) @ whitener
            leverage[rows] = np.minimum(1 / len(y) + np.vecdot(basis, basis), 1)
        intercept_error = np.sqrt(1 / len(y) + np.sum((centre @ whitener) ** 2))
        return LinearFit(
            coef=solution.coef[0],
            kept=solution.kept[0],
            fitted=fitted,
            rss=float(np.sum((y - fitted) ** 2)),
            leverage=leverage,
            unit_errors=np.append(intercept_error, np.hypot.reduce(whitener, axis=1)),
            predictor=predictor,
            clearance=float(solution.clearance[0]),
            features=names,
        )

    def leave_one_out(self, X: Floats, y: Floats) -> tuple[Floats, Bools]:
        fit = self.fit(X, y)
        predictions, unsure = leverage_shortcut(y, fit.fitted, fit.leverage)
        # Leaving a row out changes a column's unexplained squares by no more than its slack allows.
        return predictions, unsure | (1 - fit.leverage <= 1 / fit.clearance)

    def refitter(self, X: Floats, y: Floats) -> Refitter:
        return _Refitter(X, y)


def _plane(centre: Floats, level: float, slopes: Floats, X: Floats) -> Floats:
    return level + np.concatenate([(X[rows] - centre) @ slopes for rows in _cached_rows(X)])


def _cached_rows(X: Floats) -> list[slice]:
    """Copies of a few rows at a time stay in the processor's cache."""
    size = max(BATCH_NUMBERS // (2 * X.shape[1] + 1), 1)
    return [slice(start, start + size) for start in range(0, max(len(X), 1), size)]


class _Refitter:
    """Columns made orthonormal over all rows stay nearly so in most folds and resamples.

    There the normal equations are accurate, and several times faster than QR.
    """

    def __init__(self, X: Floats, y: Floats) -> None:
        whole = solve(X, y, np.ones((1, len(y))))
        self.centre, self.kept, self.y = whole.centre[0], whole.kept[0], y
        self.X, self.clearance = X, whole.clearance[0]
        self.design = np.ones((len(y), X.shape[1] + 1)).T
        np.subtract(X, self.centre, out=self.design.T[:, 1:])
        self.to_coef = np.zeros((self.kept.sum() + 1, len(self.design)))
        self.to_coef[0, 0] = len(y) ** -0.5
        self.to_coef[1:, 1:] = whole.whitener[0].T[self.kept]
        self.table = np.empty((len(y), len(self.to_coef) + 1))  # the basis, and the residuals
        np.matmul(self.design.T, self.to_coef.T, out=self.table[:, :-1])
        # Refits are found as departures from the fit to all rows, in units that can be squared.
        self.whole = np.append(whole.level[0], whole.slopes[0])
        residuals = y - self.whole @ self.design
        self.unit = np.abs(residuals).max() or 1.0
        self.table[:, -1] = residuals / self.unit

    def __call__(self, counts: Floats) -> Refits:
        coef = np.empty((len(counts), len(self.design)))
        lacking = np.zeros((len(counts), len(self.kept)), dtype=bool)
        unsure = np.empty(len(counts), dtype=bool)
        for part in batches(len(counts), min(self.design.size, refit_room(self.design.size))):
            coef[part], unsure[part] = self._normal_equations(counts[part])
        doubtful = np.flatnonzero(unsure)
        for part in batches(len(doubtful), self.design.size):
            again = doubtful[part]
            exact = solve(self.X, self.y, counts[again])
            offset = np.vecdot(self.centre - exact.centre, exact.slopes)
            coef[again] = np.column_stack([exact.level + offset, exact.slopes])
            lacking[again] = self.kept & ~exact.kept
        predictions = coef @ self.design
        coef[:, 0] -= coef[:, 1:] @ self.centre
        return Refits(predictions, lacking, lambda: coef)

    def _normal_equations(self, counts: Floats) -> tuple[Floats, Bools]:
        """Coefficients of the centred columns, and which of them cannot be trusted."""
        usual = counts.mean(axis=1)
        products = reweighted_products(self.table, counts) / usual[:, None, None]
        gram, moments = products[:, :-1, :-1], products[:, :-1, -1]
        # The nudge lets singular members of the batch through; one refinement takes it out again.
        inverse = np.linalg.inv(gram + 1e-11 * np.eye(len(self.to_coef)))
        along = np.matvec(inverse, moments)
        along += np.matvec(inverse, moments - np.matvec(gram, along))
        coef = self.whole + self.unit * along @ self.to_coef
        condition = np.abs(np.diagonal(inverse, axis1=1, axis2=2)).sum(axis=1)
        near_tolerance = condition * counts.max(axis=1) / usual >= self.clearance
        return coef, (condition > WORST_CONDITION) | near_tolerance
