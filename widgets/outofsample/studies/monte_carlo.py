"""A simulated mean, with how far chance may have moved it."""

from dataclasses import dataclass

import numpy as np

from outofsample.stats.arrays import Floats


@dataclass(frozen=True)
class Simulated:
    mean: Floats
    margin: Floats  # two standard errors

    @classmethod
    def over(cls, runs: Floats, axis: int = -1) -> "Simulated":
        spread = runs.std(axis=axis, ddof=1)
        return cls(runs.mean(axis=axis), 2 * spread / np.sqrt(runs.shape[axis]))

    @property
    def low(self) -> Floats:
        return self.mean - self.margin

    @property
    def high(self) -> Floats:
        return self.mean + self.margin
