"""The exact best subset of each size by QR, on a stack of R factors, (B, rows, p + 1).

A node of the tree holds R of its undecided features and y, once the chosen features are regressed
out. Taking a feature drops the first row and column, and refusing it rotates the first column away.

These triangles treat no column as aliased, so they give lower bounds. A subset that could win is
refitted as `LeastSquares` would fit it, and only that RSS is recorded.

A column within a few per cent of the rank tolerance can be kept in a small model and aliased in a
larger one, so that RSS rises with size. No bound helps there, and the search may refuse.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools, Floats, Ints, Undefined
from ..criteria import EXACT
from ..linalg.centring import fewer_rows
from ..linalg.crossproducts import TIE
from ..linalg.qr_stack import (
    EXACTLY_DEPENDENT,
    WORST_ROUNDING,
    SubsetQR,
    subset_qr,
    tie_margin,
    without_first,
)
from ..progress import BATCH_NUMBERS
from . import tree
from .greedy_qr import backward_order_qr, forward_order_qr
from .tree import Incumbents, Nodes, as_included, column_keys, explore, within

# The root of a ridge penalty that stops the rounding in an exact dependence from explaining y.
RIDGE = 1e-13
# When the chosen features leave less than this of the next one's length, it may alias one of them.
SUSPECT = 1e-4
# Subsets in one problem that look best by their bound, and lose it to an aliased column.
MOST_FALSE_LEADS = 2**17


def branch_and_bound_qr(R: Floats, largest: int) -> tuple[Bools, Floats, int]:
    """The subsets, (B, largest + 1, p), their RSS, and how many subsets were fitted in all."""
    search = QRTree(without_repeats(R), largest)
    explore(search.root, search.children)
    # A subset with an aliased column only equals a smaller one. So it can win just where the RSS
    # rises with size, as it may when more columns push one over the rank tolerance.
    rss = search.best.rss
    search.best.settle_all_but(rss - WORST_ROUNDING * np.sqrt(rss) > np.minimum.accumulate(rss, 1))
    if np.isfinite(search.best.limit).any():
        search.skips_aliased = False
        explore(search.root, search.children)
    return *search.best.winners(), search.fits


class QRTree:
    def __init__(self, R: Floats, largest: int) -> None:
        count, p = len(R), R.shape[2] - 1
        self.R, self.p, self.skips_aliased, self.fits = R, p, True, count
        problem, self.false_leads = np.arange(count), np.zeros(count, np.intp)
        order, rss = backward_order_qr(R)
        floor = subset_qr(R, np.ones((count, p), bool), EXACTLY_DEPENDENT).rss
        self.best = Incumbents(order, rss, floor + tie_margin(floor), largest, tie_margin)
        ahead, ahead_rss = forward_order_qr(R, largest)
        cells = problem[:, None] * (p + 1) + np.arange(1, largest + 1)
        keys = column_keys(p)[ahead].cumsum(1)
        self.best.record(ahead_rss[:, 1:].ravel(), cells.ravel(), keys.ravel())

        # Bounds are loose while an aliased column would help, so decide such columns early.
        if (loose := rss[:, p] > self.best.floor).any():
            order[loose] = backward_order_qr(R[loose], EXACTLY_DEPENDENT)[0]
        self.keys = column_keys(p)[order.T]
        ordered = np.take_along_axis(R, np.column_stack([order, np.full(count, p)])[:, None], 2)
        ridge = np.broadcast_to(RIDGE * np.eye(p, p + 1), (count, p, p + 1))
        stack = fewer_rows(np.concatenate([ordered, ridge], 1))
        root = np.ascontiguousarray(np.moveaxis(stack, 0, -1))
        # The penalty lifts each bound a little, by more where coefficients are large.
        coef = np.einsum("ijn,jn->in", _inverse(root), root[:-1, -1])
        self.slack = np.minimum(4 * RIDGE**2 * (coef**2).sum(0), TIE)
        self.root = Nodes.root(root)

    def children(self, nodes: Nodes) -> Nodes:
        """Refuse and take the next feature in every node; keep the children that could win."""
        triangles, cell, key, open = nodes
        width, count = len(triangles) - 1, len(key)
        keys = self.keys[-width][cell // (self.p + 1)]
        taken = Nodes(triangles[1:, 1:], cell + 1, key + keys, open[1:])
        self._record(taken)
        self.fits += count
        if width == 1:
            return taken
        both = np.concatenate([without_first(triangles), taken.matrices], -1)
        children = nodes.branch(both, keys[None])
        hopeful = np.ones(2 * count, bool)
        if children.matrices.size >= tree.WORTH_PRUNING // 2:
            hopeful = self._could_win(children)
        if self.skips_aliased:
            suspects = np.flatnonzero(hopeful[count:] & (np.abs(triangles[0, 0]) < SUSPECT))
            for part, fit in self._refits(taken, suspects):
                hopeful[count + part] = fit.kept.sum(1) == taken.cell[part] % (self.p + 1)
        return children.take(np.flatnonzero(hopeful))

    def _record(self, nodes: Nodes) -> None:
        best, (triangles, cell, key, _) = self.best, nodes
        bound = (triangles[:, -1] ** 2).sum(0) - self.slack[cell // (self.p + 1)]

        def contenders(index: Ints) -> Ints:
            index = index[bound[index] <= best.limit.take(cell[index])]
            lowest, best_key = best.rss.take(cell[index]), best.key.take(cell[index])
            better = np.maximum(bound[index], 0) < lowest - tie_margin(lowest)
            return index[(key[index] > best_key) | (better & (key[index] < best_key))]

        # Each size's most promising subset goes first, and usually rules out the others.
        index = contenders(np.arange(len(key)))
        if not len(index):
            return
        index = index[np.lexsort((-key[index], np.maximum(bound[index], EXACT), cell[index]))]
        first = np.diff(cell[index], prepend=-1) > 0
        for group in index[first], index[~first]:
            for part, fit in self._refits(nodes, contenders(group)):
                best.record(fit.rss, cell[part], key[part])
                self._count_false_leads(cell[part][fit.rss > 1.001 * bound[part] + TIE])

    def _count_false_leads(self, cell: Ints) -> None:
        np.add.at(self.false_leads, cell // (self.p + 1), 1)
        if self.false_leads.max() > MOST_FALSE_LEADS:
            raise Undefined(
                "Some features are so nearly dependent that whether they can all be fitted turns "
                "on which others are in the model, so best subset search has no shortcut. Replace "
                "one of them by its difference from the others. Stepwise search still works."
            )

    def _refits(self, nodes: Nodes, index: Ints) -> Iterator[tuple[Ints, SubsetQR]]:
        step = max(1, BATCH_NUMBERS // self.R[0].size)
        for start in range(0, len(index), step):
            part = index[start : start + step]
            R = self.R[nodes.cell[part] // (self.p + 1)]
            yield part, subset_qr(R, as_included(nodes.key[part], self.p))

    def _could_win(self, nodes: Nodes) -> Bools:
        triangles, slack = nodes.matrices, self.slack[nodes.cell // (self.p + 1)]
        features, y, inverse = triangles[:-1, :-1], triangles[:-1, -1], _inverse(triangles)
        cost = np.einsum("ijn,jn->in", inverse, y) ** 2 / np.einsum("ijn,ijn->in", inverse, inverse)
        cost.sort(0)
        gain = np.einsum("ijn,in->jn", features, y) ** 2
        gain /= np.einsum("ijn,ijn->jn", features, features)
        allowance = self.best.allowance(nodes, triangles[-1, -1] ** 2 - slack)
        reach = within(allowance, cost)
        reach[0] = (1 - TIE) * (y**2).sum(0) - gain.max(0) <= allowance[0]
        return np.logical_or.reduce(reach)


def _inverse(triangles: Floats) -> Floats:
    """Of the features' part of (m + 1, m + 1, nodes) triangles."""
    width = len(triangles) - 1
    inverse = np.zeros((width, width, triangles.shape[-1]))
    for j in range(width):
        inverse[j, j] = 1 / triangles[j, j]
        inverse[:j, j] = np.einsum("ikn,kn->in", inverse[:j, :j], triangles[:j, j] * -inverse[j, j])
    return inverse


def without_repeats(R: Floats) -> Floats:
    """Blank each column that repeats an earlier one: it would double the tree with ties."""
    features = R[:, :, :-1]
    cosine = np.tril(features.mT @ features, -1)
    problem, later, earlier = alike = np.nonzero(np.abs(cosine) > 1 - TIE)
    gap = R[problem, :, later] - np.sign(cosine[alike])[:, None] * R[problem, :, earlier]
    same = np.linalg.norm(gap, axis=1) <= EXACTLY_DEPENDENT
    R = R.copy()
    R[problem[same], :, later[same]] = 0
    return R
