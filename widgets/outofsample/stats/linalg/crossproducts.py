"""Many least-squares problems at once, each reduced to standardised cross-products."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeAlias

import numpy as np

from ..arrays import Bools, Floats, Ints, Undefined
from ..progress import BATCH_NUMBERS, batches, stage
from .blocks import Blocks, binary_units, blocks_of
from .centring import ROUNDING, column_lengths, fewer_rows

# Two shares of the total sum of squares that are closer than this are a tie.
TIE = 1e4 * float(np.finfo(float).eps)

# Gives R of the standardised [X y] for some of the problems, as (problems, rows, p + 1).
Factors: TypeAlias = Callable[[Ints], Floats]


@dataclass(frozen=True, eq=False)
class CrossProducts:
    """B problems whose features and response are centred and have length 1 (0 if constant).

    Every RSS computed from them is therefore a share of the total sum of squares. Where all
    problems share their features, `features` has a first axis of 1 and is worked on once.
    """

    features: Floats  # XᵀX, (B or 1, p, p); or X itself where that is smaller, (B or 1, m, p)
    xy: Floats  # (B, p)
    yy: Floats  # (B,)

    @classmethod
    def of_columns(cls, X: Floats, responses: Floats) -> "CrossProducts":
        """From standardised X, (m, p), and any number of standardised responses, (B, m)."""
        features = X if len(X) < X.shape[1] else X.T @ X
        return cls(features[None], responses @ X, np.einsum("bi,bi->b", responses, responses))

    @property
    def count(self) -> int:
        return len(self.xy)

    @property
    def p(self) -> int:
        return self.xy.shape[1]

    @cached_property
    def xx(self) -> Floats:
        return self.features.mT @ self.features if self.is_wide else self.features

    def xx_diagonal(self) -> Floats:
        if self.is_wide:
            return np.einsum("bij,bij->bj", self.features, self.features)
        return self.features.diagonal(axis1=1, axis2=2)

    def xx_rows(self, columns: Ints) -> Floats:
        """Row `columns[b]` of each problem's XᵀX, without forming a large XᵀX."""
        picked = self.features[np.arange(len(self.features)), :, columns]
        return times(picked, self.features) if self.is_wide else picked

    def take(self, problems: Bools) -> "CrossProducts":
        features = self.features if len(self.features) == 1 else self.features[problems]
        return CrossProducts(features, self.xy[problems], self.yy[problems])

    def restricted(self, columns: Ints) -> "CrossProducts":
        """Each problem with only its own `columns`, (B, d), in that order."""
        problem = np.arange(len(self.features))[:, None]
        if self.is_wide:
            picked = self.features[problem, :, columns]
            xx = picked @ picked.mT
        else:
            xx = self.features[problem[:, None], columns[:, :, None], columns[:, None]]
        return CrossProducts(xx, np.take_along_axis(self.xy, columns, 1), self.yy)

    @property
    def is_wide(self) -> bool:
        return self.features.shape[1] < self.p


@dataclass(frozen=True, eq=False)
class Scaling:
    """What standardising removed from each problem's features and, last, its response."""

    mean: Floats  # (B, p + 1)
    length: Floats  # (B, p + 1); 0 for a constant column
    rows: Ints  # (B,)

    @property
    def tss(self) -> Floats:
        return total_squares(self.length[:, -1])


def total_squares(length: Floats) -> Floats:
    if (length > 1e150).any():
        raise Undefined("The response is too large to square. Measure it in larger units.")
    return length**2


def reciprocal(values: Floats, above: float | Floats = 0.0) -> Floats:
    """1 / values, and 0 where they are too small: this is how a column is left out of a fit."""
    return 1 / np.where(values > above, values, np.inf)


def times(vectors: Floats, matrices: Floats) -> Floats:
    """Each of B row vectors times its own matrix, or in one product times the shared one."""
    return vectors @ matrices[0] if len(matrices) == 1 else (vectors[:, None] @ matrices)[:, 0]


def standardise(columns: Floats) -> tuple[Floats, Floats, Floats]:
    """The columns centred and of length 1, their means, and their centred lengths."""
    centred = columns - columns[0]  # makes a constant column exactly zero
    offset = centred.mean(0)
    centred -= offset
    mean, length = columns[0] + offset, column_lengths(centred)
    length = _unless_constant(length, mean, len(columns))
    centred *= reciprocal(length)
    return centred, mean, length


def _unless_constant(length: Floats, mean: Floats, rows: int | Ints) -> Floats:
    return length * (length > ROUNDING * np.sqrt(rows) * np.abs(mean))


def of_responses(X: Floats, responses: Floats) -> tuple[CrossProducts, Scaling, Factors]:
    """One problem for each row of `responses`, (B, n), all on the same X."""
    features, x_mean, x_length = standardise(X)
    targets, y_mean, y_length = standardise(responses.T)
    count = len(responses)
    mean = np.column_stack([np.tile(x_mean, (count, 1)), y_mean])
    length = np.column_stack([np.tile(x_length, (count, 1)), y_length])
    scaling = Scaling(mean, length, np.full(count, len(X)))
    decomposed = cache(lambda: np.linalg.qr(features))

    def factors(problems: Ints) -> Floats:
        (Q, shared), chosen = decomposed(), targets.T[problems]
        R = np.zeros((len(problems), len(shared) + 1, X.shape[1] + 1))
        R[:, :-1, :-1], R[:, :-1, -1] = shared, chosen @ Q
        R[:, -1, -1] = np.linalg.norm(chosen - R[:, :-1, -1] @ Q.T, axis=1)
        return R

    return CrossProducts.of_columns(features, targets.T), scaling, factors


def of_triangles(
    rows: Ints, means: Floats, triangles: Floats
) -> tuple[CrossProducts, Scaling, Factors]:
    """One problem for each set of rows, whose [X y] has these means and the covariances RᵀR."""
    spread = _unless_constant(column_lengths(triangles), means, 1)
    R = triangles * reciprocal(spread)[:, None]
    gram = R.mT @ R
    products = CrossProducts(gram[:, :-1, :-1], gram[:, -1, :-1], gram[:, -1, -1])
    return products, Scaling(means, spread * np.sqrt(rows)[:, None], rows), R.__getitem__


def of_rows(X: Floats, responses: Floats, used: Bools) -> tuple[CrossProducts, Scaling, Factors]:
    """One problem for each row of `used`, (B, n), with responses (n,) or (B, n)."""
    (count, n), p = used.shape, X.shape[1]
    rows, unit = used.sum(1), binary_units(X, responses)
    most, targets = rows.max(), np.broadcast_to(responses / unit[-1], (count, n))
    features = np.empty((count, min(most, p), p))
    xy, mean, length = np.empty((3, count, p + 1))
    padded = cache(lambda: np.column_stack([X, np.zeros(n)]) / unit)

    def shifted(problems: slice | Ints) -> tuple[Floats, Floats, Floats, Bools]:
        """The problems' rows less their first, that row, the mean of the rest, and which are real.

        The shift keeps a constant column exactly zero. Smaller problems are padded with their
        first row, which then adds nothing.
        """
        index = np.argsort(~used[problems], axis=1, kind="stable")[:, :most]
        real = np.arange(most) < rows[problems, None]
        index = np.where(real, index, index[:, :1])
        data = padded().take(index, axis=0)
        data[:, :, -1] = np.take_along_axis(targets[problems], index, 1)
        first = data[:, :1].copy()
        data -= first
        return data, first, np.ones((1, most)) @ data / rows[problems, None, None], real[..., None]

    def keep(part: slice, gram: Floats) -> None:
        spread = np.sqrt(gram.diagonal(axis1=1, axis2=2))
        length[part] = _unless_constant(spread, mean[part], rows[part, None])
        scale = reciprocal(length[part])
        gram *= scale[:, None] * scale[:, :, None]
        features[part], xy[part] = gram[:, :-1, :-1], gram[:, -1]

    is_tall = responses.size == n and most >= p and n * p > BATCH_NUMBERS // 4
    if is_tall and (block := blocks_of(used, p)) is not None:
        mean[:], covariances = Blocks(X, responses.ravel(), unit, block).covariances(used)
        keep(slice(None), covariances * rows[:, None, None])
    else:
        for part in batches(count, most * (p + 1)):
            (data, first, offset, real), seen = shifted(part), rows[part, None]
            mean[part] = (first + offset)[:, 0]
            if most >= p:
                keep(part, data.mT @ data - seen[:, None] * offset.mT * offset)
                continue
            data -= offset * real
            length[part] = _unless_constant(np.linalg.norm(data, axis=1), mean[part], seen)
            data *= reciprocal(length[part])[:, None]
            features[part], xy[part] = data[:, :, :-1], (data[:, None, :, -1] @ data)[:, 0]

    known: dict[int, Floats] = {}

    def factors(problems: Ints) -> Floats:
        new = problems[[problem not in known for problem in problems.tolist()]]
        with stage(0, 0):
            for part in batches(len(new), most * (p + 1)):
                data, _, offset, real = shifted(new[part])
                data -= offset * real
                data *= reciprocal(length[new[part]])[:, None]
                known.update(zip(new[part].tolist(), fewer_rows(data), strict=True))
        return np.array([known[problem] for problem in problems.tolist()])

    products = CrossProducts(features, xy[:, :-1], xy[:, -1])
    return products, Scaling(mean * unit, length * unit, rows), factors
