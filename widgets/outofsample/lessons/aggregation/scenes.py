"""The guided story of stacking."""

from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step

from . import crossfit, leak, q_aggregation, samples, weights
from .common import COMBINED, SHAPE, TICKED

# No scene sets "combined": left at its last step, that slider takes in each newly ticked learner.
_PAIR = {"curve": "line-step", "n": 100, "ticked": ("degree1", "tree2")}
_DEGREES = tuple(f"degree{d}" for d in range(8))

SCENES = [
    Scene(
        "two-wrongs",
        "A weighted average",
        "weights",
        _PAIR,
        "A learner is any way of fitting a curve. This truth is a slope with a step. One learner, "
        "a line, misses the step.",
        Question(
            "Take a weighted average of the two curves. How close to the truth can it get?",
            weights.against_both,
            weights.PLACES,
            neutral=Question(
                "Take a weighted average of the two curves. How will its error compare "
                "with theirs?",
                weights.against_both,
                weights.PLACES,
            ),
        ),
        steps=[
            Step(
                "Another, a tree with two leaves, is flat on each side. It finds the step, but "
                "misses the slope.",
                ["other learners"],
                neutral="Another, a tree with two leaves, cuts the inputs in two and is flat on "
                "each side.",
            ),
            Step(
                "Where one is too high, the other is mostly too low, so errors cancel. True error "
                "is mean squared distance from the truth.",
                [weights.combined_curve, weights.errors],
                reveals=True,
                neutral="Where one is too high and the other too low, their errors cancel. Where "
                "both err alike, there is nothing to gain.",
            ),
            Step(
                "Learning such weights from the data is called stacking. These are simplex "
                "weights: none is negative, and they add up to 1.",
                [weights.weights, COMBINED, weights.RULE, TICKED],
                neutral=True,
            ),
        ],
        any_seed=True,
        neutral="A learner is any way of fitting a curve. One learner is a straight line.",
    ),
    Scene(
        "cross-fitting",
        "Cross-fitting",
        "crossfit",
        _PAIR | {"n": 30},
        "To set the weights, we need each learner’s predictions for rows that it has not seen. "
        "So hold out one fold of five.",
        steps=[
            Step(
                "Fit each learner to the other four folds.",
                ["fits"],
                neutral="Fit each learner to the other folds.",
            ),
            Step("Each learner now predicts the held-out rows.", ["predictions"], neutral=True),
            Step(
                "Repeat for every fold: this is cross-fitting. Then choose the weights that bring "
                "these predictions closest to the data.",
                [crossfit.all_folds, crossfit.FOLD, COMBINED, TICKED],
                neutral=True,
            ),
        ],
        free=["fold", "seed"],
        neutral="To set the weights, we need each learner’s predictions for rows that it has not "
        "seen. So hold out one fold.",
    ),
    Scene(
        "leak",
        "Data leakage",
        "leak",
        _PAIR | {"ticked": ("degree1", "tree2", "tree8", "neighbour")},
        "Add a larger tree, and Neighbour, which copies the response of the nearest training row. "
        "Cross-fitting gives these weights.",
        Question(
            "Now skip the folds, and predict the training rows. What weight does Neighbour get?",
            leak.largest_weight,
            unit="%",
            neutral=Question(
                "Now skip the folds, and predict the training rows. What weight does "
                "Neighbour get?",
                leak.last_weight,
                unit="%",
            ),
        ),
        steps=[
            Step(
                "Each row is its own nearest neighbour, so the answer leaks into the prediction. "
                "Neighbour looks perfect.",
                [leak.in_sample_weights],
                reveals=True,
                neutral="A row can be its own nearest neighbour, so the answer leaks into the "
                "prediction. Flexible learners look better than they are.",
            ),
            Step(
                "The result copies all the noise. Always set the weights on rows that the "
                "learners have not seen.",
                [leak.both_curves, COMBINED, TICKED],
                neutral="Such weights reward copying the noise. Always set the weights on rows "
                "that the learners have not seen.",
            ),
        ],
        any_seed=True,
        neutral=True,
    ),
    Scene(
        "combining-wins",
        "Stacking or selection",
        "samples",
        _PAIR,
        "Back to the line and the tree. Each dot is a new sample, in which cross-validation picks "
        "one of the two. Left is better.",
        steps=[
            Step(
                "Even if we always knew the better one, the median would hardly move. No way of "
                "picking can beat that.",
                ["best"],
                neutral="This is the error if we always knew the better one. No way of picking "
                "can beat that.",
            ),
            Step(
                "But stacking can. With simplex weights, the error is far smaller.",
                ["simplex"],
                neutral="Stacking can, if the learners err in different ways. Here it is with "
                "simplex weights.",
            ),
            Step(
                "Two other ways to set the weights also win here.",
                ["free", "q"],
                neutral="Here are two other ways to set the weights.",
            ),
            Step(
                "With one learner, the methods are all alike. The gain comes from a second that "
                "is wrong in a different way.",
                [samples.median_errors, COMBINED, TICKED],
                neutral="With one learner there is little to choose. Any gain comes from a second "
                "that is wrong in a different way.",
            ),
        ],
        neutral="Back to the line and the tree. Each dot is a random split of your rows, in which "
        "cross-validation picks one of the two. Left is better.",
    ),
    Scene(
        "free-weights",
        "Unconstrained weights",
        "samples",
        {"shape": "plain", "n": 50, "ticked": _DEGREES},
        "Now the truth is a plain line, and the learners are eight polynomials. Degree 1 is "
        "enough, so picking does well.",
        Question(
            "Unconstrained weights may be negative, and have any sum. Which lands nearer the "
            "truth?",
            samples.free_or_simplex,
            samples.WEIGHTS,
            neutral=Question(
                "Unconstrained weights may be negative, and have any sum. Which predict better?",
                samples.free_or_simplex,
                samples.WEIGHTS,
            ),
        ),
        steps=[
            Step(
                "Unconstrained weights fit the data more closely, and so they fit its noise. The "
                "simplex acts as regularisation.",
                ["simplex", "free"],
                reveals=True,
                neutral="Unconstrained weights fit the data more closely, its noise included. The "
                "simplex acts as regularisation.",
            ),
            Step(
                "Each extra learner is one more weight to overfit. When one learner is already "
                "right, stacking has little to add.",
                [samples.median_errors, "q", COMBINED, SHAPE, TICKED],
                neutral=True,
            ),
        ],
        any_seed=True,
        neutral="Now the learners are eight polynomials. Here is how well it works to pick just "
        "one.",
    ),
    Scene(
        "q-wins",
        "Q-aggregation",
        "crowd",
        {"crowd": 50},
        "Learner 1 is the truth, and 49 others are poor. Yet simplex weights use many poor ones: "
        "a little of each can copy the noise.",
        steps=[
            Step(
                "Q-aggregation adds a penalty: each learner’s own error, times its weight. Poor "
                "learners are no longer worth using.",
                [q_aggregation.q_weights],
            ),
            Step(
                "As poor learners join, simplex weights get worse. Q-aggregation does not. And "
                "unlike picking, it can still mix good learners.",
                [q_aggregation.mean_errors, q_aggregation.LEARNERS, q_aggregation.PLACE],
            ),
        ],
        stays=NEEDS_TRUTH,
    ),
]
