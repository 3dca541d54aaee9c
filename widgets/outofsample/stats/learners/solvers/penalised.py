"""Logistic and Poisson paths: the minimum of deviance + 2·l1·‖β‖₁ + l2·‖β‖².

Each of Newton's steps is a penalised least-squares problem, which is solved exactly.
"""

import itertools
from collections.abc import Callable
from functools import partial

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...families import Family
from ...linalg.glm import Design
from ...linalg.information import STEP_ARRAYS, KeptInformation
from ...linalg.newton import Step, Stepper, newton
from ...linalg.standardised import standardise
from ...progress import BATCH_NUMBERS, batches, report, stage
from .sign_search import ridge_slopes, sign_search

MOST_STEPS = 100
# Penalties are fitted a few at a time, all starting from the fit at the one before them.
MOST_TOGETHER = 5
# Up to here, the cross-products of all columns cost less than picking out those that matter.
FEW_FEATURES = 60
MANY_FEATURES = 200  # past this, rotating the columns costs more than it saves, even for ridge
ROWS_PER_FEATURE = 50  # with more, the cross-products of all columns last for many steps
LEAST_VARIANCE = 1e-4  # in any direction, of standardised columns that need no rotating
NEARLY = 0.9  # of l1: a column pulled so hard may enter during the step


def penalised_paths(
    X: Floats, y: Floats, family: Family, counts: Floats, l1: Floats, l2: Floats
) -> tuple[Floats, Bools]:
    """(refits, steps, p + 1) coefficients in the original units, and which fits are separated.

    `l1` and `l2` are (refits, steps). β is for features standardised in each refit's own rows.
    """
    design, (n, p) = Design(X), X.shape
    with stage(0, 0):
        spread = standardise(X, y, counts).scale / design.scale
        null = design.first(0).fit(y, family, weights=counts)
    scaled = np.zeros((*l1.shape, p + 1))
    scaled[..., 0] = null.scaled
    # The intercept has no penalty, so it runs away when every response is at one bound.
    separated = null.separated[:, None].repeat(l1.shape[1], axis=1)
    strength = (l1 + l2)[0]
    falling = np.argsort(-strength)[: np.count_nonzero(strength)]
    bounded = np.flatnonzero(~null.separated)
    is_tall = n > ROWS_PER_FEATURE * p
    by_rows = p > MANY_FEATURES or (p > FEW_FEATURES and (p >= n or (l1.any() and not is_tall)))
    rotation = None if by_rows else _Rotation(design)
    each = n * (STEP_ARRAYS + min(n, p) // 8) if by_rows else design.columns.room
    (columns,) = design.columns.values

    for part in batches(len(bounded) if p else 0, each):
        refits, start = bounded[part], scaled[bounded[part], 0]
        together = int(
            np.clip(2 * BATCH_NUMBERS // (len(refits) * (each + p**3)), 1, MOST_TOGETHER)
        )
        make: Callable[[Floats, Floats, Floats], Stepper] = partial(_ByRows, columns)
        if rotation:
            # Each fit takes over the information of one on the same rows, at an earlier penalty.
            fits = np.tile(refits, together)
            kept = KeptInformation(rotation.basis, fits, same_weights=len(refits) == 1)
            make = partial(_Rotated, rotation, kept)
        for first in range(0, len(falling), together):
            report((part.start + len(refits) * first / len(falling)) / len(bounded))
            steps = falling[first : first + together]
            at = np.tile(refits, len(steps)), steps.repeat(len(refits))
            stepper = make(spread[at[0]], l1[at], l2[at])
            coef = np.tile(start, (len(steps), 1))
            scaled[at] = newton(
                stepper, family, y[None], counts[at[0]], coef, coef @ columns, MOST_STEPS
            )[0]
            start = scaled[refits, steps[-1]]
    if not strength.all():
        with stage(1, 1):
            plain = design.fit(y, family, weights=counts)
        scaled[:, strength == 0] = plain.scaled[:, None]
        separated[:, strength == 0] = plain.separated[:, None]
    return design.original(scaled), separated


class _Rotation:
    """The design as a basis times a triangle, such that cross-products lose few digits."""

    def __init__(self, design: Design) -> None:
        (self.columns,) = design.columns.values
        q, n = self.columns.shape
        self.basis, self.triangle = design.columns, np.eye(q)
        if np.linalg.eigvalsh(self.columns @ self.columns.T / n)[0] < LEAST_VARIANCE:
            self.basis = Design(np.linalg.qr(self.columns.T)[0][:, 1:]).columns
            self.triangle = np.triu(self.basis.values[0] @ self.columns.T) / n


class _Penalised(Stepper):
    penalised = True

    def __init__(self, spread: Floats, l1: Floats, l2: Floats) -> None:
        """`spread` is each column's sd in the rows of each fit, and infinite for a constant."""
        self.l1, self.l2 = l1, l2
        self.shrink, self.stretch = 1 / spread, np.where(np.isfinite(spread), spread, 0)

    def penalty(self, active: Ints, coef: Floats) -> Floats:
        slopes = np.abs(coef[:, 1:]) * self.stretch[active]
        return np.asarray(
            2 * self.l1[active] * slopes.sum(axis=1) + self.l2[active] * np.vecdot(slopes, slopes)
        )


class _Rotated(_Penalised):
    """Steps by the cross-products of all columns."""

    def __init__(
        self, rotation: _Rotation, kept: KeptInformation, spread: Floats, l1: Floats, l2: Floats
    ) -> None:
        super().__init__(spread, l1, l2)
        self.rotation, self.kept, self.steps = rotation, kept, itertools.count(1)

    def __call__(
        self, active: Ints, coef: Floats, predictor: Floats, residuals: Floats, variances: Floats
    ) -> Step:
        score = self.rotation.basis.score(residuals, active)
        information, drift = self.kept.near(active, predictor, variances, next(self.steps))
        # In units of the rows' total variance, as sign search's tolerances assume.
        size = information[:, :1, 0] + 1e-15
        lower = np.linalg.cholesky(information / size[..., None] + 1e-12 * np.eye(score.shape[1]))
        factor = lower.mT @ self.rotation.triangle
        response = np.linalg.solve(lower, (score / size)[..., None])[..., 0]
        response += np.matvec(factor, coef)
        # Only the first row holds the intercept, which then fits it exactly.
        shrink, l2 = self.shrink[active], self.l2[active, None] / size
        features = factor[:, 1:, 1:] * shrink[:, None]
        if self.l1.any():
            l1, start = self.l1[active, None] / size, coef[:, 1:] * self.stretch[active]
            slopes = shrink * sign_search(features, response[:, 1:], l1, l2, start)[:, 0]
        else:
            slopes = shrink * ridge_slopes(features, response[:, 1:], l2[:, 0])
        intercept = (response[:, 0] - np.vecdot(factor[:, 0, 1:], slopes)) / factor[:, 0, 0]
        change = np.column_stack([intercept, slopes]) - coef
        return Step(change, change @ self.rotation.columns, drift=drift)


class _ByRows(_Penalised):
    """For many columns. The lasso's step is on those that are in, or pulled nearly hard enough."""

    def __init__(self, columns: Floats, spread: Floats, l1: Floats, l2: Floats) -> None:
        super().__init__(spread, l1, l2)
        self.columns = columns

    def __call__(
        self, active: Ints, coef: Floats, predictor: Floats, residuals: Floats, variances: Floats
    ) -> Step:
        size = variances.sum(axis=1, keepdims=True) + 1e-15
        weights, residuals = variances / size + 1e-100, residuals / size
        l1, l2 = self.l1[active, None] / size, self.l2[active, None] / size
        level = residuals.sum(axis=1, keepdims=True)
        residuals = residuals - weights * level
        columns, shrink = self.columns[1:], self.shrink[active]
        start, used = coef[:, 1:] * self.stretch[active], np.arange(len(columns))[None]
        if l1.any():
            pull = np.where(start, np.inf, np.abs(residuals @ columns.T) * shrink)
            most = max(1, (pull >= NEARLY * l1).sum(axis=1).max())
            used = np.sort(np.argpartition(-pull, most - 1, axis=1)[:, :most])
            columns = columns[used]
        at = np.arange(len(coef))[:, None], used
        shrink, start, roots = shrink[at], start[at], np.sqrt(weights)
        means = np.matvec(columns, weights)
        features = columns - means[..., None]
        features *= shrink[..., None]
        features *= roots[:, None]
        response = np.vecmat(start, features) + residuals / roots
        if l1.any():
            slopes = sign_search(features.mT, response, l1, l2, start)[:, 0]
        else:
            slopes = ridge_slopes(features.mT, response, l2[:, 0])
        change = np.zeros(coef.shape)
        change[:, 1:][at] = moved = (slopes - start) * shrink
        change[:, 0] = level[:, 0] - np.vecdot(means, moved)
        return Step(change, change @ self.columns)
