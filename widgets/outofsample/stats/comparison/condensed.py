"""The folds of a long table, each condensed to its size, means and cross-products.

Those are all that a plane under squared error sees of a fold, in fitting and in testing. So after
one reading of the table, no comparison costs more for having more rows.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..linalg.centring import centred, fewer_rows
from ..linalg.standardised import Standardised
from ..losses import SQUARED
from ..resampling.scoring import Candidates, CrossValidation
from ..result import plain
from ..subsets.batched import Problems, Search
from ..subsets.blocks import Labels

# With fewer cells, or fewer rows in a fold for each column, condensing saves little.
_FEWEST_CELLS, _FEWEST_ROWS_PER_COLUMN = 100_000, 4


@dataclass(frozen=True, eq=False)
class Condensed:
    """k sets of rows: the folds, or what is pooled from them."""

    sizes: Ints  # (k,)
    means: Floats  # (k, p + 1), of [X y]
    triangles: Floats  # (k, p + 1, p + 1): RᵀR is a set's covariance matrix

    @classmethod
    def of(cls, X: Floats, y: Floats, folds: Ints) -> "Condensed | None":
        """None unless the table is long."""
        sizes = np.bincount(folds)
        if X.size < _FEWEST_CELLS or sizes.min() < _FEWEST_ROWS_PER_COLUMN * (X.shape[1] + 1):
            return None
        means, triangles = [], []
        for rows in np.split(np.argsort(folds, kind="stable"), sizes.cumsum()[:-1]):
            table = np.column_stack([X[rows], y[rows]]).T
            (mean,), (deviations,) = centred(table, np.ones((1, len(rows))), spare=True)
            means.append(mean)
            triangles.append(fewer_rows(deviations))
        return cls(sizes, np.array(means), np.array(triangles))

    def without(self, fold: int) -> "Condensed":
        kept = np.arange(len(self.sizes)) != fold
        return Condensed(self.sizes[kept], self.means[kept], self.triangles[kept])

    @cached_property
    def training(self) -> "Condensed":
        """For each fold, all the others. A last set has every fold."""
        k = len(self.sizes)
        sizes = self.sizes * (1 - np.eye(k + 1, k))
        totals, (means, between) = sizes.sum(axis=1), centred(self.means.T, sizes)
        triangles = []
        for shares, apart in zip(sizes / totals[:, None], between, strict=True):
            within = self.triangles[shares > 0] * np.sqrt(shares[shares > 0])[:, None, None]
            triangles.append(fewer_rows(np.vstack([*within, apart])))
        return Condensed(totals.astype(np.intp), means, np.array(triangles))

    @cached_property
    def standardised(self) -> Standardised:
        return Standardised.of(self.sizes.astype(float), self.means, self.triangles)

    @cached_property
    def problems(self) -> Problems:
        return Problems.of_triangles(self.sizes, self.means, self.triangles)

    def searched(self, search: Search, terms: Labels, max_size: int) -> tuple[Bools, Floats]:
        """For each set and size, the subset that a search finds, and its coefficients."""
        paths, fits = self.problems.search_and_fit(search, terms=terms, max_size=max_size)
        return paths.included, np.stack([fit.coef for fit in fits], axis=1)

    def stand_ins(self) -> tuple[Floats, Floats]:
        """A few rows of X and y with the means and covariances of the last set."""
        mean, triangle = self.means[-1], self.triangles[-1]
        table = mean + np.vstack([triangle, -triangle]) * np.sqrt(len(mean))
        return table[:, :-1], table[:, -1]

    def validate(self, coef: Floats, candidates: Candidates | None) -> CrossValidation[Any]:
        """Tests fits to `training` as on the real rows, but gives one entry a fold: its mean."""
        coef = coef[:-1]
        weights = np.concatenate([-coef[..., 1:], np.ones((*coef.shape[:2], 1))], axis=-1)
        spread = SQUARED(np.zeros(1), weights @ self.triangles.mT).sum(axis=-1)
        errors = (spread + SQUARED(coef[..., 0], np.matvec(weights, self.means))).T
        errors, folds = errors if candidates else errors[0], np.arange(len(self.sizes))
        error = plain(errors @ self.sizes / self.sizes.sum())
        none = np.zeros(errors.shape[:-1], dtype=np.intp)
        return CrossValidation(
            error, none, errors[..., :0], errors, folds, folds, {}, candidates, separated_folds=none
        )
