"""The one loop of Newton's method, for many fits of a family at once.

The loop keeps the linear predictors, shortens steps that overshoot, and sets finished fits aside.
A `Stepper` says where to step: by cross-products, on an orthonormal basis, or with a penalty.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..families import Family

# No variance grows faster than exp(η), so a step that moves no η further than this must gain.
SAFE_REACH = 1.5
MOST_HALVINGS = 60
# A fit has converged after a step that moves no η further than this: the next is about 1e-8.
CONVERGED_REACH = 2e-4
# Near enough for a start. The steps of a separated fit stay near 1, so it never passes for one.
ROUGH_REACH = 0.7


class Step(NamedTuple):
    change: Floats  # (fits, q): of the coefficients
    shift: Floats  # (fits, n): of the linear predictors
    last: Bools | None = None  # (fits,), from a stepper with its own test of convergence
    drift: Floats | float = 0.0  # of η, since the information behind this step was computed


class Stepper:
    """`active` says which of the fits, as first numbered, the arrays' rows belong to."""

    penalised = False

    def __call__(
        self, active: Ints, coef: Floats, predictor: Floats, residuals: Floats, variances: Floats
    ) -> Step:
        """`residuals` and `variances` are already multiplied by the rows' weights."""
        raise NotImplementedError

    def penalty(self, active: Ints, coef: Floats) -> Floats | float:
        """What is added to the deviance."""
        return 0.0


def newton(
    stepper: Stepper,
    family: Family,
    y: Floats,
    weights: Floats,
    coef: Floats,
    predictor: Floats,
    most_steps: int,
    last_reach: float = CONVERGED_REACH,
) -> tuple[Floats, Floats, Bools]:
    """From (fits, q) `coef` and their `predictor`, to the minimum: both again, and who got there.

    `y`, `weights` and `predictor` are (fits, n), or (1, n) where all fits share them.
    """
    active = np.arange(len(coef))
    final_coef, final_predictor = np.empty(coef.shape), np.empty((len(coef), y.shape[1]))
    converged = np.zeros(len(coef), dtype=bool)
    mean = family.mean(predictor)
    for _ in range(most_steps):
        residuals, variances = (
            _weighted(y - mean, weights),
            _weighted(family.variance(mean), weights),
        )
        change, shift, last, drift = stepper(active, coef, predictor, residuals, variances)
        reach, moved = np.abs(shift).max(axis=1), predictor + shift
        # Old information is wrong by a share of at most its drift, and so is the step.
        last = reach * (reach + 2 * drift) < last_reach**2 if last is None else last
        far = reach > SAFE_REACH
        any_far, finished = np.count_nonzero(far), np.count_nonzero(last)
        if any_far or finished < len(last):
            mean = family.mean(moved)
        if any_far and not stepper.penalised:
            # The deviance is convex, so a step has gained if it is still falling at the end.
            far &= np.vecdot(weights * (y - mean), shift) < 0
        if any_far and far.any():
            fits = np.flatnonzero(far)
            y_far, weights_far, predictor_far = (of_fits(a, fits) for a in (y, weights, predictor))
            step = Step(change[fits], shift[fits])
            share = gaining_share(
                stepper, family, active[fits], y_far, weights_far, coef[fits], predictor_far, step
            )
            change[fits], moved[fits] = share * step.change, predictor_far + share * step.shift
            mean[fits] = family.mean(moved[fits])
        coef, predictor = coef + change, moved
        if finished == len(last):
            converged[active] = True
            break
        if finished:
            done, going = active[last], np.flatnonzero(~last)
            final_coef[done], final_predictor[done] = coef[last], predictor[last]
            converged[done] = True
            active, coef, predictor = active[going], coef[going], predictor[going]
            y, weights, mean = of_fits(y, going), of_fits(weights, going), mean[going]
    final_coef[active], final_predictor[active] = coef, predictor
    return final_coef, final_predictor, converged


def gaining_share(
    stepper: Stepper,
    family: Family,
    active: Ints,
    y: Floats,
    weights: Floats,
    coef: Floats,
    predictor: Floats,
    step: Step,
) -> Floats:
    """(fits, 1): the first of 1, ½, ¼, … of the step that does not raise the objective."""

    def objective(fits: Ints, at: Floats, predictors: Floats) -> Floats:
        deviances = family.deviance(of_fits(y, fits), predictors)
        return np.vecdot(of_fits(weights, fits), deviances) + stepper.penalty(active[fits], at)

    share, fits = np.ones((len(coef), 1)), np.arange(len(coef))
    limit = np.broadcast_to(objective(fits, coef, predictor) * (1 + 1e-12) + 1e-12, len(coef))
    for _ in range(MOST_HALVINGS):
        at = coef[fits] + share[fits] * step.change[fits]
        predictors = of_fits(predictor, fits) + share[fits] * step.shift[fits]
        fits = fits[objective(fits, at, predictors) > limit[fits]]
        if not len(fits):
            break
        share[fits] /= 2
    share[fits] = 0
    return share


def _weighted(scratch: Floats, weights: Floats) -> Floats:
    """In place where it can be, since fewer arrays stay in the processor's cache."""
    return np.multiply(scratch, weights, out=scratch if len(scratch) >= len(weights) else None)


def of_fits(array: Floats, fits: Ints | slice) -> Floats:
    """Those rows of an array that has a row for each fit, or the one row that all share."""
    return array if len(array) == 1 else array[fits]
