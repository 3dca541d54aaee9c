"""The same search on many versions of one data set: other responses, or other rows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, as_features, finite_array
from ..families import GAUSSIAN, Family, FamilyName, as_family
from ..linalg import crossproducts
from ..linalg.crossproducts import CrossProducts, Factors, Scaling
from ..progress import stage
from .blocks import Blocks, Labels
from .fits import SubsetFits, fit_paths, fit_subsets, glm_subset_fits
from .likelihoods import Likelihoods
from .path import SubsetResult, as_subsets, largest_size
from .searches import Search as Search
from .searches import run_search, search_by_fits, search_terms

# A path misses where its deviance is higher by more than this share of the empty model's.
SAME_FIT = 1e-10


@dataclass(frozen=True, eq=False, repr=False)
class SubsetPaths(SubsetResult):
    """One search's path in each of B problems. `fits` is the total over all of them."""

    search: str
    deviance: Floats  # (B, sizes)
    included: Bools  # (B, sizes, p)
    fits: int

    @property
    def rss(self) -> Floats:
        return self._as_rss(self.deviance)

    def at(self, sizes: ArrayLike) -> Bools:
        """Each problem's subset, (B, p), of one size for all or of its own size."""
        count, reached = self.deviance.shape
        sizes = np.asarray(sizes)
        whole = sizes.dtype.kind in "iu" and sizes.shape in ((), (count,))
        if not whole or sizes.min() < 0 or sizes.max() >= reached:
            raise ValueError(
                f"sizes must be 1 or {count} whole numbers from 0 to {reached - 1}, not {sizes}."
            )
        return self.included[np.arange(count), sizes]

    def misses(self, best: "SubsetPaths") -> Bools:
        """(B, sizes): where this path fits worse. Another subset with the same fit is no miss."""
        return self.deviance > best.deviance + SAME_FIT * best.deviance[:, :1]

    def columns(self) -> dict[str, Any]:
        problem, size = np.indices(self.deviance.shape).reshape(2, -1)
        return {"problem": problem, "size": size, self.measure: self.deviance.ravel()}


class Problems(ABC):
    """B regression problems on the same features, prepared once for any searches and fits."""

    def __init__(self, rows: Ints, p: int, family: FamilyName) -> None:
        self.rows, self.p, self.family = rows, p, family

    @staticmethod
    def of_responses(
        X: ArrayLike, responses: ArrayLike, *, family: FamilyName = "gaussian"
    ) -> "Problems":
        """One problem for each row of `responses`, (B, n). The work on X is shared."""
        X, kind = as_features(X), as_family(family)
        responses = as_responses(responses, len(X), kind)
        if kind is GAUSSIAN:
            return _LeastSquares(*crossproducts.of_responses(X, responses))
        return _Glm(Likelihoods(X, responses, np.ones((1, len(X))), kind))

    @staticmethod
    def of_rows(
        X: ArrayLike, y: ArrayLike, used: ArrayLike, *, family: FamilyName = "gaussian"
    ) -> "Problems":
        """One problem for each row of `used`, (B, n), on the rows marked True.

        y is one response, (n,), or one for each problem, (B, n).
        """
        X, used, kind = as_features(X), np.asarray(used), as_family(family)
        responses = as_responses(y, len(X), kind)
        if used.dtype != bool or used.shape[1:] != (len(X),) or not used.size:
            raise ValueError(
                f"used must hold True or False in shape (B, {len(X)}), "
                f"not {used.dtype} in shape {used.shape}."
            )
        if not used.any(1).all():
            raise ValueError(f"used marks no rows for problem {used.any(1).argmin()}.")
        if len(responses) not in (1, len(used)):
            raise ValueError(f"y holds {len(responses)} responses for {len(used)} problems.")
        if kind is GAUSSIAN:
            return _LeastSquares(*crossproducts.of_rows(X, responses, used))
        return _Glm(Likelihoods(X, responses, used.astype(float), kind))

    @staticmethod
    def of_triangles(rows: Ints, means: Floats, triangles: Floats) -> "Problems":
        """Least squares on sets of rows, from each one's means of [X y] and covariances RᵀR."""
        return _LeastSquares(*crossproducts.of_triangles(rows, means, triangles))

    @abstractmethod
    def search(
        self, search: Search, *, terms: Labels = None, max_size: int | None = None
    ) -> SubsetPaths:
        """Paths as far as the problem with the fewest rows allows."""

    @abstractmethod
    def fit(self, included: ArrayLike) -> SubsetFits:
        """The fit on one subset for all problems, (p,), or on each one's own, (B, p)."""

    def search_and_fit(
        self, search: Search, *, terms: Labels = None, max_size: int | None = None
    ) -> tuple[SubsetPaths, list[SubsetFits]]:
        """The paths, and their fits by size."""
        paths = self.search(search, terms=terms, max_size=max_size)
        return paths, self.fit_by_size(paths.included)

    def fit_by_size(self, included: Bools) -> list[SubsetFits]:
        """The fits along paths, (B, sizes, p), or along one path, (sizes, p)."""
        return [self.fit(subsets) for subsets in np.moveaxis(included, -2, 0)]

    def coef_by_size(self, included: Bools) -> Floats:
        """(B, sizes, p + 1) coefficients of those fits."""
        return np.stack([fit.coef for fit in self.fit_by_size(included)], 1)

    def _largest(self, search: Search, blocks: Blocks, max_size: int | None) -> int:
        if search not in get_args(Search):
            raise ValueError(f"search must be one of {get_args(Search)}, not {search!r}.")
        return largest_size(
            search, int(self.rows.min()), self.p, max_size, self.family, blocks.count
        )


class _LeastSquares(Problems):
    def __init__(self, products: CrossProducts, scaling: Scaling, factors: Factors) -> None:
        super().__init__(scaling.rows, products.p, "gaussian")
        self.products, self.scaling, self.factors = products, scaling, factors

    def search(
        self, search: Search, *, terms: Labels = None, max_size: int | None = None
    ) -> SubsetPaths:
        blocks = Blocks.of(terms, self.p)
        largest = self._largest(search, blocks, max_size)
        if not blocks.single:
            return self.search_and_fit(search, terms=blocks.term, max_size=max_size)[0]
        n = int(self.rows.min())
        included, shares, fits = run_search(search, self.products, self.factors, n, largest)
        return SubsetPaths(search, shares * self.scaling.tss[:, None], included, fits)

    def search_and_fit(
        self, search: Search, *, terms: Labels = None, max_size: int | None = None
    ) -> tuple[SubsetPaths, list[SubsetFits]]:
        blocks = Blocks.of(terms, self.p)
        if blocks.single:
            return super().search_and_fit(search, max_size=max_size)
        largest = self._largest(search, blocks, max_size)
        included, tried = search_terms(search, self.products, self.factors, blocks, largest)
        fits = self.fit_by_size(included)
        rss = np.column_stack([fit.rss for fit in fits])
        return SubsetPaths(search, rss, included, tried), fits

    def fit(self, included: ArrayLike) -> SubsetFits:
        subsets = as_subsets(included, self.products.xy.shape)
        return fit_subsets(self.products, self.scaling, self.factors, subsets)

    def fit_by_size(self, included: Bools) -> list[SubsetFits]:
        paths = np.broadcast_to(included, (self.products.count, *included.shape[-2:]))
        return fit_paths(self.products, self.scaling, self.factors, paths)


class _Glm(Problems):
    def __init__(self, likelihoods: Likelihoods) -> None:
        super().__init__(likelihoods.rows, likelihoods.p, likelihoods.family.name)
        self.likelihoods = likelihoods

    def search(
        self, search: Search, *, terms: Labels = None, max_size: int | None = None
    ) -> SubsetPaths:
        return self.search_and_fit(search, terms=terms, max_size=max_size)[0]

    def search_and_fit(
        self, search: Search, *, terms: Labels = None, max_size: int | None = None
    ) -> tuple[SubsetPaths, list[SubsetFits]]:
        """The search has already made the fits."""
        blocks = Blocks.of(terms, self.p)
        largest = self._largest(search, blocks, max_size)
        found, tried = search_by_fits(search, self.likelihoods, blocks, largest)
        places = np.arange(len(found.problem)).reshape(-1, len(self.rows))
        deviance, included = found.deviance[places.T], found.included[places.T]
        paths = SubsetPaths(search, deviance, included, tried, family=self.family)
        return paths, [glm_subset_fits(self.likelihoods, found.take(size)) for size in places]

    def fit(self, included: ArrayLike) -> SubsetFits:
        with stage(1, 1):
            fits = self.likelihoods.fit_each(as_subsets(included, (len(self.rows), self.p)))
        return glm_subset_fits(self.likelihoods, fits)


def as_responses(responses: ArrayLike, n: int, family: Family = GAUSSIAN) -> Floats:
    """(B, n) finite responses; a single one is a batch of 1."""
    if family is not GAUSSIAN:
        # All together, so that a class has the same code in every response.
        shape = np.shape(responses)
        flat = responses if len(shape) == 1 else np.ravel(responses)
        responses = family.response(flat, int(np.prod(shape)))[0].reshape(shape)
    matrix = np.atleast_2d(finite_array(responses, "The response"))
    if matrix.shape[1:] != (n,) or not matrix.size:
        raise ValueError(f"X has {n} rows, but the responses have shape {np.shape(responses)}.")
    return matrix
