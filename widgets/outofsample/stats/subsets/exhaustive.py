"""Searches that leave no subset out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from time import monotonic
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, Names, Undefined
from ..families import FamilyName
from ..progress import listening, report
from .blocks import Blocks, Labels
from .branch_and_bound_glm import best_fits
from .listing import listing_work
from .path import Features, SubsetPath, SubsetResult, largest_size
from .scorer import scorer_for, search_one

MOST_FEATURES_FOR_ALL = 20
MOST_FEATURES_FOR_ALL_GLM = 15
MOST_LISTING_WORK = 1e9


def best_subset(
    X: ArrayLike,
    y: ArrayLike,
    *,
    family: FamilyName = "gaussian",
    terms: Labels = None,
    max_size: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[float], None] | None = None,
) -> SubsetPath:
    """The subset of each size with the lowest deviance, exactly. In least squares that is the RSS.

    Least squares takes up to 1,000 features. Past 40, a search that would take more than about
    half a minute is refused. Where `family` is "binomial" or "poisson", it takes up to 35.

    With a `time_limit`, in seconds, it stops then with the lowest deviance that it has found at
    each size. `.proved` says which subsets are known to be the best, and none can beat
    `.lower_bound`.

    `terms` gives each column a label, and columns with equal labels enter and leave together, as a
    category's indicators should. Size then counts terms, of which there may be 30.

    A tie goes to the earlier columns. Once a subset fits as well as all features do, larger ones
    add the earliest remaining columns to it. Sizes run to p, n − 1 or `max_size`, whichever is
    least. `progress` is called every few milliseconds with the share of the search that is done;
    an exception raised in it cancels the search.
    """
    with listening(progress):
        if time_limit is None:
            return search_one("best", X, y, max_size, family, terms)
        if isinstance(time_limit, bool) or not isinstance(time_limit, Real) or not time_limit > 0:
            raise ValueError(f"time_limit must be a number of seconds above 0, not {time_limit!r}.")
        start, data = monotonic(), scorer_for(X, y, family, terms)
        largest = largest_size("best", data.n, data.p, max_size, data.family, data.blocks.count)
        proof = data.proof(largest)
        for _ in proof.steps():
            if (used := (monotonic() - start) / time_limit) >= 1:
                break
            report(used)
        found = data.path("best", data.blocks.columns(proof.best.winners()[0][0]), proof.fits)
        report(1.0)
    bound = np.minimum(np.where(proof.proved, np.inf, data.unit * proof.lower), found.deviance)
    return replace(found, search="best" if proof.proved.all() else "time-limited", bound=bound)


def best_by_columns(
    X: ArrayLike, y: ArrayLike, *, terms: Labels, family: FamilyName = "gaussian"
) -> SubsetPath:
    """Row d is the subset of whole terms with the lowest deviance among those of at most d columns.

    Criteria charge for columns, so the best of all subsets by any of them is on this path. It need
    not be on `best_subset`'s, where a wide term counts no more than a narrow one.
    """
    data = scorer_for(X, y, family, terms)
    largest_size("best", data.n, data.p, None, data.family, data.blocks.count)  # may refuse
    largest = min(data.p, data.n - 1)
    if data.blocks.single:
        return data.search("best", largest)
    found, fits = best_fits(data.fitter, data.blocks, largest, by_columns=True)
    return data.path("best", found.included, fits)


@dataclass(frozen=True, eq=False, repr=False)
class AllSubsets(SubsetResult):
    """Entry i describes the subset that holds column j, or term j, wherever bit j of i is set."""

    deviance: Floats
    size: Ints
    names: Names = field(default=None, repr=False)
    blocks: Blocks = field(repr=False, kw_only=True)

    @property
    def rss(self) -> Floats:
        return self._as_rss(self.deviance)

    @cached_property
    def terms(self) -> list[Features]:
        subsets: list[Features] = [[]]
        for label in self.blocks.labels:
            subsets += [[*subset, label] for subset in subsets]
        return subsets

    @cached_property
    def features(self) -> list[Features]:
        bits, names = (1 << self.blocks.term).tolist(), self.names or range(len(self.blocks.term))
        if self.blocks.labels == tuple(names):
            return self.terms
        columns = list(zip(names, bits, strict=True))
        return [[name for name, bit in columns if i & bit] for i in range(len(self.size))]

    @cached_property
    def d(self) -> Ints:
        """Each subset's columns, which is what criteria count."""
        d = np.zeros(1, np.intp)
        for width in self.blocks.widths:
            d = np.append(d, d + width)
        return d

    def holds(self, column: int | str) -> Bools:
        """Which subsets hold the column with this position or name, or the term with this label."""
        term, names = self.blocks.term, self.names or ()
        if isinstance(column, str):
            if column in names:
                column = names.index(column)
            elif column in self.blocks.labels:
                column = int(self.blocks.first[self.blocks.labels.index(column)])
            else:
                raise ValueError(f"No column is called {column!r}. The names are {self.names}.")
        if not 0 <= column < len(term):
            raise ValueError(f"column must be from 0 to {len(term) - 1}, not {column!r}.")
        return np.arange(len(self.size)) & (1 << int(term[column])) > 0

    def columns(self) -> dict[str, Any]:
        plain = {"size": self.size, self.measure: self.deviance, "features": self.features}
        return plain if self.blocks.single else plain | {"d": self.d, "terms": self.terms}

    def _shown(self) -> dict[str, Any]:
        return super()._shown() | ({"names": list(self.names)} if self.names else {})


def most_features_for_all(family: FamilyName) -> int:
    return MOST_FEATURES_FOR_ALL if family == "gaussian" else MOST_FEATURES_FOR_ALL_GLM


def all_subsets(
    X: ArrayLike, y: ArrayLike, *, family: FamilyName = "gaussian", terms: Labels = None
) -> AllSubsets:
    """The deviance and size of each subset of up to 20 features or `terms`, or 15 in a GLM.

    `.rss`, `.size` and `.features` are indexed by bit mask. `.holds(name)` marks a feature's.
    """
    data = scorer_for(X, y, family, terms)
    count, kind = data.blocks.count, "features" if data.blocks.single else "terms"
    if count > (most := most_features_for_all(data.family)):
        raise Undefined(
            f"Every subset can be listed for up to {most} {kind}, and there are {count}: "
            "each one doubles the number of subsets."
        )
    if listing_work(data.blocks) > MOST_LISTING_WORK:
        raise Undefined(f"{count} terms of {data.p} columns are too many to list every subset.")
    sizes = np.bitwise_count(np.arange(2**count)).astype(np.intp)
    return AllSubsets(data.every(), sizes, data.names, blocks=data.blocks, family=data.family)
