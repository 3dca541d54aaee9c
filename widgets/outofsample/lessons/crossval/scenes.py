"""The guided story of cross-validation."""

from outofsample.live.controls import LAST
from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step
from outofsample.live.shared import DEGREE, FOLDS
from outofsample.live.words import if_live
from outofsample.studies.crossval.many_samples import LARGEST_CANDIDATE

from ..drawings.held_out import needs_test_rows
from . import choosing, folds, how_many, one_se, repeats, shortcut, target

_TAKING_TURNS = Scene(
    "taking-turns",
    "k-fold cross-validation",
    "folds",
    {"folds": 5, "degree": 3},
    "Shuffle the rows and deal them into k groups, called folds. Hold out one fold: the green "
    "triangles.",
    steps=[
        Step(
            "Fit the model to the other folds only. The upright lines are its residuals on the "
            "rows that it never saw.",
            ["fit"],
            neutral=True,
        ),
        Step(folds.scoring, [folds.fold_errors], neutral=True),
        Step(
            "Hold out every fold in turn. That gives k fits, and k errors."
            + if_live(" Press Next fold to see each.", "next_fold"),
            ["other folds", folds.FOLD, folds.NEXT_FOLD],
            neutral=True,
        ),
        Step(
            "The average over all rows is the cross-validation (CV) error. It estimates the error "
            "on new data. Try another k.",
            ["average", FOLDS],
            neutral=True,
        ),
    ],
    free=("folds", "fold", "degree", "seed", "n", "sigma", "curve"),
    neutral=folds.dealing,
)

_LUCK = Scene(
    "luck",
    "Validation set or CV?",
    "repeats",
    {"curve": "auto"},
    "We predict cars’ miles per gallon from horsepower. Fit on a random half, and test on the "
    "other half: the validation set.",
    Question(
        "Ten shuffles of 10-fold CV will give curves that lie…",
        repeats.compared_spread,
        repeats.SPREADS,
        neutral=Question(
            "Cross-validation, shuffled again and again, will give curves that lie…",
            repeats.compared_spread,
            repeats.SPREADS,
        ),
    ),
    steps=[
        Step(
            "Split the same cars nine more times. The curve moves, and so does the degree with "
            "the lowest error.",
            ["more splits"],
            neutral="Split the same rows several more times. Each split gives another curve, and "
            "may pick another degree.",
        ),
        Step(
            "CV tests every car once, whatever the shuffle. That leaves much less to luck.",
            [repeats.cv_errors],
            reveals=True,
            neutral="CV tests every row once, whatever the shuffle. That usually leaves less to "
            "luck.",
        ),
        Step(
            "With a fold for every car, k = n, the shuffle no longer matters at all. That is "
            "leave-one-out CV (LOOCV).",
            ["loocv", FOLDS],
            sets={"folds": 392},
            neutral=repeats.leaving_one_out,
            neutral_sets={"folds": LAST},
        ),
    ],
    neutral="Fit on a random half of your rows, and test on the other half: the "
    "validation set. Do that at every degree.",
)

_SHORTCUT = Scene(
    "shortcut",
    "The LOOCV shortcut",
    "shortcut",
    {"curve": "auto", "degree": 10},
    "LOOCV seems to need a refit for every row. Here is the fit to all the cars, with one row "
    "marked.",
    steps=[
        Step(
            "A row pulls the fit towards itself, so its residual grows when it is left out. The "
            "strength of that pull is its leverage.",
            ["refit"],
            neutral=True,
        ),
        Step(
            "For least squares, the left-out residual is exactly residual ÷ (1 − leverage). So "
            "one fit gives what all the refits give.",
            [shortcut.both_ways],
            neutral=True,
        ),
        Step(
            "The shortcut and the refits agree at every degree. Move the slider to check.",
            [DEGREE],
            sets={"degree": 7},
            neutral="The shortcut holds at every degree. Move the slider to see.",
        ),
    ],
    free=("degree",),
    neutral="LOOCV seems to need a refit for every row. Here is the fit to all your "
    "rows, with one row marked.",
)

_QUADRATIC = Scene(
    "quadratic",
    "The one-standard-error rule",
    "one-se",
    {"curve": "auto"},
    "On the cars, degree 7 has the lowest CV error. But from degree 2 on, the curve is nearly "
    "flat for a long way.",
    steps=[
        Step(
            "A CV error is only an estimate. Its standard error (SE) says how uncertain it is. "
            "Degrees in the band are about equally good.",
            ["standard error"],
            neutral=True,
        ),
        Step(
            "The rule: take the simplest model within one SE of the lowest. Here that is degree "
            "2, the quadratic.",
            ["simplest"],
            neutral=one_se.simplest,
        ),
        Step(
            "Where most cars lie, the two fits nearly agree. Degree 7 adds wiggles that the data "
            "hardly supports, so take the quadratic.",
            [one_se.both_fits, FOLDS],
            neutral=one_se.compared,
        ),
    ],
    neutral=one_se.lowest,
)

_WINNER = Scene(
    "winner",
    "Selection and assessment",
    "choosing",
    {"curve": "step", "n": 40, "seed": 2},
    "Now the data is simulated. Model selection picks the degree with the lowest CV error. Model "
    "assessment asks how well that winner will predict.",
    Question(
        "The winner’s own CV error is usually … its test error.",
        choosing.side,
        choosing.SIDES,
        neutral=Question(
            "On your data, the winner’s own CV error is … its test error.",
            choosing.side_here,
            choosing.SIDES[::2],
        ),
    ),
    steps=[
        Step(
            f"Repeat on many samples, with degrees 0 to {LARGEST_CANDIDATE} only. A winner’s CV "
            "error is lowest partly by luck, so it tends to be too low.",
            [choosing.assessment],
            reveals=True,
            neutral="The winner had the lowest of many noisy errors, so its own tends to be too "
            "low. But one test set is noisy too, and may fall on either side.",
        ),
        Step(
            "Cross-validate the winning degree on new data, and that luck is gone. Assess a model "
            "on data that played no part in picking it.",
            ["CV on new data", choosing.FOLDS],
            neutral="Assess a model on data that played no part in picking it, and give the "
            "standard error too.",
        ),
    ],
    neutral="Model selection picks the degree with the lowest CV error. Model assessment asks how "
    "well that winner will predict.",
    stays=needs_test_rows,
)

_FEW_FOLDS = Scene(
    "few-folds",
    "How many folds?",
    "how-many",
    {"folds": 2},
    "We simulate many samples, and fit all the rows of each. The line is their mean test error, "
    "which CV should estimate.",
    Question("On average, the CV error with k = 2 folds is…", how_many.side, how_many.SIDES),
    steps=[
        Step(
            "With two folds each fit sees only half of the rows, so it predicts worse. Being wrong "
            "on average is called bias.",
            ["cv error"],
            reveals=True,
        ),
        Step(
            "With ten folds each fit sees 90% of the rows, and little bias is left.",
            [FOLDS],
            sets={"folds": 10},
        ),
        Step(
            "The CV error also varies from sample to sample. Here, past 5 or 10 folds, more folds "
            "hardly help. Those are the usual choices.",
            ["band", how_many.standard_deviation],
        ),
        Step(
            "The folds’ fits share rows, so their errors are correlated. Here that is weak: the "
            "CV error varies only a little more than if they were independent.",
            ["independent", how_many.fold_correlation],
        ),
    ],
    stays=NEEDS_TRUTH,
)

_TARGET = Scene(
    "target",
    "What CV estimates",
    "target",
    {"n": 100, "degree": 3},
    "Each sample gives a fit, with a true test error and a CV error. If CV were perfect, every "
    "sample would lie on this line.",
    Question(
        "Over many samples, what is the correlation between the two errors?",
        target.correlation,
        unit="(from −1 to 1)",
    ),
    steps=[
        Step(
            "The cloud does not follow the line. CV cannot tell whether this sample gave a lucky "
            "fit or an unlucky one.",
            ["samples"],
            reveals=True,
        ),
        Step(
            "But the cloud is centred at the right height. CV estimates the mean test error, over "
            "all samples of this size.",
            ["mean"],
        ),
        Step(
            "Group the samples from the best fits to the worst. Test error climbs, while CV error "
            "stays about level.",
            [target.means_by_fifth, FOLDS],
        ),
    ],
    stays=NEEDS_TRUTH,
)

SCENES = [_TAKING_TURNS, _LUCK, _SHORTCUT, _QUADRATIC, _WINNER, _FEW_FOLDS, _TARGET]
