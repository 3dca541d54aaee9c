"""The guided story of leave-one-out."""

from outofsample.live.lesson import Question, Scene, Step
from outofsample.live.words import if_live

from ..own_data import BY_HAND
from . import draw, result, sheet, turns
from .points import ADD, LEFT_OUT, LETTERS, REMOVE

_WINNERS = tuple(sheet.WINNERS.values())
_POINTS = ("points", "sheet")

_THREE_POINTS = Scene(
    "three-points",
    "Leave one point out",
    "turns",
    {},
    "We have no new data to test on. So we leave out one point, the one in the ring, and treat "
    "it as new.",
    steps=[
        Step(
            "Fit a constant to the other points: the mean of their y. The upright bar is its "
            "residual: the real y minus the prediction.",
            ["constant"],
        ),
        Step(
            "Now fit a straight line to the same points. It has a residual of its own at the "
            "point that it never saw.",
            ["line"],
        ),
        Step(
            "Put that point back, leave out the next one, and fit both models again.",
            [LEFT_OUT],
            sets={"left_out": 2},
        ),
        Step(
            "Every point is left out once. This is leave-one-out cross-validation, or LOOCV."
            + if_live(" Drag a point to see the fits change."),
            [turns.every_turn, turns.coordinates, ADD, REMOVE],
            sets={"left_out": 3},
        ),
    ],
    free=(*_POINTS, "left_out"),
    stays=BY_HAND,
)

_DRAW = Scene(
    "draw-the-fits",
    "Draw the fits",
    "draw",
    {},
    "Ignore the point in the ring. Where do the best constant and the best line through the "
    "others go?" + if_live(" Drag the handles, then press Check."),
    steps=[
        Step(
            "The constant is flat, at the mean y of the other points. Through two points, the "
            "line simply joins them. Now try the next point.",
            sets={"left_out": 2},
        ),
        Step(
            "Each time a different point is left out, so each time you get different fits.",
            sets={"left_out": 3},
        ),
    ],
    free=("points", *draw.WORK, "left_out"),
    stays=BY_HAND,
)

_YOUR_TURN = Scene(
    "your-turn",
    "LOOCV by hand",
    "sheet",
    {},
    "Work out what each model predicts for the point in the ring, from the other points. Its "
    "residual is y minus that prediction.",
    steps=[
        Step("Do the same for every other row of the table.", sets={"left_out": 2}),
        Step(
            "Square each model’s residuals and average them. That is its LOOCV error, and the "
            "lower one wins.",
            [ADD, REMOVE],
            sets={"left_out": 3},
        ),
    ],
    free=(*_POINTS, "winner", "left_out"),
    stays=BY_HAND,
)

_VERDICT = Scene(
    "verdict",
    "Training error against LOOCV",
    "result",
    {},
    "Here both models are fitted to all the points. The line can tilt, so it never fits them "
    "worse than the constant.",
    Question("Which has the lower LOOCV error?", result.winner, _WINNERS),
    steps=[
        Step(
            "Training error uses the points that made the fit. So it can never choose the constant "
            "over the line.",
            [result.mean_errors],
        ),
        Step(
            "LOOCV error tests each fit on a point that it never saw, so a wrong slope now "
            "counts against the line.",
            ["loocv"],
            reveals=True,
        ),
        Step(
            "Each LOOCV error is the mean of these squared residuals, one for each point left out.",
            [result.squared_residuals, "without", ADD, REMOVE],
        ),
    ],
    free=_POINTS,
    stays=BY_HAND,
)

_MORE_POINTS = Scene(
    "more-points",
    "More points",
    "result",
    {"points": (2.0, 2.0, 6.0, 6.0, 8.0, 5.0, 1.0, 3.0, 9.0, 8.0)},
    result.points_seen,
    Question("Which has the lower LOOCV error now?", result.winner, _WINNERS),
    steps=[
        Step(
            "The more points a line sees, the surer its slope. More data can change which model "
            "predicts better.",
            [result.mean_errors],
            reveals=True,
        ),
        Step(
            "Here is each point’s part in those errors."
            + if_live(" Remove points, and watch the winner.", REMOVE.name),
            [result.squared_residuals, "without", ADD, REMOVE],
        ),
    ],
    free=_POINTS,
    stays=BY_HAND,
)

_LONELY_POINT = Scene(
    "lonely-point",
    "The largest miss",
    "result",
    {"points": (1.0, 2.0, 1.5, 5.0, 2.0, 3.0, 3.0, 2.0, 3.5, 3.0, 9.0, 8.0)},
    "This line was fitted to all the points. Imagine how it would move if each one in turn were "
    "left out.",
    Question("Left out, which point does the line miss by the most?", result.largest_miss, LETTERS),
    steps=[
        Step(
            "A point far from the others pulls the line close. Without it, the line has to "
            "extrapolate: to predict beyond its data.",
            [result.squared_residuals, "without"],
            reveals=True,
        ),
        Step(
            "Squaring makes large misses count most, so one point can decide the LOOCV error.",
            [result.mean_errors, ADD, REMOVE],
        ),
    ],
    free=_POINTS,
    stays=BY_HAND,
)

SCENES = [_THREE_POINTS, _DRAW, _YOUR_TURN, _VERDICT, _MORE_POINTS, _LONELY_POINT]
