"""Why training error is too low, and by how much."""

from outofsample.live.lesson import ESL, ISL, Lesson

from . import bias, errors, gap, in_sample, leverage
from .scenes import SCENES

LESSON = Lesson(
    "optimism",
    "Optimism",
    "Why is training error too low?",
    views=[errors.VIEW, in_sample.VIEW, gap.VIEW, leverage.VIEW, bias.VIEW],
    scenes=SCENES,
    chapter="Foundations",
    goals=[
        "Tell training, in-sample, test and expected test error apart.",
        "Work out how much too low training error is, on average.",
        "Explain that by the leverage of each point.",
        "Split error into noise, squared bias and variance.",
    ],
    reading={ISL: "§2.2.2, §3.3.3", ESL: "§7.2–7.4"},
)
