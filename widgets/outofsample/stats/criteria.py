"""Scores that charge a fit for its size. Every argument but n may be an array, and they broadcast.

`d` counts the features in a model, so it has d + 1 coefficients.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, Undefined, finite_array, whole_number
from .families import GAUSSIAN, POISSON, as_family

# Scores that differ by less than this share of their size are tied.
TIE = 1e-10
# A sum of squares below this share of the total is what rounding leaves of an exact fit.
EXACT = 1e-22


def without_rounding(rss: ArrayLike, tss: ArrayLike) -> Floats:
    """RSS with exact fits at exactly 0, so that they tie. Use it where the noise may be 0."""
    rss = _amount(rss, "rss")
    return np.where(rss <= EXACT * _amount(tss, "tss"), 0.0, rss)


def noise_variance(rss: ArrayLike, d: ArrayLike, n: int) -> Floats:
    """σ̂² = RSS/(n − d − 1). Take it from the largest model, and share it among all."""
    spare = _residual_df(d, n)
    if (spare < 1).any():
        raise Undefined(
            f"The largest model has a coefficient for each of the {n} rows, so nothing is left "
            "to estimate the noise from, and there is no Cp."
        )
    return _amount(rss, "rss") / spare


def penalised_error(
    rss: ArrayLike, d: ArrayLike, n: int, variance: ArrayLike, penalty: ArrayLike
) -> Floats:
    """(RSS + penalty·d·σ̂²)/n."""
    charge = _amount(penalty, "penalty") * _amount(d, "d") * _amount(variance, "variance")
    return (_amount(rss, "rss") + charge) / whole_number(n, "n", 1)


def cp(rss: ArrayLike, d: ArrayLike, n: int, variance: ArrayLike) -> Floats:
    """Mallows's Cp on the error scale, as in An Introduction to Statistical Learning."""
    return penalised_error(rss, d, n, variance, 2)


def bic_error(rss: ArrayLike, d: ArrayLike, n: int, variance: ArrayLike) -> Floats:
    """BIC on the error scale, as in the same book."""
    return penalised_error(rss, d, n, variance, np.log(whole_number(n, "n", 1)))


def gcv(rss: ArrayLike, d: ArrayLike, n: int) -> Floats:
    """Generalised cross-validation: leave-one-out as if every row had the mean leverage.

    That is (RSS/n)/(1 − (d + 1)/n)². For a smoother such as ridge, d + 1 is tr(H).
    """
    spare = _residual_df(d, n)
    if (spare <= TIE * n).any():
        raise Undefined(f"A model with a degree of freedom for each of the {n} rows has no GCV.")
    return n * _amount(rss, "rss") / spare**2


def deviance(
    rss: ArrayLike, n: int, *, family: str = "gaussian", y: ArrayLike | None = None
) -> Floats:
    """−2 × the greatest log-likelihood: the part of AIC and BIC that measures fit.

    In another family, give the fit's deviance for `rss`. For counts it needs `y` too, (..., n).
    """
    if (kind := as_family(family)) is GAUSSIAN:
        return _log_error(rss, n) + n * (np.log(2 * np.pi) + 1)
    if kind is not POISSON:
        return _amount(rss, "deviance")
    if y is None or np.shape(y)[-1:] != (n,):
        raise ValueError(f"The likelihood of counts depends on them: give all {n} as y=.")
    return _amount(rss, "deviance") + kind.saturated(_amount(y, "y"))


def aic(
    rss: ArrayLike, d: ArrayLike, n: int, *, family: str = "gaussian", y: ArrayLike | None = None
) -> Floats:
    """R's AIC(), which in the gaussian family counts σ² as a parameter. See `deviance`."""
    return deviance(rss, n, family=family, y=y) + 2 * _parameters(d, family)


def bic(
    rss: ArrayLike, d: ArrayLike, n: int, *, family: str = "gaussian", y: ArrayLike | None = None
) -> Floats:
    """R's BIC()."""
    fit = deviance(rss, n, family=family, y=y)
    return fit + np.log(whole_number(n, "n", 1)) * _parameters(d, family)


def aicc(
    rss: ArrayLike, d: ArrayLike, n: int, *, family: str = "gaussian", y: ArrayLike | None = None
) -> Floats:
    """AIC corrected for small samples. It exists for d ≤ n − 4, or n − 3 without σ²."""
    m = _parameters(d, family)
    if (whole_number(n, "n", 1) - m - 1 <= 0).any():
        raise Undefined(
            f"AICc needs at least {_parameters(2, family):g} more rows than features, "
            f"but there are {n} rows for {np.max(d):g} features."
        )
    return aic(rss, d, n, family=family, y=y) + 2 * m * (m + 1) / (n - m - 1)


def aic_fixed_variance(rss: ArrayLike, d: ArrayLike, n: int, variance: ArrayLike) -> Floats:
    """AIC with σ² taken as known. It always picks what Cp picks."""
    variance = _amount(variance, "variance")
    if (variance == 0).any():
        raise Undefined("The noise is estimated at zero, so AIC with σ² fixed has no value.")
    constant = whole_number(n, "n", 1) * np.log(2 * np.pi * variance)
    return _amount(rss, "rss") / variance + 2 * (_amount(d, "d") + 1) + constant


def stepwise_aic(rss: ArrayLike, d: ArrayLike, n: int) -> Floats:
    """R's extractAIC(), as printed by step(), add1() and drop1()."""
    return _log_error(rss, n) + 2 * (_amount(d, "d") + 1)


def r_squared(rss: ArrayLike, tss: ArrayLike) -> Floats:
    tss = _amount(tss, "tss")
    if (tss == 0).any():
        raise Undefined("The response never varies, so there is nothing for R² to explain.")
    return 1 - _amount(rss, "rss") / tss


def adjusted_r_squared(rss: ArrayLike, d: ArrayLike, n: int, tss: ArrayLike) -> Floats:
    """It exists for d ≤ n − 2. Higher is better, so `pick` its negative."""
    spare = _residual_df(d, n)
    if (spare < 1).any():
        raise Undefined(f"A model with a coefficient for each of the {n} rows has no adjusted R².")
    return 1 - (1 - r_squared(rss, tss)) * (n - 1) / spare


def pick(scores: ArrayLike, *, axis: int = 0) -> Ints:
    """Where the lowest score is. Order models from small to large: ties go to the first."""
    return first_within(finite_array(scores, "scores"), 0.0, axis)


def first_within(scores: Floats, margin: Floats | float, axis: int) -> Ints:
    """The first score that is within `margin` of the lowest, give or take rounding."""
    if not scores.ndim or not scores.size:
        raise ValueError(f"scores must list at least one model, not shape {scores.shape}.")
    limit = scores.min(axis=axis, keepdims=True) + margin
    # Exact fits differ by all of their size, so rounding is also judged by the smallest model's
    # score. The largest score would not do: one wild extrapolation would tie all the others.
    rounding = TIE * np.abs(limit) + EXACT * np.abs(scores.take([0], axis=axis))
    return np.argmax(scores <= limit + rounding, axis=axis)


def _parameters(d: ArrayLike, family: str) -> Floats:
    return _amount(d, "d") + (2 if as_family(family) is GAUSSIAN else 1)


def _log_error(rss: ArrayLike, n: int) -> Floats:
    rss = _amount(rss, "rss")
    if (rss == 0).any():
        raise Undefined("A model fits these rows exactly, so its AIC and BIC have no finite value.")
    return whole_number(n, "n", 1) * np.log(rss / n)


def _residual_df(d: ArrayLike, n: int) -> Floats:
    return whole_number(n, "n", 1) - _amount(d, "d") - 1


def _amount(values: ArrayLike, name: str) -> Floats:
    array = finite_array(values, name)
    if (array < 0).any():
        raise ValueError(f"{name} must be at least 0, not {array.min():g}.")
    return array
