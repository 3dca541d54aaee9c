"""The guided story of optimism."""

from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step
from outofsample.live.words import if_live, strong

from . import bias, errors, gap, in_sample, leverage

_IN_SAMPLE = Scene(
    "degree-5",
    "The same inputs again",
    "in-sample",
    {"degree": 5},
    "The truth is a straight line. Noise scatters the points, so even the truth has a mean "
    f"squared error: on average, the {strong('noise variance')} σ².",
    Question("Where is this fit’s training error?", in_sample.side_of_the_noise, in_sample.SIDES),
    steps=[
        Step(
            "The fit seems to beat the truth. That is because it bends towards the noise of these "
            "very points.",
            [in_sample.two_errors],
            reveals=True,
        ),
        Step(
            "Measure a fresh response at each input. The noise is new, so those bends no longer "
            "help.",
            ["fresh"],
        ),
        Step(
            f"The fit’s average error on fresh responses is its {strong('in-sample error')}. "
            "It is never below σ².",
            ["in-sample"],
        ),
        Step(
            f"The gap between the two errors is the {strong('optimism')}: the amount by which "
            "training error is too low.",
            ["optimism"],
        ),
    ],
    stays=NEEDS_TRUTH,
)

_FOUR_ERRORS = Scene(
    "degree-10",
    "Four errors",
    "errors",
    {"degree": 10},
    "At degree 10 the fit bends many times, although the truth is still a straight line.",
    steps=[
        Step(
            "Here are training and in-sample error again. The axis now has a "
            f"{strong('log scale')}: 0.1 to 1 is as far as 0.01 to 0.1.",
            [errors.four_errors],
        ),
        Step(
            f"{strong('Test error')} uses fresh inputs as well as fresh responses. It can be far "
            "larger: an arrow marks a value off the scale.",
            ["test"],
        ),
        Step(
            f"Each faint curve is a {strong('refit')}, with fresh noise. Every training set gives "
            "another fit, and so another test error.",
            ["refits"],
        ),
        Step(
            f"{strong('Expected test error')} averages over training sets. A few wild fits ruin "
            "the mean, so we draw the median and the middle half.",
            ["expected"],
        ),
    ],
    stays=NEEDS_TRUTH,
)

_EXTRAPOLATION = Scene(
    "degree-15",
    "Extrapolation",
    "errors",
    {"degree": 15},
    "At degree 15 the curve comes very close to the points. Away from them, it leaves the picture.",
    Question("How large is the in-sample error?", errors.size_of_in_sample_error, errors.SIZES),
    steps=[
        Step(errors.wild_test_error, [errors.four_errors, "test"]),
        Step(
            "In-sample error looks only at the training inputs. It cannot see what the curve does "
            "anywhere else.",
            ["in-sample"],
            reveals=True,
        ),
        Step(
            "This was not bad luck. Refits leave the picture too, and the expected test error is "
            "off the scale.",
            ["expected", "refits"],
        ),
    ],
    stays=NEEDS_TRUTH,
)

_FORMULA = Scene(
    "formula",
    "The optimism formula",
    "gap",
    {"degree": gap.SMALLER},
    gap.one_gap,
    Question(
        f"Degree {gap.SMALLER} has {gap.SMALLER + 1} {strong('coefficients')} (fitted numbers). "
        f"Degree {gap.LARGER} has {gap.LARGER + 1}. How large is its optimism?",
        gap.doubling,
        tuple(gap.FACTORS.values()),
    ),
    steps=[
        Step(
            "On average, every coefficient adds the same optimism. At degree d there are d + 1.",
            ["every degree"],
            sets={"degree": gap.LARGER},
            reveals=True,
        ),
        Step(
            "That is only the average. In a single run, optimism can be much larger or smaller.",
            [gap.optimism_histogram],
        ),
        Step(
            "With n points and noise variance σ², theory says that mean optimism is "
            f"{strong('2(d + 1)σ²/n')}. The simulation agrees.",
            [gap.against_theory],
        ),
    ],
    stays=NEEDS_TRUTH,
)

_LEVERAGE = Scene(
    "leverage",
    "Leverage",
    "leverage",
    {"degree": 5},
    f"A point’s {strong('fitted value')} is the height of the curve at its input. "
    "We will move the ringed point, and fit again.",
    Question(
        "What share of this move will its fitted value follow?",
        leverage.share_followed,
        unit="%",
        neutral=True,
    ),
    steps=[
        Step(
            "Only this one response changes. All the other points stay where they are.",
            ["move"],
            neutral=True,
        ),
        Step(
            f"The share that the fit follows is the point’s {strong('leverage')}."
            + if_live(" Tap another point to try it.", "point"),
            ["refit", leverage.POINT],
            reveals=True,
            neutral=True,
        ),
        Step(
            "Each blue dot is a refit. Noise moves the response, and its fitted value goes along. "
            "That is why training error is too low.",
            [leverage.fitted_against_response],
        ),
        Step(
            "Points with few neighbours have the most leverage. All the leverages add up to the "
            "d + 1 of the optimism formula.",
            [leverage.all_leverages],
            neutral="Points with few neighbours tend to have the most leverage. All the leverages "
            "add up to the number of coefficients.",
        ),
    ],
    free=["point"],
    any_seed=True,
    neutral=True,
)

_TRADE_OFF = Scene(
    "trade-off",
    "Bias and variance",
    "bias",
    {"curve": "sine", "degree": 1},
    "Now the truth bends. Even averaged over fresh noise, a straight line misses it. "
    f"That miss (shaded) is the {strong('bias')}.",
    Question(
        "Add the squared bias on top. Where is the total lowest?",
        bias.best_degree,
        tuple(bias.CHOICES.values()),
    ),
    steps=[
        Step(
            "A flexible fit has almost no bias, but it changes a lot with the noise. "
            f"The {strong('variance')} measures that spread (blue).",
            ["variance"],
            sets={"degree": 7},
        ),
        Step(
            "On average, in-sample error has three parts. The noise is the same at every degree, "
            "and the variance grows steadily.",
            [bias.decomposition],
        ),
        Step(
            "A higher degree lowers bias and raises variance. This is the "
            f"{strong('bias–variance trade-off')}, and it makes the U.",
            ["bias"],
            sets={"degree": 3},
            reveals=True,
        ),
    ],
    stays=NEEDS_TRUTH,
)

SCENES = [_IN_SAMPLE, _FOUR_ERRORS, _EXTRAPOLATION, _FORMULA, _LEVERAGE, _TRADE_OFF]
