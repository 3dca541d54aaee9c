"""Which rows to hold out: at random, in whole groups, or forward in time."""

from __future__ import annotations

import heapq
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Ints, Seed, Undefined, whole_number
from .labels import first_alike, numbered_groups


def assign_folds(
    n: int,
    k: int,
    rng: Seed = 0,
    *,
    repeats: int | None = None,
    strata: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> Ints:
    """A label from 0 to k − 1 for each row, or (repeats, n) of them. Sizes differ by at most 1.

    One seed deals the rows out in one order, whatever k is, and more repeats extend fewer.
    With `strata`, a class for each row or (..., n) of them, each class is shared out evenly too.
    With `groups`, a label for each row, a group stays in one fold, and sizes are only roughly even.
    """
    n, k = whole_number(n, "n", 1), whole_number(k, "folds", 2)
    group = None if groups is None else numbered_groups(groups, n)
    count, units = (n, "rows") if group is None else (int(group.max()) + 1, "groups")
    if k > count:
        raise Undefined(f"{k} folds need at least {k} {units}, but the data has {count}.")
    shape = (count,) if repeats is None else (whole_number(repeats, "repeats", 1), count)
    turns = np.random.default_rng(rng).permuted(np.broadcast_to(np.arange(count), shape), axis=-1)
    if group is not None:
        classes = np.zeros(n, np.intp) if strata is None else first_alike(strata, n, "strata")
        deal = np.vectorize(_deal_groups, [np.intp], signature="(n),(n),(),(g)->(g)")
        return np.asarray(deal(group, classes, k, turns)[..., group])
    if strata is not None:
        # Classes are dealt in the order in which they first appear, so their names do not matter.
        order = (first_alike(strata, n, "strata") * n + turns).argsort(axis=-1)
        turns = np.empty_like(order)
        np.put_along_axis(turns, order, np.arange(n), axis=-1)
    return turns % k


def _deal_groups(group: Ints, classes: Ints, k: int, turns: Ints) -> Ints:
    """Each group's fold. The largest goes first, to the fold with the fewest rows so far."""
    sizes, rarest = np.bincount(group), np.full(len(turns), len(group))
    # Groups that hold a rare class go before all others, and so spread over the folds.
    np.minimum.at(rarest, group, np.bincount(classes)[classes])
    labels, loads = np.empty(len(sizes), dtype=np.intp), [(0, fold) for fold in range(k)]
    for each in np.lexsort((turns, -sizes, rarest)).tolist():
        rows, labels[each] = loads[0]
        heapq.heapreplace(loads, (rows + int(sizes[each]), loads[0][1]))
    return labels


def validation_split(
    n: int, share: float = 0.5, rng: Seed = 0, *, groups: ArrayLike | None = None
) -> list[tuple[Ints, Ints]]:
    """One random (training rows, held-out rows) pair, to pass as `folds`. `share` is held out.

    With `groups`, a label for each row, whole groups are held out, as near that share as they come.
    """
    if not isinstance(share, Real) or not 0 < float(share) < 1:
        raise ValueError(f"share must lie between 0 and 1, not {share!r}.")
    count = round(whole_number(n, "n", 1) * share)
    if not 0 < count < n:
        raise Undefined(f"Holding out {share:g} of {n} rows leaves one side of the split empty.")
    group = np.arange(n) if groups is None else numbered_groups(groups, n)
    sizes = np.bincount(group)
    if len(sizes) == 1:
        raise Undefined("All rows are in one group, so no group can be held out.")
    order = np.random.default_rng(rng).permutation(len(sizes))
    last = np.abs(sizes[order[:-1]].cumsum() - count).argmin()
    held_out = np.isin(group, order[: last + 1])
    return [(np.flatnonzero(~held_out), np.flatnonzero(held_out))]


def forward_folds(n: int, k: int = 5, *, gap: int = 0) -> list[tuple[Ints, Ints]]:
    """k (training rows, held-out rows) pairs for rows in order of time, to pass as `folds`.

    Each of the last k of k + 1 blocks is predicted from all rows before it, less the last `gap`.
    """
    n, k, gap = whole_number(n, "n", 1), whole_number(k, "folds", 2), whole_number(gap, "gap", 0)
    size, rows = n // (k + 1), np.arange(n)
    if not size:
        raise Undefined(f"{k} forward folds need at least {k + 1} rows, but the data has {n}.")
    if n - k * size <= gap:
        raise Undefined(f"A gap of {gap} leaves the first of {k} folds no rows to train on.")
    return [(rows[: at - gap], rows[at : at + size]) for at in range(n - k * size, n, size)]
