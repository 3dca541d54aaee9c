"""The exact best subset of each size from cross-products, for a stack of problems at once.

A node of the tree holds two matrices over its undecided features and y:

- `left`: their cross-products once the chosen features are regressed out. Its corner is the RSS
  of the chosen set.
- `swept`: the inverse cross-products and coefficients of the fit on the chosen and the undecided
  together. Its corner is minus that fit's RSS, which no subset below the node can beat.

Taking a feature eliminates it from `left`, and refusing it eliminates it from `swept`. The two
lie side by side on a third axis, so that one step does both. A size that a bound has closed for a
node stays closed below it, which leaves the relaxation only a few sizes to aim at.
"""

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..linalg.crossproducts import TIE, CrossProducts
from ..linalg.full_fit import FullFit, bordered
from ..progress import BATCH_NUMBERS
from . import tree
from .greedy import backward_order
from .relaxation import relaxed_costs, shrunken_weights
from .tree import Incumbents, Nodes, column_keys, explore, within

# From this many nodes per problem, a level is worth summed costs, and weights of its own.
WORTH_SUMMING, WORTH_WEIGHING = 512, 128
# The relaxation pays from this many numbers per problem in its inverses, and this many undecided.
WORTH_RELAXING, FEWEST_TO_RELAX = 2**13, 10
STEPS, STEPS_AT_THE_ROOT = 6, 40
# With few rows to spare it is weak. Where it spares over this share, it rests for so many batches.
MOST_SPARED, REST = 0.9, 10


def branch_and_bound(
    products: CrossProducts, fit: FullFit, largest: int
) -> tuple[Bools, Floats, int]:
    """The subsets, (B, largest + 1, p), their RSS, and how many subsets were fitted in all."""
    search = CrossProductTree(products, fit, largest)
    explore(search.root, search.children)
    included, rss = search.best.winners()
    return included, np.minimum.accumulate(rss, 1), search.fits


class CrossProductTree:
    def __init__(self, products: CrossProducts, fit: FullFit, largest: int) -> None:
        count, p = products.count, products.p
        order, rss = backward_order(fit)
        self.count, self.sizes, self.keys = count, p + 1, column_keys(p)[order.T]
        # What comes from an inverse is only this exact, so the search finds backward's sets anew.
        slack = _rounding_in(fit.inverse.diagonal(axis1=1, axis2=2).T) + np.zeros(count)
        self.doubt = slack.max()  # the share of a cost that rounding could explain
        rss += slack[:, None] * products.yy[:, None]
        rss[:, 0] = products.yy
        floor = fit.rss + _rounding_in(fit.coef.T**2) + TIE
        self.best = Incumbents(order, rss, floor, largest, lambda _: TIE)

        problem = np.arange(count)
        with_y = np.column_stack([order, np.full(count, p)]).T
        reorder = (with_y[:, None], with_y, problem)
        left = bordered(products.xx, products.xy, products.yy)[reorder]
        swept = bordered(fit.inverse, fit.coef, slack - fit.rss)[reorder]
        self.weights: dict[int, Floats] = {}  # by level, once a level is wide enough to pay
        self.rests, self.fits = [0] * p, count  # the rests are by level
        # Pruning copies what it keeps, so its levels can share memory. Fresh pages are slow.
        self.room = np.empty(2 * BATCH_NUMBERS)
        self.root = Nodes.root(np.stack([left, swept], 2))

    def children(self, nodes: Nodes) -> Nodes:
        """Decide features in every way until pruning pays; keep the children that could win."""
        pairs, undecided = self._both_ways(nodes.matrices), len(nodes.open)
        while len(pairs) > 1 and pairs.size < tree.WORTH_PRUNING:
            pairs = self._both_ways(pairs)  # each chosen set lives on, so recording can wait too
        keys = self.keys[-undecided:][: undecided + 1 - len(pairs)]
        children = nodes.branch(pairs, keys.take(nodes.cell // self.sizes, 1))
        self.fits += children.width - nodes.width
        # What taking each undecided feature alone would gain, and what refusing it would cost.
        alone = pairs[-1, :-1] ** 2 / pairs.diagonal().transpose(2, 0, 1)[:-1]
        self._record(children, alone[:, 0])
        if children.finished:
            return children
        return children.take(self._could_win(children, alone[:, 1]).nonzero()[0])

    def root_bounds(self, largest: int) -> Floats:
        """For one problem: by size, an RSS that no subset can beat."""
        swept, taking = self.root.matrices[:, :, 1], np.arange(1.0, largest + 1)
        inverse, coef = np.ascontiguousarray(swept[:-1, :-1].T), swept[-1, :-1]
        weights = self._weights(len(coef), self.root.cell)
        cost = relaxed_costs(inverse, coef, weights, taking, STEPS_AT_THE_ROOT, self.doubt)
        return np.append(cost.max(1, initial=0)[::-1], 0)[: largest + 1] - swept[-1, -1]

    def _both_ways(self, pair: Floats) -> Floats:
        """The nodes that refuse the next feature, and then those that take it."""
        rest = pair[1:, 1:]
        size, shape = 2 * rest.size, (len(rest), len(rest), 4, -1)
        is_pruned = len(rest) > 1 and tree.WORTH_PRUNING <= size <= self.room.size
        room = self.room[:size].reshape(shape) if is_pruned and pair.flags.c_contiguous else None
        # In this order: `left` after refusing and after taking, then `swept` after each.
        pairs = np.concatenate([rest[:, :, :1], eliminate(pair), rest[:, :, 1:]], 2, out=room)
        return pairs.reshape(len(rest), len(rest), 2, -1)

    def _record(self, nodes: Nodes, gain: Floats) -> None:
        """Each chosen set, alone and with any one of the undecided."""
        rss, (_, cell, key, _) = nodes.matrices[-1, -1, 0], nodes
        feature, node = (gain >= rss - self.best.limit.take(cell + 1, mode="clip")).nonzero()
        parent = cell[node]
        self.best.record(
            np.concatenate([rss, rss[node] - gain[feature, node]]),
            np.concatenate([cell, parent + 1]),
            np.concatenate([key, key[node] + self.keys[feature - len(gain), parent // self.sizes]]),
        )

    def _could_win(self, nodes: Nodes, cost: Floats) -> Bools:
        """Closes the sizes at which a node cannot, and says which nodes have any left."""
        swept, reach, undecided = nodes.matrices[:, :, 1], nodes.open, len(cost)
        allowance = self.best.allowance(nodes, -swept[-1, -1])
        # Subsets that refuse several features pay at least what the dearest of those costs alone,
        # and at least the sum of their shrunken costs.
        cost.sort(0)
        if nodes.width > WORTH_SUMMING * self.count:
            squares = swept[-1, :-1] ** 2 * self._weights(undecided, nodes.cell)
            squares.sort(0)
            cost = np.maximum(cost, squares.cumsum(0))
        reach &= within(allowance, (1 - self.doubt) * cost)
        reach[0] = False  # those have been recorded
        hopeful: Bools = np.logical_or.reduce(reach)
        self.rests[undecided] -= 1
        if undecided < FEWEST_TO_RELAX or self.rests[undecided] >= 0:
            return hopeful
        # The bounds for refusing none or one are exact already.
        some = (hopeful > (reach[-1] | reach[-2])).nonzero()[0]
        if len(some) * undecided**2 > WORTH_RELAXING * self.count:
            open = reach.take(some, 1)
            fewest, most = open.argmax(0) + 1, undecided - open[::-1].argmax(0)
            swept = swept[:, :-1].T[some].mT
            weights = self._weights(undecided, nodes.cell[some])
            taking = np.sqrt(fewest * most)
            cost = relaxed_costs(swept[:, :-1], swept[:, -1].T, weights, taking, STEPS, self.doubt)
            reach[:, some] = open = open & within(allowance.take(some, 1), cost)
            hopeful[some] = spared = np.logical_or.reduce(open)
            self.rests[undecided] = REST * (spared.sum() > MOST_SPARED * len(some))
        return hopeful

    def _weights(self, undecided: int, cell: Ints) -> Floats:
        """(undecided, nodes). A level's weights hold below it, so nearby levels share them."""
        above = undecided // 20 if len(cell) > WORTH_WEIGHING * self.count else undecided
        near = range(undecided, undecided + above + 1)
        level = next((known for known in near if known in self.weights), undecided)
        if level not in self.weights:
            rest = slice(-1 - level, -1)
            self.weights[level] = shrunken_weights(self.root.matrices[rest, rest, 1].T).T.copy()
        return self.weights[level][-undecided:].take(cell // self.sizes, 1)


def eliminate(matrix: Floats) -> Floats:
    """The Schur complement of the first row and column, of what `bordered` gives."""
    row = matrix[0, 1:]
    change = row[:, None] * (row / matrix[0, 0])
    return np.subtract(matrix[1:, 1:], change, out=change)


def _rounding_in(terms: Floats) -> Floats:
    """How far off a number may be that was computed from terms as large as these."""
    return 10 * np.finfo(float).eps * terms.sum(0)
