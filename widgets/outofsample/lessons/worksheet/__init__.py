"""Leave-one-out on so few points that it can be done with a pencil."""

from outofsample.live.lesson import Lesson, Question, Scene

from . import result, sheet, turns
from .points import LETTERS

_WINNERS = tuple(sheet.WINNERS.values())

LESSON = Lesson(
    "worksheet",
    "By hand",
    "Constant or line: which predicts better?",
    views=[turns.VIEW, sheet.VIEW, result.VIEW],
    scenes=[
        Scene(
            "three-points",
            "Three points",
            "turns",
            {},
            "There is no new data to test on, so each point in turn plays the part of new data.",
        ),
        Scene(
            "your-turn",
            "Your turn",
            "sheet",
            {},
            "Work out each prediction and residual, average the squares, and name the winner.",
        ),
        Scene(
            "verdict",
            "The verdict",
            "result",
            {},
            "Fitted to all three points, the line passes much closer than the constant.",
            Question(
                "Which has the lower leave-one-out error?",
                result.winner,
                _WINNERS,
                shows=[result.all_points],
            ),
        ),
        Scene(
            "more-points",
            "Two more points",
            "result",
            {"points": (2.0, 2.0, 6.0, 6.0, 8.0, 5.0, 1.0, 3.0, 9.0, 8.0)},
            "The first three points stay where they were, and two more join them.",
            Question("Which wins now?", result.winner, _WINNERS, shows=[result.all_points]),
        ),
        Scene(
            "lonely-point",
            "Six points",
            "result",
            {"points": (1.0, 2.0, 1.5, 5.0, 2.0, 3.0, 3.0, 2.0, 3.5, 3.0, 9.0, 8.0)},
            "Some of these points lie close to the line, and some do not.",
            Question(
                "Left out, which point does the line miss by the most?",
                result.costliest,
                LETTERS,
                shows=[result.all_points],
            ),
        ),
    ],
)
