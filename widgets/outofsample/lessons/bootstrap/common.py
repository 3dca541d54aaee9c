"""What several views of the bootstrap share."""

import math

from outofsample.live.axes import Axis
from outofsample.live.content import Formula
from outofsample.live.words import short, tex
from outofsample.stats.resamples import inclusion_probability

from .choices import Steps

LIMIT = 1 - 1 / math.e


def b_axis(steps: Steps) -> Axis:
    ticks = tuple((b, short(b)) for b in (1, 10, 100, 1_000) if b <= steps[-1])
    return Axis("Resamples B", 0.8, 1.3 * steps[-1], "log", ticks)


def inclusion_formula(n: int) -> Formula:
    chance = tex(float(inclusion_probability(n)))
    return Formula(
        rf"P(\text{{row is in}}) = 1 - \left(1 - \frac1{{{n}}}\right)^{{{n}}} = {chance}",
        rf"\lim_{{n \to \infty}} P(\text{{row is in}}) = 1 - e^{{-1}} = {tex(LIMIT)}",
    )
