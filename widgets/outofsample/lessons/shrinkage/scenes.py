"""The guided story of ridge and the lasso."""

from outofsample.live.lesson import Question, Scene, Step

from ..own_data import needs_features
from . import components, constraints, freedom, paths, shortcut, stability, tuning
from .common import METHOD, PENALTY, RIDGE_PENALTY

_FEW_ROWS = {"table": "sparse", "table_n": 30, "table_p": 20, "table_sigma": 1.0, "seed": 19}

SCENES = [
    Scene(
        "ridge",
        "Ridge regression",
        "paths",
        {"table": "sparse", "method": "ridge", "penalty": 1.0},
        "Each dot is a coefficient, with the features standardised to equal spread. Only x1, x2 "
        "and x3 really affect y; the rest fit noise.",
        Question(
            "Raise λ to 100. How many of the 10 coefficients are exactly zero?",
            paths.zeros,
            unit="coefficients",
            neutral=Question(
                "Raise λ to 100. How many of the coefficients are exactly zero?",
                paths.zeros,
                unit="coefficients",
            ),
        ),
        steps=[
            Step(
                "Ridge minimises training error plus a penalty: λ × the sum of the squared "
                "coefficients. A larger λ shrinks them more.",
                ["paths", PENALTY],
                neutral="Ridge minimises the fit’s loss plus a penalty: λ × the sum of the "
                "squared coefficients. A larger λ shrinks the fit more.",
            ),
            Step(
                "Using a penalty to limit a fit is called regularisation. Ridge shrinks the "
                "coefficients, but it keeps every feature.",
                ["zeros"],
                sets={"penalty": 100.0},
                reveals=True,
                neutral=True,
            ),
            Step(
                "Compare best subset, with a penalty for each feature that it keeps. Its "
                "coefficients do not shrink: they jump to zero.",
                [paths.subset_paths, METHOD],
                sets={"penalty": 0.3},
                neutral="Compare a subset search, with a penalty for each feature that it keeps. "
                "Its coefficients do not shrink: they jump to zero.",
            ),
        ],
        free=["penalty", "seed"],
        neutral="Each dot is the coefficient of one of your features, all standardised to equal "
        "spread.",
    ),
    Scene(
        "lasso",
        "The lasso",
        "paths",
        {"table": "sparse", "method": "lasso", "penalty": 0.1},
        "The same ten coefficients. The lasso changes only the penalty: it adds up their absolute "
        "values, not their squares.",
        Question(paths.zeros_prompt, paths.zeros, unit="coefficients", neutral=True),
        steps=[
            Step(
                "As λ grows, the coefficients shrink, and one by one they reach exactly zero.",
                ["paths", "zeros"],
                reveals=True,
                neutral=True,
            ),
            Step(
                "A zero drops its feature, so the lasso also selects. Move λ: the real features, "
                "x1, x2 and x3, are the last to go.",
                [PENALTY],
                neutral="A zero drops its feature, so the lasso also selects. Move λ, and see "
                "which features are the last to go.",
            ),
            Step(
                "Best subset drops features too, but in jumps. The elastic net is a third method, "
                "with half of each penalty: ridge’s and the lasso’s.",
                [paths.subset_paths, METHOD],
                neutral="A subset search drops features too, but in jumps. The elastic net is a "
                "third method, with half of each penalty: ridge’s and the lasso’s.",
            ),
        ],
        free=["penalty"],
        any_seed=True,
        neutral="The same coefficients. The lasso changes only the penalty: it adds up their "
        "absolute values, not their squares.",
    ),
    Scene(
        "diamond",
        "Circle and diamond",
        "constraints",
        {"table": "decoy", "penalty": 0.4},
        "Each point here is a pair of coefficients. Least squares has the lowest RSS. Each ring "
        "joins pairs of equal RSS; outer rings fit worse.",
        Question(
            "The lasso’s region is a diamond, with its corners on the axes. Where does the first "
            "ring touch it?",
            constraints.touching_place,
            constraints.PLACES,
            neutral=True,
        ),
        steps=[
            Step(
                "A penalty acts as a limit. Ridge must stay inside a circle, so it takes the "
                "point where the growing rings first touch that circle.",
                ["ridge", constraints.lasso_diamond],
                neutral=True,
            ),
            Step(
                "A corner lies on an axis, where one coefficient is exactly zero. A circle has no "
                "corners.",
                ["lasso"],
                reveals=True,
                neutral=True,
            ),
            Step(
                "Move λ. A smaller penalty gives larger regions, and both fits move towards least "
                "squares.",
                sets={"penalty": 0.2},
                neutral=True,
            ),
        ],
        free=["penalty"],
        any_seed=True,
        neutral=True,
        stays=needs_features(2),
    ),
    Scene(
        "tuning",
        "Choosing λ",
        "tuning",
        _FEW_ROWS | {"method": "lasso", "penalty": 0.1},
        "Twenty features and only thirty rows. The penalty λ is a tuning parameter: we must "
        "choose it. As it grows, training error rises.",
        Question(
            "Raise λ from 0.001 to 0.1, the grey band. What happens to test error?",
            tuning.effect_on_test_error,
            tuning.EFFECTS,
            neutral=Question(
                "Raise λ from 0.001 to 0.1, the grey band. What happens to the "
                "cross-validation error?",
                tuning.effect_on_cv_error,
                tuning.EFFECTS,
            ),
        ),
        steps=[
            Step(
                "A little shrinkage removes much variance and adds little bias. Too much "
                "underfits, so test error is a U.",
                ["test"],
                reveals=True,
            ),
            Step(
                "In practice test error is unknown. Cross-validation estimates it, and we take "
                "the λ where it is lowest.",
                ["cross-validation"],
                neutral="Shrinkage lowers variance and adds bias. Cross-validation weighs the "
                "two, and we take the λ where it is lowest.",
            ),
            Step(
                "The green band is ±1 standard error (SE). The one-SE rule takes the largest λ "
                "within one SE of the lowest.",
                ["one standard error"],
                neutral=True,
            ),
            Step(
                "The bars are the coefficients at this λ, and the stars are the true ones. "
                "Shrinkage pulls real effects down along with noise.",
                [tuning.coefficients, PENALTY, METHOD],
                neutral="The bars are the coefficients at this λ, and the outlines those at the "
                "smallest λ.",
            ),
        ],
        any_seed=True,
        neutral="The penalty λ is a tuning parameter: we must choose it. Training error cannot "
        "help, since it only rises with λ.",
    ),
    Scene(
        "components",
        "Principal components",
        "components",
        {"table": "hitters", "kept": 1},
        "Two of 19 features of baseball players: career runs batted in (CRBI) and career runs. "
        "They say much the same thing.",
        Question(
            "Take the first component of all 19 features, or the best single feature. Which fits "
            "salary better?",
            components.better_alone,
            components.FITS,
            neutral=Question(
                "Take the first component of all the features, or the best single "
                "feature. Which fits the response better?",
                components.better_alone,
                components.FITS,
            ),
        ),
        steps=[
            Step(
                "A principal component is a weighted sum of features. The first follows their "
                "widest spread. It never looks at the response.",
                ["directions"],
                neutral=True,
            ),
            Step(
                "Principal components regression (PCR) is least squares on the first few "
                "components. The grey band marks just one.",
                [components.errors_by_count],
                reveals=True,
                neutral=True,
            ),
            Step(
                "More components never raise training error. Cross-validation (CV) says how many "
                "to keep.",
                ["cross-validation"],
                neutral=True,
            ),
            Step(
                "Like ridge, PCR shrinks but does not select: even one component gives every "
                "feature a coefficient.",
                [components.component_coefficients, components.KEPT],
                neutral="Like ridge, PCR shrinks but does not select: even one component draws on "
                "all the features.",
            ),
        ],
        neutral="These are the two features that are most correlated with your response. Do they "
        "say the same thing?",
        stays=needs_features(2),
    ),
    Scene(
        "freedom",
        "Effective degrees of freedom",
        "freedom",
        _FEW_ROWS | {"penalty": 0.5},
        "Least squares uses all 20 principal components in full. With the intercept, that makes "
        "21 degrees of freedom (df).",
        Question(
            "Add up the coloured bars, and 1 for the intercept. About how many df is that?",
            freedom.degrees_of_freedom,
            unit="df",
            neutral=True,
        ),
        steps=[
            Step(
                "Ridge keeps only a share of each component, and least of those with little "
                "spread.",
                ["ridge"],
                neutral=True,
            ),
            Step(
                "This sum is the effective degrees of freedom. It need not be a whole number, "
                "and it falls as λ grows.",
                ["total", RIDGE_PENALTY],
                reveals=True,
                neutral=True,
            ),
            Step(
                "It takes the place of the number of coefficients. Mean optimism is 2σ² df/n, and "
                "a simulation agrees.",
                [freedom.optimism],
                neutral="It takes the place of the number of coefficients. From that of least "
                "squares, it falls towards 1.",
            ),
            Step(
                "So Cp works for ridge too. It adds an estimate of optimism to training error, "
                "to estimate in-sample error.",
                [freedom.errors],
                neutral="So Cp works for ridge too, where there are rows enough to estimate the "
                "noise. It adds an estimate of optimism to training error.",
            ),
        ],
        free=["penalty", "seed"],
        neutral="Least squares uses every principal component in full. Each one counts as a "
        "degree of freedom (df), and so does the intercept.",
    ),
    Scene(
        "shortcut",
        "The LOOCV shortcut",
        "shortcut",
        _FEW_ROWS | {"penalty": 0.1},
        "LOOCV refits once for each row left out. Training residuals are smaller than the "
        "left-out ones, so they miss the line.",
        steps=[
            Step(
                "Divide each by 1 − h, where h is the row’s leverage: its pull on its own fitted "
                "value. Now they match exactly.",
                ["shortcut"],
                neutral=True,
            ),
            Step(
                "So for ridge, one fit gives the same error as thirty refits, at every λ. The "
                "lasso has no such shortcut.",
                [shortcut.errors_by_penalty, RIDGE_PENALTY],
                neutral="So for ridge, one fit gives the same error as all the refits, at every "
                "λ. The lasso has no such shortcut.",
            ),
        ],
        free=["penalty", "seed"],
        neutral=True,
    ),
    Scene(
        "stability",
        "Stability",
        "stability",
        {"table": "hitters", "freedom": 4},
        "Fit ridge to one random half of the baseball players, then another, and so on. Each dot "
        "is a coefficient from one half.",
        Question(
            "Ridge gets 4 degrees of freedom, and the others 4 features. Whose predictions vary "
            "most between halves?",
            stability.least_stable,
            stability.CHOICES,
            neutral=Question(
                stability.at_this_freedom, stability.least_stable_here, stability.ANY_CHOICES
            ),
        ),
        steps=[
            Step(
                "A higher line means a less stable method. The grey band marks the size in the "
                "question.",
                [stability.prediction_spread],
                reveals=True,
                neutral=True,
            ),
            Step(
                "Here is why. Best subset swaps between similar features, so its coefficients "
                "jump between zero and large values.",
                ["subset"],
                neutral="A subset search can swap between similar features. Then its coefficients "
                "jump between zero and large values.",
            ),
            Step(
                "The elastic net and principal components are steadier too. But stable is not "
                "the same as accurate: also compare the errors.",
                ["other methods", stability.FREEDOM, stability.COMPARED],
                neutral="Here are the elastic net and principal components too. Stable is not the "
                "same as accurate: also compare the errors.",
            ),
        ],
        neutral="Fit ridge to one random half of your rows, then another, and so on. Each dot is "
        "a coefficient from one half.",
    ),
]
