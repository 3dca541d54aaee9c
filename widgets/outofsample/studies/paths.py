"""The subset of each size that a search finds in the current table."""

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Undefined
from outofsample.stats.progress import report
from outofsample.stats.subset_path import SubsetPath, largest_size

from .cache import study

SEARCHES = ("best", "forward", "backward", "floating")


@study
def path(table: TableSource, search: str) -> SubsetPath:
    """`search` is best, forward, backward or floating. Raises Undefined where it cannot run."""
    X, y = table.data.X, table.data.y
    if search == "best":
        return stats.best_subset(X, y, progress=report)
    stepwise = {"forward": stats.forward, "backward": stats.backward, "floating": stats.floating}
    return stepwise[search](X, y)


def chosen(table: TableSource, search: str, size: int) -> list[str]:
    included = path(table, search).included[size]
    return [name for name, held in zip(table.data.features, included, strict=True) if held]


def excess(table: TableSource, search: str, size: int) -> float | None:
    """How far a search's RSS lies above the best, as a share of it; None if the best is 0."""
    found, best = path(table, search).rss, path(table, "best").rss
    rounding = 1e-12 * best[0]
    if found[size] - best[size] <= rounding:
        return 0.0
    return float(found[size] / best[size] - 1) if best[size] > rounding else None


def refusal(search: str, n: int, p: int) -> str:
    """Why a search cannot run on a table of this shape; empty if it can. Nothing is searched."""
    try:
        largest_size(search, n, p, None)
    except Undefined as reason:
        return str(reason)
    return ""


def available(table: TableSource) -> list[str]:
    """The searches that can run. The first is the yardstick: best subset, or else forward."""
    return [search for search in SEARCHES if not refusal(search, table.n, table.p)]
