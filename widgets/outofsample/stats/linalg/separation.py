"""Logistic and Poisson fits that need care: with aliased columns, or with no maximum.

Rows are *separated* when some direction of the coefficients improves the fit to some of them for
ever and leaves the others as they are. The deviance then has a limit, and the coefficients none.
A fit counts as separated when the rows that are not `SETTLED` no longer determine its coefficients.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..families import BINOMIAL, Family
from .newton import Step, Stepper, gaining_share, newton, of_fits
from .orthogonal import solve

# Most separated fits take 30. A curve of degree 15 that must thread its rows can take hundreds.
MOST_STEPS = 2000
DAMPING = 0.01  # as a share of the last step's gain
# A fit stops after a step that promises to lower the deviance by less than this.
LEAST_GAIN = 1e-11
# A row whose mean is at its bound of 0 or 1, to within this deviance, no longer steers the fit.
SETTLED = 1e-9
# A separated fit's last step adds about 1 to |η|. So many more take its means past any rounding.
STEPS_TO_THE_LIMIT = 20


@dataclass(frozen=True, eq=False)
class ExactFits:
    """Each field has a leading axis over the fits. η is level + (X − centre) @ slopes."""

    centre: Floats
    level: Floats
    slopes: Floats
    predictor: Floats
    kept: Bools
    separated: Bools


def null_predictor(family: Family, y: Floats, weights: Floats) -> Floats:
    """η of the intercept alone, kept finite where all the responses are at one bound."""
    rows = weights.sum(axis=-1)
    total = np.clip(np.vecdot(y, weights), 0.1, rows - 0.1 if family is BINOMIAL else None)
    return family.link(total / rows)


def summed_deviance(
    family: Family, y: Floats, predictor: Floats, weights: Floats, separated: Bools
) -> Floats:
    """Of each fit. For a separated one, its limit."""
    rows = family.deviance(y, predictor)
    if separated.any():
        rows[separated[:, None] & (rows < SETTLED)] = 0
    return np.vecdot(weights, rows)


def fit_exactly(X: Floats, y: Floats, weights: Floats, family: Family) -> ExactFits:
    """X is (fits, n, p). Columns are aliased by least squares' rule, in the rows of each fit."""
    count, n, p = X.shape
    y, weights = np.broadcast_to(y, (count, n)), np.broadcast_to(weights, (count, n))
    plain = solve(X, y, weights)
    deviations = X - plain.centre[:, None]
    basis = np.ones((count, p + 1, n))
    basis[:, 1:] = (deviations @ plain.whitener).mT
    basis *= weights[:, None] > 0
    stepper = _OnOrthonormalBasis(basis, weights)
    coef = np.zeros((count, p + 1))
    coef[:, 0] = null_predictor(family, y, weights)
    predictor = coef[:, :1].repeat(n, axis=1)
    coef, predictor, _ = newton(stepper, family, y, weights, coef, predictor, MOST_STEPS)

    at_bound = (y == 0) | (family is BINOMIAL)
    steering = weights * ~(at_bound & (family.deviance(y, predictor) < SETTLED))
    separated = ~steering.any(axis=1)
    # A maximum exists if the rows that still steer the fit determine every coefficient.
    if len(unclear := np.flatnonzero(~separated & (steering < weights).any(axis=1))):
        determined = solve(X[unclear] * plain.kept[unclear, None], y[unclear], steering[unclear])
        separated[unclear] = (determined.kept < plain.kept[unclear]).any(axis=1)
    if len(fits := np.flatnonzero(separated)):
        change = STEPS_TO_THE_LIMIT * stepper.last_change[fits]
        step = Step(change, np.vecmat(change, basis[fits]))
        share = gaining_share(
            stepper, family, fits, y[fits], weights[fits], coef[fits], predictor[fits], step
        )
        coef[fits] += share * step.change
        predictor[fits] += share * step.shift
    slopes = np.matvec(plain.whitener, coef[:, 1:])
    # In the rows that a fit saw, the loop's own η is kept: huge coefficients would blur it.
    predictor = np.where(weights > 0, predictor, coef[:, :1] + np.matvec(deviations, slopes))
    return ExactFits(plain.centre, coef[:, 0], slopes, predictor, plain.kept, separated)


class _OnOrthonormalBasis(Stepper):
    """Makes its basis orthonormal under the variances at each step, so that no digits are lost."""

    def __init__(self, basis: Floats, weights: Floats) -> None:
        count, q, _ = basis.shape
        self.basis, self.weights = basis.copy(), weights
        self.to_coef = np.tile(np.eye(q), (count, 1, 1))
        self.last_change, self.gain = np.zeros((count, q)), np.zeros(count)

    def __call__(
        self, active: Ints, coef: Floats, predictor: Floats, residuals: Floats, variances: Floats
    ) -> Step:
        basis = self.basis[active]
        # Rows far from the boundary have no variance, so a step would throw them across it. This
        # holds their η to moves of about its own size, and fades as the gain does. What remains
        # of it keeps the rounding in a separating direction from growing into a new feature.
        damping = np.clip(DAMPING * self.gain[active, None], LEAST_GAIN, 1)
        variances = variances + of_fits(self.weights, active) * damping / (1 + predictor**2)
        information = (basis * variances[:, None]) @ basis.mT
        diagonal = np.einsum("bii->bi", information)
        diagonal += 1e-12 * diagonal + (diagonal == 0)
        whitener = np.linalg.inv(np.linalg.cholesky(information))
        self.basis[active] = basis = whitener @ basis
        self.to_coef[active] = to_coef = whitener @ self.to_coef[active]
        along = np.matvec(basis, residuals)
        self.last_change[active] = change = np.vecmat(along, to_coef)
        self.gain[active] = gain = np.vecdot(along, along)
        return Step(change, np.vecmat(along, basis), gain < LEAST_GAIN)
