"""Leave-one-out on so few points that it can be done with a pencil."""

from outofsample.live.lesson import ESL, ISL, Lesson

from . import draw, result, sheet, turns
from .scenes import SCENES

LESSON = Lesson(
    "worksheet",
    "Leave-one-out",
    "Constant or line: which predicts better?",
    views=[turns.VIEW, draw.VIEW, sheet.VIEW, result.VIEW],
    scenes=SCENES,
    chapter="Resampling",
    goals=[
        "Test a model without new data, by leaving out one point at a time.",
        "Work out a leave-one-out cross-validation (LOOCV) error by hand.",
        "See why the model with the lower training error can still predict worse.",
    ],
    reading={ISL: "§5.1.2", ESL: "§7.10.1"},
)
