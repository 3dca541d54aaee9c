"""Fit K candidates on some rows and pick one on the others: how much error does picking add?"""

from outofsample.live.lesson import ESL, ISL, Lesson

from . import bound, distant, families, many_candidates, procedure, shapes, shares
from .scenes import SCENES

LESSON = Lesson(
    "splitting",
    "Sample splitting",
    "How much error does picking a model add?",
    views=[
        *(procedure.VIEW, many_candidates.VIEW, bound.VIEW, shapes.VIEW),
        *(families.VIEW, distant.VIEW, shares.VIEW),
    ],
    scenes=SCENES,
    chapter="Choosing and combining",
    goals=[
        "Fit candidates on a training set, and pick one on a validation set.",
        "Explain why trying many more models adds only a little error.",
        "Recognise monotone, convex, total-variation and Lipschitz fits.",
        "Say when cross-validation is better than one split.",
    ],
    reading={ISL: "§5.1.1", ESL: "§7.2, §7.10"},
)
