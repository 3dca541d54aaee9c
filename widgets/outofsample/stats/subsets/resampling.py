"""What a search really costs: its error on rows that it never saw, and its degrees of freedom."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    Bools,
    Floats,
    Seed,
    Undefined,
    as_data,
    as_features,
    feature_names,
    finite_array,
    standard_error_of_mean,
)
from ..families import BINOMIAL, FamilyName, as_family
from ..losses import LossName, as_loss
from ..progress import BATCH_NUMBERS, stage
from ..resampling.folds import FoldsLike, as_folds
from ..resampling.scoring import Batch, Candidates, CrossValidation, HeldOut, score_folds
from ..result import Result
from .batched import Problems, Search, as_responses
from .blocks import Blocks, Labels
from .path import Features, largest_size, named

# Folds are searched together until they hold about this many times one batch's numbers.
BATCHES_TOGETHER = 16


@dataclass(frozen=True, eq=False, repr=False)
class SearchValidation(CrossValidation[Floats]):
    """Cross-validation whose candidates are sizes, with the subsets that each fold picked."""

    included: Bools = field(kw_only=True)  # (k, sizes, p), after any axes over partitions

    def chosen(self, size: int) -> list[Features]:
        """The features that the search picked at this size, for each fold."""
        by_fold = self.included.reshape(-1, *self.included.shape[-2:])
        return [named(subset, self.features) for subset in by_fold[:, size]]


def cross_validate_search(
    X: ArrayLike,
    y: ArrayLike,
    *,
    search: Search = "best",
    family: FamilyName = "gaussian",
    terms: Labels = None,
    folds: FoldsLike = 10,
    groups: ArrayLike | None = None,
    loss: LossName | None = None,
    rng: Seed = 0,
    max_size: int | None = None,
) -> SearchValidation:
    """Held-out error by subset size, with the search redone inside each fold.

    `folds` and `loss` are as for `cross_validate`; `folds` may also be (partitions, n) labels with
    the same k in each. The search ranks by deviance, whatever the loss. Sizes run as far as the
    smallest training set allows. `terms` is as for `best_subset`.

    The result's `.chosen(size)` lists what each fold picked.
    """
    names, table, kind = feature_names(X), as_features(X), as_family(family)
    (n, p), response, cost = table.shape, kind.response(y, len(table))[0], as_loss(loss, kind)
    strata = response if kind is BINOMIAL else None
    splits = as_folds(folds, table, response, rng, several=True, strata=strata, groups=groups)
    k = int(splits.k.max())
    if (splits.k != k).any():
        raise ValueError(f"folds must have {k} labels in every partition, as the largest has.")
    blocks, rows = Blocks.of(terms, p), splits.fewest_training_rows
    sizes = np.arange(largest_size(search, rows, p, max_size, kind.name, blocks.count) + 1)
    included = np.empty((splits.k.size, k, len(sizes), p), bool)
    rank = cache(lambda: Problems.of_responses(table, response).fit(np.ones(p, bool)).kept.sum())

    def kernel(batch: Batch) -> HeldOut:
        with stage(0, 0):
            problems = Problems.of_rows(table, response, batch.training, family=kind.name)
        paths, fits = problems.search_and_fit(search, terms=blocks.term, max_size=len(sizes) - 1)
        included[batch.partition, batch.fold] = paths.included
        kept = np.array([fit.kept.sum(1) for fit in fits])
        deficient = kept < paths.included.sum(2).T
        if deficient.any():
            deficient &= kept < rank()
        means = kind.mean(batch.linear(np.stack([fit.coef for fit in fits], 1), table))
        return HeldOut(means, deficient, separated=np.array([fit.separated for fit in fits]))

    scored = score_folds(
        kernel,
        response,
        splits,
        family=kind,
        loss=cost,
        candidates=Candidates("size", sizes),
        features=names,
        numbers_each=1 + (n + p * min(n, p)) // BATCHES_TOGETHER,
    )
    by_partition = included.reshape(*splits.k.shape, *included.shape[1:])
    return SearchValidation(**vars(scored), included=by_partition)


@dataclass(frozen=True, eq=False, repr=False)
class SelectionLeak(Result):
    """Cross-validation errors, (B, sizes), for B responses."""

    before: Floats  # features picked once on all rows, and only refitted in each fold
    inside: Floats  # features picked anew in each fold
    coef: Floats  # (B, sizes, p + 1): the fits to all rows, whose error both claim to estimate

    def columns(self) -> dict[str, Any]:
        size = np.arange(self.before.shape[1])
        return {"size": size, "before": self.before.mean(0), "inside": self.inside.mean(0)}


def selection_leak(
    X: ArrayLike,
    responses: ArrayLike,
    *,
    max_size: int,
    folds: FoldsLike = 10,
    rng: Seed = 0,
) -> SelectionLeak:
    """Forward selection before cross-validating, and inside each fold, on (B, n) responses."""
    X = as_features(X)
    responses = as_responses(responses, len(X))
    splits = as_folds(folds, X, responses[0], rng)
    largest = largest_size("forward", splits.fewest_training_rows, X.shape[1], max_size)
    whole = Problems.of_responses(X, responses)
    with stage(0, 0):
        leaked = whole.search("forward", max_size=largest).included

    def kernel(batch: Batch) -> HeldOut:
        (seen,), (rows,) = batch.training, batch.rows
        training = Problems.of_responses(X[seen], responses[:, seen])
        ways = leaked, training.search("forward", max_size=largest).included
        predictions = [
            [training.fit(included[:, size]).predict(X[rows]) for size in range(largest + 1)]
            for included in ways
        ]
        return HeldOut(np.array(predictions)[..., None, :])

    # One fold at a time, since its responses already make a batch.
    before, inside = score_folds(kernel, responses, splits, numbers_each=BATCH_NUMBERS).error
    return SelectionLeak(before.T, inside.T, whole.coef_by_size(leaked))


@dataclass(frozen=True, eq=False, repr=False)
class SearchFreedom(Result):
    """By size d. A subset that is fixed in advance spends d + 1."""

    spent: Floats
    standard_error: Floats  # of the simulation

    def columns(self) -> dict[str, Any]:
        return {"size": np.arange(len(self.spent)), **self._shown()}


def search_degrees_of_freedom(
    X: ArrayLike,
    truth: ArrayLike,
    noise: ArrayLike,
    *,
    sigma: float,
    search: Search = "best",
    max_size: int | None = None,
) -> SearchFreedom:
    """Σ Cov(ŷᵢ, yᵢ)/σ² for y = truth + σ·noise, from (B, n) draws of standard noise: `.spent`."""
    X, truth = as_data(X, truth)
    noise = as_responses(noise, len(X))
    if finite_array(sigma, "sigma") < 0:
        raise ValueError(f"sigma must be at least 0, not {sigma!r}.")
    if sigma == 0 or len(noise) < 2:
        raise Undefined("Degrees of freedom are measured from noise, and from at least 2 draws.")
    problems = Problems.of_responses(X, truth + sigma * noise)
    paths = problems.search(search, max_size=max_size)
    coef = problems.coef_by_size(paths.included)
    overlap = np.column_stack([noise.sum(1), noise @ X])
    # Measuring each fit from the mean fit keeps the signal out of the simulation's error.
    draws = np.vecdot(coef - coef.mean(0), overlap[:, None]) / sigma * len(noise) / (len(noise) - 1)
    return SearchFreedom(draws.mean(0), standard_error_of_mean(draws, 0))
