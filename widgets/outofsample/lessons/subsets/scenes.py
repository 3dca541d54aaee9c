"""The guided story of subset selection."""

from outofsample.live.lesson import Question, Scene, Step
from outofsample.live.words import if_live

from ..categories import CATEGORIES, SIZE
from ..own_data import needs_features
from . import challenge, cost, data, every, features, halves, levels, neutral, proof, sizes, steps
from .searches import RIVAL

SCENES = [
    Scene(
        "best",
        "Best subset selection",
        "every",
        {"table": "cheddar", "size": 2},
        "Three features may predict a cheese’s taste. Each dot is a model. RSS adds up its "
        "squared errors, so lower is a closer fit.",
        steps=[
            Step(
                "A subset is a choice of features, and its size is how many it holds. Three "
                "features make eight subsets.",
                ["pairs", "larger"],
                neutral=neutral.how_many_subsets,
            ),
            Step(
                "Fit them all, and keep the lowest dot of each size. That is best subset "
                "selection.",
                ["best", SIZE, CATEGORIES],
                neutral=True,
            ),
            Step(
                "Three stepwise searches, explained next, try fewer subsets. Here they all find "
                "the best ones. Will they always?",
                ["stepwise", every.extra_rss, RIVAL, every.HIGHLIGHT],
                neutral="Three stepwise searches, explained next, try fewer subsets. A bar shows "
                "where one misses the best.",
            ),
        ],
        free=["size", "rival", "lit"],
        neutral=neutral.each_dot,
        stays=neutral.unlisted,
    ),
    Scene(
        "stop",
        "Forward selection",
        "steps",
        {"table": "cheddar", "size": 0},
        "Start with no features: predict the mean taste for every cheese. AIC scores this model.",
        Question(
            "There are three features. How many will forward selection keep?",
            steps.size_at_stop,
            unit="features",
            neutral=Question(
                "How many features will forward selection keep?",
                neutral.kept_at_stop,
                unit="features",
            ),
        ),
        steps=[
            Step(
                "Try adding each feature on its own. H2S lowers AIC most.",
                ["moves"],
                neutral=neutral.first_move,
            ),
            Step(
                "Keep H2S for good, and try each of the others beside it. Go on while AIC falls.",
                sets={"size": 1},
                neutral="Add that one for good, and try each of the others beside it. Go on while "
                "AIC falls.",
            ),
            Step(
                "Lactic joins. Acetic would lower RSS a little, but raise AIC, so the search "
                "stops.",
                ["stop", steps.candidates, SIZE, CATEGORIES],
                sets={"size": 2},
                reveals=True,
                neutral="The search stops where no move lowers AIC any more.",
                neutral_sets={},
            ),
            Step(
                "That was forward selection. Backward selection is its mirror image: start with "
                "all features, and drop one at a time.",
                [steps.DIRECTION],
                neutral=True,
            ),
        ],
        neutral="Start with no features: predict the mean response for every row. AIC scores this "
        "model.",
        stays=needs_features(2),
    ),
    Scene(
        "decoy",
        "When forward selection misses",
        "every",
        {"size": 1, "lit": "x3"},
        "Here y depends on x1 and x2 only. But x3 is close to their sum, so x3 is the best "
        "single feature.",
        steps=[
            Step(
                "Now every pair. The best is x1 + x2. It beats every pair that holds x3.",
                ["pairs", "best"],
                sets={"size": 2},
                neutral=neutral.best_pair,
            ),
            Step(
                "Forward selection takes x3 first and never drops it. So it misses the best pair.",
                ["stepwise"],
                neutral=neutral.forward_pair,
            ),
            Step(
                "Backward misses at size 1 instead. Floating search goes forward but may also "
                "drop a feature, and here it never misses.",
                ["larger", every.extra_rss, SIZE, CATEGORIES, RIVAL, every.HIGHLIGHT],
                neutral="Backward selection can miss too. Floating search goes forward, but may "
                "also drop a feature. A bar shows each miss.",
            ),
        ],
        free=["size", "rival"],
        neutral=neutral.best_single,
        neutral_title="Can forward selection miss?",
        neutral_settings={"lit": ""},
        stays=neutral.unlisted,
    ),
    Scene(
        "by-hand",
        "Search by hand",
        "challenge",
        {"table": "auto", "ticked": ("displacement", "horsepower")},
        "Which features predict a car’s miles per gallon? The star is your subset, among those "
        "with up to two features.",
        steps=[
            Step(
                "The line joins the best subset of each size."
                + if_live(" Tick two features that put your star on it."),
                ["larger", "best", challenge.TICKED, CATEGORIES],
                neutral="The line joins the best subset of each size."
                + if_live(" Tick other features, and watch your star."),
            ),
            Step(
                "The bars compare your RSS with each search’s, at the same size. You can tie "
                "with the best, but never beat it.",
                [challenge.rss_by_search],
                neutral=neutral.comparing,
            ),
        ],
        free=["ticked"],
        neutral="Which of your features predict best? The star is your subset, among those with "
        "up to two features.",
        neutral_settings=neutral.first_two,
        stays=neutral.unlisted,
    ),
    Scene(
        "pair",
        "Weak alone, strong together",
        "features",
        {"table": "pair", "size": 2, "rival": "both"},
        "x1 and x2 are almost the same (solid squares), and y follows their difference. Alone, "
        "each says little. We will try forward and backward selection.",
        Question(
            "Which stepwise search finds the best pair?",
            features.who_finds_it,
            features.FINDERS,
            neutral=True,
        ),
        steps=[
            Step(
                "Each column of squares is the best subset of one size. The best pair is x1 with "
                "x2.",
                [features.selected_features],
                neutral="Each column of squares is the best subset of one size.",
            ),
            Step(
                "Backward starts with both, and sees their worth together. Forward takes x4 "
                "first, so it has no room for x1 (□).",
                ["stepwise", "best single", SIZE, CATEGORIES, RIVAL],
                reveals=True,
                neutral="Beside them are the stepwise searches. An outline (□) marks a feature of "
                "the best subset that a search leaves out.",
            ),
        ],
        any_seed=True,
        neutral="Strongly correlated features (solid squares) can mislead a search. We will try "
        "forward and backward selection.",
        neutral_title="Forward or backward?",
        stays=neutral.not_compared,
    ),
    Scene(
        "hitters",
        "Are best subsets nested?",
        "features",
        {"table": "hitters", "size": 7},
        "What predicts a baseball player’s salary? Each column shows the best subset of one size.",
        Question(
            "CRBI is in the best subsets of sizes 1 to 6. Is it in the best of size 7?",
            features.best_single_stays,
            features.YES_OR_NO,
            neutral=Question(neutral.single_stays, features.best_single_stays, features.YES_OR_NO),
        ),
        steps=[
            Step(
                "Nested subsets each hold the one before. CRBI, career runs batted in, is the "
                "best single feature.",
                ["best single"],
                neutral="Nested subsets each hold the one before. The stripe follows the best "
                "single feature.",
            ),
            Step(
                "At size 7, CRBI is dropped (×). Three other career totals take its place.",
                ["first drop on"],
                reveals=True,
                neutral="Best subsets need not be nested. Where one drops a feature, there is a "
                "cross (×).",
            ),
            Step(
                "Forward selection is always nested, so it must keep CRBI and leave out better "
                "features (□).",
                ["stepwise"],
                neutral="Forward selection is always nested, so it may have to leave out a better "
                "feature (□).",
            ),
            Step(
                "The dark block of correlations is the cause: the career totals are so alike that "
                "they can stand in for each other.",
                [features.feature_correlations, SIZE, CATEGORIES, RIVAL],
                neutral="Features that are strongly correlated can stand in for each other. Look "
                "for solid squares.",
            ),
        ],
        neutral="Each column shows the best subset of one size.",
        neutral_settings=neutral.halfway,
        stays=neutral.not_compared,
    ),
    Scene(
        "cost",
        "The cost of 2ᵖ subsets",
        "cost",
        {"offered": 20},
        "Each feature is in or out, so p features make 2ᵖ subsets. Twenty features make about a "
        "million.",
        Question(
            "At 1,000 fits a second, 20 features take 17 minutes. How long do 30 take?",
            cost.days_for_thirty,
            unit="days",
        ),
        steps=[
            Step(
                "Each extra feature doubles the work. Ten more multiply it by about a thousand.",
                [cost.running_time, cost.OFFERED],
                sets={"offered": 30},
                reveals=True,
            ),
            Step(
                "Forward or backward stepwise fits only 1 + p(p + 1)/2 models. That is its appeal.",
                ["stepwise"],
            ),
            Step(
                "Branch and bound skips whole groups of subsets that cannot win. It still finds "
                "the best.",
                ["branch and bound"],
            ),
        ],
        stays="This scene counts the subsets of 20 and 30 features, in a table made for that.",
    ),
    proof.SCENE,
    Scene(
        "cars",
        "Why the cars’ price is logged",
        "data",
        {"table": "cars-dollars", "size": 10, "against": "Mileage"},
        "Each dot is a used car. Mileage alone says little about its price.",
        steps=[
            Step(
                "The best ten features also describe the engine, make and body. The coloured "
                "dots are their fitted prices.",
                ["fit"],
                neutral=neutral.fitted_dots,
            ),
            Step(
                "A residual is the real price minus the fitted one. They fan out: expensive cars "
                "are missed by more, and so dominate RSS.",
                [data.residuals_by_fit],
                neutral="A residual is the real response minus the fitted one. If they fan out, "
                "the large responses dominate RSS.",
            ),
            Step(
                "Fit the logarithm of price, and the spread is far more even. So from here on we "
                "predict log price.",
                [data.log_residuals_by_fit, SIZE, data.AGAINST, CATEGORIES],
                neutral=neutral.logarithm,
            ),
        ],
        free=["against"],
        neutral="Each dot is a row of your data: its response against one feature.",
        neutral_title="Residuals",
        neutral_settings=neutral.halfway,
    ),
    Scene(
        "halves",
        "How often stepwise misses",
        "halves",
        {"table": "cars-half", "size": 2, "seed": 16},
        "On all the cars, forward and backward find every best subset. On a random half they "
        "may miss: a bar shows their extra RSS.",
        Question(
            "In what percentage of random halves does forward miss at one size or more?",
            halves.percent_missed,
            unit="%",
        ),
        steps=[
            Step(
                "Repeat on many random halves. The curve counts misses at each size, and the "
                "flat line at any size.",
                [halves.misses_by_size],
                reveals=True,
            ),
            Step(
                "Backward is no safer. On these cars, a miss at some size is the usual case.",
                ["backward", halves.CAR_SIZE, halves.NEXT_HALF],
            ),
        ],
        free=["size", "seed"],
        stays="This scene is about random halves of the cars.",
    ),
    Scene(
        "size",
        "Choosing the size",
        "sizes",
        {"table": "cars", "size": 10},
        "Training error falls with every feature that joins, so it cannot choose the size.",
        steps=[
            Step(
                "Cp adds a penalty for each feature, in units of the noise variance σ̂². Its "
                "curve stops falling: pick the lowest point.",
                ["cp"],
                neutral=neutral.penalising,
            ),
            Step(
                "BIC’s penalty is heavier, so it picks a smaller model. Adjusted R² has a "
                "lighter one, and picks a larger model.",
                ["bic", "adjusted"],
                neutral=neutral.other_penalties,
            ),
            Step(
                "Cross-validation (CV) repeats the search in every fold. The picks differ, but "
                "only where its error is almost flat.",
                ["kfold"],
                neutral="Cross-validation (CV) repeats the search in every fold, so held-out rows "
                "never help to select.",
            ),
            Step(
                "On so flat a curve, even a new shuffle of the folds moves CV’s pick.",
                [sizes.picks_by_partition],
                neutral="Where the curve is flat, even a new shuffle of the folds can move CV’s "
                "pick.",
            ),
            Step(
                "CV scores a size, not a subset: at the same size, different folds may select "
                "different features.",
                [
                    "slider",
                    sizes.fold_disagreement,
                    SIZE,
                    sizes.TABLE_FOLDS,
                    sizes.ZOOM,
                    CATEGORIES,
                ],
                sets={"size": 7},
                neutral=True,
                neutral_sets=neutral.halfway,
            ),
        ],
        free=["size", "zoom"],
        neutral="Training error never rises as features join, so it cannot choose the size.",
        neutral_settings=neutral.halfway,
    ),
    levels.SCENE,
]
