"""Forward and backward search on a stack of problems at once, from cross-products."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..linalg.crossproducts import TIE, CrossProducts, reciprocal
from ..linalg.full_fit import FullFit, full_fit, well_conditioned
from .blocks import Blocks


def earliest_lowest(values: Floats) -> Ints:
    """Along the last axis, the first place that ties with the lowest value."""
    return (values <= np.minimum.reduce(values, -1, keepdims=True) + TIE).argmax(-1)


def nested_subsets(order: Ints, p: int) -> Bools:
    """(B, sizes, p): the subset of size d holds the first d columns of `order`."""
    count, largest = order.shape
    joins_at = np.full((count, p), largest)
    joins_at[np.arange(count)[:, None], order] = np.arange(largest)
    return joins_at[:, None] < np.arange(largest + 1)[:, None]


def forward_order(products: CrossProducts, largest: int) -> tuple[Ints, Floats, Bools]:
    """The columns as they join, (B, largest), the RSS by size, and which paths are reliable.

    This is a Cholesky factorisation that pivots on the gain, so it needs only the chosen rows of
    XᵀX and suits very many features.
    """
    problem = np.arange(products.count)
    xy = products.xy.copy()
    unexplained = products.xx_diagonal() + np.zeros_like(xy)
    constant = unexplained == 0
    barred = np.zeros_like(xy)
    factor = np.empty((products.count, largest, products.p))
    order = np.empty((products.count, largest), np.intp)
    rss = np.empty((products.count, largest + 1))
    rss[:, 0] = products.yy
    for size in range(largest):
        weight = reciprocal(unexplained, TIE)
        after = np.maximum(rss[:, size, None] - xy**2 * weight, 0)
        order[:, size] = column = earliest_lowest(after + barred)
        rss[:, size + 1] = after[problem, column]
        barred[problem, column] = np.inf
        scale = np.sqrt(weight[problem, column])[:, None]
        explained = (factor[problem, None, :size, column] @ factor[:, :size])[:, 0]
        factor[:, size] = row = (products.xx_rows(column) - explained) * scale
        xy -= row * (xy[problem, column, None] * scale)
        unexplained -= row**2

    # The smallest share that any step relied on: of y, or of a candidate in the last step.
    candidates = unexplained + (factor[:, -1:] ** 2).sum(1) + barred + constant
    share = np.minimum(rss[:, -1] + (products.yy == 0), candidates.min(1, initial=1))
    # No variance inflation factor passes e/determinant, which often saves inverting.
    chosen = problem[:, None], order
    pivots = factor[problem[:, None], np.arange(largest), order] ** 2 + constant[chosen]
    reliable = well_conditioned(np.e / np.maximum(pivots.prod(1), TIE), share)
    if not reliable.all():
        fit = full_fit(products if largest == products.p else products.restricted(order))
        reliable = well_conditioned(fit.inflation, share)
    return order, rss, reliable


def forward_term_order(products: CrossProducts, blocks: Blocks, largest: int) -> Ints:
    """The terms as they join, (B, largest), where the fit on all columns is reliable.

    As in `forward_order`, a column joins at each step. A term that has begun is finished first.
    """
    (count, p), problem = products.xy.shape, np.arange(products.count)
    xy, factor = products.xy.copy(), np.zeros((count, p, p))
    xx = np.broadcast_to(
        products.xx + (products.xx_diagonal() == 0)[:, None] * np.eye(p), factor.shape
    )
    # What is left of the cross-products within each term.
    within = [xx[:, columns[:, :, None], columns[:, None]] for _, columns in blocks.by_width]
    joins_at, gain = np.full((count, blocks.count), p), np.empty((count, blocks.count))
    taken = np.zeros((count, p), bool)
    for step in range(p):
        begun = joins_at < p
        if begun.sum(1).min() >= largest:
            break
        for left, (terms, columns) in zip(within, blocks.by_width, strict=True):
            left[begun[:, terms]] = np.eye(columns.shape[1])
            along = xy[:, columns, None]
            slopes = along / left if columns.shape[1] == 1 else np.linalg.solve(left, along)
            gain[:, terms] = (along * slopes).sum((2, 3))
        best = earliest_lowest(np.where(begun, np.inf, -gain))
        waiting = blocks.columns(begun) & ~taken
        column = np.where(waiting.any(1), waiting.argmax(1), blocks.first[best])
        term = problem, blocks.term[column]
        joins_at[term], taken[problem, column] = np.minimum(joins_at[term], step), True
        row = xx[problem, column] - np.vecmat(factor[problem, :step, column], factor[:, :step])
        scale = row[problem, column, None] ** -0.5
        factor[:, step] = row = row * scale
        xy -= row * (xy[problem, column, None] * scale)
        for left, (_, columns) in zip(within, blocks.by_width, strict=True):
            left -= row[:, columns, None] * row[:, columns[:, None]]
    return np.argsort(joins_at, axis=1)[:, :largest]


def backward_order(fit: FullFit) -> tuple[Ints, Floats]:
    """The columns from the last one dropped to the first, (B, p), and the RSS by size.

    This is a Cholesky factorisation of the inverse that pivots on the cost.
    """
    count, p = fit.coef.shape
    # Columns are reversed, so that a tie drops the later one and keeps the earlier.
    inverse = np.empty((count, p, p))
    inverse[:], coef = fit.inverse[:, ::-1, ::-1], fit.coef[:, ::-1].copy()
    variance, rows = inverse.diagonal(axis1=1, axis2=2).copy(), inverse.reshape(count * p, p)
    factor, first = np.empty((count, p, p)), p * np.arange(count)
    entries = factor.reshape(count * p, p)  # a row for each column, and in it one for each step
    order, roots = np.empty((p, count), np.intp), np.zeros((p + 1, count))
    for step in range(p):
        scale = np.maximum(variance, TIE) ** -0.5  # a constant column has a row of zeros
        root = coef * scale
        order[step] = column = earliest_lowest(root * root)
        place = first + column
        roots[step + 1] = root = root.take(place)
        row = rows.take(place, 0) - np.matvec(factor[:, :, :step], entries.take(place, 0)[:, :step])
        row *= scale.take(place)[:, None]
        factor[:, :, step] = row
        variance -= row * row
        coef -= row * root[:, None]
        coef.put(place, np.inf)
    rss = np.ascontiguousarray((fit.rss + (roots**2).cumsum(0))[::-1].T)
    return p - 1 - order[::-1].T, rss
