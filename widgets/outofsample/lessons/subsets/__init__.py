"""Whether a greedy search finds the best subset."""

from outofsample.live.lesson import Lesson, Question, Scene

from . import challenge, cost, data, every, features, halves, sizes, steps

LESSON = Lesson(
    "subsets",
    "Subset search",
    "Does greedy search find the best subset?",
    views=[view.VIEW for view in (every, features, challenge, steps, halves, cost, sizes, data)],
    scenes=[
        Scene(
            "decoy",
            "A decoy",
            "every",
            {"size": 2, "lit": "x3"},
            "Only x1 and x2 matter, but x3 mimics their sum. Forward takes it first, and can never "
            "give it back.",
        ),
        Scene(
            "pair",
            "Weak alone, strong together",
            "features",
            {"table": "pair", "size": 2},
            "x1 and x2 are almost the same, and y follows the small difference between them.",
            Question(
                "Which stepwise search finds the best pair?",
                features.who_finds_it,
                features.FINDERS,
                shows=[features.correlation_grid],
            ),
        ),
        Scene(
            "hitters",
            "Baseball salaries",
            "features",
            {"table": "hitters", "size": 7},
            "CRBI, a career’s runs batted in, is the best single feature. Other career totals "
            "resemble it.",
            Question(
                "CRBI is in the best subset of every smaller size. Is it in the best of this size?",
                features.first_pick_stays,
                features.YES_OR_NO,
                shows=[features.correlation_grid],
            ),
        ),
        Scene(
            "stop",
            "When to stop",
            "steps",
            {"table": "cheddar", "size": 2},
            "H2S and Lactic each lowered AIC. Acetic lowers RSS too, but by too little to pay for "
            "its coefficient.",
        ),
        Scene(
            "halves",
            "Half of the cars",
            "halves",
            {"table": "cars-half", "size": 2, "seed": 16},
            "On all of the cars, both stepwise searches find every best subset. Here is a random "
            "half.",
            Question(
                "In what percentage of halves does forward miss the best at one size or more?",
                halves.percent_missed,
                shows=[halves.one_half],
            ),
        ),
        Scene(
            "size",
            "Choosing the size",
            "sizes",
            {"table": "cars", "size": 10},
            "RSS always falls, so it cannot choose. The rules disagree, but only where the error "
            "is almost flat.",
        ),
    ],
)
