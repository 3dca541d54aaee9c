"""What resamples of one sample can estimate, and where the 0.632 comes from."""

from outofsample.live.lesson import ESL, ISL, Lesson

from . import coefficients, distribution, draws, estimates, limit, memoriser, rows
from .scenes import SCENES

LESSON = Lesson(
    "bootstrap",
    "The bootstrap",
    "What can one sample say about its own accuracy?",
    views=[
        each.VIEW for each in (rows, draws, distribution, coefficients, limit, estimates, memoriser)
    ],
    scenes=SCENES,
    chapter="Resampling",
    goals=[
        "Draw a bootstrap sample, by sampling with replacement.",
        "Get a standard error and a confidence interval without a formula.",
        "See why a resample holds about 63.2% of the rows.",
        "Estimate test error from out-of-bag rows, with the .632 and .632+ rules.",
    ],
    reading={ISL: "§5.2", ESL: "§7.11"},
)
