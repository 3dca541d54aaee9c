"""Searches that add or drop one feature at a time. In least squares, deviance is the RSS.

With `terms`, which is as for `best_subset`, they add or drop one term at a time.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from ..families import FamilyName
from .blocks import Labels
from .greedy_qr import earliest_tied
from .path import SubsetPath, largest_size
from .scorer import scorer_for, search_one


def forward(
    X: ArrayLike,
    y: ArrayLike,
    *,
    family: FamilyName = "gaussian",
    terms: Labels = None,
    max_size: int | None = None,
) -> SubsetPath:
    """From no features, add the one that lowers deviance most; a tie goes to the earlier column.

    Sizes run to p, n − 1 or `max_size`, whichever is least.
    """
    return search_one("forward", X, y, max_size, family, terms)


def backward(
    X: ArrayLike,
    y: ArrayLike,
    *,
    family: FamilyName = "gaussian",
    terms: Labels = None,
    max_size: int | None = None,
) -> SubsetPath:
    """From all features, drop the one that raises deviance least; a tie keeps the earlier."""
    return search_one("backward", X, y, max_size, family, terms)


def floating(
    X: ArrayLike,
    y: ArrayLike,
    *,
    family: FamilyName = "gaussian",
    terms: Labels = None,
    max_size: int | None = None,
) -> SubsetPath:
    """Forward search that, after each addition, drops features while that sets a record.

    A record is a lower deviance than any subset of that size has had so far. The path holds the
    records, so it need not be nested, and `max_size` can change it: the search turns back there.
    """
    data = scorer_for(X, y, family, terms)
    blocks = data.blocks
    largest = largest_size("floating", data.n, data.p, max_size, terms=blocks.count)
    records = np.zeros((largest + 1, blocks.count), bool)
    lowest = np.full(largest + 1, np.inf)
    size, reached, fits = 0, 0, 1

    def beats_record(term: int, new_size: int) -> bool:
        if after[term] + data.tie_margin(after[term]) >= lowest[new_size]:
            return False
        lowest[new_size], records[new_size] = after[term], records[size]
        records[new_size, term] ^= True
        return True

    while True:
        reached = max(reached, size)
        after = data.best_moves(blocks.columns(records[size]), reached / (largest + 1))
        if size > 2:  # the first addition already found the best single feature
            fits += size
            drops = np.where(records[size], after, np.inf)
            if beats_record(
                blocks.count - 1 - int(earliest_tied(drops[::-1], data.tie_margin)), size - 1
            ):
                size -= 1
                continue
        if size == largest:
            return data.path("floating", blocks.columns(records), fits)
        fits += blocks.count - size
        additions = np.where(records[size], np.inf, after)
        beats_record(int(earliest_tied(additions, data.tie_margin)), size + 1)
        size += 1
