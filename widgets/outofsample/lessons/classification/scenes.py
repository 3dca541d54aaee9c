"""The guided story of a yes/no response, and then of counts."""

from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step
from outofsample.live.words import strong
from outofsample.studies.classification.counts import MOST_NOISE

from ..categories import SIZE
from ..subsets import every
from ..subsets.neutral import unlisted
from ..subsets.searches import RIVAL
from . import aic, boundary, counts, losses, overdispersion, probability, threshold
from .common import CURVE_DEGREE, SINE

_SAMPLE = SINE | {"seed": 12}

_LOGISTIC = Scene(
    "logistic",
    "Logistic regression",
    "probability",
    SINE | {"seed": 382, "degree": 1},
    f"Each row has an input x, and its response is Yes or No. Predicting such a response is "
    f"{strong('classification')}.",
    Question(
        "Which degree will have the lowest deviance on new rows?",
        probability.best_degree,
        tuple(probability.CHOICES.values()),
        neutral=Question(
            "Which of these degrees will have the lowest cross-validated deviance?",
            probability.best_degree,
            tuple(probability.CHOICES.values()),
        ),
    ),
    steps=[
        Step(
            f"We fit the {strong('probability')} of a Yes. This model bends a straight "
            "line so that it stays between 0% and 100%.",
            ["fit"],
            neutral=f"We fit the {strong('probability')} of that class. This model bends a "
            "straight line so that it stays between 0% and 100%.",
        ),
        Step(
            "It can bend a polynomial too. The fit minimises the "
            f"{strong('deviance')}, a loss that is large when what happened was called unlikely.",
            [CURVE_DEGREE, probability.deviance_by_degree],
            sets={"degree": 8},
            neutral=True,
        ),
        Step(
            "Training deviance only falls. But on new rows, too high a degree overfits, just as "
            "it does in least squares.",
            ["test", "truth", "floor"],
            sets={"degree": 3},
            reveals=True,
            neutral="Training deviance never rises with the degree. On held-out rows it can, and "
            "then the fit is overfitting.",
        ),
        Step(
            "To classify, say Yes wherever the curve is above 50%. No rule has a lower test "
            f"{strong('error rate')} than the truth’s: the {strong('Bayes error')}.",
            ["half", probability.error_rate_by_degree],
            neutral="To classify, name that class wherever the curve is above 50%. The share of "
            f"rows that this gets wrong is the {strong('error rate')}.",
        ),
    ],
    free=["degree"],
    neutral=probability.two_classes,
)

_NEIGHBOURS = Scene(
    "neighbours",
    "Nearest neighbours",
    "boundary",
    _SAMPLE | {"classifier": "neighbours", "neighbours": 1},
    "Now each row has two inputs. Triangles are Yes, and circles are No. Where on this map "
    "should we say Yes?",
    Question(
        "With k = 1, no training row is wrong. What share of new rows will be?",
        boundary.error_of_one_neighbour,
        unit="%",
        neutral=Question(
            "With k = 1, what share of held-out rows will be classified wrongly?",
            boundary.held_out_with_one,
            unit="%",
        ),
    ),
    steps=[
        Step(
            "Let the k nearest rows vote, starting with k = 1. The vote is Yes in the shaded part, "
            f"whose edge is the {strong('decision boundary')}.",
            ["boundary"],
            neutral="Let the k nearest rows vote, starting with k = 1. The triangles win in the "
            f"shaded part, whose edge is the {strong('decision boundary')}.",
        ),
        Step(
            "One neighbour overfits. The best possible boundary, the dashed one, is much smoother.",
            ["bayes", boundary.error_rates, "test"],
            reveals=True,
            neutral=Step(
                "One neighbour follows every single row, so its training error says little.",
                [boundary.error_rates, "cross-validation"],
                reveals=True,
            ),
        ),
        Step(
            "More neighbours smooth the boundary. With too many, it misses the bends.",
            [boundary.NEIGHBOURS],
            sets={"neighbours": 99},
            neutral="More neighbours smooth the boundary. With too many, it can miss real bends.",
        ),
        Step(
            "Cross-validation needs no truth. It picks the k that gets the fewest held-out rows "
            "wrong.",
            ["cross-validation", boundary.CLASSIFIER],
            sets={"neighbours": 9},
            neutral=boundary.picked,
        ),
    ],
    free=["neighbours"],
    neutral=boundary.two_inputs,
    stays=boundary.one_input,
)

_BOUNDARY = Scene(
    "boundary",
    "Polynomial boundaries",
    "boundary",
    SINE | {"seed": 6, "classifier": "logistic", "boundary_degree": 1},
    "Logistic regression on two inputs has a straight decision boundary. It cannot follow the "
    "bends of the best one.",
    steps=[
        Step(
            "Add powers and products of the inputs, and the boundary can bend. By degree 6 it "
            "chases single rows.",
            [boundary.DEGREE],
            sets={"boundary_degree": 6},
            neutral="Add powers and products of the inputs, and the boundary can bend. Here is "
            "degree 6.",
        ),
        Step(
            "The training error rate favours the high degrees, but the test error rate does not.",
            [boundary.error_rates, "test"],
            neutral="The training error rate tends to favour high degrees, whether or not they "
            "predict better.",
        ),
        Step(
            "Cross-validation picks a degree in between, whose boundary is close to the best one.",
            ["cross-validation", boundary.CLASSIFIER],
            sets={"boundary_degree": 3},
            neutral=boundary.picked,
        ),
    ],
    free=["boundary_degree"],
    neutral="Logistic regression on two inputs has a straight decision boundary.",
    stays=boundary.one_input,
)

_DEVIANCE = Scene(
    "deviance",
    "Error rate or deviance?",
    "losses",
    _SAMPLE | {"sample": 1},
    "Cross-validation can score each degree by its error rate. That only asks which side of 50% "
    "a prediction is on, so a row or two decide the pick.",
    Question(
        "Over many samples, which loss picks the same degree more often?",
        losses.steadier,
        losses.LOSSES,
    ),
    steps=[
        Step(
            "Deviance also asks how sure each prediction was, so every row has a say. Slide "
            "through other samples, and watch both picks.",
            [losses.cv_deviance, losses.SAMPLE],
        ),
        Step(
            "The error rate scatters its picks. Those of deviance are steadier and give better "
            "probabilities, with about as few mistakes.",
            [losses.picked_degrees],
            reveals=True,
        ),
    ],
    free=["sample"],
    stays=NEEDS_TRUTH,
)

_AIC = Scene(
    "aic",
    "AIC and separation",
    "aic",
    _SAMPLE | {"rows": 400, "degree": aic.ASKED},
    "A fit’s deviance is lower on its own responses than on fresh ones. The gap is its "
    f"{strong('optimism')}, here averaged over many samples.",
    Question(
        f"With only {aic.FEW} rows, how will AIC’s penalty compare?",
        aic.with_few_rows,
        aic.VERDICTS,
    ),
    steps=[
        Step(
            f"Akaike’s criterion, {strong('AIC')}, adds 2 for each coefficient to the training "
            "deviance. With many rows, that is close to the optimism.",
            ["penalty"],
        ),
        Step(
            "With few rows for each coefficient, the optimism is far greater. AIC then favours "
            "models that are too large.",
            [aic.ROWS],
            sets={"rows": aic.FEW},
            reveals=True,
        ),
        Step(
            f"The worst case is {strong('separation')}: a curve splits the classes perfectly. "
            "Its training deviance is 0, and it is sure even where it is wrong.",
            [aic.most_overfitted, CURVE_DEGREE],
        ),
    ],
    free=["rows", "degree"],
    stays=NEEDS_TRUTH,
)

_THRESHOLD = Scene(
    "threshold",
    "The threshold",
    "threshold",
    {"table": "default", "threshold": 1.0},
    threshold.always_no,
    Question(
        threshold.how_many_found,
        threshold.share_found,
        unit="%",
        neutral=Question(threshold.how_many_events, threshold.share_found, unit="%"),
    ),
    steps=[
        Step(
            f"The model says Yes when the probability is above a {strong('threshold')}, usually "
            f"0.5. This {strong('confusion matrix')} shows its two kinds of mistake in colour.",
            [threshold.THRESHOLD],
            sets={"threshold": 0.5},
            reveals=True,
            neutral=threshold.crossing,
        ),
        Step(
            f"A lower threshold misses fewer who fail ({strong('false negatives')}), but flags "
            f"more who would pay ({strong('false positives')}).",
            sets={"threshold": 0.1},
            neutral=f"A lower threshold misses fewer of that class ({strong('false negatives')}), "
            f"but flags more of the other ({strong('false positives')}).",
        ),
        Step(
            f"The {strong('ROC curve')} tries every threshold. Up is the share of Yes rows that "
            "are found. Across is the share of No rows that are wrongly flagged.",
            [threshold.roc_curve],
            neutral=f"The {strong('ROC curve')} tries every threshold. Up is the share of that "
            "class that is found. Across is the share of the other that is wrongly "
            "flagged.",
        ),
        Step(
            f"The area under the curve, {strong('AUC')}, is 1 at best and 0.5 for guessing. With "
            "so many rows, training and cross-validated results nearly agree.",
            ["training"],
            neutral=f"The area under the curve, {strong('AUC')}, is 1 at best and 0.5 for "
            "guessing. Compare its training and cross-validated values.",
        ),
    ],
    free=["threshold"],
    neutral=threshold.always_the_other,
)

_TRAINING_ROC = Scene(
    "training-roc",
    "An overfitted ROC curve",
    "threshold",
    {"table": "decoy-yes-no", "table_n": 100, "table_p": 20, "seed": 12, "threshold": 0.5},
    threshold.looks_good,
    Question("What is its AUC on held-out rows?", threshold.held_out_auc, neutral=True),
    steps=[
        Step(
            "Cross-validation predicts each row from a fit that never saw it. An ROC curve "
            "needs such predictions, just as an error rate does.",
            ["held out"],
            reveals=True,
            neutral=True,
        ),
        Step(
            "A confusion matrix needs held-out predictions too. Compare its counts with those on "
            "the training rows.",
            [threshold.confusion_matrix, threshold.THRESHOLD],
            neutral=True,
        ),
    ],
    free=["threshold"],
    any_seed=True,
    neutral=threshold.training_auc,
    neutral_title="Training and held-out ROC",
)

_FORWARD = Scene(
    "forward",
    "Forward selection",
    "every",
    {"table": "decoy-yes-no", "table_n": 300, "size": 1, "lit": "x3"},
    "Each dot is a logistic regression. Only x1 and x2 affect the response. But x3 is close to "
    "their sum, so it is the best single feature.",
    steps=[
        Step(
            "The searches rank subsets by deviance, in place of RSS. Of all the pairs, x1 + x2 "
            "is by far the best.",
            ["pairs", "best"],
            sets={"size": 2},
            neutral="The searches rank subsets by deviance, in place of RSS. Here are all the "
            "pairs, with the best one marked.",
        ),
        Step(
            "Forward selection takes x3 first and never drops it. So it misses the best pair, "
            "just as it does in least squares.",
            ["stepwise"],
            neutral="Forward selection takes the best single feature first, and never drops it. "
            "So it can miss the best pair.",
        ),
        Step(
            "Each bar is a search’s extra deviance at one size. Backward and floating search "
            "both find the best pair.",
            ["larger", every.extra_rss, SIZE, RIVAL, every.HIGHLIGHT],
            neutral="Each bar is a search’s extra deviance at one size. No bar means that it "
            "found the best subset.",
        ),
    ],
    free=["size", "rival"],
    neutral="Each dot is a model with one of your features. Lower is better: it has less deviance.",
    neutral_settings={"lit": ""},
    stays=unlisted,
)

_NOISE_PROMPT = f"We add {MOST_NOISE} features of pure noise. How many of those will AIC keep?"

_COUNTS = Scene(
    "counts",
    "Poisson regression",
    "counts",
    {"table": "galapagos", "noise_features": 0, "seed": 8},
    f"Each dot is a Galápagos island. We predict a {strong('count')}, its number of plant "
    "species, from five features such as its area.",
    Question(
        _NOISE_PROMPT,
        counts.noise_kept,
        unit="features",
        neutral=Question(_NOISE_PROMPT, counts.noise_kept_here, unit="features"),
    ),
    steps=[
        Step(counts.overdispersed, ["poisson"], neutral=counts.dispersed),
        Step(
            "We try every subset of the features. AIC and BIC both keep all five.",
            [counts.kept_features],
            neutral="We try every subset of the features, and see which ones AIC and BIC keep.",
        ),
        Step(
            "Both assume the Poisson variance. With far more scatter than that, even noise lowers "
            "the deviance by more than their penalty.",
            [counts.NOISE],
            sets={"noise_features": MOST_NOISE},
            reveals=True,
            neutral="Both assume the Poisson variance. With more scatter than that, even noise "
            "can lower the deviance by more than their penalty.",
        ),
        Step(
            f"{strong('Quasi-AIC')} (QAIC) first divides the deviance by variance ÷ mean, so a "
            "feature must do far more to be kept.",
            ["quasi"],
            neutral=f"{strong('Quasi-AIC')} (QAIC) first divides the deviance by variance ÷ mean, "
            "where that is above 1. Then a feature must do more to be kept.",
        ),
    ],
    free=["noise_features"],
    neutral=counts.own_counts,
    stays=counts.too_large,
)

_OVERDISPERSION = Scene(
    "overdispersion",
    "Overdispersion",
    "overdispersion",
    {"dispersion": 1},
    overdispersion.kept_by_chance,
    Question(overdispersion.PROMPT, overdispersion.kept_when_overdispersed, unit="%"),
    steps=[
        Step(
            overdispersion.more_scatter,
            sets={"dispersion": overdispersion.ASKED},
        ),
        Step(
            "With more variance, a useless feature lowers the deviance more, by chance alone. "
            "AIC’s penalty stays at 2, so noise gets in more and more often.",
            [overdispersion.share_kept, overdispersion.RATIO],
            reveals=True,
        ),
        Step(
            "QAIC scales the deviance back down. It keeps the feature about as rarely as AIC does "
            "for true Poisson counts.",
            ["quasi"],
        ),
    ],
    free=["seed", "dispersion"],
    stays=NEEDS_TRUTH,
)

SCENES = [
    *(_LOGISTIC, _NEIGHBOURS, _BOUNDARY, _DEVIANCE, _AIC, _THRESHOLD, _TRAINING_ROC, _FORWARD),
    *(_COUNTS, _OVERDISPERSION),
]
