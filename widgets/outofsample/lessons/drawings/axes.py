"""The axis for a count that runs over several powers of ten."""

from collections.abc import Iterable

from outofsample.live.axes import Axis
from outofsample.live.words import short


def log_axis(label: str, low: float, high: float, ticks: Iterable[int]) -> Axis:
    return Axis(label, low, high, "log", tuple((tick, short(tick)) for tick in ticks))
