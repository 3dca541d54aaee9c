"""The subset of each size that a search finds in the current table."""

from collections.abc import Callable, Iterable
from itertools import compress

import numpy as np

from outofsample import stats
from outofsample.data.sources import WIDE, TableSource
from outofsample.stats.arrays import Bools, Ints, Undefined
from outofsample.stats.families import FamilyName
from outofsample.stats.subsets.batched import Search
from outofsample.stats.subsets.blocks import Blocks
from outofsample.stats.subsets.large import LargeSearch
from outofsample.stats.subsets.likelihoods import deviance_margin
from outofsample.stats.subsets.path import (
    MOST_FEATURES_FOR_BEST,
    MOST_TERMS_TO_TRY_ALL,
    SubsetPath,
    check_shortcut,
    largest_size,
)
from outofsample.stats.subsets.scorer import LeastSquaresScorer

from ..cache import study

SEARCHES = ("best", "forward", "backward", "floating")
# Past these, a search would keep a class waiting.
MOST_TERMS_FOR_BEST, MOST_CELLS_IN_WIDE_GLM = 24, 300_000
_MOST_GLM_WORK = 5.1e9  # rows × features³, for the steps of a search to every size
# Best subset search is tried on up to this many features, for about half a second's work.
MOST_FEATURES_TO_TRY, _MOST_WORK = 60, 2**26
_INSTEAD = "Forward search still works."


@study
def path(table: TableSource, search: str) -> SubsetPath:
    """`search` is best, forward, backward or floating. Raises Undefined where it cannot run."""
    if reason := too_slow(table) or why_not(table, search):
        raise Undefined(reason)
    if search == "best" and (found := _proved_quickly(table)):
        return found
    run: Callable[..., SubsetPath] = getattr(stats, "best_subset" if search == "best" else search)
    X, y = table.data.X, table.data.y
    return run(X, y, family=table.family, terms=table.terms, max_size=table.largest_size)


@study
def _proved_quickly(table: TableSource) -> SubsetPath | None:
    """The best subsets, where only trying tells whether they can be had in time."""
    single = table.family == "gaussian" and not table.whole
    if not single or not MOST_FEATURES_FOR_BEST < table.p <= min(MOST_FEATURES_TO_TRY, table.n - 2):
        return None
    data = LeastSquaresScorer(table.data.X, table.data.y, table.terms)
    search = LargeSearch(data.data.R, table.n, table.p)
    try:
        search.finish(_MOST_WORK)
    except Undefined:
        return None
    return data.path("best", search.best.winners()[0][0], search.fits)


@study
def path_by_columns(table: TableSource, search: str) -> SubsetPath:
    """Row d is the search's best subset of at most d columns. Criteria choose among these."""
    if not table.whole:
        return path(table, search)
    if search == "best":
        X, y = table.data.X, table.data.y
        return stats.best_by_columns(X, y, terms=table.terms, family=table.family)
    return path(table, search).by_columns(table.n - 1)


def blocks(table: TableSource) -> Blocks:
    return Blocks.of(table.terms, table.p, table.data.features)


def held_terms(table: TableSource, search: str) -> Bools:
    """(sizes, terms): what a search's subsets hold."""
    found = path(table, search)
    return found.blocks.held(found.included)


def labelled(table: TableSource, held: Bools) -> list[str]:
    return list(compress(table.term_labels.values(), held))


def chosen(table: TableSource, search: str, size: int) -> list[str]:
    return labelled(table, held_terms(table, search)[size])


def fits_worse(deviance: float, other: float, total: float, family: FamilyName) -> bool:
    """Whether this deviance is the higher by more than rounding. An RSS's grows with its root."""
    if family == "gaussian":
        return bool(deviance - other > 1e-12 * np.sqrt(deviance * total))
    return bool(deviance - other > deviance_margin(np.asarray(deviance)))


def excess(table: TableSource, search: str, size: int) -> float | None:
    """How far a search's deviance lies above the best, as a share of it; None if the best is 0."""
    found, best = path(table, search).deviance, path(table, "best").deviance
    if not fits_worse(found[size], best[size], best[0], table.family):
        return 0.0
    return float(found[size] / best[size] - 1) if best[size] else None


def refusal(
    search: str, n: int, p: int, family: FamilyName = "gaussian", terms: int | None = None
) -> str:
    """Why a search cannot run on a table of this shape; empty if it can. Nothing is searched."""
    columns_alone = search == "best" and family == "gaussian" and terms in (None, p)
    if columns_alone and p > MOST_FEATURES_FOR_BEST:
        return f"With {p:,} features, best subset search may take too long here. {_INSTEAD}"
    try:
        largest = largest_size(search, n, p, None, family, terms)
        if columns_alone:
            check_shortcut(n, p, largest)
    except Undefined as reason:
        return str(reason)
    return ""


def why_not(table: TableSource, search: str, rows: int | None = None) -> str:
    """Why a lesson does not run a search on this table, or on so many of its rows; else empty."""
    if search == "best" and rows is None and _proved_quickly(table):
        return ""
    terms = table.term_count
    few = terms <= MOST_TERMS_TO_TRY_ALL and table.family == "gaussian"
    if reason := refusal(search, rows or table.n, table.p, table.family, terms):
        return reason
    if search in ("best", "backward") and table.p > WIDE and not few:
        name = "best subset" if search == "best" else search
        return f"With {table.p:,} features, {name} search would take too long here. {_INSTEAD}"
    if search == "best" and table.whole and terms > MOST_TERMS_FOR_BEST:
        return f"With {terms} terms, best subset search would take too long here. {_INSTEAD}"
    return ""


def too_slow(table: TableSource) -> str:
    """For `View.refuses`: why not even forward search is run; empty if it is."""
    to_every_size = min(WIDE, int((_MOST_GLM_WORK / table.n) ** (1 / 3)))
    most = max(to_every_size, MOST_CELLS_IN_WIDE_GLM // table.n)
    if table.family == "gaussian" or table.p <= most:
        return ""
    return (
        f"For a yes/no or count response, each step of a search fits {table.p:,} models "
        f"to {table.n:,} rows, which takes too long here. Offer at most {most:,} features."
    )


def exact_if_quick(
    table: TableSource, most: int = MOST_FEATURES_FOR_BEST, rows: int | None = None
) -> Search:
    """`best_or_forward` for a table, or for so many of its rows. `most` counts terms."""
    return "forward" if table.term_count > most or why_not(table, "best", rows) else "best"


def best_or_forward(n: int, p: int, most: int) -> Search:
    """Best subset where it can run and there are at `most` so many features, else forward."""
    return "best" if p <= most and not refusal("best", n, p) else "forward"


def available(table: TableSource) -> list[str]:
    """The searches that can run. The first is best subset, or else forward."""
    return [search for search in SEARCHES if not why_not(table, search)]


def first_to_enter(included: Bools, most: int, needed: Iterable[int]) -> Ints:
    """At most this many columns, in their own order: the needed ones, then a path's earliest."""
    joins = np.where(included.any(0), included.argmax(0), len(included))
    return np.sort([*dict.fromkeys([*needed, *np.argsort(joins, kind="stable")])][:most])
