"""The whole job, on any table: split, compare, commit, test once, and report."""

from outofsample.live.lesson import ESL, ISL, Lesson

from . import dependence, methods, nested, opening, peeking, repeats, report, rows, tuning
from .scenes import SCENES

LESSON = Lesson(
    "workflow",
    "The workflow",
    "How do we choose a model for real data, and score it honestly?",
    views=[
        *(rows.VIEW, methods.VIEW, tuning.VIEW, opening.VIEW, peeking.VIEW, nested.VIEW),
        *(repeats.VIEW, dependence.GROUPS_VIEW, dependence.TIME_VIEW, report.VIEW),
    ],
    scenes=SCENES,
    chapter="Putting it together",
    goals=[
        "Say what training, validation and test rows are each for.",
        "Compare methods on the same folds, commit to one, and test it once.",
        "Say why the winner’s own score is too low, and use nested cross-validation.",
        "Choose folds that suit repeated rows, groups or time.",
    ],
    reading={ISL: "§5.1, §6.1–6.3, §6.4.4", ESL: "§3.3–3.6, §7.2, §7.10"},
)
