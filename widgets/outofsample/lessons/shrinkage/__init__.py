"""What lies between keeping a feature and dropping it."""

from outofsample.live.lesson import Lesson, Question, Scene

from . import components, freedom, paths, shortcut, stability, tuning

_FEW_ROWS = {"table": "sparse", "table_n": 30, "table_p": 20, "table_sigma": 1.0, "seed": 19}

LESSON = Lesson(
    "shrinkage",
    "Shrinkage",
    "Is there something between in and out?",
    views=[paths.VIEW, components.VIEW, freedom.VIEW, shortcut.VIEW, tuning.VIEW, stability.VIEW],
    scenes=[
        Scene(
            "ridge",
            "A dial in place of a switch",
            "paths",
            {"table": "sparse", "method": "ridge", "penalty": 1.0},
            "Best subset takes a feature whole or not at all. Ridge charges for the squares of "
            "the slopes instead.",
            Question(
                "How many of ridge’s ten slopes are exactly zero at this penalty?",
                paths.zeros,
                shows=[paths.jumping],
            ),
        ),
        Scene(
            "lasso",
            "The lasso does both",
            "paths",
            {"table": "sparse", "method": "lasso", "penalty": 0.1},
            "Charge for absolute values, and slopes glide all the way to zero. The three real "
            "features are the last to go.",
        ),
        Scene(
            "freedom",
            "Part of a coefficient",
            "freedom",
            _FEW_ROWS | {"penalty": 0.5},
            "Least squares spends one degree of freedom on the intercept and one on each "
            "direction. Ridge keeps only a share of each direction.",
            Question(
                "How many degrees of freedom does this ridge fit spend?",
                freedom.trace,
                shows=[freedom.shares],
            ),
        ),
        Scene(
            "shortcut",
            "One fit for n",
            "shortcut",
            _FEW_ROWS | {"penalty": 0.1},
            "Ridge is linear in the responses, so its leverages turn training residuals into "
            "held-out ones exactly.",
        ),
        Scene(
            "tuning",
            "Turning the dial",
            "tuning",
            _FEW_ROWS | {"method": "lasso", "penalty": 0.1},
            "Twenty features and only thirty rows. The penalty raises training error, and leaves "
            "even the real slopes too small.",
            Question(
                "What does it do to test error?",
                tuning.effect_on_test_error,
                tuning.EFFECTS,
                shows=[tuning.slopes],
            ),
        ),
        Scene(
            "stability",
            "Another half, another answer",
            "stability",
            {"table": "hitters", "freedom": 4},
            "Baseball salaries, where many features say nearly the same. Refit each method on "
            "random halves of the players.",
            Question(
                "With equal freedom, not counting any search, whose predictions move most?",
                stability.most_restless,
                stability.SUSPECTS,
            ),
        ),
    ],
)
