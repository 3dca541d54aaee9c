"""Five sliders over one experiment."""

from outofsample.live.lesson import ESL, ISL, Lesson

from .scenes import SCENES
from .view import VIEW

LESSON = Lesson(
    "overview",
    "Overview",
    "How well will a model predict new data?",
    views=[VIEW],
    scenes=SCENES,
    start_with=("overfitting", "points"),
    goals=[
        "See why a model’s error on its own data is too low.",
        "Meet two better estimates: cross-validation and the bootstrap.",
        "See how features and models are chosen, and what choosing costs.",
    ],
    reading={ISL: "§2.2, §5.1, §5.2, §6.1", ESL: "§3.3, §7.4, §7.10, §7.11"},
)
