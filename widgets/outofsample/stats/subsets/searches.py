"""Running a search on a stack of problems.

Least squares works from cross-products where they suffice, else by QR. Other families, and
terms of several columns, need fits.

A subset's RSS is always that of `LeastSquares` on its columns, so no search beats best subset.
QR, which exact fits need too, takes about two to six times as long as cross-products.
"""

from typing import Literal, TypeAlias

import numpy as np

from ..arrays import Bools, Floats
from ..linalg.crossproducts import CrossProducts, Factors
from ..linalg.full_fit import full_fit
from ..progress import batches, report, stage
from .blocks import Blocks
from .branch_and_bound import branch_and_bound
from .branch_and_bound_glm import best_fits
from .branch_and_bound_qr import branch_and_bound_qr
from .fitter import Fitter, Optima
from .greedy import backward_order, forward_order, forward_term_order, nested_subsets
from .greedy_glm import backward_fits, forward_fits
from .greedy_qr import backward_order_qr, forward_order_qr
from .large import large_searches
from .path import simply_runs, stepwise_fits
from .squares import Squares, forward_terms

Search: TypeAlias = Literal["best", "forward", "backward"]


def search_by_fits(
    search: Search, fitter: Fitter, blocks: Blocks, largest: int
) -> tuple[Optima, int]:
    """All problems' fits of size 0, then of size 1 and so on, and how many subsets were tried."""
    if search == "best":
        found, fits = best_fits(fitter, blocks, largest)
    else:
        found = (forward_fits if search == "forward" else backward_fits)(fitter, blocks, largest)
        fits = fitter.count * _candidates(search, blocks.count, largest)
    report(1.0)
    return found, fits


def _candidates(search: Search, p: int, largest: int) -> int:
    return stepwise_fits(p, largest if search == "forward" else p)


def search_terms(
    search: Search, products: CrossProducts, factors: Factors, blocks: Blocks, largest: int
) -> tuple[Bools, int]:
    """Least squares on whole terms: the subsets, (B, largest + 1, p), and how many were tried."""
    count = products.count
    if search == "forward":
        if not products.is_wide and full_fit(products).reliable.all():
            order = forward_term_order(products, blocks, largest)
        else:
            order = forward_terms(factors(np.arange(count)), blocks, largest)
        held = nested_subsets(order, blocks.count)
        return blocks.columns(held), count * _candidates(search, blocks.count, largest)
    found, fits = search_by_fits(
        search, Squares(factors(np.arange(count)), blocks), blocks, largest
    )
    return found.included.reshape(largest + 1, count, -1).swapaxes(0, 1), fits


def run_search(
    search: Search, products: CrossProducts, factors: Factors, n: int, largest: int
) -> tuple[Bools, Floats, int]:
    """The subsets, (B, largest + 1, p), their RSS as shares, and how many subsets were fitted.

    `n` is the fewest rows in any problem.
    """
    count, p = products.count, products.p
    if search == "best" and not simply_runs(n, p, largest):
        return large_searches(factors, count, n, largest)
    included, rss, fits, reliable = _from_cross_products(search, products, largest)
    rest = np.flatnonzero(~reliable)
    with stage(1 - len(rest) / count, 1):
        for part in batches(len(rest), (products.features.shape[1] + 1) * (p + 1)):
            which = rest[part]
            with stage(part.start / len(rest), part.stop / len(rest)):
                included[which], rss[which], more = _by_qr(search, factors(which), largest)
            fits += more
    report(1.0)
    if search != "best":
        fits = count * _candidates(search, p, largest)
    return included, rss, fits


def _from_cross_products(
    search: Search, products: CrossProducts, largest: int
) -> tuple[Bools, Floats, int, Bools]:
    """As `run_search`, and which problems' answers are reliable."""
    count, p = products.count, products.p
    if search == "forward":
        order, rss, reliable = forward_order(products, largest)
        return nested_subsets(order, p), rss, 0, reliable
    fit = full_fit(products)
    reliable, fits = fit.reliable, 0
    included, rss = np.empty((count, largest + 1, p), bool), np.empty((count, largest + 1))
    if reliable.any():
        if not reliable.all():
            products = products.take(reliable)
            fit = full_fit(products)
        if search == "best":
            with stage(0, products.count / count):
                included[reliable], rss[reliable], fits = branch_and_bound(products, fit, largest)
        else:
            order, shares = backward_order(fit)
            included[reliable] = nested_subsets(order[:, :largest], p)
            rss[reliable] = shares[:, : largest + 1]
    return included, rss, fits, reliable


def _by_qr(search: Search, R: Floats, largest: int) -> tuple[Bools, Floats, int]:
    if search == "best":
        return branch_and_bound_qr(R, largest)
    order, rss = forward_order_qr(R, largest) if search == "forward" else backward_order_qr(R)
    return nested_subsets(order[:, :largest], R.shape[2] - 1), rss[:, : largest + 1], 0
