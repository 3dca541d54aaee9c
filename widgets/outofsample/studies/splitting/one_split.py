"""One half of the rows fits K candidates, and the other half picks one.

A simulated source has n rows in each half. Real data is dealt out at random.
"""

from dataclasses import dataclass

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.stats.arrays import Floats, Undefined
from outofsample.stats.criteria import pick
from outofsample.stats.refits import squared_errors

from ..cache import study
from .families import FAMILIES

_FEWEST_ROWS = 4


@dataclass(frozen=True)
class Half:
    x: Floats
    y: Floats


@study
def halves(curve: CurveSource) -> tuple[Half, Half]:
    """The fitting half and the picking half."""
    if curve.simulated:
        x, y = curve.samples(1, "other half")
        return Half(curve.x, curve.y), Half(x[0], y[0])
    require_rows(curve)
    first, second = np.array_split(curve.rng("halves").permutation(curve.n), 2)
    return Half(curve.x[first], curve.y[first]), Half(curve.x[second], curve.y[second])


@dataclass(frozen=True)
class Contest:
    """A whole family on one split. The first K of each array are the K candidates."""

    names: list[str]
    on_grid: Floats
    training: Floats  # mean squared error on the fitting half
    picking: Floats  # and on the picking half
    distance: Floats | None  # mean squared, to the truth at the picking rows

    def pick(self, candidates: int, *, on_fitting_half: bool = False) -> int:
        return int(pick((self.training if on_fitting_half else self.picking)[:candidates]))

    def best(self, candidates: int) -> int | None:
        return None if self.distance is None else int(pick(self.distance[:candidates]))

    def cost(self, chosen: int, candidates: int) -> float:
        if self.distance is None:
            raise Undefined("The cost needs the truth, which real data does not come with.")
        return float(self.distance[chosen] - self.distance[:candidates].min())


@study
def contest(curve: CurveSource, family: str) -> Contest:
    fitting, picking = halves(curve)
    inputs = np.concatenate([fitting.x, picking.x, curve.grid])
    names, predictions = FAMILIES[family].fit(fitting.x, fitting.y, inputs)
    own, other, on_grid = np.split(predictions, np.cumsum([len(fitting.x), len(picking.x)]), 1)
    distance = mean_squared(curve.truth(picking.x), other) if curve.simulated else None
    return Contest(
        names,
        on_grid.copy(),
        mean_squared(fitting.y, own),
        mean_squared(picking.y, other),
        distance,
    )


def mean_squared(target: Floats, predictions: Floats) -> Floats:
    return squared_errors(target, predictions).mean(axis=-1)


def require_rows(curve: CurveSource) -> None:
    if curve.n < _FEWEST_ROWS:
        raise Undefined(f"Splitting needs at least {_FEWEST_ROWS} rows, but there are {curve.n}.")
