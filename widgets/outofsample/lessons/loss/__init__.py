"""What the best prediction is, and why that depends on the loss."""

from outofsample.live.lesson import ESL, ISL, Lesson

from . import classes, forecast, responses, slope, waiting
from .scenes import SCENES

LESSON = Lesson(
    "loss",
    "Loss functions",
    "What is the best prediction?",
    views=[waiting.VIEW, forecast.VIEW, classes.VIEW, slope.VIEW, responses.VIEW],
    scenes=SCENES,
    chapter="Foundations",
    goals=[
        "Score a prediction with a loss function, and work out its expected loss.",
        "Say which guess is best under squared loss, absolute loss, deviance and 0–1 loss.",
        "Find the Bayes classifier, and explain why it still makes mistakes.",
        "See fitting as making the average loss on the data as low as possible.",
    ],
    reading={ISL: "§2.2.1, §2.2.3", ESL: "§2.4, §10.5, §10.6"},
)
