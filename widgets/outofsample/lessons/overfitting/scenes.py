"""The guided story of overfitting."""

from outofsample.live.controls import LAST
from outofsample.live.lesson import Question, Scene, Step
from outofsample.live.words import strong
from outofsample.studies.overfitting import HIGHEST, TEST_POINTS

from ..own_data import each_point
from . import by_degree, more_data, new_points, residuals, validation
from .common import ANY_DEGREE, CURVE_DEGREE, SAMPLE, SETTINGS, needs_a_test_set

_DRAGGED = "This scene uses ten points that you can drag."

_FITTING = Scene(
    "points",
    "Fitting a line",
    "residuals",
    {"degree": 1},
    f"Each point has an {strong('input')} x and a {strong('response')} y. "
    "We want to predict y from x.",
    steps=[
        Step(residuals.a_model, ["fit"]),
        Step(residuals.a_residual, ["residuals"]),
        Step(
            "Square each residual. Now no miss is negative, and a big miss counts far more than "
            "a small one.",
            [residuals.squared_residuals],
        ),
        Step(
            f"Their average is the {strong('mean squared error')} (MSE). The fit makes it as small "
            f"as possible, a method called {strong('least squares')}.",
            ["mean"],
        ),
        Step(residuals.a_polynomial, [ANY_DEGREE], sets={"degree": 2}),
    ],
    free=["points", "degree"],
    stays=_DRAGGED,
)

_DEGREE = Scene(
    "degree",
    "Raising the degree",
    "residuals",
    {"degree": 3},
    residuals.error_falls,
    Question(
        f"There are {SAMPLE.n} points. What will the MSE be at degree {HIGHEST}?",
        residuals.lowest_error,
    ),
    steps=[
        Step(residuals.error_so_far, [residuals.squared_residuals], sets={"degree": 6}),
        Step(residuals.is_it_good, sets={"degree": HIGHEST}, reveals=True),
    ],
    free=["points", "degree"],
    stays=_DRAGGED,
)

_NEW_POINTS = Scene(
    "new-points",
    "New points",
    "test-set",
    SETTINGS | {"degree": HIGHEST},
    f"The points that a curve is fitted to are its {strong('training set')}. "
    "This curve passes through them all, so its MSE on them is 0.",
    Question(
        f"Degree {new_points.SIMPLER} fits the training set worse. How will it do on the test set?",
        new_points.simpler_curve,
        new_points.CHANGES,
        neutral=True,
    ),
    steps=[
        Step(
            f"Here are {TEST_POINTS} new points from the same source: a {strong('test set')}. "
            "The curve never saw them, and it misses them.",
            ["test set"],
            neutral=f"Here are the rows that you set aside: a {strong('test set')}. The curve "
            "never saw them.",
        ),
        Step(
            "We want to predict new points, so the MSE on the test set is the one that matters.",
            [new_points.two_errors],
            neutral=True,
        ),
        Step(
            f"Degree {HIGHEST} was {strong('overfitting')}: it followed the random ups and "
            "downs of its training set, which new points do not repeat.",
            sets={"degree": new_points.SIMPLER},
            reveals=True,
            neutral="Where the simpler curve does better on the test set, the flexible one was "
            f"{strong('overfitting')}: it followed ups and downs that new points do not "
            "repeat.",
        ),
    ],
    neutral=f"The points that a curve is fitted to are its {strong('training set')}. "
    f"This curve of degree {HIGHEST} is fitted to your training rows.",
    stays=needs_a_test_set,
)

_U_SHAPE = Scene(
    "test-error",
    "Choosing the degree",
    "degrees",
    SETTINGS | {"degree": HIGHEST},
    f"These points are simulated. Each is a value on the dashed curve, the {strong('truth')}, "
    f"plus random {strong('noise')}.",
    Question(
        "Test error is the MSE on endlessly many new points. Where is it lowest?",
        by_degree.best_degree,
        tuple(by_degree.CHOICES.values()),
        neutral=Question(
            "Test error is the MSE on the rows that were set aside. At which of these "
            "is it lowest?",
            by_degree.best_degree,
            tuple(by_degree.CHOICES.values()),
        ),
    ),
    steps=[
        Step(
            f"{strong('Training error')} is the MSE on the training set. As the degree rises, it "
            "only falls.",
            ["fit", by_degree.errors_by_degree, CURVE_DEGREE],
            neutral=True,
        ),
        Step(
            f"{strong('Test error')} falls and then rises again, in a U. At the bottom, the fit "
            "is closest to the truth.",
            ["test error"],
            sets={"degree": 3},
            reveals=True,
            neutral=f"{strong('Test error')} need not fall. It comes from a limited number of "
            "rows, so the band shows ±1 standard error.",
        ),
        Step(
            f"Left of the star is {strong('underfitting')}: the fit is too simple to follow the "
            "truth. Both errors are high.",
            ["underfitting"],
            sets={"degree": 1},
            neutral=f"A fit that is too simple to follow the pattern is {strong('underfitting')}. "
            "Then both errors are high.",
            neutral_sets={"degree": 0},
        ),
        Step(
            f"Right of the star is {strong('overfitting')}: the fit follows the noise. Training "
            "error is low, but test error is high.",
            ["overfitting"],
            sets={"degree": 8},
            neutral=f"A fit that follows the noise is {strong('overfitting')}. Training error "
            "keeps falling, but test error does not.",
        ),
    ],
    neutral=each_point,
    stays=needs_a_test_set,
)

_MORE_DATA = Scene(
    "more-data",
    "More data",
    "learning",
    SETTINGS | {"degree": HIGHEST, "rows": more_data.SIZES[0]},
    f"Here again is degree {HIGHEST}, which overfits its {SAMPLE.n} points. "
    "We will keep the degree, and collect more points.",
    Question(
        f"Training error is now 0. What happens to it with {more_data.SIZES[-1]} points?",
        more_data.change,
        more_data.CHANGES,
        neutral=Question(
            "With all of your training rows, what happens to training error?",
            more_data.direction,
            more_data.DIRECTIONS,
        ),
    ),
    steps=[
        Step(
            "The curve can no longer pass through every point. It stays near the truth instead.",
            [more_data.errors_by_size],
            sets={"rows": more_data.SIZES[-1]},
            reveals=True,
            neutral="With many more rows than coefficients, the curve cannot bend to each one of "
            "them.",
            neutral_sets={"rows": LAST},
        ),
        Step(
            f"This is a {strong('learning curve')}. With more points test error falls, and the "
            "gap closes: more data means less overfitting.",
            ["test error"],
            neutral=f"This is a {strong('learning curve')}. With more rows the two errors tend to "
            "come together: more data means less overfitting.",
        ),
        Step(
            "Test error never reaches 0, because no model can predict the noise. What always "
            f"remains is the {strong('irreducible error')}.",
            ["noise", ANY_DEGREE],
            neutral="No amount of data can predict the noise. The error that always remains is "
            f"the {strong('irreducible error')}.",
        ),
    ],
    neutral=f"Here is degree {HIGHEST}, fitted to just {SAMPLE.n} of your rows. We "
    "will keep the degree, and add more rows.",
    stays=more_data.too_few_rows,
)

_VALIDATION = Scene(
    "validation",
    "The validation set",
    "validation",
    SETTINGS | {"n": 30, "seed": 1248, "degree": 1},
    "In real life we do not know the truth, and no new points arrive. How can we choose a degree?",
    steps=[
        Step(
            f"Hold out a random half of the points, as a {strong('validation set')}. "
            "They will play the part of new points.",
            ["split"],
            neutral=True,
        ),
        Step(validation.scored, ["fit", validation.DEGREE], neutral=True),
        Step(
            validation.picked,
            [validation.validation_error, "validation error"],
            sets={"degree": 3},
            neutral=True,
        ),
        Step(validation.checked, ["test error"], neutral=True),
    ],
    free=["degree", "seed"],
    neutral="How can we choose a degree, with only the rows that we have?",
    stays=validation.too_few_rows,
)

_REAL_DATA = Scene(
    "real-data",
    "Real data",
    "validation",
    {"curve": "auto", "degree": 1},
    "Each point is a real car: its horsepower, and how many miles it goes on a gallon of fuel "
    "(mpg).",
    Question(
        "Which has less validation error: this line, or a degree 2 curve?",
        validation.curve_against_line,
        validation.SHAPES,
        neutral=True,
    ),
    steps=[
        Step(
            "Hold out half of the cars, and fit a straight line to the rest.",
            ["split", "fit", validation.DEGREE],
            neutral="Hold out half of the rows, and fit a straight line to the rest.",
        ),
        Step(
            validation.beyond_the_bend,
            [validation.validation_error],
            sets={"degree": 2},
            reveals=True,
            neutral=True,
        ),
    ],
    free=["seed"],
    neutral=each_point,
    stays=validation.too_few_rows,
)

SCENES = [_FITTING, _DEGREE, _NEW_POINTS, _U_SHAPE, _MORE_DATA, _VALIDATION, _REAL_DATA]
