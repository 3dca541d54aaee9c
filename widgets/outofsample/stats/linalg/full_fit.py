"""The fit on all features from cross-products, and whether cross-products can be trusted."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from .crossproducts import CrossProducts, times

# Cross-products are trusted while others leave this share of each column's squares, and of y's.
LEAST_SHARE = 1e-6
# Rounding in a share grows with variance inflation. Within this ratio eight digits are left.
MOST_INFLATION_PER_SHARE = 1e8


@dataclass(frozen=True, eq=False)
class FullFit:
    """Constant columns are left out. Where a problem is not `reliable`, its numbers are void."""

    inverse: Floats  # of XᵀX, (B or 1, p, p); zero in the rows of constant columns
    inflation: Floats  # (B or 1,): the largest variance inflation factor
    coef: Floats  # (B, p)
    rss: Floats  # (B,)
    reliable: Bools  # (B,)


def full_fit(products: CrossProducts) -> FullFit:
    inverse, inflation = _inverse(products.xx)
    coef = times(products.xy, inverse)
    # One round of refinement: an explicit inverse alone loses digits that ties depend on.
    unexplained = products.xy - times(coef, products.xx)
    rss = products.yy - np.einsum("bj,bj->b", coef, products.xy + unexplained)
    coef += times(unexplained, inverse)
    reliable = well_conditioned(inflation, rss + (products.yy == 0))
    return FullFit(inverse, inflation, coef, rss, reliable)


def nested_fits(products: CrossProducts) -> tuple[Floats, Floats] | None:
    """Slopes, (B, p + 1, p), and RSS on the first 0 to p columns. None unless all are reliable."""
    constant = products.xx_diagonal() == 0
    try:
        factor = np.linalg.cholesky(products.xx + constant[:, None] * np.eye(products.p))
    except np.linalg.LinAlgError:
        return None
    whitener = np.tril(np.linalg.inv(factor))
    along = np.matvec(whitener, products.xy)
    rss = products.yy[:, None] - np.pad(np.cumsum(along**2, axis=1), [(0, 0), (1, 0)])
    inflation = np.einsum("bij,bij->bj", whitener, whitener).max(1, initial=1)
    if not well_conditioned(inflation, rss[:, -1] + (products.yy == 0)).all():
        return None
    return np.pad(np.cumsum(whitener * along[..., None], axis=1), [(0, 0), (1, 0), (0, 0)]), rss


def well_conditioned(inflation: Floats, share: Floats) -> Bools:
    """Whether cross-products can give an unexplained `share` of this size, and all larger ones."""
    least = np.maximum(LEAST_SHARE, inflation / MOST_INFLATION_PER_SHARE)
    return (inflation < 1 / LEAST_SHARE) & (share > least)


def bordered(matrix: Floats, edge: Floats, corner: Floats) -> Floats:
    """[[matrix, edge], [edgeᵀ, corner]] for each problem, with the problems on the last axis.

    A constant column's row of zeros gets a 1 on the diagonal, so eliminating it changes nothing.
    """
    count, p = edge.shape
    result = np.empty((p + 1, p + 1, count))
    result[:p, :p] = matrix.transpose(1, 2, 0)
    result[p, :p] = result[:p, p] = edge.T
    result[p, p] = corner
    diagonal = result.reshape(-1, count)[: -1 : p + 2]
    diagonal += diagonal == 0
    return result


def _inverse(xx: Floats) -> tuple[Floats, Floats]:
    """The inverses zero where they are too large to use, and their largest entries."""
    problem, column = np.nonzero(xx.diagonal(axis1=1, axis2=2) == 0)
    if len(problem):
        xx = xx.copy()
        xx[problem, column, column] = 1
    try:
        inverse = np.asarray(np.linalg.inv(xx), float)
    except np.linalg.LinAlgError:
        regular = np.linalg.slogdet(xx).sign != 0
        inverse = np.full(xx.shape, np.inf)
        inverse[regular] = np.linalg.inv(xx[regular])
    largest = np.abs(inverse).max((1, 2), initial=1)
    inverse[problem, column, column] = 0
    inverse[~(largest < 1 / LEAST_SHARE)] = 0
    return inverse, largest
