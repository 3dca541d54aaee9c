"""The first lesson: a curve can fit its own points well and still predict badly."""

from outofsample.live.lesson import ESL, ISL, Lesson

from . import by_degree, more_data, new_points, residuals, validation
from .scenes import SCENES

LESSON = Lesson(
    "overfitting",
    "Overfitting",
    "Why can a perfect fit predict badly?",
    views=[residuals.VIEW, new_points.VIEW, by_degree.VIEW, more_data.VIEW, validation.VIEW],
    scenes=SCENES,
    chapter="Foundations",
    goals=[
        "Measure a fit by its residuals and its mean squared error (MSE).",
        "Tell training error from test error, and underfitting from overfitting.",
        "Read a learning curve, to see what more data can and cannot do.",
        "Choose a model with a validation set.",
    ],
    reading={ISL: "§2.2.1, §5.1.1", ESL: "§2.9, §7.2"},
)
