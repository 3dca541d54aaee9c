"""How far each method's answer moves from one random half of the rows to another.

The methods are compared at equal degrees of freedom, which are set once on all rows.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Bools, Floats, Undefined
from outofsample.stats.criteria import without_rounding
from outofsample.stats.learners.components import PrincipalComponents
from outofsample.stats.learners.lasso import Lasso
from outofsample.stats.learners.ridge import Ridge
from outofsample.stats.learners.shrinkage import ShrinkageLearner
from outofsample.stats.linalg.standardised import Standardised, refit_coef
from outofsample.stats.resampling.splits import assign_folds
from outofsample.stats.subsets.batched import Problems, Search

from ..cache import study
from ..common.subsample import at_most
from .slopes import ALPHA, penalised, search_for, units

HALVES, DRAFT_HALVES = 60, 6
MOST_ROWS, MOST_FREEDOM = 2_000, 20
METHODS = (*ALPHA, "components", "subset")
_MOST_FEATURES_FOR_BEST = 20
_PENALTY_RANGE = {"ridge": (1e-6, 1e3), "lasso": (1e-4, 1.0), "net": (1e-4, 2.0)}


@dataclass(frozen=True)
class Movement:
    """A row for each number of degrees of freedom, from 1."""

    slopes: Floats  # (freedoms, halves, p), standardised
    predictions: Floats  # their sd between halves, in root mean square over all rows
    held_out: Floats  # mean squared error on the other half


def freedoms(table: TableSource) -> range:
    return range(1, max(min(table.p, table.n // 2 - 1, MOST_FREEDOM), 1) + 1)


def search_on_halves(table: TableSource) -> Search:
    return search_for(table.n // 2, table.p, _MOST_FEATURES_FOR_BEST)


@study
def matching_penalties(table: TableSource, method: str) -> Floats:
    """For each of `freedoms`, the penalty just before the fit to all rows exceeds it."""
    fits = penalised(table, method, _PENALTY_RANGE[method])
    # The lasso's count can dip as the penalty falls, so go by the most that it has reached.
    reached, falling = np.maximum.accumulate(fits.freedom[::-1]), fits.steps[::-1]
    return np.exp(np.interp(freedoms(table), reached, np.log(falling)))


def _shrunk(table: TableSource, halves: Bools) -> Floats:
    """(halves, methods, freedoms, p + 1). The methods share one reduction of each half."""
    unit = units(table).y
    grids: list[tuple[ShrinkageLearner, Any]] = [
        (Ridge(1), table.n // 2 * matching_penalties(table, "ridge")),
        *((Lasso(1, ALPHA[each]), matching_penalties(table, each)) for each in ("lasso", "net")),
        (PrincipalComponents(1), np.array(freedoms(table))),
    ]

    def paths(data: Standardised) -> Floats:
        return np.stack([learner.paths(data, grid) for learner, grid in grids], axis=1)

    return unit * refit_coef(table.data.X, table.data.y / unit, halves.astype(float), paths)


def _subsets(table: TableSource, halves: Bools) -> Floats:
    problems = Problems.of_rows(table.data.X, table.data.y, halves)
    found = problems.search(search_on_halves(table), max_size=freedoms(table)[-1])
    return problems.coef_by_size(found.included[:, 1:])


def movement(table: TableSource, method: str, draft: bool = False) -> Movement:
    return _movements(table, DRAFT_HALVES if draft else HALVES)[method]


@study
def _movements(table: TableSource, count: int) -> dict[str, Movement]:
    if table.n < 4:
        raise Undefined("A slope needs two rows in each half, and there are fewer.")
    scales, table = units(table), at_most(table, MOST_ROWS)
    X, y = table.data.X, table.data.y
    halves = assign_folds(table.n, 2, table.rng("halves"), repeats=count, groups=table.groups) == 1
    held_out, moved = ~halves / np.sum(~halves), {}
    paths = *_shrunk(table, halves).transpose(1, 2, 0, 3), _subsets(table, halves).swapaxes(0, 1)
    for method, path in zip(METHODS, paths, strict=True):
        squares = np.empty((2, len(path)))
        for at, coef in enumerate(path):
            predictions = coef[:, :1] + coef[:, 1:] @ X.T
            variance = predictions.var(axis=0, ddof=1).mean()
            squares[:, at] = variance, np.vdot((predictions - y) ** 2, held_out)
        variances, errors = (without_rounding(each, scales.y**2) for each in squares)
        moved[method] = Movement(scales.slopes(path), np.sqrt(variances), errors)
    return moved
