"""The data, looks and marks that this lesson's views share."""

from dataclasses import replace

import numpy as np

from outofsample.data.sources import CurveSource, Source
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, dots
from outofsample.live.shared import DEGREE
from outofsample.live.words import percent, strong
from outofsample.stats.arrays import Floats
from outofsample.stats.families import FamilyName
from outofsample.studies.classification.degrees import DEGREES
from outofsample.studies.common.held_out import TestError

from ..drawings import curves
from ..drawings.families import event, refits_note

SINE = {"curve": "sine-yes-no", "n": 200}
YES_NO: tuple[FamilyName, ...] = ("binomial",)
CLASSES = Look("sky"), Look("orange", marker="triangle")  # the event is the second
CURVE_DEGREE = replace(DEGREE, steps=DEGREES)
DEGREE_AXIS = Axis.counting("Polynomial degree", DEGREES[0], DEGREES[-1])


def rate(share: float) -> str:
    """Classifiers often differ by less than a percentage point."""
    return percent(share, 1)


def test_rate(found: TestError) -> str:
    """A sentence to append, on one fit's mistakes among the test rows."""
    error, spread = rate(float(found.error)), rate(float(found.standard_error))
    return f" Of the test rows, {strong(error)} are wrong (standard error {spread})."


def one_class_note(y: Floats) -> str:
    """Folds are stratified, so only a class of one row can be missing from a fold's fit."""
    return refits_note("fold", one_class=[y.sum(), len(y) - y.sum()].count(1))


def probability_axis(source: Source) -> Axis:
    ticks = tuple((share / 4, f"{25 * share}%") for share in range(5))
    return Axis(f"Probability of {event(source)}", -0.12, 1.12, "percent", ticks)


def classes(source: Source, x: Floats, up: Floats, y: Floats, label: bool = True) -> list[Mark]:
    """Dots at (x, up), in the colour and shape of each row's class y."""
    size, alpha = curves.point_size(len(y)) + 2.5, 0.9 if len(y) <= 300 else 0.6
    return [
        dots(x[y == code], up[y == code], look, name, label=label, size=size, alpha=alpha)
        for code, (name, look) in enumerate(zip(source.levels, CLASSES, strict=True))
    ]


def responses(curve: CurveSource, x: Floats, y: Floats) -> list[Mark]:
    """Each row just beyond 0 or 1, at a height of its own so that few dots hide others."""
    rows = curves.shown_rows(len(y))
    offset = 0.02 + 0.07 * (rows * 0.618 % 1)
    return classes(curve, x[rows], np.where(y[rows], 1 + offset, -offset), y[rows])


def new_rows(source: Source) -> tuple[str, Look]:
    """The name and look of the error on new rows: exact where the truth is known."""
    return ("Test", looks.TEST) if source.simulated else ("Cross-validated", looks.CROSS_VALIDATION)
