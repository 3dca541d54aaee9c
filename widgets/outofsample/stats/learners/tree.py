"""Regression trees grown best first: the next split is always the one that lowers RSS most."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, Undefined, as_data, feature_names, features_like, whole_number
from .fits import Fit
from .grids import Tunable, whole_numbers

MAX_LEAVES = 1_000
# Gains within this share of the best are ties, which go to the earlier column and lower cut.
TIE_TOLERANCE = 1e-10


class Split(NamedTuple):
    """Split number k turns `node` into nodes 2k + 1 (at most `cut`) and 2k + 2; the root is 0."""

    node: int
    feature: int
    cut: float
    low_mean: float
    high_mean: float


@dataclass(frozen=True, eq=False, repr=False)
class TreeFit(Fit):
    """`leaves` is below the number asked for when nothing was left to split."""

    leaves: int
    rss: float
    fitted: Floats = field(repr=False)
    splits: tuple[Split, ...] = field(repr=False)
    mean: float = field(repr=False)
    width: int = field(repr=False)

    def predict(self, X: ArrayLike) -> Floats:
        matrix = features_like(X, self.width, self.features)
        return _predict(matrix, self.mean, self.splits, np.array([self.leaves]))[0]

    def columns(self) -> dict[str, Any]:
        table = {name: [getattr(split, name) for split in self.splits] for name in Split._fields}
        if self.features:
            table["feature"] = [self.features[split.feature] for split in self.splits]
        return table


@dataclass(frozen=True, eq=False, repr=False)
class TreePath(Fit):
    """One tree for each number of leaves: `fitted` and predictions have a row for each."""

    leaves: Ints
    rss: Floats
    fitted: Floats = field(repr=False)
    splits: tuple[Split, ...] = field(repr=False)
    mean: float = field(repr=False)
    width: int = field(repr=False)

    def predict(self, X: ArrayLike) -> Floats:
        matrix = features_like(X, self.width, self.features)
        return _predict(matrix, self.mean, self.splits, self.leaves)

    def __getitem__(self, step: int) -> TreeFit:
        splits, rss = self.splits[: self.leaves[step] - 1], float(self.rss[step])
        return TreeFit(
            len(splits) + 1,
            rss,
            self.fitted[step],
            splits,
            self.mean,
            self.width,
            features=self.features,
        )

    def columns(self) -> dict[str, Any]:
        return {"leaves": self.leaves, "rss": self.rss}


@dataclass(frozen=True)
class Tree(Tunable):
    """A tree of at most `leaves` leaves, like scikit-learn's with `max_leaf_nodes`."""

    leaves: int

    parameter = "leaves"

    def __post_init__(self) -> None:
        whole_number(self.leaves, "leaves", 1)

    def fit(self, X: ArrayLike, y: ArrayLike) -> TreeFit:
        return tree_path(X, y, leaves=[self.leaves])[0]

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Ints:
        return np.unique(np.geomspace(1, min(rows, 100), 60).round().astype(np.intp))

    def predict_grid(self, X: Floats, y: Floats, grid: Any, new: Floats) -> Floats:
        return tree_path(X, y, leaves=grid).predict(new)


def tree_path(X: ArrayLike, y: ArrayLike, *, leaves: ArrayLike) -> TreePath:
    """`Tree` at each of `leaves`, in the time of the largest."""
    matrix, response = as_data(X, y)
    sizes = whole_numbers(leaves, "leaves", 1)
    most = min(int(sizes.max()), len(response))
    if most > MAX_LEAVES:
        raise Undefined(f"A tree can have at most {MAX_LEAVES:,} leaves, not {sizes.max():,}.")
    mean, width = float(response.mean()), matrix.shape[1]
    splits = tuple(_grow(np.ascontiguousarray(matrix.T), response, mean, most - 1))
    fitted = _predict(matrix, mean, splits, sizes)
    rss = ((response - fitted) ** 2).sum(axis=1)
    return TreePath(sizes, rss, fitted, splits, mean, width, features=feature_names(X))


def _grow(columns: Floats, y: Floats, mean: float, most: int) -> Iterator[Split]:
    """A node is a matrix of its row numbers, sorted along each row by one feature."""
    n, order = len(y), columns.argsort(axis=1)
    ordered = np.take_along_axis(columns, order, axis=1)
    has_ties = bool((ordered[:, 1:] == ordered[:, :-1]).any())
    flat, offsets = columns.ravel(), n * np.arange(len(columns))[:, None]
    sizes = np.arange(1.0, n)
    queue: list[tuple[float, int, int, int, float, float, Ints]] = []
    rounding = (16 * np.finfo(float).eps * np.abs(y).max()) ** 2

    def offer(node: int, rows: Ints, mean: float) -> None:
        """Queue the best split of a node, if it has one."""
        m = rows.shape[1]
        if m < 2 or not len(rows):
            return
        sums = (y.take(rows[:, :-1]) - mean).cumsum(axis=1)
        gains = sums * sums / (sizes[: m - 1] * sizes[m - 2 :: -1])
        if has_ties:
            values = flat.take(rows + offsets)
            gains[values[:, 1:] == values[:, :-1]] = -1
        best = gains.item(gains.argmax())
        # A split that gains nothing may still open the way to one that does, unless y is flat.
        if best < 0 or (best <= rounding and np.ptp(y[rows[0]]) == 0):
            return
        feature, last = divmod(int((gains >= best * (1 - TIE_TOLERANCE)).argmax()), m - 1)
        shift = sums.item(feature, last)
        low_mean, high_mean = mean + shift / (last + 1), mean - shift / (m - last - 1)
        heappush(queue, (-best * m, node, feature, last + 1, low_mean, high_mean, rows))

    offer(0, order, mean)
    for k in range(most):
        if not queue:
            return
        _, node, feature, size, low_mean, high_mean, rows = heappop(queue)
        below = columns.item(feature, rows.item(feature, size - 1))
        above = columns.item(feature, rows.item(feature, size))
        middle = below / 2 + above / 2  # which rounds to `above` if no float lies between them
        yield Split(node, feature, middle if middle < above else below, low_mean, high_mean)
        if k + 1 < most:
            low, high = _divide(rows, feature, size, n)
            offer(2 * k + 1, low, low_mean)
            offer(2 * k + 2, high, high_mean)


def _divide(rows: Ints, feature: int, size: int, n: int) -> tuple[Ints, Ints]:
    """The first `size` rows by one feature, and the rest, each still sorted by every feature."""
    if len(rows) == 1:
        return rows[:, :size], rows[:, size:]
    is_low = np.zeros(n, dtype=bool)
    is_low[rows[feature, :size]] = True
    low = is_low.take(rows).ravel()
    return rows.compress(low).reshape(len(rows), -1), rows.compress(~low).reshape(len(rows), -1)


def _predict(matrix: Floats, mean: float, splits: tuple[Split, ...], leaves: Ints) -> Floats:
    stages = np.minimum(leaves - 1, len(splits)).tolist()
    wanted = set(stages)
    current = np.full(len(matrix), mean)
    rows_in, after = {0: np.arange(len(matrix))}, {0: current.copy()}
    for k, split in enumerate(splits):
        rows = rows_in.pop(split.node)
        is_low = matrix[:, split.feature][rows] <= split.cut
        rows_in[2 * k + 1], rows_in[2 * k + 2] = low, high = rows[is_low], rows[~is_low]
        current[low], current[high] = split.low_mean, split.high_mean
        if k + 1 in wanted:
            after[k + 1] = current.copy()
    return np.array([after[stage] for stage in stages])
