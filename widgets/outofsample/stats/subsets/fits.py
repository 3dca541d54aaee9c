"""Coefficients and the usual tests for a chosen subset in each of many problems."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, Undefined, features_like
from ..families import as_family
from ..linalg.crossproducts import CrossProducts, Factors, Scaling, reciprocal, times
from ..linalg.full_fit import full_fit, nested_fits
from ..linalg.newton import of_fits
from ..linalg.orthogonal import solve
from ..linalg.qr_stack import marked_columns, subset_qr
from ..linalg.t_test import TTest
from ..progress import batches, stage
from .fitter import Optima
from .likelihoods import Likelihoods
from .path import SubsetResult


@dataclass(frozen=True, eq=False, repr=False)
class SubsetFits(SubsetResult):
    """B fits. Arrays of shape (B, p + 1) have the intercept first, in the original units.

    The tests are those of a model fixed in advance: they know nothing of how it was chosen.
    They are t tests in least squares, and otherwise Wald's z tests.
    """

    coef: Floats  # (B, p + 1), 0 where not kept
    kept: Bools  # (B, p): included, and not aliased
    deviance: Floats  # (B,)
    residual_df: Ints  # (B,)
    separated: Bools = field(repr=False)  # (B,): no maximum exists
    find_unit_errors: Callable[[], Floats] = field(repr=False)

    @cached_property
    def unit_errors(self) -> Floats:
        """The standard errors if σ were 1."""
        return self.find_unit_errors()

    @property
    def rss(self) -> Floats:
        return self._as_rss(self.deviance)

    def predict(self, X: ArrayLike) -> Floats:
        """(B, rows of X) means."""
        X = features_like(X, self.kept.shape[1])
        return as_family(self.family).mean(self.coef[:, :1] + self.coef[:, 1:] @ X.T)

    @property
    def variance(self) -> Floats:
        """Each fit's own σ̂². The other families fix it at 1."""
        if self.family != "gaussian":
            return np.ones(len(self.coef))
        if (self.residual_df < 1).any():
            raise Undefined(
                "A model has as many coefficients as rows, "
                "so nothing is left to estimate the noise from."
            )
        return self.rss / self.residual_df

    @property
    def standard_errors(self) -> Floats:
        if self.separated.any():
            raise Undefined("A model separates its rows, so it has no standard errors.")
        return np.sqrt(self.variance)[:, None] * self.unit_errors

    @property
    def p_values(self) -> Floats:
        """1 where not kept, so that `p_values[:, 1:][kept]` are those of the kept features."""
        test = self._test()
        if not self.variance.all():
            raise Undefined("A model fits exactly, so there is no noise to test it against.")
        return test.p_value

    def interval(self, *, level: float = 0.95) -> tuple[Floats, Floats]:
        """The lower and upper confidence limits; both 0 where not kept."""
        return self._test().interval(level)

    def _test(self) -> TTest:
        df = self.residual_df[:, None] if self.family == "gaussian" else np.inf
        return TTest(self.coef, self.standard_errors, df)

    def columns(self) -> dict[str, Any]:
        size = self.kept.sum(1)
        return {"size": size, self.measure: self.deviance, "residual_df": self.residual_df}


def fit_subsets(
    products: CrossProducts, scaling: Scaling, factors: Factors, included: Bools
) -> SubsetFits:
    """From cross-products, and by QR where a subset is too ill conditioned for them."""
    problem = np.arange(products.count)[:, None]
    columns, real = marked_columns(included)
    chosen = products.restricted(columns)
    if not real.all():  # what fills up the smaller subsets is made constant
        xx = chosen.xx * (real[:, None] & real[:, :, None])
        chosen = CrossProducts(xx, chosen.xy * real, chosen.yy)
    fit = full_fit(chosen)

    scale = reciprocal(scaling.length[problem, columns])
    centre = scaling.mean[problem, columns] * scale
    slopes, rss, variances = fit.coef, fit.rss, fit.inverse.diagonal(axis1=1, axis2=2).copy()
    centre_variance = np.vecdot(times(centre, fit.inverse), centre)
    rest = np.flatnonzero(~fit.reliable)
    with stage(1, 1):
        for part in batches(len(rest), (products.features.shape[1] + 1) * (products.p + 1)):
            which = rest[part]
            exact = subset_qr(factors(which), included[which])
            place = which, slice(exact.columns.shape[1])
            slopes[place], rss[which] = exact.coef, exact.rss
            variances[place] = np.vecdot(exact.whitener, exact.whitener)
            centre_variance[which] = (np.vecmat(centre[place], exact.whitener) ** 2).sum(1)

    y_length = scaling.length[:, -1]
    kept = np.zeros(included.shape, bool)
    kept[problem, columns] = variances > 0
    coef, errors = np.zeros((2, products.count, products.p + 1))
    coef[:, 0] = scaling.mean[:, -1] - y_length * np.vecdot(centre, slopes)
    coef[problem, columns + 1] = y_length[:, None] * slopes * scale
    errors[:, 0] = np.sqrt(1 / scaling.rows + centre_variance)
    errors[problem, columns + 1] = np.sqrt(variances) * scale
    residual_df, separated = scaling.rows - kept.sum(1) - 1, np.zeros(len(coef), bool)
    return SubsetFits(coef, kept, rss * scaling.tss, residual_df, separated, lambda: errors)


def fit_paths(
    products: CrossProducts, scaling: Scaling, factors: Factors, included: Bools
) -> list[SubsetFits]:
    """By size, for (B, sizes, p) subsets. Where each holds the one before, they share the work."""

    def alone(size: int) -> SubsetFits:
        return fit_subsets(products, scaling, factors, included[:, size])

    def unit_errors(size: int) -> Floats:
        return alone(size).unit_errors

    sizes, widths = range(included.shape[1]), included.sum(2)
    is_nested = (included[:, :-1] <= included[:, 1:]).all() and np.ptp(widths[:, -1]) == 0
    order = np.argsort(-included.sum(1), axis=1, kind="stable")[:, : widths.max()]
    if not is_nested or (found := nested_fits(products.restricted(order))) is None:
        return list(map(alone, sizes))

    problem, (slopes, shares) = np.arange(products.count)[:, None], found
    scale = scaling.length[:, -1:] * reciprocal(scaling.length[problem, order])
    coef = np.zeros((len(sizes), products.count, products.p + 1))
    coef[:, problem, order + 1] = slopes[problem.T, widths.T] * scale
    coef[..., 0] = scaling.mean[:, -1] - np.vecdot(coef[..., 1:], scaling.mean[:, :-1])
    kept = included.swapaxes(0, 1) & (scaling.length[:, :-1] > 0)
    rss, residual_df = shares[problem.T, widths.T] * scaling.tss, scaling.rows - kept.sum(2) - 1
    never = np.zeros(products.count, bool)
    return [
        SubsetFits(coef[d], kept[d], rss[d], residual_df[d], never, partial(unit_errors, d))
        for d in sizes
    ]


def glm_subset_fits(likelihoods: Likelihoods, fits: Optima) -> SubsetFits:
    """From one fit in each problem."""
    design, family = likelihoods.design, likelihoods.family

    def unit_errors() -> Floats:
        errors = np.empty(fits.coef.shape)
        for part in batches(len(errors), design.columns.values.size):
            mean = family.mean(design.columns.predictor(fits.coef[part], part))
            weights = of_fits(likelihoods.weights, part) * family.variance(mean)
            weighted = solve(design.X * fits.kept[part, None], mean, weights)
            at_zero = np.vecmat(weighted.centre, weighted.whitener)
            errors[part, 0] = np.sqrt(1 / weights.sum(1) + np.vecdot(at_zero, at_zero))
            errors[part, 1:] = np.hypot.reduce(weighted.whitener, axis=2)
        return errors

    coef, residual_df = design.original(fits.coef), likelihoods.rows - fits.kept.sum(1) - 1
    return SubsetFits(
        coef, fits.kept, fits.deviance, residual_df, fits.separated, unit_errors, family=family.name
    )
