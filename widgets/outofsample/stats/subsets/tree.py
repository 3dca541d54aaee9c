"""The tree that branch and bound explores, and the best subsets that it has met so far.

Features are decided one at a time, the most useful first. A node is a set of chosen features plus
those still undecided. Whole levels of the tree move at once, with nodes on the last axis; a level
that outgrows the batch is split and finished depth first, which bounds the memory.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, Protocol, Self, TypeVar

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..progress import BATCH_NUMBERS, report

# Below this many numbers in a level, testing the bounds takes longer than the nodes that it saves.
WORTH_PRUNING = 2**15
LARGE_MATRIX = 32  # in rows


class Level(Protocol):
    """Nodes that move together."""

    @property
    def width(self) -> int:
        """How many there are."""

    @property
    def numbers(self) -> int:
        """The memory that expanding them needs."""

    @property
    def finished(self) -> bool: ...

    def take(self, index: Ints) -> Self: ...


SomeLevel = TypeVar("SomeLevel", bound=Level)


class Nodes(NamedTuple):
    matrices: Floats  # (undecided + 1, undecided + 1, ..., nodes), with y last
    cell: Ints  # problem * (p + 1) + the number of chosen features
    key: Ints  # the sum of the chosen features' `column_keys`
    open: Bools  # (undecided, nodes): row t says whether taking t + 1 of them could still win

    @classmethod
    def root(cls, matrices: Floats) -> "Nodes":
        p, count = len(matrices) - 1, matrices.shape[-1]
        key = np.zeros(count, column_keys(p).dtype)
        return cls(matrices, (p + 1) * np.arange(count), key, np.ones((p, count), bool))

    def branch(self, matrices: Floats, keys: Ints) -> "Nodes":
        """Every way to decide the next features, whose keys are (features, nodes)."""
        takes, taken = _choices(len(keys))
        open = self.open.take(np.arange(len(matrices) - 1)[:, None] + taken, 0)
        cell, key = self.cell + taken[:, None], self.key + takes @ keys
        return Nodes(matrices, cell.ravel(), key.ravel(), open.reshape(-1, cell.size))

    @property
    def width(self) -> int:
        return len(self.key)

    @property
    def numbers(self) -> int:
        return self.matrices.size

    @property
    def finished(self) -> bool:
        return not len(self.key) or len(self.matrices) == 1

    def take(self, index: Ints) -> "Nodes":
        if max(len(index), LARGE_MATRIX) < len(self.matrices):
            # NumPy is quick only along a long axis, so a few large matrices each lie in one piece.
            stacked = np.moveaxis(self.matrices, (0, 1), (-2, -1)).take(index, -3)
            matrices = np.moveaxis(stacked, (-2, -1), (0, 1))
        else:
            matrices = self.matrices.take(index, -1)
        return Nodes(matrices, self.cell[index], self.key[index], self.open.take(index, 1))


@cache
def _choices(features: int) -> tuple[Ints, Ints]:
    """Way i takes feature j wherever bit j of i is set. Also how many each takes."""
    takes = np.arange(2**features)[:, None] >> np.arange(features) & 1
    return takes, takes.sum(1)


def column_keys(p: int) -> Ints:
    """Of two tied subsets, the one with earlier columns has the larger sum of these."""
    # Python's own integers have room for any number of columns.
    return 1 << np.arange(p, dtype=np.int64 if p < 64 else object)[::-1]


def as_included(key: Ints, p: int) -> Bools:
    return (key[..., None] & column_keys(p)) > 0


def within(allowance: Floats, cost: Floats) -> Bools:
    """As `Nodes.open`, where refusing t + 1 of the undecided adds at least row t of `cost`."""
    reach = allowance >= 0
    reach[:-1] = allowance[:-1] >= cost[:-1][::-1]
    return reach


def explore(root: SomeLevel, children: Callable[[SomeLevel], SomeLevel]) -> None:
    """Expand nodes until none is left."""
    for _, done in expansions(root, children):
        report(done)
    report(1.0)


def expansions(
    root: SomeLevel, children: Callable[[SomeLevel], SomeLevel]
) -> Iterator[tuple[SomeLevel, float]]:
    """Each batch of nodes just before it is expanded, and the share of the tree that is done."""
    pending, done = [(root, 1.0)], 0.0
    while pending:
        nodes, share = pending.pop()
        count = nodes.width
        if nodes.finished:
            done += share
        elif nodes.numbers > BATCH_NUMBERS // 2 and count > 1:
            halves = np.array_split(np.arange(count), 2)
            pending += [(nodes.take(half), share / 2) for half in halves]
        else:
            yield nodes, min(done, 1.0)
            pending.append((children(nodes), share))


class Incumbents:
    """The best subsets so far, by problem and size. They start as those along `order`.

    In logistic and Poisson regression, deviance takes the place of RSS.
    """

    def __init__(
        self,
        order: Ints,
        rss: Floats,
        floor: Floats,
        largest: int,
        tie_margin: Callable[[Floats], Floats | float],
    ) -> None:
        """A subset whose RSS reaches `floor` fits as well as all features do."""
        count, p = order.shape
        self.rss, self.floor, self.largest, self.tie_margin = rss, floor, largest, tie_margin
        self.sizes, self.ceiling = p + 1, np.full((count, p + 1), np.inf)
        keys = column_keys(p)[order]
        self.key = np.zeros((count, p + 1), keys.dtype)
        self.key[:, 1:] = keys.cumsum(1)
        self._set_limits()

    def record(self, rss: Floats, cell: Ints, key: Ints) -> None:
        close = (rss <= self.limit.take(cell)).nonzero()[0]
        if not len(close):
            return
        rss, cell, key = rss[close], cell[close], key[close]
        lowest, best_key = self.rss.reshape(-1, copy=False), self.key.reshape(-1, copy=False)
        margin = self.tie_margin(rss)
        beaten = cell[rss + margin < lowest[cell]]
        best_key[beaten] = 0
        np.minimum.at(lowest, cell, rss)
        np.maximum.at(best_key, cell, key * (rss <= lowest[cell] + margin))
        if len(beaten):
            self._set_limits()

    def allowance(self, nodes: Nodes, rss: Floats) -> Floats:
        """(undecided, nodes): how far above `rss` a subset may be and still beat or tie the best.

        Row t is for taking t + 1 of the undecided, as in `Nodes.open`.
        """
        return self.limit.take(nodes.cell + np.arange(1, len(nodes.matrices))[:, None]) - rss

    def settle_all_but(self, unsettled: Bools) -> None:
        self.aim_below(np.where(unsettled, np.inf, -np.inf))

    def aim_below(self, ceiling: Floats) -> None:
        """From now on, look only for subsets whose RSS is at most this, by problem and size."""
        self.ceiling = ceiling
        self._set_limits()

    def winners(self) -> tuple[Bools, Floats]:
        """Once a subset fits as well as all features do, the earliest other columns follow it."""
        sizes, last = np.arange(self.largest + 1), self._last_useful_size()[:, None]
        place, extra = (np.arange(len(last))[:, None], np.minimum(sizes, last)), sizes - last
        included = as_included(self.key[place], self.sizes - 1)
        return included | ((~included).cumsum(2) <= extra[:, :, None]), self.rss[place]

    def _set_limits(self) -> None:
        """The RSS that a subset must reach to matter, by problem and size."""
        last = np.minimum(self._last_useful_size(), self.largest)
        useful = np.arange(self.sizes) <= last[:, None]
        limit = np.minimum(self.rss + self.tie_margin(self.rss), self.ceiling)
        self.limit = np.where(useful, limit, -np.inf)

    def _last_useful_size(self) -> Ints:
        """The first size that fits as well as all features do. Past it there are only ties."""
        complete = self.rss <= self.floor[:, None]
        complete[:, -1] = True
        return complete.argmax(1)
