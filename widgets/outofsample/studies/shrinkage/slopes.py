"""Ridge, the lasso, the elastic net, principal components and best subset on the current table.

One unit-free penalty λ serves them all. With the features and the response standardised, a fit
minimises RSS/2n + λ·(α‖β‖₁ + ½(1 − α)‖β‖²), and a subset of size d minimises RSS/2n + ½λ²d.

A yes/no or count response cannot be standardised, so the penalty is scaled instead. With s the
response's sd and v the family's variance at its mean, a fit minimises deviance/2n +
λ·(αs‖β‖₁ + ½(1 − α)v‖β‖²), and a subset deviance/2n + ½λ²d·s²/v. The same λs then span every path.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Floats, Ints, Undefined
from outofsample.stats.criteria import pick, without_rounding
from outofsample.stats.families import as_family
from outofsample.stats.learners.lasso import lasso_refits
from outofsample.stats.learners.shrinkage import ShrunkPath
from outofsample.stats.linalg.standardised import standardise
from outofsample.stats.subsets.batched import Problems, Search
from outofsample.stats.subsets.path import SubsetPath

from ..cache import study
from ..common.models_by_size import MOST_FOR_BEST_GLM
from ..common.paths import best_or_forward, path

Steps = tuple[float, ...]

ALPHA = {"ridge": 0.0, "lasso": 1.0, "net": 0.5}
_ROUND_PENALTIES = tuple(
    float(f"{m}e{power}") for power in range(-3, 3) for m in (1, 1.5, 2, 3, 5, 7)
)
# No correlation exceeds 1, so from 1/α on every slope is zero. Ridge only tends to zero.
PENALTIES = {
    method: tuple(step for step in _ROUND_PENALTIES if step <= (1 / alpha if alpha else 100))
    for method, alpha in ALPHA.items()
}
_MOST_FEATURES_FOR_BEST = 30  # beyond this the search can take seconds
_FEW_FEATURES = 12  # all their subsets can be tried, however few the rows


@dataclass(frozen=True)
class Units:
    """Population standard deviations."""

    x: Floats  # 0 for a constant feature
    y: float  # what the response is divided by: 1 for a yes/no or a count
    spread: float  # s, of the response so divided
    variance: float  # v

    @property
    def dispersion(self) -> float:
        """The response's variance over the family's: the unit of a mean deviance."""
        return (self.y * self.spread) ** 2 / self.variance

    def slopes(self, coef: Floats) -> Floats:
        """(..., p) standardised slopes, from (..., p + 1) coefficients in the original units."""
        return coef[..., 1:] * self.x / self.y


@study
def units(table: TableSource) -> Units:
    X, y = table.data.X, table.data.y
    if not np.ptp(y):
        raise Undefined("The response never varies, so there are no coefficients to shrink.")
    scale = standardise(X, y).scale[0]
    x, spread = np.where(np.isfinite(scale), scale, 0), float(y.std())
    if table.family == "gaussian":
        return Units(x, spread, 1, 1)
    return Units(x, 1, spread, float(as_family(table.family).variance(np.asarray(y.mean()))))


def _lasso_terms(method: str, absolute: float, squared: float) -> tuple[float, float]:
    """`Lasso`'s penalty at λ = 1 and its `l1_ratio`, given the scale of each kind of penalty."""
    l1, l2 = ALPHA[method] * absolute, (1 - ALPHA[method]) * squared
    return l1 + l2, l1 / (l1 + l2)


def lasso_arguments(table: TableSource, method: str, penalties: Floats | Steps) -> dict[str, Any]:
    """For `lasso_path` or `lasso_refits` on the response divided by `Units.y`."""
    factor, ratio = _lasso_terms(method, units(table).spread, units(table).variance)
    return {"penalties": factor * np.array(penalties), "l1_ratio": ratio, "family": table.family}


@dataclass(frozen=True)
class Path:
    """A row for each of `steps`, which are penalties or sizes in rising order."""

    steps: Floats
    slopes: Floats  # standardised
    coef: Floats  # in the original units
    training: Floats
    freedom: Floats  # effective degrees of freedom, without the intercept. Empty for a GLM

    @property
    def r_squared(self) -> Floats:
        """For a path that starts from the mean alone."""
        return 1 - self.training / self.training[0]

    def at(self, step: float) -> int:
        return int(np.searchsorted(self.steps, step))


def _path(table: TableSource, steps: Floats, fits: ShrunkPath, unit: float) -> Path:
    coef = unit * fits.coef
    training = without_rounding(unit**2 * fits.rss / table.n, units(table).dispersion)
    return Path(steps, units(table).slopes(coef), coef, training, fits.degrees_of_freedom - 1)


def _glm_path(table: TableSource, method: str, grid: Floats) -> Path:
    """No view shows its degrees of freedom, which would take longer than the fits."""
    X, y, family = table.data.X, table.data.y, as_family(table.family)
    once = np.ones((1, table.n))
    (coef,) = lasso_refits(X, y, counts=once, **lasso_arguments(table, method, grid)).coef
    means = [family.deviance(y, each).mean() for each in coef[:, :1] + coef[:, 1:] @ X.T]
    training = without_rounding(np.array(means), units(table).dispersion)
    return Path(grid, units(table).slopes(coef), coef, training, np.empty(0))


@study
def penalised(table: TableSource, method: str, steps: Steps) -> Path:
    """At `steps`, and at enough penalties between them to draw the bends."""
    grid = np.union1d(np.geomspace(steps[0], steps[-1], 80)[1:-1], steps)
    if table.family != "gaussian":
        return _glm_path(table, method, grid)
    unit = units(table).y
    X, y = table.data.X, table.data.y / unit
    if method == "ridge":
        return _path(table, grid, stats.ridge_path(X, y, penalties=table.n * grid), unit)
    fits = stats.lasso_path(X, y, **lasso_arguments(table, method, grid))
    return _path(table, grid, fits, unit)


def as_learner(table: TableSource, method: str, penalty: float) -> stats.Ridge | stats.Lasso:
    """The same fit in `stats`, where a penalty carries the units of the data."""
    unit = units(table)
    if method == "ridge":
        return stats.Ridge(table.n * unit.variance * penalty, family=table.family)
    factor, ratio = _lasso_terms(method, unit.y * unit.spread, unit.variance)
    return stats.Lasso(penalty * factor, ratio, family=table.family)


def sizes(table: TableSource) -> range:
    return range(table.largest_size + 1)


@study
def by_components(table: TableSource) -> Path:
    fits = stats.components_path(table.data.X, table.data.y, components=sizes(table))
    return _path(table, fits.steps.astype(float), fits, 1)


def search_for(rows: int, p: int, most: int = _MOST_FEATURES_FOR_BEST) -> Search:
    """Best subset where it is quick, else forward search."""
    return best_or_forward(rows, p, max(_FEW_FEATURES, min(most, rows - 2)))


def subsets(table: TableSource) -> SubsetPath:
    most = _MOST_FEATURES_FOR_BEST if table.family == "gaussian" else MOST_FOR_BEST_GLM
    return path(table, search_for(table.n, table.p, most))


@study
def by_size(table: TableSource) -> Path:
    found = subsets(table)
    problems = Problems.of_responses(table.data.X, table.data.y, family=table.family)
    coef = problems.coef_by_size(found.included)[0]
    steps = np.arange(len(coef), dtype=float)
    training = without_rounding(found.deviance, found.deviance[0]) / table.n
    return Path(steps, units(table).slopes(coef), coef, training, steps)


def size_at(table: TableSource, penalties: Floats | float) -> Ints:
    """The size of the subset that each penalty leads to."""
    fits = by_size(table)
    penalty_terms = np.multiply.outer(np.square(penalties), fits.steps)
    return pick(fits.training / units(table).dispersion + penalty_terms, axis=-1)


@study
def jumps(table: TableSource, low: float, high: float) -> tuple[Floats, Floats]:
    """Penalties at the ends and on either side of each change of subset, and the slopes there."""
    grid = np.geomspace(low, high, 2_000)
    size = size_at(table, grid)
    changes = np.flatnonzero(np.diff(size))
    corners = np.unique([0, *changes, *(changes + 1), len(grid) - 1])
    return grid[corners], by_size(table).slopes[size[corners]]


@study
def leading(table: TableSource) -> Ints:
    """The features, from the one that the lasso makes most of to the one that it makes least of."""
    fits = penalised(table, "lasso", PENALTIES["lasso"])
    return np.argsort(-fits.steps @ np.abs(fits.slopes), kind="stable")


def true_slopes(table: TableSource) -> Floats:
    return units(table).slopes(np.append(0, table.coef))
