"""The commonest kind of separation: a rare category whose responses are all at one bound.

Its indicator's coefficient runs to infinity, which takes its rows out of the fit. So that
coefficient is *pinned* far out, and the others are an ordinary fit. An indicator with no rows in a
fit is pinned at 0. Any other separation is left to `separation`, which is far slower.
"""

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..families import BINOMIAL, Family
from .newton import of_fits

FAR = 60.0  # what a pinned indicator adds to the η of its rows, or takes from it
AT_BOUND = 1e-15  # a mean this near to its response has left the fit


class Indicators:
    """Of (tables, p, n) standardised features, those with two values. The rarer marks its rows."""

    def __init__(self, features: Floats) -> None:
        low, high = features.min(axis=2), features.max(axis=2)
        self.common = np.where(high > -low, low, high)
        self.jump = low + high - 2 * self.common
        # With a variance of 1, only two values bring this product up to −1.
        self.places = np.flatnonzero((np.abs(low * high + 1) < 1e-9).any(axis=0))
        values, low, high = features[:, self.places], low[:, self.places], high[:, self.places]
        is_two = ((values == low[..., None]) | (values == high[..., None])).all(axis=2)
        self.is_indicator = is_two & (high > low)
        self.marks = (values != self.common[:, self.places, None]).astype(float)

    def pins(
        self, family: Family, y: Floats, weights: Floats, wanted: Bools
    ) -> tuple[Bools, Floats]:
        """(fits, p): which of the `wanted` columns are pinned, and what each then adds to η."""
        pinned, adds = np.zeros(wanted.shape, bool), np.zeros(wanted.shape)
        no_events = self._totals(weights * y) == 0
        only_events = (self._totals(weights * (1 - y)) == 0) if family is BINOMIAL else False
        found = wanted[:, self.places] & self.is_indicator & (no_events | only_events)
        if found.any():
            seen = self._totals(weights) > 0
            # With a row of its own, an indicator cannot be aliased with the others.
            alone = self._totals(weights * (np.vecmat(1.0 * found, self.marks) == 1)) > 0
            found &= (alone | ~(found & seen)).all(axis=1, keepdims=True)
            pinned[:, self.places] = found
            adds[:, self.places] = np.where(no_events, -FAR, FAR) * (found & seen)
        return pinned, adds

    def pinned(self, coef: Floats, pinned: Bools, adds: Floats | float) -> Floats:
        """(fits, p + 1) coefficients with those pins, and the same η at all other rows."""
        slopes = np.where(pinned, adds / np.where(pinned, self.jump, 1), coef[:, 1:])
        level = coef[:, 0] + np.vecdot(coef[:, 1:] - slopes, self.common)
        return np.column_stack([level, slopes])

    def held(self, fits: Ints, pinned: Bools, residuals: Floats) -> Bools:
        """Whether the pins took all their rows to the bound. Extreme features can prevent that."""
        marked = np.vecmat(1.0 * pinned[:, self.places], of_fits(self.marks, fits)) > 0
        return np.asarray((np.abs(residuals) < AT_BOUND).all(axis=1, where=marked))

    def _totals(self, by_row: Floats) -> Floats:
        shared = len(self.marks) == 1
        return by_row @ self.marks[0].T if shared else np.asarray(np.matvec(self.marks, by_row))
