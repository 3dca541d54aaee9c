"""The guided story of loss functions."""

from outofsample.live.controls import FIRST
from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step
from outofsample.live.words import strong

from . import classes, forecast, responses, slope, waiting

_KNOWN = "This scene needs chances that are known exactly."

_SQUARED = Scene(
    "bus",
    "Squared loss",
    "number",
    {},
    "You wait for a bus. The bars give the chance of each wait, and you must guess one number. "
    "Slide your guess.",
    Question("Which guess has the lowest loss on average?", waiting.best_wait, unit="minutes"),
    steps=[
        Step(
            f"A {strong('loss function')} says how bad each miss is. With "
            f"{strong('squared loss')}, a miss of 2 minutes counts 4, and a miss of 5 counts 25.",
            [waiting.loss_by_wait],
        ),
        Step(
            f"The {strong('expected loss')} of a guess is its average loss over many waits.",
            [waiting.expected_loss],
            reveals=True,
        ),
        Step(
            "With squared loss, the mean is always the best guess. Even its loss is not 0, because "
            "the wait is random.",
            [waiting.LOSS, waiting.WAITS],
            sets={"guess": 4.0},
        ),
    ],
    free=["guess"],
    stays=_KNOWN,
)

_ABSOLUTE = Scene(
    "new-rules",
    "Absolute loss",
    "number",
    {"loss": "absolute", "guess": 4.0},
    waiting.the_mean,
    Question("Where is the best guess now?", waiting.shift_from_the_mean, waiting.SHIFTS),
    steps=[
        Step(
            f"A miss of 5 minutes now counts just 5: that is {strong('absolute loss')}. "
            "So rare long waits matter less.",
            [waiting.loss_by_wait],
        ),
        Step(
            f"The best guess is now the {strong('median')}, the middle of all the waits.",
            [waiting.expected_loss],
            reveals=True,
        ),
        Step(
            "The bus did not change, but the best guess did. No prediction is best until you "
            "choose a loss.",
            [waiting.LOSS, waiting.WAITS],
            sets={"guess": 3.0},
        ),
    ],
    free=["guess"],
    stays=_KNOWN,
)

_DEVIANCE = Scene(
    "rain",
    "Deviance",
    "chance",
    {},
    "Now you guess a chance, from 0 to 1, that it will rain. The true chance is 0.7: it rains on "
    "70 of 100 such days.",
    Question("Which guess is best on average?", forecast.best_forecast, forecast.FORECASTS),
    steps=[
        Step(
            "Take the chance that you gave to what happened. Its log, times −2, is the "
            f"{strong('deviance')}: a loss that is huge if you were sure, and wrong.",
            [forecast.loss_by_weather, forecast.FORECAST],
        ),
        Step(
            "The expected loss averages the two curves, over the 70 wet days and the 30 dry ones.",
            [forecast.expected_loss],
            reveals=True,
        ),
        Step(
            "With deviance, the best guess is always the true chance. That is why models of yes or "
            "no are fitted with it.",
            [forecast.LOSS, forecast.RAIN],
            sets={"forecast": 0.7},
        ),
    ],
    free=["forecast"],
    stays=_KNOWN,
)

_ZERO_ONE = Scene(
    "umbrella",
    "0–1 loss",
    "chance",
    {"forecast_loss": "zero-one"},
    f"Umbrella or not? A guess above ½ means “rain”. {strong('0–1 loss')} counts 1 on a day when "
    "that call is wrong, and 0 when it is right.",
    Question(
        f"Which guess has the lower expected loss: {forecast.CAUTIOUS} or {forecast.CONFIDENT}?",
        forecast.better_of_two,
        forecast.PAIR,
    ),
    steps=[
        Step(
            "Both say “rain”, so both are wrong on the same days. Expected 0–1 loss is the "
            f"{strong('error rate')}: the share of wrong calls.",
            [forecast.expected_loss, forecast.FORECAST],
            sets={"forecast": forecast.CAUTIOUS},
            reveals=True,
        ),
        Step(
            "On each day, only your side of ½ counts. So 0–1 loss cannot tell a good forecast from "
            "one that is too sure.",
            [forecast.loss_by_weather, forecast.LOSS, forecast.RAIN],
            sets={"forecast": forecast.CONFIDENT},
        ),
    ],
    free=["forecast"],
    stays=_KNOWN,
)

_BAYES = Scene(
    "bayes",
    "Two classes",
    "classes",
    {"share_b": 0.2, "boundary": 0.0},
    f"Each case is in {strong('class')} A or B, and B is rare. The curves show how common each "
    "measurement x is. From x, we must name the class.",
    Question("Which boundary makes the fewest mistakes?", classes.best_side, classes.SIDES),
    steps=[
        Step(
            f"A {strong('classifier')} is a rule for that. This one says A to the left of a "
            "boundary, and B to the right. Its mistakes are shaded.",
            ["boundary", classes.BOUNDARY],
        ),
        Step(
            f"No boundary is free of mistakes, because the classes overlap. The lowest possible "
            f"error rate is the {strong('Bayes error')}.",
            [classes.error_rate],
            reveals=True,
        ),
        Step(
            f"The best rule, the {strong('Bayes classifier')}, names the likelier class at every "
            "x. It switches where the chance of B passes 50%.",
            [classes.chance_of_b, classes.GAP, classes.SHARE_B],
            sets={"boundary": 0.69},
        ),
    ],
    free=["boundary"],
    stays=_KNOWN,
)

_BEST_LINE = Scene(
    "inputs",
    "The best line",
    "line",
    {},
    "The truth is flat in the middle and steep far out, but you may only use a straight line. "
    "Slide its slope.",
    Question("Which inputs need the steeper line?", slope.steeper, slope.STEEPER),
    steps=[
        Step(
            f"{strong('Uniform')} inputs spread evenly from −1 to 1. {strong('Normal')} "
            "inputs have the same mean and variance, but a few fall far out.",
            [slope.input_distributions],
        ),
        Step(
            "Far out, a flat line misses by a lot, and squared loss counts big misses heavily.",
            ["best lines"],
            reveals=True,
        ),
        Step(
            f"The line with the lowest expected loss is the {strong('best linear predictor')}. "
            "If the truth bends, it depends on where the inputs fall.",
            [slope.expected_loss, slope.TRUTH, slope.WIDTH],
        ),
    ],
    free=["slope"],
    stays=NEEDS_TRUTH,
)

_ON_DATA = Scene(
    "cars",
    "Loss on data",
    "data",
    {"curve": "auto", "level": 35.0},
    "In real life we know no chances, and have only data. Here are the miles per gallon (mpg) of "
    "some real cars, one car in each row.",
    Question(
        "Which guess has the lowest average loss on these cars?",
        responses.best_guess,
        unit="mpg",
        neutral=Question(
            "Which guess has the lowest average loss on these rows?", responses.best_guess
        ),
    ),
    steps=[
        Step(
            f"The average loss on our rows is the {strong('empirical risk')}, another name for "
            "training error. It stands in for expected loss.",
            [responses.average_loss],
            reveals=True,
            neutral=True,
        ),
        Step(
            responses.fitting,
            sets={"level": 23.4},
            neutral=True,
            neutral_sets=responses.at_the_mean,
        ),
    ],
    free=["level", "response_loss"],
    neutral=responses.own_responses,
    neutral_settings={"level": FIRST},
)

SCENES = [_SQUARED, _ABSOLUTE, _DEVIANCE, _ZERO_ONE, _BAYES, _BEST_LINE, _ON_DATA]
