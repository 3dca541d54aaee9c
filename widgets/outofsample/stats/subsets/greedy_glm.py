"""Forward and backward search that fits its candidates, on a stack of problems at once.

Each returns the fits along its paths: all problems' of size 0, then of size 1, and so on.
"""

import numpy as np

from ..arrays import Floats, Ints
from ..progress import report, stage
from .blocks import Blocks
from .fitter import Fitter, Optima
from .greedy_qr import earliest_tied


def forward_fits(fitter: Fitter, blocks: Blocks, largest: int) -> Optima:
    with stage(0, 0):
        path = [fitter.fit_each(False)]
    for size in range(largest):
        report(size / largest)
        with stage(size / largest, (size + 1) / largest):
            path.append(best_addition(fitter, blocks, path[-1]))
    return Optima.joined(path)


def backward_fits(fitter: Fitter, blocks: Blocks, largest: int) -> Optima:
    p = blocks.count
    with stage(0, 0):
        path = [fitter.fit_each(True)]
    for done in range(p):
        report(done / p)
        with stage(done / p, (done + 1) / p):
            path.append(best_drop(fitter, blocks, path[-1]))
    return Optima.joined(path[::-1][: largest + 1])


def best_addition(fitter: Fitter, blocks: Blocks, fits: Optima) -> Optima:
    terms = np.nonzero(~blocks.held(fits.included))[1].reshape(fitter.count, -1)
    with stage(0, 0):
        start, bound = (each[fits.problem[:, None], terms] for each in fitter.beyond(fits, blocks))
    # After a perfect fit all candidates tie, and they are the slowest to fit.
    bound[fits.deviance == 0, 1:] = np.inf
    return _best_move(fitter, blocks, fits, terms, start, bound)


def best_drop(fitter: Fitter, blocks: Blocks, fits: Optima) -> Optima:
    # Reversed, so that a tie drops the later term and keeps the earlier.
    terms = np.nonzero(blocks.held(fits.included))[1].reshape(fitter.count, -1)[:, ::-1]
    problem = fits.problem.repeat(terms.shape[1])
    subsets = blocks.toggled(fits.included[problem], terms.ravel())
    start, bound = fitter.around(fits).within(problem, subsets)
    start, bound = start.reshape(*terms.shape, -1), bound.reshape(terms.shape)
    return _best_move(fitter, blocks, fits, terms, start, bound)


def _best_move(
    fitter: Fitter, blocks: Blocks, fits: Optima, terms: Ints, start: Floats, bound: Floats
) -> Optima:
    """Of each problem's (problems, moves) `terms` to toggle. A tie goes to the earlier move.

    Those with no bound and the most promising other come first, then all that are not ruled out.
    """
    deviance, place = np.full(terms.shape, np.inf), np.zeros(terms.shape, np.intp)
    wanted, tried = bound <= 0, fits
    wanted[fits.problem, np.where(wanted, np.inf, bound).argmin(1)] = True
    while wanted.any():
        problem = np.nonzero(wanted)[0]
        subsets = blocks.toggled(fits.included[problem], terms[wanted])
        with stage(0, 0):
            more = fitter.fit(problem, subsets, start[wanted])
        deviance[wanted] = more.deviance
        place[wanted] = len(tried.problem) + np.arange(len(problem))
        tried, least = Optima.joined([tried, more]), deviance.min(1, keepdims=True)
        wanted = (bound <= least + fitter.margin(least)) & (place == 0)
    return tried.take(place[fits.problem, earliest_tied(deviance, fitter.margin)])
