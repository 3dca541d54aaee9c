"""Why pick just one learner, when several can be combined."""

from outofsample.live.lesson import ESL, Lesson

from . import crossfit, leak, q_aggregation, samples, weights
from .scenes import SCENES

LESSON = Lesson(
    "aggregation",
    "Stacking",
    "Why pick just one model?",
    views=[weights.VIEW, crossfit.VIEW, leak.VIEW, samples.VIEW, q_aggregation.VIEW],
    scenes=SCENES,
    chapter="Choosing and combining",
    goals=[
        "Explain how an average of models can beat each of them.",
        "Set stacking weights from cross-fitted predictions, and say why.",
        "Say when limits on the weights help.",
    ],
    reading={ESL: "§8.8"},
)
