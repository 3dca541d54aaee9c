"""The bootstrap of every degree on the current curve, as the resamples add up."""

from collections.abc import Sequence

from outofsample.data.sources import CurveSource
from outofsample.stats.bootstrap import RunningBootstrap
from outofsample.stats.degrees import bootstrap_degrees

from .cache import study
from .fits import MAX_DEGREE

_USUAL = 500


def within_reach(resamples: int, steps: Sequence[int]) -> tuple[int, ...]:
    """The steps to compute for this B. The long run to the last step waits until it is needed."""
    reach = max(_USUAL if resamples <= _USUAL else steps[-1], resamples)
    return tuple(step for step in steps if step <= reach)


def running(curve: CurveSource, resamples: int, steps: Sequence[int]) -> RunningBootstrap:
    """Reaches at least `resamples`."""
    return _running(curve, within_reach(resamples, steps))


@study
def _running(curve: CurveSource, steps: tuple[int, ...]) -> RunningBootstrap:
    rng = curve.rng("resamples")
    return bootstrap_degrees(
        curve.x, curve.y, MAX_DEGREE, resamples=steps[-1], steps=steps, rng=rng
    )
