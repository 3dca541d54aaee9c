"""Searches that add or drop one feature at a time."""

import numpy as np
from numpy.typing import ArrayLike

from .full_fit import full_fit
from .greedy import backward_order, earliest_lowest, forward_order, nested_subsets
from .subset_path import SubsetPath, largest_size
from .triangle import Triangle


def forward(X: ArrayLike, y: ArrayLike, *, max_size: int | None = None) -> SubsetPath:
    """From no features, add the one that lowers RSS most; a tie goes to the earlier column.

    Sizes run to p, n − 1 or `max_size`, whichever is least.
    """
    data = Triangle.of(X, y)
    largest = largest_size("forward", data.n, data.p, max_size)
    order, _ = forward_order(data.products(), largest)
    fits = 1 + sum(data.p - size for size in range(largest))
    return SubsetPath.refitted("forward", data, nested_subsets(order, data.p)[0], fits)


def backward(X: ArrayLike, y: ArrayLike) -> SubsetPath:
    """From all features, drop the one that raises RSS least; a tie keeps the earlier column."""
    data = Triangle.of(X, y)
    p = largest_size("backward", data.n, data.p, None)
    products = data.products()
    order, _ = backward_order(full_fit(products), products.rounding)
    return SubsetPath.refitted("backward", data, nested_subsets(order, p)[0], 1 + p * (p + 1) // 2)
