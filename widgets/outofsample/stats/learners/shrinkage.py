"""What ridge, the lasso and regression on components give: fits, paths and refits.

A path has one step for each penalty, or number of components. Coefficients are in the original
units, with the intercept first. Degrees of freedom count the intercept.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import criteria
from ..arrays import Bools, Floats, Ints, Names, Undefined, features_like
from ..families import GAUSSIAN, Family, Levels
from ..linalg.orthogonal import solve
from ..linalg.standardised import Standardised
from ..losses import SQUARED
from ..progress import BATCH_NUMBERS, batches
from ..refits import Refits, Refitter, constant_columns
from ..result import Result
from .fits import CoefficientFit, Fit, by_term, term_names
from .grids import Tunable

NO_GCV = "Generalised cross-validation is for least squares. Use cross_validate."


@dataclass(frozen=True, eq=False, repr=False)
class PlaneFit(CoefficientFit):
    fitted: Floats = field(repr=False)
    rss: float

    def predict(self, X: ArrayLike) -> Floats:
        return _predict(self.coef, X, self.features)

    def columns(self) -> dict[str, Any]:
        return {"term": self.term_names or np.arange(len(self.coef)), "coef": self.coef}


@dataclass(frozen=True, eq=False, repr=False)
class ShrunkFit(PlaneFit):
    degrees_of_freedom: float

    @property
    def gcv(self) -> float:
        return float(_gcv(self.rss, self.degrees_of_freedom, len(self.fitted)))


@dataclass(frozen=True, eq=False, repr=False)
class SmootherFit(ShrunkFit):
    """A fit that is linear in y. Its degrees of freedom are tr(H), the sum of `leverage`."""

    leverage: Floats = field(repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class PlanePath(Fit):
    """Every array, and `predict`, has a row for each step."""

    steps: Floats | Ints
    coef: Floats
    fitted: Floats = field(repr=False)
    rss: Floats

    def predict(self, X: ArrayLike) -> Floats:
        return _predict(self.coef, X, self.features)

    def __getitem__(self, step: int) -> PlaneFit:
        rss = float(self.rss[step])
        return PlaneFit(self.coef[step], self.fitted[step], rss, features=self.features)

    def columns(self) -> dict[str, Any]:
        by_step = self._by_step()
        return by_step | by_term(self.coef, term_names(self.features), by_step)

    def _by_step(self) -> dict[str, Any]:
        return {"step": self.steps, "rss": self.rss}


@dataclass(frozen=True, eq=False, repr=False)
class ShrunkPath(PlanePath):
    degrees_of_freedom: Floats

    @property
    def gcv(self) -> Floats:
        return _gcv(self.rss, self.degrees_of_freedom, self.fitted.shape[1])

    def __getitem__(self, step: int) -> ShrunkFit:
        freedom = float(self.degrees_of_freedom[step])
        return ShrunkFit(**vars(super().__getitem__(step)), degrees_of_freedom=freedom)

    def _by_step(self) -> dict[str, Any]:
        return super()._by_step() | {"degrees_of_freedom": self.degrees_of_freedom}


@dataclass(frozen=True, eq=False, repr=False)
class SmootherPath(ShrunkPath):
    leverage: Floats = field(repr=False)

    def __getitem__(self, step: int) -> SmootherFit:
        return SmootherFit(**vars(super().__getitem__(step)), leverage=self.leverage[step])


@dataclass(frozen=True, eq=False, repr=False)
class ShrunkGlmFit(ShrunkFit):
    """A penalised logistic or Poisson fit. `fitted` and `predict` give means."""

    deviance: float
    separated: bool  # possible only at penalty 0, or with every response at one bound
    family: Family
    levels: Levels

    def predict(self, X: ArrayLike) -> Floats:
        return self.family.mean(super().predict(X))

    @property
    def gcv(self) -> float:
        raise Undefined(NO_GCV)


@dataclass(frozen=True, eq=False, repr=False)
class ShrunkGlmPath(ShrunkPath):
    deviance: Floats
    separated: Bools
    family: Family
    levels: Levels

    def predict(self, X: ArrayLike) -> Floats:
        return self.family.mean(super().predict(X))

    @property
    def gcv(self) -> Floats:
        raise Undefined(NO_GCV)

    def __getitem__(self, step: int) -> ShrunkGlmFit:
        return ShrunkGlmFit(
            **vars(super().__getitem__(step)),
            deviance=float(self.deviance[step]),
            separated=bool(self.separated[step]),
            family=self.family,
            levels=self.levels,
        )

    def _by_step(self) -> dict[str, Any]:
        return super()._by_step() | {"deviance": self.deviance}


@dataclass(frozen=True, eq=False, repr=False)
class PathRefits(Result):
    coef: Floats  # (refits, steps, p + 1)
    family: Family = field(default=GAUSSIAN, repr=False)
    separated: Bools | None = None  # (refits, steps)

    def predict(self, X: ArrayLike) -> Floats:
        """(refits, steps, rows)."""
        return self.family.mean(_predict(self.coef, X))

    def columns(self) -> dict[str, Any]:
        refit, step, term = np.indices(self.coef.shape).reshape(3, -1)
        return {"refit": refit, "step": step, "term": term, "coef": self.coef.ravel()}


RefitPath: TypeAlias = Callable[..., PathRefits]


class ShrinkageLearner(Tunable):
    """A linear learner that can refit its whole path on many reweightings of the rows at once."""

    def refits(self, X: Floats, y: Floats, grid: ArrayLike, counts: ArrayLike) -> PathRefits:
        """A path for each row of `counts` (refits, n): how often that refit sees each row."""
        raise NotImplementedError

    def paths(self, data: Standardised, grid: Any) -> Floats:
        """Their coefficients under squared error, at a checked grid with no penalty of 0."""
        raise NotImplementedError

    def refitter(self, X: Floats, y: Floats) -> Refitter:
        # Shrinkage copes with dependent columns, so a refit lacks only those that are constant.
        constant_in = constant_columns(X)

        def refit(counts: Floats) -> Refits:
            found = self.refits(X, y, [self.value], counts)
            coef, separated = (
                found.coef[:, 0],
                None if found.separated is None else found.separated[:, 0],
            )
            lacking = np.array([constant_in(np.flatnonzero(times)) for times in counts])
            return Refits(found.family.mean(_plane(coef, X)), lacking, lambda: coef, separated)

        return refit


def fitted_and_rss(coef: Floats, X: Floats, y: Floats) -> tuple[Floats, Floats]:
    fitted = _plane(coef, X)
    if fitted.size <= BATCH_NUMBERS or fitted.ndim == 1:
        return fitted, SQUARED(y, fitted).sum(axis=-1)
    return fitted, np.array([SQUARED(y, each).sum(axis=-1) for each in fitted])


def unshrunk_at_zero(
    coef: Floats, penalties: Floats, X: Floats, y: Floats, counts: Floats
) -> Floats:
    """A penalty of 0 is least squares, which leaves out a column that depends on earlier ones."""
    if not penalties.all():
        for part in batches(len(counts), X.size):
            coef[part, penalties == 0] = solve(X, y, counts[part]).coef[:, None]
    return coef


def _gcv(rss: ArrayLike, freedom: Floats | float, n: int) -> Floats:
    return criteria.gcv(rss, np.maximum(freedom - 1, 0), n)


def _predict(coef: Floats, X: ArrayLike, names: Names = None) -> Floats:
    return _plane(coef, features_like(X, coef.shape[-1] - 1, names))


def _plane(coef: Floats, X: Floats) -> Floats:
    predictions = coef[..., 1:] @ X.T
    predictions += coef[..., :1]
    return predictions
