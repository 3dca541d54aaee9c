"""The guided story of the overview."""

from outofsample.live.lesson import Scene, Step
from outofsample.live.words import strong

from ..drawings.optimism import mean_errors
from ..own_data import each_point
from . import folds, resamples, size
from .view import CHOOSING, OPTIMISM, VIEW


def _bending(degree: int) -> str:
    return (
        f"A curve of degree {degree} can bend many times. Where it bends to follow random noise, "
        f"that is {strong('overfitting')}."
    )


_TOUR = Scene(
    "start",
    "Five topics",
    "all",
    {},
    f"Points scatter around a {strong('truth')}, and we fit a curve to predict new ones. The "
    f"higher its {strong('degree')}, the more it can bend. Try the slider.",
    steps=[
        Step(
            "On average, its error on its own points (training) is lower than on fresh responses "
            f"(in-sample). The gap is called {strong('optimism')}.",
            [mean_errors],
            focus=OPTIMISM,
            neutral="Its error on its own points (blue) tends to be lower than on new ones. That "
            f"gap is called {strong('optimism')}.",
        ),
        Step(
            f"{strong('Cross-validation')} splits the points (rows) into k groups, or "
            f"{strong('folds')}, and predicts each from the rest. The lowest error wins.",
            focus=folds.TILE,
            neutral=True,
        ),
        Step(
            f"A {strong('bootstrap sample')} draws rows at random, with repeats. So it usually "
            "holds only about two thirds of the rows.",
            focus=resamples.TILE,
            neutral=True,
        ),
        Step(
            f"The rows left out give the {strong('out-of-bag')} error. The .632 and .632+ "
            "estimates mix it with the error on the training rows.",
            [resamples.bootstrap_estimates],
            focus=resamples.TILE,
            neutral=True,
        ),
        Step(
            f"Which inputs, or {strong('features')}, give the least error? {strong('Forward')} "
            f"selection adds one at a time. {strong('Best subset')} tries every combination.",
            focus=size.TILE,
            neutral=True,
        ),
        Step(
            "When we pick the best of K candidate models, one may win by luck. The extra error "
            "grows with K, but slowly.",
            focus=CHOOSING,
            neutral="This tile is a simulation. When we pick the best of K candidate models, one "
            "may win by luck. The extra error grows with K, but slowly.",
        ),
        Step(
            "All five run on one experiment, and each has a lesson of its own.",
            ["test error"],
            neutral="Each of the five has a lesson of its own.",
        ),
    ],
    free=[slider.name for slider in VIEW.sliders],
    focus=OPTIMISM,
    any_seed=True,
    neutral="Each point is a row of your data, and we fit a curve to predict new ones. "
    f"The higher its {strong('degree')}, the more it can bend. Try the slider.",
)

_OVERFITTING = Scene(
    "overfit",
    "Overfitting",
    "all",
    {"degree": 10},
    "The truth is a straight line, but this curve bends to follow the random noise. "
    f"That is {strong('overfitting')}.",
    steps=[
        Step(
            f"Its {strong('training error')}, on its own points, is lower than a line’s. "
            "On fresh responses its error is higher.",
            [mean_errors],
            focus=OPTIMISM,
            neutral=f"Its {strong('training error')}, on its own points, is never above a line’s. "
            "That does not tell us how it will do on new points.",
        ),
        Step(
            "Cross-validation notices. It scores each curve on rows that the curve never saw, "
            "and picks the straight line.",
            focus=folds.TILE,
            neutral=folds.picking,
        ),
        Step(
            f"That was a good pick. The {strong('test error')}, the real error on new points, is "
            "also lowest there.",
            ["test error"],
            focus=folds.TILE,
            neutral=folds.checking,
        ),
        Step(
            "The bootstrap notices too: its estimates are far above the training error.",
            neutral="The bootstrap gives a second opinion. The further its estimates lie above "
            "the training error, the more the curve overfits.",
        ),
    ],
    focus=OPTIMISM,
    neutral=_bending,
)

_MORE_DATA = Scene(
    "more-data",
    "More data",
    "all",
    {"degree": 5, "n": 200, "curve": "sine"},
    "Now the truth is a wave. With 200 points instead of 20, even a flexible curve stays close to"
    " it.",
    steps=[
        Step(
            "With ten times the points, the optimism (the gap between the curves) is ten times "
            "smaller.",
            [mean_errors],
            focus=OPTIMISM,
        ),
        Step(
            "Too low a degree still predicts badly, but too high a degree now does little harm.",
            focus=folds.TILE,
        ),
        Step("The bootstrap’s estimates now nearly agree, and picking a model adds less error."),
    ],
    focus=OPTIMISM,
    stays="This scene collects more rows, which only a simulation can do.",
)

_REAL_DATA = Scene(
    "real",
    "Real data",
    "all",
    {"curve": "auto", "table": "hitters", "size": 7},
    "Each point is a real car: its horsepower, and its miles per gallon (mpg). "
    "Here nobody knows the truth.",
    steps=[
        Step(
            "Training error never rises with the degree, so it cannot tell us which to use.",
            [mean_errors],
            focus=OPTIMISM,
            neutral=True,
        ),
        Step(
            "Cross-validation can: a curve predicts better than a straight line, and beyond "
            "degree 2 there is little to gain.",
            focus=folds.TILE,
            neutral="Cross-validation can. Look for where its curve stops falling: beyond that, "
            "there is little to gain.",
        ),
        Step(
            "This data is on baseball salaries, with 19 features. Forward selection comes very "
            "close to the best subset of each size.",
            focus=size.TILE,
            neutral="This tile uses the other features too. Forward selection is a quick search, "
            "and never beats the best subset of the same size.",
        ),
        Step(
            "With real data, estimates such as these are all that we have.",
            neutral="With real data nobody knows the truth, so every error is an estimate.",
        ),
    ],
    focus=OPTIMISM,
    neutral=each_point,
)

SCENES = [_TOUR, _OVERFITTING, _MORE_DATA, _REAL_DATA]
