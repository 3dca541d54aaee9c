"""Logistic and Poisson fits, for many row weights, responses, tables or column subsets at once.

Most fits converge in a few steps on cross-products. The rest, whose columns are nearly dependent or
whose rows are separated by more than `indicators`, start again from the mean in `separation`, so
that a start never shows in an answer. Otherwise a fold that starts from the fit to all rows would
have seen its held-out rows.
"""

import copy
import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..families import Family
from ..progress import batches
from .centring import ROUNDING
from .indicators import Indicators
from .information import STEPS_ON_ONE, Columns, KeptInformation
from .newton import CONVERGED_REACH, ROUGH_REACH, Step, Stepper, newton, of_fits
from .separation import fit_exactly, null_predictor, summed_deviance

MOST_STEPS = 14
# A fit whose coefficients' variances are inflated more than this is not left to cross-products.
WORST_INFLATION = 1e8
NUDGE = 1e-13  # lets singular members of a batch through


@dataclass(frozen=True, eq=False)
class GlmFits:
    """Each field has a leading axis over the fits."""

    design: "Design"
    family: Family
    y: Floats  # (n,), on a leading axis of length 1 if shared
    weights: Floats  # likewise
    scaled: Floats  # (p + 1,): the coefficients of the design's standardised columns
    predictor: Floats  # (n,): η, also at rows of weight 0
    kept: Bools  # (p,): included, and not aliased
    separated: Bools  # no maximum exists, and the coefficients are far along the way to infinity
    pinned: Bools  # (p,): see `indicators`. Any other kind of separation leaves none

    @cached_property
    def coef(self) -> Floats:
        """(p + 1,), in the original units with the intercept first; 0 where not kept."""
        return self.design.original(self.scaled)

    @cached_property
    def deviance(self) -> Floats:
        """Weighted. For a separated fit, its limit."""
        return summed_deviance(self.family, self.y, self.predictor, self.weights, self.separated)

    @property
    def mean(self) -> Floats:
        return self.family.mean(self.predictor)

    @property
    def start(self) -> Floats:
        """For fits that are near these: `coef`, or NaN to pass on that they run away."""
        return np.where(runs_away(self.separated, self.pinned)[:, None], np.nan, self.coef)


def runs_away(separated: Bools, pinned: Bools) -> Bools:
    """Which fits are separated in a way that only `separation` can follow."""
    return separated & ~pinned.any(axis=1)


class Design:
    """An (n, p) table, or (fits, n, p) with one for each fit, made ready for many fits."""

    def __init__(self, X: Floats) -> None:
        self.X = X if X.ndim == 3 else X[None]
        tables, n, p = self.X.shape
        # The intercept's, then the standardised ones.
        self.columns = Columns(np.ones((tables, p + 1, n)))
        features = self.columns.values[:, 1:]
        np.subtract(self.X.mT, self.X[:, 0, :, None], out=features)
        offset = features.mean(axis=2)
        features -= offset[..., None]
        # Through the range first, since the squares of very large or small units would be lost.
        largest = np.abs(features).max(axis=2)
        self.centre = self.X[:, 0] + offset
        largest[largest <= ROUNDING * np.abs(self.centre)] = np.inf
        features /= largest[..., None]
        spread = np.sqrt(np.vecdot(features, features) / n)
        self.varies = spread > 0
        spread[~self.varies] = 1
        features /= spread[..., None]
        self.scale = np.where(self.varies, largest * spread, 1)

    @cached_property
    def indicators(self) -> Indicators:
        return Indicators(self.columns.values[:, 1:])

    def first(self, count: int) -> "Design":
        """The same design with only so many of its columns."""
        part = copy.copy(self)
        vars(part).pop("indicators", None)
        part.X, part.columns = self.X[..., :count], Columns(self.columns.values[:, : count + 1])
        part.centre, part.scale = self.centre[:, :count], self.scale[:, :count]
        part.varies = self.varies[:, :count]
        return part

    def fit(
        self,
        y: Floats,
        family: Family,
        *,
        weights: Floats | None = None,
        included: Bools | None = None,
        start: Floats | None = None,
        rough: bool = False,
    ) -> GlmFits:
        """Maximise the likelihood. Each argument has a leading axis over the fits, or is shared.

        `y` (n,) is checked already. `weights` (n,) count how often a fit sees each row, `included`
        (p,) marks the columns that it may use, and `start` (p + 1,) is a guess at its `coef`.
        A start of NaN says that the fit is probably separated, which saves finding that out.
        A `rough` fit stops early, and serves only as a start.
        """
        n, p = self.X.shape[1:]
        y = np.atleast_2d(y)
        weights = np.ones((1, n)) if weights is None else np.atleast_2d(np.asarray(weights, float))
        wanted = self.varies if included is None else self.varies & included
        if start is None:
            guess = np.zeros((max(len(y), len(weights)), p + 1))
            guess[:, 0] = null_predictor(family, y, weights)
        else:
            guess = self.standardised(np.atleast_2d(start))
        count = np.broadcast(y[:, 0], weights[:, 0], guess[:, 0], np.empty(len(wanted))).size
        kept, pinned = wanted & np.ones((count, 1), dtype=bool), np.zeros((count, p), dtype=bool)
        free = np.ones((len(wanted), p + 1))
        free[:, 1:] = wanted
        guess = guess * free
        if len(self.indicators.places):
            pinned, adds = self.indicators.pins(family, y, weights, kept)
            if pinned.any():
                guess = self.indicators.pinned(guess, pinned, adds)
                kept &= ~pinned | (adds != 0)
                free = free * np.pad(~pinned, [(0, 0), (1, 0)], constant_values=True)

        scaled, predictor = np.empty((count, p + 1)), np.empty((count, n))
        trusted = np.zeros(count, dtype=bool)
        hopeful = (~(trusted | np.isnan(guess[:, 0]))).nonzero()[0]
        for part in batches(len(hopeful), self.columns.room):
            fits = hopeful[part]
            information = KeptInformation(self.columns, fits, same_weights=len(weights) == 1)
            coef, stepper = of_fits(guess, fits), _ByCrossProducts(information, free)
            scaled[fits], predictor[fits], converged = newton(
                stepper,
                family,
                of_fits(y, fits),
                of_fits(weights, fits),
                coef + np.zeros((len(fits), 1)),
                self.columns.predictor(coef, fits),
                MOST_STEPS + STEPS_ON_ONE * self.columns.costly,
                ROUGH_REACH if rough else CONVERGED_REACH,
            )
            trusted[fits] = converged & stepper.well_conditioned()

        separated = (pinned & kept).any(axis=1)
        if len(fits := (trusted & separated).nonzero()[0]):
            residuals = of_fits(weights, fits) * (of_fits(y, fits) - family.mean(predictor[fits]))
            trusted[fits] = self.indicators.held(fits, pinned[fits], residuals)

        doubtful = (~trusted).nonzero()[0]
        for part in batches(len(doubtful), n * (p + 1)):
            fits = doubtful[part]
            X = of_fits(self.X, fits) * kept[fits, None]
            exact = fit_exactly(X, of_fits(y, fits), of_fits(weights, fits), family)
            level = exact.level + np.vecdot(of_fits(self.centre, fits) - exact.centre, exact.slopes)
            scaled[fits] = np.column_stack([level, exact.slopes * of_fits(self.scale, fits)])
            predictor[fits], kept[fits] = exact.predictor, exact.kept
            separated[fits], pinned[fits] = exact.separated, False
        return GlmFits(self, family, y, weights, scaled, predictor, kept, separated, pinned)

    def standardised(self, coef: Floats) -> Floats:
        level = coef[..., 0] + np.vecdot(coef[..., 1:], self.centre)
        return np.concatenate([level[..., None], coef[..., 1:] * self.scale], axis=-1)

    def original(self, scaled: Floats) -> Floats:
        slopes = scaled[..., 1:] / self.scale
        intercept = scaled[..., 0] - np.vecdot(slopes, self.centre)
        return np.concatenate([intercept[..., None], slopes], axis=-1)


class _ByCrossProducts(Stepper):
    def __init__(self, kept: KeptInformation, free: Floats) -> None:
        """`free` is 1 for the coefficients that may move, and 0 for the others."""
        self.kept, self.columns, self.fits = kept, kept.columns, kept.fits
        self.free, self.steps = of_fits(free, self.fits), itertools.count(1)
        self.masked, q = not self.free.all(), free.shape[1]
        self.nudge = NUDGE * np.eye(q)
        self.information = np.empty((len(self.fits), q, q))

    def __call__(
        self, active: Ints, coef: Floats, predictor: Floats, residuals: Floats, variances: Floats
    ) -> Step:
        fits = self.fits[active]
        score = self.columns.score(residuals, fits)
        information, drift = self.kept.near(active, predictor, variances, next(self.steps))
        size = 1 + information[:, :1, 0]
        if self.masked:
            free = of_fits(self.free, active)
            score, information = score * free, information * (free[:, None] * free[..., None])
            np.einsum("bii->bi", information)[:] += size * (1 - free)
        information += (size[..., None] + information) * self.nudge
        self.information[active] = information
        change = np.asarray(np.linalg.solve(information, score[..., None])[..., 0], dtype=float)
        if len(change) < len(active):
            change = change.repeat(len(active), axis=0)
        return Step(change, self.columns.predictor(change, fits), drift=drift)

    def well_conditioned(self) -> Bools:
        variances = np.abs(np.einsum("bii->bi", np.linalg.inv(self.information)))
        return np.asarray(variances.max(axis=1) * (1 + self.information[:, 0, 0]) < WORST_INFLATION)
