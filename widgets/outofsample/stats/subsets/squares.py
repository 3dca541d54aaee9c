"""Least squares as a `Fitter`, so that the searches by fits can move whole terms in it too."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..criteria import EXACT
from ..linalg.glm import WORST_INFLATION
from ..linalg.orthogonal import independent_directions
from ..linalg.qr_stack import subset_qr, tie_margin
from ..progress import batches, report
from .blocks import Blocks
from .fitter import Curvature, Fitter, Optima
from .greedy_qr import earliest_tied

# The share of a bound that rounding cannot explain, up to WORST_INFLATION.
TRUSTED = 1 - 1e-6


class Squares(Fitter):
    """A stack of R factors, (B, rows, p + 1). The deviance is the RSS as a share of the total."""

    def __init__(self, R: Floats, blocks: Blocks) -> None:
        super().__init__(len(R), R.shape[1], R.shape[2] - 1)
        # A column that its own term makes redundant is in no fit, and would void every bound.
        self.R, self.usable = R.copy(), np.empty((self.count, self.p), bool)
        for _, columns in blocks.by_width:
            self.usable[:, columns] = _bases(R.mT[:, columns])[1]
        self.R[:, :, :-1] *= self.usable[:, None]

    def margin(self, deviance: Floats) -> Floats:
        return tie_margin(deviance)

    def fit(self, problem: Ints, included: Bools, start: Floats) -> Optima:
        """Most fits are wanted only for their RSS, so the coefficients are left to `around`."""
        count = len(problem)
        rss, kept = np.empty(count), np.zeros((count, self.p), bool)
        for part in batches(count, self.R[0].size):
            fit = subset_qr(self.R[problem[part]], included[part] & self.usable[problem[part]])
            rss[part] = fit.rss
            np.put_along_axis(kept[part], fit.columns, fit.kept, 1)
        never = np.zeros(count, bool), np.zeros_like(kept)
        return Optima(problem, included, self.null[problem], rss, kept, *never)

    def around(self, fits: Optima) -> Curvature:
        count, q = fits.coef.shape
        fit, each = subset_qr(self.R[fits.problem], fits.kept), np.arange(count)[:, None]
        coef, whitener = np.zeros((count, q)), np.zeros((count, q, fit.columns.shape[1]))
        coef[each, fit.columns + 1], whitener[each, fit.columns + 1] = fit.coef, fit.whitener
        covariance = whitener @ whitener.mT
        variances = np.einsum("bii->bi", covariance)
        variances += variances == 0
        regular = variances.max(1) < WORST_INFLATION
        covariance[~regular] = np.eye(q)
        complete = (fits.kept == (fits.included & self.usable[fits.problem])).all(1)
        return Curvature(self, fits._replace(coef=coef), covariance, regular & complete)

    def sure_share(self, step: Floats) -> float:
        """Here the quadratic is the deviance itself."""
        return TRUSTED


def forward_terms(R: Floats, blocks: Blocks, largest: int) -> Ints:
    """The terms as they join, (B, largest). Gram–Schmidt needs no fits, so this suits very many."""
    problem, rest = np.arange(len(R)), R.mT.copy()
    order, after = np.empty((len(R), largest), np.intp), np.empty((len(R), blocks.count))
    directions, residual = np.empty_like(rest[:, :-1]), rest[:, -1, None]  # a live view
    for size in range(largest):
        report(size / largest)
        for terms, columns in blocks.by_width:
            directions[:, columns] = bases = _bases(rest[:, columns])[0]
            left = residual - np.vecmat(np.matvec(bases, residual), bases)
            after[:, terms] = np.vecdot(left, left)
        after *= after > EXACT
        np.put_along_axis(after, order[:, :size], np.inf, 1)
        order[:, size] = earliest_tied(after)
        for i in problem:
            joining = directions[i, blocks.term == order[i, size]]
            rest[i] -= rest[i] @ joining.T @ joining
    return order


def _bases(vectors: Floats) -> tuple[Floats, Bools]:
    """`independent_directions` within each block of (B, terms, width, rows)."""
    directions, kept = independent_directions(vectors.reshape(-1, *vectors.shape[2:]))
    return directions.reshape(vectors.shape), kept.reshape(vectors.shape[:3])
