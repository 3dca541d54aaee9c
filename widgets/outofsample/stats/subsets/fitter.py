"""What a search by fits needs of a family: fits on subsets, and bounds on their neighbours.

Coefficients are those of the standardised columns, with the intercept first.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..linalg.qr_stack import marked_columns
from ..progress import batches, stage
from .blocks import Blocks


class Optima(NamedTuple):
    """Fits, each on a subset of its own in one of the problems."""

    problem: Ints
    included: Bools  # (fits, p)
    coef: Floats  # (fits, p + 1)
    deviance: Floats
    kept: Bools  # (fits, p): included, and not aliased
    separated: Bools
    pinned: Bools  # (fits, p): indicators whose rows, if any, have left the fit

    def take(self, index: Ints) -> "Optima":
        return Optima._make(field[index] for field in self)

    @classmethod
    def joined(cls, parts: list["Optima"]) -> "Optima":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))


class Fitter(ABC):
    """`count` problems, each held as n rows of p columns."""

    def __init__(self, count: int, n: int, p: int) -> None:
        self.count, self.n, self.p = count, n, p
        self.null = np.zeros((count, p + 1))  # the coefficients with no features

    @abstractmethod
    def fit(self, problem: Ints, included: Bools, start: Floats) -> Optima: ...

    @abstractmethod
    def around(self, fits: Optima) -> "Curvature": ...

    @abstractmethod
    def sure_share(self, step: Floats) -> Floats | float:
        """How much of the quadratic's least rise, found at these steps, the deviance must have."""

    @abstractmethod
    def margin(self, deviance: Floats) -> Floats:
        """Two deviances closer than this are tied."""

    def beyond(self, fits: Optima, blocks: Blocks) -> tuple[Floats, Floats]:
        """By fit and term that might join it: a start, and a deviance that it cannot beat."""
        start = self.starts(fits)[:, None].repeat(blocks.count, 1)
        return start, np.zeros(start.shape[:2])

    def fit_each(self, included: Bools | bool) -> Optima:
        """One subset for all problems, or (B, p) with one for each. True is all features."""
        subsets = np.broadcast_to(included, (self.count, self.p))
        return self.fit(np.arange(self.count), subsets, self.null)

    def starts(self, fits: Optima) -> Floats:
        """Where to start fits that are near these."""
        return fits.coef


@dataclass(frozen=True, eq=False)
class Curvature:
    """The quadratic that matches the deviance at each of some fits.

    Where a fit runs away or is ill conditioned it is only a guide to the order of the features.
    """

    fitter: Fitter
    fits: Optima
    covariance: Floats  # (fits, p + 1, p + 1)
    trusted: Bools

    def wald(self, blocks: Blocks) -> Floats:
        """(fits, terms): about what dropping each term adds to the deviance."""
        wald = (self.fits.coef**2 / np.einsum("bii->bi", self.covariance))[:, 1 + blocks.first]
        for terms, columns in blocks.by_width:
            if columns.shape[1] > 1:
                coef = self.fits.coef[:, 1 + columns]
                block = self.covariance[:, 1 + columns[:, :, None], 1 + columns[:, None]]
                wald[:, terms] = np.vecdot(coef, np.linalg.solve(block, coef[..., None])[..., 0])
        return wald

    def within(self, fit: Ints, subsets: Bools) -> tuple[Floats, Floats]:
        """For a subset of each `fit`: a start, and a deviance that it and its subsets cannot beat.

        The quadratic's least rise is Wald's statistic.
        """
        start, rise = self.fitter.starts(self.fits)[fit], np.zeros(len(fit))
        # Rows that come back into a fit can only add to its deviance.
        dropped = (self.fits.included & ~self.fits.pinned)[fit] & ~subsets
        with stage(0, 0):
            for part in batches(len(fit), 4 * self.fitter.n + start.shape[1] ** 2):
                (columns, real), owner = marked_columns(dropped[part]), fit[part, None]
                rows = self.covariance[owner, columns + 1] * real[:, :, None]
                block = np.take_along_axis(rows, columns[:, None] + 1, 2) * real[:, None]
                np.einsum("bii->bi", block)[:] += ~real
                coef = self.fits.coef[owner, columns + 1] * real
                pull = np.linalg.solve(block, coef[:, :, None])[:, :, 0]
                step = np.vecmat(pull, rows)
                start[part] -= step
                rise[part] = np.vecdot(pull, coef) * self.fitter.sure_share(step)
        return start, self.fits.deviance[fit] + rise * self.trusted[fit]
