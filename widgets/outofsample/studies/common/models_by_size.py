"""Models of every size on the current data, and what each criterion charges them."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from outofsample.data.sources import CurveSource, TableSource
from outofsample.stats import criteria
from outofsample.stats.arrays import Bools, Floats, Ints, Undefined
from outofsample.stats.families import FamilyName
from outofsample.stats.learners.least_squares import LeastSquares
from outofsample.stats.subsets.batched import Search
from outofsample.stats.subsets.path import MOST_FEATURES_FOR_BEST

from ..cache import study
from .fits import fits
from .paths import exact_if_quick, path_by_columns

CRITERIA = ("R²", "Adjusted R²", "Cp", "AIC", "AICc", "BIC")
MOST_FOR_BEST_GLM = 15  # with more, and so few rows that fits separate, it takes seconds


@dataclass(frozen=True)
class Score:
    """Lower is better, so R² and adjusted R² are held as 1 minus themselves."""

    fit: Floats
    penalty: Floats

    @property
    def total(self) -> Floats:
        return self.fit + self.penalty

    @property
    def picks(self) -> Ints:
        return criteria.pick(self.total)

    @property
    def pick(self) -> int:
        return int(self.picks)


@dataclass(frozen=True)
class ModelsBySize:
    """One model of each size from 0 up. A simulation gives `deviance` an axis over its runs."""

    n: int
    deviance: Floats  # in least squares, the RSS
    search: str = ""  # what found the subsets; empty for degrees
    included: Bools | None = None  # (sizes, p)
    family: FamilyName = "gaussian"
    separated: Bools | None = None  # by size
    whole: bool = False  # categories move whole, so a size is the most features that a model has
    full: tuple[float, int] | None = None  # RSS and d of the fit on all, if it may not be the last

    @classmethod
    def of(cls, table: TableSource, search: Search) -> "ModelsBySize":
        """A search's subsets, as far as they add anything."""
        found, (rss, d) = path_by_columns(table, search), fit_on_all(table)
        reach = slice(None if table.whole else d + 1)
        deviance, included = found.deviance[reach], found.included[reach]
        full = (rss, d) if table.whole or len(deviance) <= d else None
        separated = found.separated[reach]
        return cls(table.n, deviance, search, included, table.family, separated, table.whole, full)

    def repeated(self, n: int) -> "ModelsBySize":
        """As if the rows were repeated until there are n."""
        times = n / self.n
        full = self.full and (self.full[0] * times, self.full[1])
        return replace(self, n=n, deviance=self.deviance * times, full=full)

    @property
    def least_squares(self) -> bool:
        return self.family == "gaussian"

    @property
    def rss(self) -> Floats:
        if not self.least_squares:
            raise AttributeError(f"A {self.family} fit has no RSS. Use .deviance.")
        return self.deviance

    def is_separated(self, size: int) -> bool:
        return self.separated is not None and bool(self.separated[size])

    @property
    def sizes(self) -> Ints:
        return np.arange(len(self.deviance))

    @property
    def variance(self) -> Floats:
        """σ̂², from the largest model."""
        rss, d = self.full or (self.rss[-1], self.sizes[-1])
        variance = criteria.noise_variance(rss, d, self.n)
        if not variance.all():
            raise Undefined(
                "A model fits these rows exactly, so there is no noise to set a penalty by."
            )
        return variance

    @property
    def gains(self) -> Floats:
        """How far each step up lowers RSS/σ̂², or the deviance."""
        falls = np.maximum(-np.diff(self.deviance), 0)
        return falls / self.variance if self.least_squares else falls

    @property
    def reductions(self) -> Floats:
        """The share of the RSS that each step up removes."""
        before = self.rss[:-1]
        return np.maximum(before - self.rss[1:], 0) / np.where(before > 0, before, np.inf)

    def penalised(self, penalty: float) -> Score:
        """(RSS + penalty·d·σ̂²)/n, or in another family deviance + penalty·(d + 1)."""
        if not self.least_squares:
            return Score(self.deviance, penalty * (self.sizes + 1.0))
        rss, d = self._leaving(0)
        return Score(rss / self.n, criteria.penalised_error(0, d, self.n, self.variance, penalty))

    def score(self, name: str) -> Score:
        """One of CRITERIA, for the sizes at which it exists. Beyond least squares, AIC or BIC."""
        if not self.least_squares:
            return self.penalised({"AIC": 2, "BIC": np.log(self.n)}[name])
        if name == "Cp":
            return self.penalised(2)
        rss, d = self._leaving({"R²": 0, "AICc": 3}.get(name, 1))
        if name == "R²":
            return Score(rss / rss[0], np.zeros(d.shape))
        if name == "Adjusted R²":
            plain = criteria.r_squared(rss, rss[0])
            return Score(rss / rss[0], plain - criteria.adjusted_r_squared(rss, d, self.n, rss[0]))
        formula = {"AIC": criteria.aic, "AICc": criteria.aicc, "BIC": criteria.bic}[name]
        # These penalties do not depend on the fit, so any RSS gives them.
        penalty = formula(1, d, self.n) - criteria.deviance(1, self.n)
        return Score(criteria.deviance(rss, self.n), penalty)

    def scores(self) -> dict[str, Score]:
        """The criteria that have a value for this data."""
        found = {}
        for name in CRITERIA:
            with suppress(Undefined):
                found[name] = self.score(name)
        return found

    def thresholds(self, name: str) -> Floats:
        """The share of the RSS that each step up must remove to improve this criterion."""
        penalty = self.score(name).penalty
        before = self.sizes[: len(penalty) - 1]
        if name == "R²":
            return np.zeros(len(before))
        if name == "Adjusted R²":
            return 1 / (self.n - before - 1)
        if name == "Cp":
            return 2 * self.variance / self.rss[before]
        return -np.expm1(-np.diff(penalty) / self.n)

    def likelihood_fits(self, training: Floats) -> tuple[Floats, Floats]:
        """−2 log-likelihood at these training errors: with σ² fixed at σ̂², and with it refitted."""
        rss = self.n * training
        fixed = criteria.aic_fixed_variance(rss, 0, self.n, self.variance) - 2
        return fixed, criteria.deviance(rss, self.n)

    def likelihood_scores(self, penalty: float) -> tuple[Score, Score]:
        """AIC at any penalty per parameter: with σ² fixed, and with σ² as one more parameter."""
        fixed, free = self.likelihood_fits(self.rss / self.n)
        return Score(fixed, penalty * (self.sizes + 1.0)), Score(free, penalty * (self.sizes + 2.0))

    def _leaving(self, residual_df: int) -> tuple[Floats, Floats]:
        """RSS and d of the models that leave this many degrees of freedom."""
        if self.n <= residual_df:
            raise Undefined(f"This criterion needs more than {self.n} rows.")
        rss = self.rss[: self.n - residual_df]
        return rss, np.arange(len(rss), dtype=float).reshape(-1, *[1] * (rss.ndim - 1))


def models_by_size(curve: CurveSource, table: TableSource, family: str) -> ModelsBySize:
    """`family` is degrees or subsets."""
    found = _degrees(curve) if family == "degrees" else _subsets(table)
    if not found.deviance[0]:
        raise Undefined("The response never varies, so there is nothing for a model to explain.")
    if len(found.deviance) < 2:
        raise Undefined("These rows allow only the constant model, so there is nothing to choose.")
    return found


@study
def _degrees(curve: CurveSource) -> ModelsBySize:
    # One row is kept spare, so that σ̂² exists.
    found = fits(curve)
    reach = slice(min(found.highest, curve.n - 2) + 1)
    deviance = curve.n * found.training[reach]
    deviance = criteria.without_rounding(deviance, deviance[0]) * (np.ptp(curve.y) > 0)
    return ModelsBySize(curve.n, deviance, family=curve.family, separated=found.separated[reach])


@study
def _subsets(table: TableSource) -> ModelsBySize:
    return ModelsBySize.of(table, quick_search(table))


def quick_search(table: TableSource, rows: int | None = None) -> Search:
    """Best subset or forward. Beyond least squares, each subset costs a fit of its own."""
    most = MOST_FEATURES_FOR_BEST if table.family == "gaussian" else MOST_FOR_BEST_GLM
    return exact_if_quick(table, most, rows)


@study
def fit_on_all(table: TableSource) -> tuple[float, int]:
    """The RSS of least squares on all features, and how many of them it can determine."""
    X, y = table.data.X, table.data.y
    fit = LeastSquares().fit(X, y)
    return float(criteria.without_rounding(fit.rss, table.n * y.var())), int(fit.kept.sum())


def rank(X: Floats) -> int:
    """How many columns do not depend on earlier ones. No larger subset adds anything."""
    return int(LeastSquares().fit(X, np.zeros(len(X))).kept.sum())
