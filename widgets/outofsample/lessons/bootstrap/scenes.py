"""The guided story of the bootstrap."""

from outofsample.live.controls import LAST
from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step
from outofsample.live.shared import RESAMPLES

from ..own_data import NO_DATA
from . import coefficients, distribution, draws, estimates, limit, memoriser, rows
from .choices import AFFORDABLE_RESAMPLES, FEATURES, LINEAR_MODEL, MODEL, suited_model

_CHEDDAR = {"table": "cheddar", "model": "subset", "features": ("H2S", "Lactic")}

_DRAWING = Scene(
    "drawing",
    "Sampling with replacement",
    "draws",
    {"draws": 1},
    "The bootstrap makes new data sets out of the one that we have. Start by drawing one of our "
    "rows at random.",
    steps=[
        Step(
            "Put it back, and draw again. This is sampling with replacement: a row can come up "
            "more than once.",
            [draws.times_drawn, draws.DRAWS],
            sets={"draws": 11},
            neutral=True,
            neutral_sets=draws.halfway,
        ),
        Step(
            "Draw as many times as there are rows: that is one bootstrap sample, or resample. "
            "The rows never drawn are called out-of-bag.",
            sets={"draws": 20},
            neutral=True,
            neutral_sets={"draws": LAST},
        ),
        Step(
            "Fit the resample like any data set. The out-of-bag rows are new to that fit. Each "
            "resample leaves out its own rows.",
            ["refit", draws.different_rows, draws.WHICH],
            neutral=True,
        ),
    ],
    free=("draws", "which", "seed"),
    neutral=True,
)

_DISTRIBUTION = Scene(
    "distribution",
    "The bootstrap distribution",
    "distribution",
    {"n": 50, "sigma": 0.5},
    "We have one sample, and the slope of its line. Another sample would give another slope. How "
    "different might it be?",
    Question(
        "Compared with new samples, their slopes will spread…",
        distribution.width,
        distribution.WIDTHS,
        neutral=Question(
            "Will the middle 95% of these slopes include 0?",
            distribution.holds_zero,
            distribution.VERDICTS,
        ),
    ),
    steps=[
        Step(
            "In a simulation we can draw new samples. Their slopes form the sampling distribution. "
            "Its standard deviation is the standard error.",
            [distribution.sampling_distribution],
        ),
        Step(
            "In real life there are no new samples. So we fit resamples of our own instead: each "
            "thin line is one.",
            ["resamples"],
            neutral="We have no new samples. So we fit resamples of our own instead: each thin "
            "line is one.",
        ),
        Step(
            "Their slopes centre on our estimate, not on the truth. But their spread is about "
            "right, and we needed only one sample.",
            [distribution.bootstrap_distribution],
            reveals=True,
            neutral=Step(
                "Their slopes form the bootstrap distribution. Its standard deviation is the "
                "standard error.",
                [distribution.bootstrap_distribution],
            ),
        ),
        Step(
            "The middle 95% of them is a confidence interval. Made this way, it holds the truth "
            "in roughly 95% of samples.",
            ["interval", distribution.AFFORDABLE_RESAMPLES, distribution.STATISTIC],
            neutral="The middle 95% of them is a confidence interval. If it leaves out 0, the "
            "data shows a slope.",
        ),
    ],
    any_seed=True,
    neutral=True,
)

_STANDARD_ERRORS = Scene(
    "standard-errors",
    "Standard errors",
    "coefficients",
    _CHEDDAR,
    "We predict the taste of 30 cheeses from two chemicals, and refit on each resample. Every "
    "coefficient gets its own distribution.",
    steps=[
        Step(
            "Least squares also has a formula for the standard error (SE). The dotted curves are "
            "the spread that it predicts.",
            ["formula"],
            neutral="There is also a formula for the standard error (SE). The dotted curves are "
            "the spread that it predicts.",
        ),
        Step(
            "Divide the bootstrap’s SE by the formula’s: a ratio of 1 means that they agree. The "
            "bootstrap also works where there is no formula.",
            [coefficients.standard_errors, AFFORDABLE_RESAMPLES, LINEAR_MODEL, FEATURES],
            neutral=True,
        ),
    ],
    free=("resamples", "seed"),
    neutral="We fit a model to your data, and refit it on each resample. Every "
    "coefficient gets its own distribution.",
    neutral_settings=suited_model,
)

_MANY = Scene(
    "many",
    "Out-of-bag rows",
    "rows",
    {"n": 5, "resamples": 1},
    "Take a tiny data set of five rows. This column is one resample of five draws. A triangle "
    "marks a row that is out-of-bag.",
    Question(
        "On average, what share of the rows does a resample hold?",
        rows.mean_share,
        unit="%",
        neutral=True,
    ),
    steps=[
        Step(
            "Here are 30 resamples. Look at how many rows each one holds.",
            sets={"resamples": 30},
            neutral="Here are 30 resamples. Look at which rows each one leaves out.",
        ),
        Step(
            "As the number of resamples B grows, their mean share settles on what theory says.",
            [rows.share_held],
            sets={"resamples": 500},
            reveals=True,
            neutral=True,
        ),
        Step(
            "A larger data set gives a slightly lower share. The dashed line shows how low its "
            "mean can go.",
            ["limit", RESAMPLES],
            neutral=True,
        ),
    ],
    free=("seed",),
    neutral="This column is one resample of your rows. A triangle marks a row that is out-of-bag.",
)

_LIMIT = Scene(
    "limit",
    "The 0.632 limit",
    "limit",
    {"rows": 2},
    "With 2 rows, each draw misses a given row half of the time. Both miss it a quarter of the "
    "time, so it is in with chance 75%.",
    steps=[
        Step(
            "With n rows, all n draws miss it with chance (1 − 1/n)ⁿ. So its chance of being in "
            "falls as n grows.",
            ["theory", limit.ROWS],
            sets={"rows": 10},
        ),
        Step(
            "But it levels off, at 0.632, or 1 − 1/e with e ≈ 2.718. Even in huge data, over "
            "a third of the rows are out-of-bag on average.",
            ["limit"],
            sets={"rows": 1000},
        ),
        Step(
            "Simulated resamples agree. About as many rows are drawn once as are never drawn.",
            ["simulated", limit.times_drawn],
        ),
    ],
    stays=NO_DATA,
)

_CHEDDAR_ERRORS = Scene(
    "cheddar",
    "The .632 estimate",
    "estimates",
    _CHEDDAR,
    "How well will our model predict new cheeses? Training error tends to be too low, so we need a "
    "better estimate.",
    steps=[
        Step(
            "The naive bootstrap tests each refit on all the rows. But a refit has seen about 63% "
            "of them, so this tends to be too low as well.",
            ["naive"],
            neutral=True,
        ),
        Step(
            "Test each refit only on its out-of-bag rows: that is E₁. It tends to be too high, "
            "since a refit learns from fewer different rows.",
            ["leave_one_out"],
            neutral=True,
        ),
        Step(
            "Blend too high with too low: 0.632 × E₁ + 0.368 × training error. Compare the result "
            "with LOOCV.",
            ["point632", "loocv"],
            neutral="Blend too high with too low: 0.632 × E₁ + 0.368 × training error. That is "
            "the .632 estimate.",
        ),
        Step(
            "The .632+ rule gives E₁ more weight when the model overfits. R measures the overfit, "
            "from 0 (none) to 1 (the most).",
            ["point632_plus", estimates.WEIGHT],
            neutral=True,
        ),
        Step(
            "A few resamples give noisy estimates. A few hundred are enough for them to settle.",
            [estimates.SETTLING, AFFORDABLE_RESAMPLES, MODEL, FEATURES],
            neutral="A few resamples give noisy estimates. As their number grows, the estimates "
            "tend to settle.",
        ),
    ],
    free=("resamples",),
    neutral="How well will this model predict new rows? Training error tends to "
    "be too low, so we need a better estimate.",
    neutral_settings=suited_model,
)

_MEMORISER = Scene(
    "memoriser",
    "Nearest neighbour",
    "memoriser",
    {},
    "This data is pure noise. 1-nearest-neighbour predicts the y of the nearest point, so it "
    "passes through every one.",
    Question(
        "Against the true test error, the .632 estimate will be…",
        memoriser.verdict,
        memoriser.VERDICTS,
    ),
    steps=[
        Step(
            "Its training error is 0. For an out-of-bag row it copies another row’s noise, so E₁ "
            "is large.",
            [memoriser.ESTIMATES],
        ),
        Step(
            "The .632 estimate gives 37% of its weight to a training error that means nothing.",
            ["point632", "truth"],
            reveals=True,
        ),
        Step(
            "The .632+ rule sees the overfit, and moves the weight to E₁. That works on pure "
            "noise, but far less well with a clear signal.",
            ["point632_plus", "loocv", RESAMPLES, memoriser.SIGNAL],
        ),
    ],
    stays=NEEDS_TRUTH,
)

SCENES = [_DRAWING, _DISTRIBUTION, _STANDARD_ERRORS, _MANY, _LIMIT, _CHEDDAR_ERRORS, _MEMORISER]
