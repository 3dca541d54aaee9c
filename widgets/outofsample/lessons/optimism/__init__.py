"""Why training error flatters."""

from outofsample.live.lesson import Lesson, Question, Scene

from ..drawings.optimism import mean_errors
from . import bias, errors, gap, leverage

LESSON = Lesson(
    "optimism",
    "Optimism",
    "Why does training error flatter?",
    views=[errors.VIEW, gap.VIEW, leverage.VIEW, bias.VIEW],
    scenes=[
        Scene(
            "degree-5",
            "Degree 5",
            "errors",
            {"degree": 5},
            "The truth is a straight line, so every bend in this fit is a bend towards the noise.",
            Question(
                "Even the truth has error σ² on average. Where is this fit’s training error?",
                errors.side_of_the_floor,
                errors.SIDES,
                shows=[errors.fit_and_refits],
            ),
        ),
        Scene(
            "degree-10",
            "Degree 10",
            "errors",
            {"degree": 10},
            "Training error falls again. The faint refits show how much of the curve is luck.",
        ),
        Scene(
            "degree-15",
            "Degree 15",
            "errors",
            {"degree": 15},
            "The curve all but touches the points, and between them it leaves the picture.",
        ),
        Scene(
            "formula",
            "The price of a coefficient",
            "gap",
            {"degree": 9},
            "Keep the inputs, redraw the noise, and average the gap between the two errors.",
            Question(
                "How large is the mean gap at this degree? Read it off the picture.",
                gap.mean_optimism,
                shows=[mean_errors],
            ),
        ),
        Scene(
            "leverage",
            "Marking its own work",
            "leverage",
            {"degree": 5},
            "Each response pulls its own fitted value along, and lonely points pull hardest.",
        ),
        Scene(
            "trade-off",
            "Bias against variance",
            "bias",
            {"curve": "sine", "degree": 1},
            "Now the truth bends. A stiff fit misses it, and a supple one follows the noise.",
            Question(
                "Which degree has the lowest in-sample error on average?",
                bias.best_degree,
                shows=[bias.average_fit],
            ),
        ),
    ],
)
