"""The principal directions of standardised features.

Ridge and principal components regression both keep some share of the least-squares fit along
each direction. They differ only in the shares, an array of (weightings, steps, directions).
"""

from functools import cached_property, reduce

import numpy as np

from ..arrays import Bools, Floats
from .blocks import WORST_CONDITION
from .standardised import Standardised


class Spectrum:
    def __init__(self, data: Standardised, tolerance: float) -> None:
        """Directions whose sd is below `tolerance` count as absent."""
        spreads, mixing, along, exact = _by_cross_products(data, tolerance)
        # In a wide table, the directions are mixtures of the rows, which need not be formed.
        self._factors = [mixing, data.features] if data.is_wide else [mixing]
        if not exact.all():
            directions = reduce(np.matmul, self._factors).copy()
            again = np.linalg.svd(data.features[~exact], full_matrices=False)
            spreads[~exact], directions[~exact] = again.S, again.Vh
            along[~exact] = np.vecmat(data.response[~exact], again.U)
            self._factors = [directions]
        self.data, self.present = data, spreads > tolerance
        self.spreads = np.where(self.present, spreads, 0)
        self.inverse = 1 / np.where(self.present, spreads, np.inf)
        self.unshrunk = along * self.inverse

    @cached_property
    def directions(self) -> Floats:
        return reduce(np.matmul, self._factors)

    def coef(self, shares: Floats) -> Floats:
        *mixing, directions = self._factors
        return self.data.coef(
            reduce(np.matmul, mixing, shares * self.unshrunk[:, None]), directions
        )

    def leverage(self, shares: Floats, X: Floats) -> Floats:
        """(steps, n), for a single weighting that sees each row of X once."""
        to_scores = (self.directions[0] / self.data.scale[0]).T * self.inverse[0]
        scores = (X - self.data.centre[0]) @ to_scores
        return np.minimum((1 + shares[0] @ (scores**2).T) / len(X), 1)


def _by_cross_products(
    data: Standardised, tolerance: float
) -> tuple[Floats, Floats, Floats, Bools]:
    """The SVD's values, right vectors and the response along its left ones, and where they hold.

    They do where every direction is either strong or absent. In a wide table, the right vectors
    come as weights on the rows.
    """
    short, (squares, vectors) = data.features if data.is_wide else data.features.mT, data.eigen
    strong = squares > squares[:, :1] / WORST_CONDITION**2
    spreads = np.sqrt(np.where(strong, squares, 0))
    inverse = 1 / np.where(strong, spreads, np.inf)
    first_faint = strong.sum(axis=1).min()
    lengths = np.linalg.norm(vectors[:, first_faint:] @ short, axis=2)
    exact = (strong[:, first_faint:] | (lengths <= tolerance)).all(axis=1)
    if data.is_wide:
        return spreads, vectors * inverse[..., None], np.matvec(vectors, data.response), exact
    return spreads, vectors, np.matvec(vectors, np.matvec(short, data.response)) * inverse, exact
