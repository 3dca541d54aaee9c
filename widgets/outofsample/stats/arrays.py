"""Array types, and the checks that every public function applies to its input."""

from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Bools: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = int | np.random.Generator | np.random.SeedSequence | None

# A column depends on earlier ones when they leave less than this share of its length unexplained.
RANK_TOLERANCE = 1e-7


class Undefined(ValueError):
    """The input is well formed, but the answer does not exist for it or lies past a limit.

    Pages show the message in place of a figure, so it is a plain sentence for a learner.
    """


def as_features(X: ArrayLike) -> Floats:
    """X as an (n, p) matrix of finite floats; a 1-D X is one feature."""
    matrix = finite_array(X, "X")
    if matrix.ndim not in (1, 2):
        raise ValueError(f"X must have one or two dimensions, not shape {matrix.shape}.")
    return matrix[:, None] if matrix.ndim == 1 else matrix


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """X as an (n, p) matrix and y as an (n,) vector, with at least one row."""
    matrix, response = as_features(X), finite_array(y, "y")
    if response.ndim != 1:
        raise ValueError(f"y must have one dimension, not shape {response.shape}.")
    if len(matrix) != len(response):
        raise ValueError(f"X has {len(matrix)} rows but y has {len(response)}.")
    if not len(response):
        raise ValueError("X and y have no rows.")
    return matrix, response


def only_feature(X: Floats, learner: str) -> Floats:
    """The single column of X, for a learner that draws a curve."""
    if X.shape[1] != 1:
        raise ValueError(f"{learner} takes one feature, but X has {X.shape[1]}.")
    return X[:, 0]


def whole_number(value: Any, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def finite_array(values: ArrayLike, name: str) -> Floats:
    try:
        # A copy, so that a result never changes when the caller's array does.
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}") from None
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise ValueError(f"{name} has a missing or infinite value in row {row} (counting from 0).")
    return array
