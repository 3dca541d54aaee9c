"""The guided story of sample splitting."""

from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step
from outofsample.live.shared import CANDIDATES, N
from outofsample.studies.splitting.families import ALL, FAMILIES

from . import bound, distant, families, many_candidates, procedure, shapes, shares
from .common import FAMILY, MEMBERS
from .many_candidates import FEW, MANY

SCENES = [
    Scene(
        "split",
        "Fit, then pick",
        "procedure",
        {"curve": "sine", "seed": 2},
        "Split the rows in two. These 20 are the training set. The other 20, the validation set, "
        "stay hidden for now.",
        steps=[
            Step(
                "Fit many models to the training set. We call them candidates, and K is their "
                "number. Here they are 16 polynomials.",
                ["candidates"],
                neutral=True,
            ),
            Step(
                "Score each candidate by its mean squared error on the validation set.",
                [procedure.scores],
                neutral=True,
            ),
            Step(
                "Pick the lowest score. The pick is close to the true curve that made the data.",
                ["pick", procedure.picked_fit],
                neutral="Pick the lowest score.",
            ),
            Step(
                "But scores are noisy, and another candidate was closer still. What we lose by "
                "missing the best is the excess error.",
                ["best", "training set", MEMBERS, FAMILY, procedure.JUDGE],
                neutral="But scores are noisy, so the pick may not be the best candidate. What we "
                "lose by missing the best is the excess error.",
            ),
        ],
        any_seed=True,
        neutral="Split your rows in two. This half is the training set. The other, the validation "
        "set, stays hidden for now.",
    ),
    Scene(
        "same-half",
        "Without a validation set",
        "procedure",
        {"curve": "sine", "seed": 2, "judge": procedure.SAME},
        "Why keep rows back? Try scoring the 16 candidates on the same rows that they were fitted "
        "to.",
        Question(
            "Which candidate gets the lowest score?",
            procedure.flexibility_of_pick,
            procedure.FLEXIBILITIES,
            neutral=True,
        ),
        steps=[
            Step(
                "Training error falls with every extra degree, so the last candidate wins.",
                [procedure.scores],
                reveals=True,
                neutral="Training error never rises with the degree, so it favours the most "
                "flexible candidates.",
            ),
            Step(
                "This pick has fitted the noise. Between the points it is far from the truth.",
                [procedure.picked_fit],
                neutral="Nothing stopped this pick from following the noise. Look at what it does "
                "between the points.",
            ),
            Step(
                "The validation set would have warned us. That is why we pick on rows that the "
                "candidates have not seen.",
                ["validation set", "best", MEMBERS, FAMILY, procedure.JUDGE],
                neutral="The validation set gives its own verdict. That is why we pick on rows "
                "that the candidates have not seen.",
            ),
        ],
        any_seed=True,
        neutral=True,
    ),
    Scene(
        "rivals",
        "Many candidates",
        "rivals",
        {"n": 200, "candidates": FEW},
        "A hard case: one candidate is the truth, and 15 just miss it. Most score worse than the "
        "truth, but one is lucky, and gets picked.",
        Question(
            f"Go from {FEW} candidates to {MANY:,}. How many times larger is the excess error?",
            many_candidates.growth,
            unit="×",
        ),
        steps=[
            Step(
                "Now 4,096 new candidates, each further from the truth: with so many, some are "
                "still lucky. Each wrong pick brings excess error.",
                sets={"candidates": MANY},
            ),
            Step(
                "Here is the mean excess error over many validation sets. It grows far more slowly "
                "than K, whose axis has a log scale.",
                [many_candidates.excess_by_candidates],
                reveals=True,
            ),
            Step(
                "It grows like σ² log(K)/n, for noise σ and n validation rows. So doubling K "
                "adds only a little error.",
                ["log K"],
            ),
            Step(
                "Rows matter much more than candidates. From 50 rows on, doubling n about halves "
                "the excess error.",
                [many_candidates.excess_by_rows, CANDIDATES],
            ),
        ],
        stays=NEEDS_TRUTH,
    ),
    Scene(
        "guarantee",
        "A guarantee",
        "bound",
        {"n": 200, "candidates": FEW},
        "Distance from the truth is the root of the mean squared gap. Near candidates often win, "
        "but do little harm. Far ones almost never win.",
        steps=[
            Step(
                "So if the truth is a candidate, the pick is within 4σ√(log(K)/n) of it. The "
                "chance that this bound fails is at most 1/K.",
                ["bound"],
            ),
            Step(
                "The hardest test puts every wrong candidate just past the bound. Even then, it "
                "holds as often as guaranteed, or more.",
                [bound.bound_held],
            ),
            Step(bound.widening, [CANDIDATES], sets={"candidates": MANY}),
        ],
        free=["candidates"],
        stays=NEEDS_TRUTH,
    ),
    Scene(
        "shapes",
        "Shape constraints",
        "shapes",
        {"curve": "line-step", "n": 40, "seed": 5, "variation": 1.0, "slope": 1.0},
        "A candidate needs no formula. This monotone fit is the closest curve to the points that "
        "never goes down.",
        steps=[
            Step(
                "A convex fit is the closest curve that only bends upwards. It cannot follow this "
                "jump.",
                ["convex"],
                neutral="A convex fit is the closest curve that only bends upwards.",
            ),
            Step(
                "Total variation is the sum of all a curve’s rises and falls. A tight bound on it "
                "keeps the fit flat almost everywhere.",
                [shapes.total_variation, shapes.VARIATION],
                neutral=True,
            ),
            Step(
                "A loose bound lets it follow the noise. Move the slider: like a degree, the "
                "bound sets how flexible the fit is.",
                sets={"variation": 10.0},
                neutral=True,
                neutral_sets=shapes.bounds_at(14, 2),
            ),
            Step(
                "A Lipschitz fit has a bound on its slope instead. Each bound gives one more "
                "candidate for the validation set to score.",
                [shapes.lipschitz, shapes.SLOPE],
                sets={"variation": 3.0, "slope": 4.0},
                neutral=True,
                neutral_sets=shapes.bounds_at(7, 7),
            ),
        ],
        free=["variation", "slope", "seed"],
        neutral="A candidate needs no formula. This monotone fit is the closest curve to the "
        "points that only rises, or only falls.",
        neutral_settings=shapes.bounds_at(1, 2),
    ),
    Scene(
        "real-family",
        "Model families",
        "families",
        {"curve": "step", "n": 100, "family": ALL, "candidates": FAMILIES[ALL].size},
        "A family is one kind of model, from simple to flexible. One new family: a tree cuts x "
        "into pieces, its leaves, and is flat on each.",
        Question(
            "We pick within each family. Whose pick is closest to this truth?",
            families.best_family,
            families.SINGLE_LABELS,
            neutral=Question(
                "We pick within each family. Whose pick predicts your data best?",
                families.best_family,
                families.SINGLE_LABELS,
            ),
        ),
        steps=[
            Step(
                "True error is the mean squared distance from the truth. We need not guess the "
                "family: all together does just as well.",
                [families.errors_by_family],
                reveals=True,
                neutral="Each run fits on a third of the rows, picks on another, and tests on the "
                "last. The lines show ±2 standard errors.",
            ),
            Step(
                "As candidates join, the excess error soon levels off. Most are too poor to win, "
                "or too alike to matter.",
                [families.excess_in_family],
                neutral="This is the pick’s error as candidates join. Those that are too poor to "
                "win, or too alike to matter, change little.",
            ),
            Step(
                "That is well below the hard case, where every wrong candidate just misses the "
                "truth.",
                ["hard case", MEMBERS, FAMILY],
            ),
        ],
        neutral=True,
    ),
    Scene(
        "distant-truth",
        "Misspecification",
        "distant",
        {"n": distant.FEW},
        "Misspecified means that no candidate is right. One always predicts 0, the other always "
        "1, and the truth is just under ½.",
        Question(
            "Take 100 times the rows, with the truth again hard to tell from ½. The excess error "
            "gets…",
            distant.fall,
            tuple(distant.FACTORS),
        ),
        steps=[
            Step(
                "Each dot is one validation set’s mean. When it lands above ½, we pick 1, the "
                "worse candidate.",
                ["runs"],
            ),
            Step(
                "The dots spread less, but this truth is nearer to ½ too. So wrong picks are just "
                "as common.",
                [distant.excess_by_rows],
                sets={"n": distant.MANY},
                reveals=True,
            ),
            Step(
                "So σ² log(K)/n needs a candidate near the truth. Here an average of the two would "
                "be far better.",
                ["log K", N],
            ),
        ],
        stays=NEEDS_TRUTH,
    ),
    Scene(
        "sharing",
        "One split or k folds",
        "shares",
        {"curve": "sine"},
        "We have 40 rows, both to fit polynomials and to pick a degree. The line is the error if "
        "we always picked the best one.",
        Question(
            "We could also cross-validate, then refit on all 40. At K = 16, which way is best?",
            shares.best_way,
            shares.WAYS,
            neutral=Question(
                "We could also cross-validate, then refit on all the rows. At K = 16, "
                "which way is best?",
                shares.best_way,
                shares.WAYS,
            ),
        ),
        steps=[
            Step(
                "With no split, we always pick the highest degree on offer. With many "
                "candidates, that overfits badly.",
                ["no split"],
                neutral="With no split, we pick by training error, and so the highest degree on "
                "offer.",
            ),
            Step(
                "One split stops that. But now only half of the rows are used for fitting.",
                ["one split"],
                neutral="With one split we pick on unseen rows. But now only half of the rows are "
                "used for fitting.",
            ),
            Step(
                "With cross-validation, every row helps to pick, and then every row helps to fit.",
                ["cross-validation"],
                reveals=True,
                neutral=True,
            ),
            Step(
                "Too few training rows fit badly, and too few validation rows pick badly. Here "
                "every split loses to cross-validation.",
                [shares.errors_by_share, shares.DEGREES_TRIED, shares.SHARE],
                neutral="Too few training rows fit badly, and too few validation rows pick badly. "
                "Compare each split with cross-validation.",
            ),
        ],
        free=["share"],
        neutral="Each run keeps a quarter of your rows for testing. The rest must both fit "
        "polynomials and pick a degree. The line is the best that a pick could do.",
    ),
]
