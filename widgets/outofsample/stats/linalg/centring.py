"""Centring a table under many weightings of its rows, and shortening it by QR."""

import numpy as np
import scipy  # its subpackages load on first use, and a small table needs none

from ..arrays import Floats

# Variation below this share of a column's level is only rounding, as in 0.1 + 0.2 against 0.3.
ROUNDING = 1e-15
_MANY_CELLS = 50_000
# Eigenvalues of the correlations. Above the first, Cholesky is within about a digit of QR.
# Above the second, it is as good as QR when it is done twice.
_LEAST_FOR_ONE_PASS, _LEAST_FOR_TWO_PASSES = 1e-2, 1e-9


def centred(table: Floats, weights: Floats, *, spare: bool = False) -> tuple[Floats, Floats]:
    """The weighted means of a (columns, n) table, and its deviations from them.

    Deviations come as (weightings, n, columns), scaled so that a column's length is its sd.
    With a leading axis, `table` has one for each weighting. A `spare` one may be overwritten.
    """
    total = weights.sum(axis=1, keepdims=True)
    # Measured from a row that the fit sees, a column that is constant there is exactly zero.
    seen = weights.argmax(axis=1)
    origin = table.T[seen] if table.ndim == 2 else table[np.arange(len(table)), :, seen]
    fits = spare and len(weights) == (len(table) if table.ndim == 3 else 1)
    room = table.reshape(len(weights), *table.shape[-2:]) if fits else None
    deviations = np.subtract(table, origin[:, :, None], out=room)
    shift = np.vecdot(deviations, weights[:, None]) / total
    deviations -= shift[:, :, None]
    deviations *= np.sqrt(weights / total)[:, None]
    return origin + shift, deviations.mT


def column_lengths(table: Floats) -> Floats:
    """Of (..., rows, columns), in any units."""
    lengths: Floats = np.sqrt(np.einsum("...ij,...ij->...j", table, table))
    extreme = (lengths < 1e-140) | (lengths > 1e140)  # their squares lose digits or overflow
    lengths[extreme] = np.hypot.reduce(table.mT[extreme], axis=-1)
    return lengths


def fewer_rows(table: Floats) -> Floats:
    """R of the QR of (..., rows, columns): the same lengths and angles in a small triangle."""
    rows, columns = table.shape[-2:]
    if rows < 4 * columns or rows * columns < _MANY_CELLS:
        return _by_reflections(table)
    triangles = np.empty((*table.shape[:-2], columns, columns))
    for at in np.ndindex(table.shape[:-2]):
        triangles[at] = _by_cholesky(table[at])
    return triangles


def _by_cholesky(table: Floats) -> Floats:
    """Several times faster, and taken only where the columns are far enough from dependent."""
    with np.errstate(all="ignore"):
        products = table.T @ table
    lengths = np.sqrt(products.diagonal())
    if not ((lengths > 1e-100) & (lengths < 1e100)).all():
        return _by_reflections(table)
    correlations = products / np.outer(lengths, lengths)
    if not _eigenvalues_exceed(correlations, _LEAST_FOR_TWO_PASSES):
        return _by_reflections(table)
    triangle: Floats = scipy.linalg.lapack.dpotrf(correlations)[0]
    if not _eigenvalues_exceed(correlations, _LEAST_FOR_ONE_PASS):
        # The first factor makes the columns nearly orthonormal, and theirs corrects it.
        basis = scipy.linalg.blas.dtrsm(1.0, triangle * lengths, table, side=1)
        triangle = scipy.linalg.lapack.dpotrf(basis.T @ basis)[0] @ triangle
    return triangle * lengths


def _eigenvalues_exceed(matrix: Floats, least: float) -> bool:
    return not scipy.linalg.lapack.dpotrf(matrix - least * np.eye(len(matrix)))[1]


def _by_reflections(table: Floats) -> Floats:
    # Blocks of rows that fit the processor's cache are faster than one tall matrix.
    rows, size = table.shape[-2], max(2048, 8 * table.shape[-1])
    if rows > size:
        parts = np.split(table, range(size, rows, size), axis=-2)
        return _by_reflections(np.concatenate(list(map(_by_reflections, parts)), axis=-2))
    return np.asarray(np.linalg.qr(table, mode="r"))
