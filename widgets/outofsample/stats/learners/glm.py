"""Logistic and Poisson regression. For all degrees of a curve at once, see `curves`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .. import criteria
from ..arrays import (
    Bools,
    Floats,
    Ints,
    Names,
    Undefined,
    as_features,
    feature_names,
    features_like,
    whole_number,
)
from ..families import Family, FamilyName, Levels, as_family
from ..linalg.glm import Design, GlmFits
from ..linalg.orthogonal import solve
from ..linalg.t_test import TTest
from ..refits import Refits, Refitter
from .fits import CoefficientFit, term_names
from .grids import Tunable
from .least_squares import CoefficientTable
from .polynomial import highest_degree
from .terms import Terms, term_count, terms_of

# Columns this many times clear of the rank tolerance are not brought to it by reweighting rows.
PLAIN = 1e8


class WaldTable(CoefficientTable):
    """R's summary() and confint.default(). The tests are normal ones, so `t` is shown as z."""

    @property
    def z(self) -> Floats:
        return self.t

    def columns(self) -> dict[str, Any]:
        return {"z" if name == "t" else name: each for name, each in super().columns().items()}


@dataclass(frozen=True, eq=False, repr=False)
class GlmFit(CoefficientFit):
    kept: Bools  # False for a term that depends on earlier ones. Its coef is 0
    fitted: Floats  # means
    deviance: float  # if separated, its limit
    separated: bool  # no maximum exists, and `coef` only shows the way to infinity
    levels: Levels  # of a yes/no response. The second is the event
    terms: Terms = field(repr=False)
    solution: GlmFits = field(repr=False)
    width: int = field(repr=False)

    @property
    def family(self) -> Family:
        return self.solution.family

    @property
    def term_names(self) -> Names:
        return term_names(self.terms.names(self.features))

    def predict(self, X: ArrayLike) -> Floats:
        """The mean: the probability of the event, or the expected count."""
        columns = self.terms.at(features_like(X, self.width, self.features))
        design, scaled = self.solution.design, self.solution.scaled[0]
        return self.family.mean(scaled[0] + (columns - design.centre) / design.scale @ scaled[1:])

    @property
    def rss(self) -> float:
        return float(np.sum((self._y - self.fitted) ** 2))

    @property
    def null_deviance(self) -> float:
        """Of the intercept alone."""
        return float(Design(np.empty((len(self._y), 0))).fit(self._y, self.family).deviance[0])

    @property
    def aic(self) -> float:
        return float(criteria.aic(*self._measured, family=self.family.name, y=self._y))

    @property
    def bic(self) -> float:
        return float(criteria.bic(*self._measured, family=self.family.name, y=self._y))

    @property
    def residual_df(self) -> int:
        return len(self.fitted) - int(self.kept.sum()) - 1

    @property
    def dispersion(self) -> float:
        """Pearson's χ² over `residual_df`: near 1 if the variance is what the family says."""
        if self.residual_df < 1:
            raise Undefined("This model has as many coefficients as rows, so none is left over.")
        variance = np.maximum(self.family.variance(self.fitted), 1e-300)
        return float(np.sum((self._y - self.fitted) ** 2 / variance) / self.residual_df)

    @property
    def standard_errors(self) -> Floats:
        """From the information matrix, in the order of `coef`; 0 where that is fixed at 0."""
        if self.separated:
            raise Undefined(
                "The features predict some of the responses perfectly (separation), "
                "so the coefficients grow without limit and have no standard errors."
            )
        design, used = self.solution.design, np.append(True, self.kept)
        weighted = design.columns.values[0, used] * np.sqrt(self.family.variance(self.fitted))
        root = np.zeros((len(weighted), len(used)))
        root[:, used] = np.linalg.inv(np.linalg.qr(weighted.T, mode="r")).T
        return np.hypot.reduce(self.terms.original(design.original(root)), axis=0, initial=0)

    def summary(self, *, level: float = 0.95) -> WaldTable:
        """z tests and confidence intervals, valid for a model chosen before seeing the data."""
        test = TTest(self.coef, self.standard_errors, np.inf)
        return WaldTable.of(test, self.kept, level, self.term_names)

    def columns(self) -> dict[str, Any]:
        return {"fitted": self.fitted}

    @property
    def _y(self) -> Floats:
        return self.solution.y[0]

    @property
    def _measured(self) -> tuple[float, int, int]:
        return self.deviance, int(self.kept.sum()), len(self.fitted)


@dataclass(frozen=True)
class GlmLearner(Tunable):
    """An intercept, and every product of up to `degree` features: by default, each feature."""

    degree: int = 1

    family: ClassVar[FamilyName]
    parameter, refits_together = "degree", True

    def __post_init__(self) -> None:
        whole_number(self.degree, "degree", 0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> GlmFit:
        names, X, family = feature_names(X), as_features(X), as_family(self.family)
        response, levels = family.response(y, len(X))
        terms = terms_of(X, self.degree)
        solution = Design(terms.columns).fit(response, family)
        return GlmFit(
            coef=terms.original(solution.coef[0]),
            kept=solution.kept[0],
            fitted=solution.mean[0],
            deviance=float(solution.deviance[0]),
            separated=bool(solution.separated[0]),
            levels=levels,
            terms=terms,
            solution=solution,
            width=X.shape[1],
            features=names,
        )

    def refitter(self, X: Floats, y: Floats) -> Refitter:
        terms, family = terms_of(X, self.degree), as_family(self.family)
        design = Design(terms.columns)
        whole, included = design.fit(y, family, rough=True), None
        # What plainly depends on earlier columns in all rows does so in any of them.
        if not whole.kept.all() and solve(terms.columns, y, whole.weights).clearance > PLAIN:
            included = whole.kept

        def refit(counts: Floats) -> Refits:
            fits = design.fit(y, family, weights=counts, included=included, start=whole.start)
            lacking = whole.kept & ~fits.kept
            return Refits(fits.mean, lacking, lambda: terms.original(fits.coef), fits.separated)

        return refit

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Ints:
        highest = min(10, int(highest_degree(X.T).sum()))
        most = max(X.shape[1], min(rows - 1, 100))
        return np.array([d for d in range(highest + 1) if term_count(X.shape[1], d) <= most])


class Logistic(GlmLearner):
    """For a yes/no response. Of two labels the later in the alphabet, or True, is the event.

    A higher `degree` adds every product of up to that many features, to at most 500 terms. A fit's
    `.levels` are the two labels, with the event second, and `.predict` gives its probability.
    """

    family = "binomial"


class Poisson(GlmLearner):
    """For counts, with the log link. `degree` is as for `Logistic`.

    A fit's `.dispersion` is Pearson's χ² over the residual degrees of freedom.
    """

    family = "poisson"
