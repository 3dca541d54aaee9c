"""Logistic or Poisson fits on subsets of the columns, and what one fit says of others."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..families import Family
from ..linalg.glm import NUDGE, WORST_INFLATION, Design, GlmFits, runs_away
from ..linalg.information import STEP_ARRAYS
from ..linalg.newton import of_fits
from ..linalg.qr_stack import marked_columns
from ..linalg.separation import null_predictor
from ..progress import batches, stage
from .blocks import Blocks
from .fitter import Curvature, Fitter, Optima

# Among this many features, a subset of a quarter of them is quicker to fit on a table of its own.
MANY_FEATURES = 32
# The share of a bound that neither rounding nor the end of Newton's method can explain.
TRUSTED = 0.99


def deviance_margin(deviance: Floats) -> Floats:
    """Two deviances closer than this are tied. A separated fit's limit is no more exact."""
    return 1e-8 + 1e-11 * deviance


class Likelihoods(Fitter):
    """B problems on one table. `responses` and `weights` are (B, n), or (1, n) where shared."""

    def __init__(self, X: Floats, responses: Floats, weights: Floats, family: Family) -> None:
        super().__init__(max(len(responses), len(weights)), *X.shape)
        self.design, self.responses, self.weights = Design(X), responses, weights
        self.family = family
        self.rows = np.broadcast_to(np.count_nonzero(weights, axis=1), self.count)
        self.null[:, 0] = null_predictor(family, responses, weights)

    def margin(self, deviance: Floats) -> Floats:
        return deviance_margin(deviance)

    def fit(self, problem: Ints, included: Bools, start: Floats) -> Optima:
        count, width = len(problem), int(included.sum(1).max(initial=0))
        narrow = self.p >= MANY_FEATURES and 4 * width <= self.p
        coef, kept = np.zeros((count, self.p + 1)), np.zeros((count, self.p), bool)
        deviance, separated = np.empty(count), np.empty(count, bool)
        pinned = np.zeros_like(kept)
        room = self.n * max(width, STEP_ARRAYS) if narrow else self.design.columns.room
        for part in batches(count, room):
            design, wanted, guess = self.design, included[part], start[part]
            columns = np.arange(self.p)[None]
            if narrow:
                columns, wanted = marked_columns(wanted)
                design = Design(self.design.X[0].T[columns].mT)
            fit = np.arange(part.start, part.stop)[:, None]
            with stage(part.start / count, part.stop / count):
                guess = np.column_stack([guess[:, 0], start[fit, columns + 1]])
                fits = self._fit_on(design, problem[part], wanted, guess)
            coef[part, 0], coef[fit, columns + 1] = fits.scaled[:, 0], fits.scaled[:, 1:]
            kept[fit, columns], pinned[fit, columns] = fits.kept, fits.pinned
            deviance[part], separated[part] = fits.deviance, fits.separated
        # What rounding leaves of an exact fit would break its ties.
        deviance[deviance < deviance_margin(deviance)] = 0
        return Optima(problem, included, coef, deviance, kept, separated, pinned)

    def starts(self, fits: Optima) -> Floats:
        """NaN passes on that a fit runs away. Pins are undone, since their columns may leave."""
        coef = fits.coef
        if fits.pinned.any():
            coef = self.design.indicators.pinned(coef, fits.pinned, 0.0)
        return np.where(runs_away(fits.separated, fits.pinned)[:, None], np.nan, coef)

    def _fit_on(self, design: Design, problem: Ints, included: Bools, start: Floats) -> GlmFits:
        y, weights = of_fits(self.responses, problem), of_fits(self.weights, problem)
        guess = design.original(start)
        return design.fit(y, self.family, weights=weights, included=included, start=guess)

    def around(self, fits: Optima) -> Curvature:
        (count, q), columns = fits.coef.shape, self.design.columns
        information = np.empty((count, q, q))
        with stage(0, 0):
            for part in batches(count, columns.room):
                information[part] = columns.information(self._at(fits, part)[1], part)
        free = _free(fits) & ~runs_away(fits.separated, fits.pinned)[:, None]
        covariance, regular = _inverse(information, free, 1 + information[:, :1, 0])
        # For the order of the features: a pinned indicator is worth about 1 for each of its rows.
        fit, column = np.nonzero(fits.pinned & fits.kept)
        rows = self.n * self.design.indicators.common[0, column] ** 2 if len(fit) else 1
        covariance[fit, column + 1, column + 1] = fits.coef[fit, column + 1] ** 2 / rows
        return Curvature(self, fits, covariance, regular & self._is_plain(fits))

    def beyond(self, fits: Optima, blocks: Blocks) -> tuple[Floats, Floats]:
        """From each term's first Newton step, which needs no fit."""
        (start, bound), (columns,) = super().beyond(fits, blocks), self.design.columns.values
        plain = np.flatnonzero(self._is_plain(fits))
        for part in batches(len(plain), columns.size):
            at = plain[part]
            residuals, variances = self._at(fits, at)
            held, real = marked_columns(_free(fits)[at])
            basis, size = columns[held], 1 + variances.sum(1, keepdims=True)
            # The weighted regression of every column on those that each fit holds.
            products = (basis * variances[:, None]) @ columns.T * real[..., None]
            own = np.take_along_axis(products, held[:, None], 2)
            covariance, regular = _inverse(own, real, size)
            slopes = (covariance @ products).mT
            for terms, joining in blocks.by_width:
                which, lacked = marked_columns(~fits.included[at][:, joining[:, 0]])
                joins = 1 + joining[which]  # (fits, terms, width)
                along, rest = slopes[np.arange(len(at))[:, None, None], joins], columns[joins]
                rest -= (along.reshape(len(at), -1, held.shape[1]) @ basis).reshape(rest.shape)
                step, fall = _first_steps(rest, residuals, variances, size)
                i, j = np.nonzero(lacked & regular[:, None] & np.isfinite(fall))
                change, each = np.zeros((len(i), len(columns))), np.arange(len(i))[:, None]
                change[each, held[i]] = -np.vecmat(step[i, j], along[i, j])
                change[each, joins[i, j]] = step[i, j]
                start[at[i], terms[which[i, j]]] += change
                bound[at[i], terms[which[i, j]]] = fits.deviance[at[i]] - fall[i, j]
        return start, bound

    def _at(self, fits: Optima, which: Ints | slice) -> tuple[Floats, Floats]:
        """The residuals and variances of some fits, times the rows' weights."""
        mean = self.family.mean(self.design.columns.predictor(fits.coef[which], which))
        y, weights = (of_fits(a, fits.problem[which]) for a in (self.responses, self.weights))
        return weights * (y - mean), weights * self.family.variance(mean)

    def _is_plain(self, fits: Optima) -> Bools:
        """A move can bring back a column that was aliased, which no bound allows for."""
        complete = ((fits.kept | fits.pinned) == (fits.included & self.design.varies)).all(1)
        return np.asarray(complete & ~runs_away(fits.separated, fits.pinned))

    def sure_share(self, step: Floats) -> Floats:
        """If a step moves no η further than m, that share is 2(exp(−m) + m − 1)/m².

        This follows by duality, since no variance falls faster than exp(−|change in η|).
        """
        reach = np.abs(self.design.columns.predictor(step, slice(None))).max(1, initial=1e-3)
        return np.asarray(TRUSTED * 2 * (np.expm1(-reach) + reach) / reach**2)


def _first_steps(
    rest: Floats, residuals: Floats, variances: Floats, size: Floats
) -> tuple[Floats, Floats]:
    """Newton's step for each term, and the most that the deviance can fall: infinite if unknown.

    `rest` (fits, terms, width, n) is what a fit's own columns leave of each term. The step promises
    a fall of the score statistic. If it moves no η further than m < 1, the whole fall is at most
    2((1 − m)log(1 − m) + m)/m² times that, by the duality behind `sure_share`.
    """
    score = np.matvec(rest, residuals[:, None])
    information = (rest * variances[:, None, None]) @ rest.mT
    covariance, regular = _inverse(information, np.ones(score.shape, bool), size[..., None])
    step = np.matvec(covariance, score)
    reach = np.abs(np.vecmat(step, rest)).max(2, initial=1e-3)
    known = regular & (reach < 1)
    m = np.where(known, reach, 0.5)
    most = 2 * ((1 - m) * np.log1p(-m) + m) / m**2 / TRUSTED
    return step, np.where(known, most * np.vecdot(step, score), np.inf)


def _free(fits: Optima) -> Bools:
    """(fits, p + 1): the coefficients that the fits estimate."""
    return np.column_stack([np.ones(len(fits.kept), bool), fits.kept & ~fits.pinned])


def _inverse(information: Floats, free: Bools, size: Floats) -> tuple[Floats, Bools]:
    """The covariance of the `free` coefficients, and whether it is well enough conditioned."""
    information *= free[..., None, :] & free[..., None]
    np.einsum("...ii->...i", information)[:] += size * np.where(free, NUDGE, 1)
    covariance = np.asarray(np.linalg.inv(information), float)
    variances = np.einsum("...ii->...i", covariance)
    regular = ((variances > 0) & (variances * size < WORST_INFLATION)).all(-1)
    covariance[~regular] = np.eye(information.shape[-1])
    return covariance, regular
