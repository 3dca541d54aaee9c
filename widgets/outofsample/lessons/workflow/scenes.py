"""The story. On the visitor's own data it is told in the same words."""

from dataclasses import replace

from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step
from outofsample.live.words import if_live, strong

from . import dependence, methods, nested, opening, peeking, repeats, rows, tuning
from .common import FOLDS, METHOD
from .dependence import CORRELATION, GROUPS, TIME

# One split for every scene, so that a commitment holds in the next.
_HITTERS = {"table": "hitters"}
_FREE = ("folds", "method", "opened", "seed")


def _on_any_data(scene: Scene) -> Scene:
    question = scene.question and replace(scene.question, neutral=True)
    steps = [replace(step, neutral=step.neutral or True) for step in scene.steps]
    return replace(scene, neutral=True, question=question, steps=steps, free=[*scene.free, *_FREE])


_SPLIT = Scene(
    "split",
    "Three sets of rows",
    "split",
    _HITTERS,
    rows.all_rows,
    steps=[
        Step(
            f"First we seal the {strong('test set')}. Nothing is fitted, scaled or chosen with "
            "these rows. They will score our final choice, once.",
            ["test"],
        ),
        Step(
            f"The rest we split again. {strong('Training')} rows fit each model. "
            f"{strong('Validation')} rows score the models, so that we can choose one.",
            ["validation"],
        ),
        Step(
            "One small validation set is noisy. In cross-validation, each fold takes that job in "
            "turn. The test set never does.",
            ["folds", rows.three_jobs, FOLDS],
        ),
    ],
)

_COMPARE = Scene(
    "compare",
    "Every method, on the same folds",
    "compare",
    _HITTERS,
    methods.baselines,
    Question(
        "How many other methods are within one standard error of the lowest?",
        methods.how_many_close,
    ),
    steps=[
        Step(methods.subsets, ["subsets"]),
        Step(methods.penalties, ["penalties"]),
        Step(methods.components, ["components"]),
        Step(
            "Each bar is ±1 standard error. Of the methods in the shaded band, it is fair to "
            "take the one that is easiest to explain.",
            ["standard errors", methods.picks_and_errors, FOLDS],
            reveals=True,
        ),
    ],
)

_TUNING = Scene(
    "tuning",
    "Inside one method",
    "tuning",
    _HITTERS | {"method": "lasso"},
    "Most methods have a setting to tune, such as the lasso’s penalty. The "
    f"{strong('tuning curve')} shows the CV error at each value, ±1 standard error.",
    steps=[
        Step("We pick the lowest point. That was this method’s error in the comparison.", ["pick"]),
        Step(
            "With that setting, we refit on all rows outside the test set. Each bar is a "
            "feature’s effect, per standard deviation."
            + if_live(" Try the other methods too.", METHOD.name),
            [tuning.coefficients, METHOD, FOLDS],
        ),
    ],
)

_COMMIT = Scene(
    "commit",
    "Commit, then test",
    "test",
    _HITTERS,
    "These CV errors are all that we may use to choose. The shaded row is our choice so far.",
    steps=[
        Step(
            f"We {strong('commit')} to one method, and only then open the test set. The first test "
            "error is the one to report, even if it disappoints.",
            [opening.record_of_looks, METHOD, opening.COMMIT, opening.LOOK_AGAIN, FOLDS],
        ),
    ],
)

_PEEKING = Scene(
    "peeking",
    "Choosing on the test set",
    "peeking",
    {"tried": 1},
    "In this simulation all models are equally good. We try one on the test set. Its score there "
    "misses its true test error only by chance.",
    Question(
        f"We try {peeking.ASKED}, and report the lowest. On average, how much too low is that?",
        peeking.too_low,
        unit="%",
    ),
    steps=[
        Step(
            "Not satisfied, we try twenty models and report the lowest test error. That model is "
            "no better than the rest. It was only lucky.",
            sets={"tried": 20},
        ),
        Step(
            f"This is {strong('test-set overfitting')}: rows that helped us choose have become "
            "validation rows, and no test set is left.",
            [peeking.reported_by_models, peeking.TRIED],
            sets={"tried": peeking.ASKED},
            reveals=True,
        ),
        Step(
            "Theory says that the mean stays above the dotted bound. The gap grows ever more "
            "slowly, so the first few looks cost the most. More test rows shrink it.",
            ["bound", peeking.ROWS],
        ),
    ],
    free=["seed", "test_rows"],
    stays=NEEDS_TRUTH,
)

_NESTED = Scene(
    "nested",
    "Nested cross-validation",
    "nested",
    _HITTERS,
    nested.lucky_winner,
    Question(
        f"{strong('Nested CV')} hides each fold, picks a winner without it, and scores that "
        "winner on it. How will its error compare?",
        nested.verdict,
        nested.VERDICTS,
    ),
    steps=[
        Step(
            "No fold is scored by a choice that it helped to make. So nested CV usually gives the "
            "higher error. With no test set, it is the one to report.",
            ["nested"],
            reveals=True,
        ),
        Step(
            "The winner may change from fold to fold. Nested CV scores our way of choosing, and "
            "not any one model.",
            [nested.winner_by_fold, FOLDS],
        ),
    ],
)

_REPEATS = Scene(
    "repeats",
    "Repeated rows",
    "repeats",
    _HITTERS | {"copies": 1},
    repeats.few_rows,
    Question("What happens to the CV error?", repeats.verdict, repeats.VERDICTS),
    steps=[
        Step(
            "By mistake, every row is now in the data three times. We shuffle all of them into "
            "folds, as usual.",
            sets={"copies": repeats.ASKED},
        ),
        Step(
            "Most held-out rows have a copy among the training rows. So the model is scored on "
            "rows that it has already seen.",
            [repeats.error_by_copies, repeats.TIMES],
            reveals=True,
        ),
        Step(
            f"{strong('Grouped folds')} keep a row and its copies together. The copies then give "
            "nothing away.",
            [repeats.grouped_fold, "grouped"],
        ),
    ],
    free=["copies"],
)


def _dependent(kind: dependence.Kind, title: str, opening: str, cause: str, repair: str) -> Scene:
    prompt = f"We want the error on {kind.new}. What will shuffled folds report?"
    return Scene(
        kind.name,
        title,
        kind.name,
        {"correlation": 0.9},
        opening,
        Question(prompt, kind.verdict, dependence.VERDICTS),
        steps=[
            Step(
                "We predict each held-out row by its nearest training row. The red lines are the "
                "misses.",
                ["misses"],
            ),
            Step(cause, [kind.error_by_correlation], reveals=True),
            Step(repair, [kind.repaired_fold, "repaired", CORRELATION]),
        ],
        free=["seed"],
        stays=NEEDS_TRUTH,
    )


_GROUPS = _dependent(
    GROUPS,
    "Groups",
    "Each cluster is one of twelve patients, measured six times. A patient’s rows are alike, but "
    "age tells us nothing about the response.",
    "The nearest row comes from the same patient. The model recognises patients, which is no help "
    "with a new one.",
    "Grouped folds hold out whole patients, so they score the real task."
    + if_live(" For your own file, choose a group column under Data."),
)
_TIME = _dependent(
    TIME,
    "Time",
    "We measure something once a day, and each day is much like the last. We want to forecast the "
    "next twelve days.",
    "Shuffled folds only fill a gap between known days. A forecast reaches far past the last.",
    f"{strong('Forward folds')} train on the past, and hold out the days that come next. That is "
    "what a forecast must do.",
)

_CHECKABLE = "The script in the report lets anyone check our numbers."
_REPORT = Scene(
    "report",
    "The report",
    "report",
    _HITTERS,
    "A result can be trusted only if we say how we got it: the split, all that we tried, what we "
    "chose, and how often we looked at the test set.",
    steps=[
        Step(
            _CHECKABLE
            + if_live(" Download it. Then load your own file under Data, and do it all again."),
            [METHOD, FOLDS],
            neutral=_CHECKABLE + if_live(" Download it, and keep it with your file."),
        )
    ],
)

SCENES = (
    *map(_on_any_data, (_SPLIT, _COMPARE, _TUNING, _COMMIT)),
    _PEEKING,
    *map(_on_any_data, (_NESTED, _REPEATS)),
    _GROUPS,
    _TIME,
    _on_any_data(_REPORT),
)
