"""What a search does to the usual tests, found by giving it pure noise to explain.

The noise has σ = 1, and the features are the table's first `pool`.
"""

from dataclasses import dataclass

import numpy as np

from outofsample.data.sources import TableSource, random_half, stream
from outofsample.stats.arrays import Floats, Undefined
from outofsample.stats.criteria import noise_variance
from outofsample.stats.progress import report
from outofsample.stats.search_batches import Problems, Search
from outofsample.stats.search_resampling import search_degrees_of_freedom, selection_leak
from outofsample.stats.subset_fits import SubsetFits

from ..cache import study
from ..ladder import Ladder, rank
from ..monte_carlo import Simulated
from .winner import LEVEL, require_spare_rows

RUNS, MOST_ROWS = 500, 1_000
# Hundreds of exact searches on more features than this would keep a class waiting.
MOST_FOR_BEST = 20
P_EDGES = np.linspace(0, 1, round(1 / LEVEL) + 1)
MOST_SIZE = 20
LEAK_ROWS, LEAK_FOLDS, LEAK_RUNS, LEAK_SIZE = 50, 5, 60, 8
_DRAFT_RUNS, _INTERVALS = 100, 40


@dataclass(frozen=True)
class Plan:
    """What a simulation works on."""

    table: TableSource
    pool: int
    runs: int = RUNS

    @classmethod
    def of(cls, table: TableSource, pool: int, draft: bool, *, quick_up_to: int = 10) -> "Plan":
        """A draft has fewer runs, unless the pool is so small that all of them are quick."""
        return cls(table, pool, _DRAFT_RUNS if draft and pool > quick_up_to else RUNS)

    @property
    def key(self) -> object:
        return self.table.key, self.pool, self.runs

    @property
    def n(self) -> int:
        return min(self.table.n, MOST_ROWS)

    @property
    def search(self) -> Search:
        return "best" if self.pool <= min(MOST_FOR_BEST, self.n - 1) else "forward"

    @property
    def X(self) -> Floats:
        X = self.table.data.X[:, : self.pool]
        return X if len(X) == self.n else X[self.table.rng("rows").permutation(len(X))[: self.n]]

    @property
    def noise(self) -> Floats:
        """(runs, n). More runs extend fewer."""
        return self.table.rng("pure noise").standard_normal((self.runs, self.n))


@dataclass(frozen=True)
class Tests:
    """The t tests of every kept feature in every run."""

    count: int
    shares: Floats  # of the p-values, between P_EDGES
    margin: float  # two standard errors of `significant`
    intervals: Floats  # (3, the first few): lower limit, estimate and upper limit, in SEs

    @property
    def significant(self) -> float:
        """Every true coefficient is 0, so this is also the share of intervals that miss."""
        return float(self.shares[0])


@dataclass(frozen=True)
class OnNoise:
    tests: Tests
    sizes: Floats  # the share of runs that keep each number of features
    keeps_something: Simulated
    variances: Floats  # (runs,): the winner's σ̂²
    full_variances: Floats  # (runs,): σ̂² from all candidates
    bias: Simulated  # of the winner's σ̂², as a share of σ²


@study
def on_noise(plan: Plan) -> OnNoise:
    fit, full_variances = _select_by_cp(plan.X, plan.noise, plan.search, "the table has")
    sizes = fit.kept.sum(axis=1)
    return OnNoise(
        tests=_tests(fit),
        sizes=np.bincount(sizes) / plan.runs,
        keeps_something=Simulated.over(1.0 * (sizes > 0)),
        variances=fit.variance,
        full_variances=full_variances,
        # The full model's σ̂² averages exactly 1, and subtracting it cancels most of the chance.
        bias=Simulated.over(fit.variance - full_variances),
    )


def variance_shares(plan: Plan) -> tuple[Floats, Floats, Floats]:
    """Bin edges, and the histograms of σ̂² for the winner and for the fit on all candidates."""
    runs, reach = on_noise(plan), 4.5 * np.sqrt(2 / plan.n)
    edges = np.linspace(max(1 - reach, 0), 1 + reach, 25)
    selected, full = (np.histogram(v, edges)[0] for v in (runs.variances, runs.full_variances))
    return edges, selected / plan.runs, full / plan.runs


@study
def on_halves(plan: Plan) -> tuple[Tests, Tests]:
    """Select on half of the rows. Test on the same half, and on the other."""
    X, noise = plan.X, plan.noise
    first = np.isin(np.arange(plan.n), random_half(plan.n, plan.table.seed))
    fit, _ = _select_by_cp(X[first], noise[:, first], plan.search, "a half has")
    return _tests(fit), _tests(Problems.of_responses(X[~first], noise[:, ~first]).fit(fit.kept))


def _select_by_cp(
    X: Floats, responses: Floats, search: Search, where: str
) -> tuple[SubsetFits, Floats]:
    n, pool = X.shape
    require_spare_rows(n, pool, where)
    problems, largest = Problems.of_responses(X, responses), rank(X)
    paths = problems.search(search, max_size=largest, progress=report)
    sizes = Ladder(n, paths.rss.T).score("Cp").picks
    return problems.fit(paths.at(sizes)), noise_variance(paths.rss[:, -1], largest, n)


def _tests(fit: SubsetFits) -> Tests:
    kept = fit.kept
    if not kept.any():
        raise Undefined("No run kept a feature that varies, so there is nothing to test.")
    p_values, count = fit.p_values[:, 1:], int(kept.sum())
    shares = np.histogram(p_values[kept], P_EDGES)[0] / count
    # Tests within a run are not independent, so the error of the ratio is taken over runs.
    surplus = np.sum(kept * ((p_values < LEVEL) - shares[0]), axis=1)
    lower, upper = fit.interval(level=1 - LEVEL)
    ends = np.array([lower, fit.coef, upper])[:, :, 1:][:, kept]
    intervals = ends[:, :_INTERVALS] / fit.standard_errors[:, 1:][kept][:_INTERVALS]
    return Tests(count, shares, float(2 * np.linalg.norm(surplus) / count), intervals)


@dataclass(frozen=True)
class Freedom:
    """By subset size."""

    fixed: Floats  # d + 1, which a subset chosen in advance spends
    on_noise: Simulated
    on_signal: Simulated | None  # for the table's own truth, where it has one and some noise
    # Mean errors on pure noise:
    training: Floats
    in_sample: Floats
    claimed: Floats  # training + 2(d + 1)σ²/n

    @property
    def widest(self) -> int:
        """The size at which the search spends most beyond d + 1."""
        surplus = self.on_noise.mean - self.fixed
        surplus[0] = -np.inf  # there is one empty model, so no search
        return int(surplus.argmax())


@study
def freedom(plan: Plan) -> Freedom:
    X, noise, table = plan.X, plan.noise, plan.table
    largest = min(rank(X), MOST_SIZE)

    def spent(truth: Floats, sigma: float) -> Simulated:
        found = search_degrees_of_freedom(
            X, truth, noise, sigma=sigma, search=plan.search, max_size=largest, progress=report
        )
        return Simulated(found.spent, 2 * found.standard_error)

    has_signal = table.simulated and table.sigma > 0 and table.coef.any()
    on_signal = spent(table.data.X @ table.coef, table.sigma) if has_signal else None
    on_noise, fixed = spent(np.zeros(plan.n), 1), np.arange(1, largest + 2, dtype=float)
    # A least-squares fit is a projection, so on noise its squared length is Σ ŷᵢyᵢ.
    training, in_sample = np.maximum(1 - on_noise.mean / plan.n, 0), 1 + on_noise.mean / plan.n
    return Freedom(fixed, on_noise, on_signal, training, in_sample, training + 2 * fixed / plan.n)


@dataclass(frozen=True)
class Leak:
    """Errors as (sizes, runs)."""

    before: Floats
    inside: Floats
    test: Floats

    def means(self) -> list[Simulated]:
        return [Simulated.over(errors) for errors in (self.before, self.inside, self.test)]


@study
def leak(seed: int, features: int) -> Leak:
    """Independent standard normal features, and responses that have nothing to do with them."""
    X = stream(seed, "wide features").standard_normal((features, LEAK_ROWS)).T
    responses = stream(seed, "wide noise").standard_normal((LEAK_RUNS, LEAK_ROWS))
    found = selection_leak(
        X, responses, max_size=LEAK_SIZE, folds=LEAK_FOLDS, rng=stream(seed, "folds")
    )
    return Leak(found.before.T, found.inside.T, 1 + np.vecdot(found.coef, found.coef).T)
