"""How many folds cross-validation needs, and what it estimates."""

from outofsample.live.lesson import Lesson, Question, Scene

from . import choosing, folds, how_many, repeats, shortcut, target

LESSON = Lesson(
    "crossval",
    "Cross-validation",
    "How many folds?",
    views=[folds.VIEW, repeats.VIEW, shortcut.VIEW, choosing.VIEW, how_many.VIEW, target.VIEW],
    scenes=[
        Scene(
            "taking-turns",
            "Taking turns",
            "folds",
            {"folds": 5, "degree": 3},
            "Each fold sits out once, and is predicted from the others. Press Next fold.",
        ),
        Scene(
            "luck",
            "The luck of the split",
            "repeats",
            {"curve": "auto"},
            "Miles per gallon against horsepower. The cars stay the same; only the split changes.",
            Question(
                "Now reshuffle the folds instead. Compared with these, the curves will lie…",
                repeats.compared_spread,
                repeats.SPREADS,
                shows=[repeats.one_split],
            ),
        ),
        Scene(
            "shortcut",
            "One fit for n",
            "shortcut",
            {"curve": "auto", "degree": 7},
            "Leave-one-out has no luck in it, and least squares gets it without a single refit.",
        ),
        Scene(
            "winner",
            "The winner’s own score",
            "choosing",
            {"curve": "step"},
            "Take the lowest score, or the simplest degree near it. Then how good is the winner?",
            Question(
                "Over many samples, the winner’s own score is usually … its test error.",
                choosing.side,
                choosing.SIDES,
                shows=[choosing.two_picks],
            ),
        ),
        Scene(
            "few-folds",
            "Two folds",
            "how-many",
            {"folds": 2},
            "With two folds, each fit sees only half of the rows. We try that on many samples.",
            Question(
                "On average, how does the score compare with the error of the fit to all rows?",
                how_many.side,
                how_many.SIDES,
            ),
        ),
        Scene(
            "target",
            "What it estimates",
            "target",
            {"n": 100, "degree": 3},
            "Some samples give a good fit and some a poor one. Can cross-validation tell which?",
            Question(
                "Guess the correlation between a sample’s score and its own fit’s test error.",
                target.correlation,
            ),
        ),
    ],
)
