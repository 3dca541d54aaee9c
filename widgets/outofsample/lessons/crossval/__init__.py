"""k-fold cross-validation: how it works, how to choose with it, and what it estimates."""

from outofsample.live.lesson import ESL, ISL, Lesson

from . import choosing, folds, how_many, one_se, repeats, shortcut, target
from .scenes import SCENES

LESSON = Lesson(
    "crossval",
    "Cross-validation",
    "How do we estimate test error from one sample?",
    views=[each.VIEW for each in (folds, repeats, shortcut, one_se, choosing, how_many, target)],
    scenes=SCENES,
    chapter="Resampling",
    goals=[
        "Estimate test error by k-fold cross-validation, and choose k.",
        "See why it is steadier than one validation set.",
        "Pick a model by the lowest error, or by the one-standard-error rule.",
        "Know why the winner’s own error is too low, and what cross-validation really estimates.",
    ],
    reading={ISL: "§5.1, §6.1.3", ESL: "§7.10, §7.12"},
)
