"""Two features on their own, so that coefficients and directions can be drawn in a plane."""

from dataclasses import dataclass, replace

import numpy as np

from outofsample.data.dataset import Dataset
from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Floats, Undefined

from ..cache import study
from .slopes import units

_ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
_LEAST_GAP = 1e-8  # of a correlation from ±1


@dataclass(frozen=True)
class Pair:
    table: TableSource  # with these two features alone
    X: Floats  # standardised, as is y
    y: Floats

    @property
    def correlation(self) -> float:
        return float(np.mean(self.X[:, 0] * self.X[:, 1]))

    def components(self) -> tuple[Floats, Floats]:
        """The variances of the principal components, larger first, and a row for each direction."""
        size, sign = min(abs(self.correlation), 1), np.copysign(1, self.correlation)
        return np.array([1 + size, 1 - size]), np.array([[1, sign], [-sign, 1]]) / np.sqrt(2)

    def least_squares(self) -> Floats:
        variances, directions = self.components()
        if variances[1] < _LEAST_GAP:
            raise Undefined("These two features say the same, so least squares has no one answer.")
        return (directions @ self.X.T @ self.y / len(self.y) / variances) @ directions

    def contour(self, through: Floats) -> Floats:
        """(2, points): the ellipse of slopes that have the same RSS as `through`."""
        centre, (variances, directions) = self.least_squares(), self.components()
        radius = np.sqrt(variances @ (directions @ (through - centre)) ** 2)
        return centre[:, None] + (directions.T * radius / np.sqrt(variances)) @ CIRCLE


def _standardised(values: Floats) -> Floats:
    return (values - values.mean(axis=0)) / values.std(axis=0)


@study
def leading_pair(table: TableSource) -> Pair:
    """The two features that are most correlated with the response."""
    varying = np.flatnonzero(units(table).x)
    if len(varying) < 2:
        raise Undefined("This picture needs two features that vary, and the data has fewer.")
    X, y = table.data.X, _standardised(table.data.y)
    two = varying[np.argsort(-np.abs(y @ (X - X[0]))[varying] / units(table).x[varying])[:2]]
    names = tuple(table.data.labels[j] for j in two)
    data = Dataset(table.data.name, table.data.response, names, _standardised(X[:, two]), y)
    return Pair(replace(table, real=data, p=2), data.X, y)
