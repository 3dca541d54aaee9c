"""Model selection where the response is a yes or no, or a count."""

from dataclasses import replace

from outofsample.live.lesson import ESL, ISL, Lesson

from ..subsets import every
from . import aic, boundary, counts, losses, overdispersion, probability, threshold
from .scenes import SCENES

_SUBSETS = replace(
    every.VIEW,
    label="Subsets",
    families=("binomial", "poisson"),
    suitable_data={"table": "decoy-yes-no", "table_n": 300},
)

LESSON = Lesson(
    "classification",
    "Classification",
    "How do we choose a model for a yes or no, or a count?",
    views=[
        *(probability.VIEW, boundary.VIEW, losses.VIEW, aic.VIEW, threshold.VIEW),
        *(_SUBSETS, counts.VIEW, overdispersion.VIEW),
    ],
    scenes=SCENES,
    chapter="Beyond least squares",
    goals=[
        "Choose a classifier by cross-validation, and compare it with the Bayes error.",
        "Say why deviance chooses better than the error rate, and when AIC fails.",
        "Read a confusion matrix and an ROC curve.",
        "Spot overdispersion in counts, and correct AIC for it.",
    ],
    reading={ISL: "§2.2.3, §4.3, §4.4.2, §4.6, §5.1.5", ESL: "§2.3, §4.4, §7.5"},
)
