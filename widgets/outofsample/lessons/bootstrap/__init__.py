"""Where the 0.632 comes from, and what the bootstrap can estimate."""

from outofsample.live.lesson import Lesson, Question, Scene

from . import coefficients, draws, estimates, limit, memoriser, rows

_CHEDDAR = {"table": "cheddar", "model": "subset", "features": ("H2S", "Lactic")}

LESSON = Lesson(
    "bootstrap",
    "Bootstrap",
    "Where does 0.632 come from?",
    views=[rows.VIEW, draws.VIEW, limit.VIEW, estimates.VIEW, memoriser.VIEW, coefficients.VIEW],
    scenes=[
        Scene(
            "drawing",
            "Draw and put back",
            "draws",
            {"draws": 11},
            "Pick a row at random, put it back, and repeat until you have n. Press play to go on.",
        ),
        Scene(
            "many",
            "Many resamples",
            "rows",
            {"n": 5, "resamples": 500},
            "Take a tiny data set of five rows. Each column is one resample of five draws.",
            Question(
                "On average, what percentage of the rows does a resample hold?",
                rows.mean_share,
                shows=[rows.who_is_in],
            ),
        ),
        Scene(
            "limit",
            "The limit",
            "limit",
            {"rows": 1000},
            "Even with a thousand rows, a resample misses more than a third of them on average.",
        ),
        Scene(
            "cheddar",
            "Five estimates",
            "estimates",
            _CHEDDAR,
            "The taste of 30 cheeses. Training error flatters, left-out rows are too harsh, and "
            "the .632 rules blend the two.",
        ),
        Scene(
            "memoriser",
            "A memoriser",
            "memoriser",
            {},
            "The data is pure noise, and this learner has memorised every point of it.",
            Question(
                "How will the .632 estimate compare with the true test error?",
                memoriser.verdict,
                memoriser.VERDICTS,
                shows=[memoriser.perfect_fit],
            ),
        ),
        Scene(
            "standard-errors",
            "Standard errors",
            "coefficients",
            _CHEDDAR,
            "The same refits show how much each coefficient wobbles, with no formula at all.",
        ),
    ],
)
