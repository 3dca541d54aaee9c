"""The guided story of the criteria."""

import math

from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step
from outofsample.studies.criteria.small_samples import RULE_OF_THUMB

from ..categories import CATEGORIES
from ..own_data import NO_DATA, needs_features
from . import aic_is_cp, aicc, cheddar, f_test, growth, penalty, posterior, six, thresholds
from .common import EXAMPLE, FAMILY, PENALTY, STEP

_SINE_ROWS = 50

SCENES = [
    Scene(
        "free",
        "Fit plus penalty",
        "price",
        {"penalty": 0.0},
        "Training error falls with every degree. So with no penalty, the most complex model "
        "always has the lowest score.",
        steps=[
            Step(
                "This is the model that the score picks. A high degree bends to follow the "
                "noise: it overfits.",
                [penalty.picked_model],
                neutral="This is the model that the score picks. A high degree can bend to follow "
                "the noise, and overfit.",
            ),
            Step(
                "Add a penalty for each parameter (each coefficient), and pick the lowest total. "
                "A simpler model can now win.",
                sets={"penalty": 2.0},
                neutral=True,
            ),
            Step(
                "The bars show what each degree gains, to set against the penalty λ. Move λ: a "
                "heavier penalty never picks a larger model.",
                [penalty.gain_by_step, PENALTY, FAMILY],
                neutral=True,
            ),
        ],
        free=["penalty"],
        any_seed=True,
        neutral="Training error never rises with the degree. So with no penalty, no model scores "
        "lower than the most complex one.",
    ),
    Scene(
        "price",
        "Mallows’s Cp and BIC",
        "price",
        {"curve": "sine", "n": _SINE_ROWS},
        "The truth is now a wave. Each bar shows how far one more degree lowers RSS, the "
        "residual sum of squares.",
        Question(
            "Which degree will Cp pick?",
            penalty.cp_pick,
            ("Degree 3", "Degree 5", "Degree 13"),
            neutral=Question(penalty.which_degree, penalty.degree_at_two),
        ),
        steps=[
            Step(
                "A useless term gains about 1 by chance. Mallows’s Cp sets the penalty at 2 for "
                "each parameter.",
                ["threshold"],
                neutral=penalty.penalty_of_two,
            ),
            Step(
                "Cp adds that to the training error, in units of noise variance ÷ n. A weak step "
                "is taken only if later ones make up for it.",
                [penalty.penalised_error],
                reveals=True,
                neutral="Add the penalties to the training fit, and take the lowest total. A weak "
                "step is taken only if later ones make up for it.",
            ),
            Step(
                "The Bayesian information criterion, BIC, has the penalty log n instead. From 8 "
                "rows on, that is heavier than 2.",
                [penalty.picked_model, PENALTY, FAMILY],
                sets={"penalty": math.log(_SINE_ROWS)},
                neutral=True,
                neutral_sets=penalty.at_bic,
            ),
        ],
        any_seed=True,
        neutral=penalty.gains,
        neutral_title="Penalties of 2 and log n",
    ),
    Scene(
        "aic",
        "AIC",
        "twins",
        {"curve": "sine", "n": _SINE_ROWS},
        "The Akaike information criterion is −2 log-likelihood, which is low for a close fit, "
        "plus 2 for each parameter. The lowest wins.",
        steps=[
            Step(
                "In the usual AIC, each model estimates the noise variance σ² for itself. Now "
                "give them all the same estimate.",
                ["fixed"],
                neutral=True,
            ),
            Step(
                "Cp, rescaled, lands exactly on that curve. With σ² fixed, AIC and Cp always "
                "pick the same model.",
                ["cp"],
                neutral=True,
            ),
            Step(
                "Both turn training error into a score: the usual AIC by the dashed curve, and "
                "Cp by the straight line. Near σ̂², they almost agree.",
                [aic_is_cp.log_and_tangent, PENALTY, FAMILY],
                neutral=True,
            ),
        ],
        free=["seed", "n", "sigma", "curve"],
        neutral=True,
    ),
    Scene(
        "few-rows",
        "AIC on few rows",
        "six",
        {},
        "The truth is a line, seen at only twenty points. AIC’s measure of fit drops steeply "
        "once the polynomial nearly hits them all.",
        Question(
            "Which degree will AICc pick?",
            six.corrected_pick,
            ("Degree 1", "Degree 7", "Degree 14"),
            neutral=Question("Which degree will AICc pick?", six.corrected_degree),
        ),
        steps=[
            Step(
                "A penalty of 2 for each parameter cannot stop that, so AIC overfits. AICc is "
                "AIC corrected for small samples.",
                ["penalty"],
                neutral="AIC adds a penalty of 2 for each parameter. With few rows that is too "
                "little, and AICc corrects it.",
            ),
            Step(
                "AICc’s penalty grows steeply as the parameters use up the rows.",
                ["corrected"],
                reveals=True,
                neutral="AICc’s penalty grows as the parameters use up the rows. With many rows, "
                "it is close to AIC’s.",
            ),
            Step(
                "R², the share of variance explained, has no penalty. Adjusted R² has a light "
                "one. Every criterion is a fit plus a penalty.",
                [six.picks_by_criterion, six.CRITERION, FAMILY],
                neutral=True,
            ),
        ],
        any_seed=True,
        neutral="AIC measures the fit by −2 log-likelihood. That never rises with the degree.",
        neutral_title="AIC and AICc",
    ),
    Scene(
        "forty",
        "When to use AICc",
        "aicc",
        {"rows_per_parameter": 5},
        "Divide the rows by the number of parameters. With few rows for each, AICc’s penalty is "
        "far above AIC’s.",
        Question(
            f"At {RULE_OF_THUMB} rows per parameter, how much larger is AICc’s penalty?",
            aicc.extra_at_the_rule,
            unit="%",
        ),
        steps=[
            Step(
                f"The correction fades. The rule of thumb is to use AICc below {RULE_OF_THUMB} "
                "rows per parameter.",
                ["more rows"],
                sets={"rows_per_parameter": RULE_OF_THUMB},
                reveals=True,
            ),
            Step(
                "Past that line the two seldom pick different models, so either will do.",
                [aicc.different_picks, aicc.RATIO, aicc.LARGEST],
            ),
        ],
        free=["seed"],
        stays=NO_DATA,
    ),
    Scene(
        "thresholds",
        "Thresholds for a feature",
        "hurdles",
        {"family": "subsets", "table": "hitters", "step": 9},
        "We predict baseball salaries from more and more features. Each bar is the share of RSS "
        "that one more feature removes.",
        steps=[
            Step(
                "AIC improves only if the bar passes its line. The outlined bar, for the ninth "
                "feature, does.",
                ["AIC"],
                neutral=thresholds.for_aic,
            ),
            Step(
                "BIC’s line is higher, and the ninth feature falls short of it.",
                ["BIC"],
                neutral=thresholds.for_bic,
            ),
            Step(
                "Every criterion is such a threshold. R² accepts any feature, and here BIC asks "
                "for the most.",
                ["others", thresholds.verdicts, STEP, FAMILY],
                neutral="Every criterion is such a threshold. R² accepts any feature that helps "
                "at all.",
            ),
        ],
        neutral="We predict your response from more and more features. Each bar is the share of "
        "RSS that one more feature removes.",
        neutral_settings={"step": 3},
    ),
    Scene(
        "f-test",
        "AIC as an F test",
        "ftest",
        {"n": 100, "step": 2},
        "The F statistic measures how much one more feature improves the fit. Even a useless one "
        "gets some F by chance, but seldom a large one.",
        Question(
            "How often does AIC keep a useless feature?", f_test.aic_level, unit="%", neutral=True
        ),
        steps=[
            Step(
                "The usual F test keeps a feature only if its F is so large that a useless one "
                "gets there 5% of the time.",
                ["The 5% test"],
                neutral=True,
            ),
            Step(
                "AIC’s choice is the same test with a lower threshold, and so a higher "
                "significance level.",
                ["AIC"],
                reveals=True,
                neutral=True,
            ),
            Step(
                "BIC is the same test too. With these 100 rows, it is stricter than 5%.",
                ["BIC"],
                neutral="BIC is the same test too, with a threshold that rises with the number of "
                "rows.",
            ),
            Step(
                "With more rows, AIC’s level settles near 16%, while BIC’s falls towards zero.",
                ["observed", f_test.level_by_rows, STEP, FAMILY],
                neutral=True,
            ),
        ],
        free=["seed"],
        neutral=True,
    ),
    Scene(
        "cheddar",
        "Every method compared",
        "cheddar",
        {},
        "Three chemicals may predict a cheese’s taste. Using one, two or all three gives seven "
        "models.",
        Question(
            "Which model do most methods pick?",
            cheddar.most_picked,
            cheddar.FINALISTS,
            neutral=Question(
                "How many features are in the model that most methods pick?",
                cheddar.size_most_picked,
                unit="features",
            ),
        ),
        steps=[
            Step(
                "Each helps on its own, and H2S helps most. But they also rise together, so we "
                "may not need them all.",
                ["lines"],
                neutral="Each line is a fit on one feature alone. Features that say the same "
                "thing may not all be needed.",
            ),
            Step(
                "Rank 1 is each method’s pick. Criteria and resampling mostly agree. Training "
                "error and R² just pick the largest model.",
                [
                    cheddar.ranks_by_method,
                    cheddar.CHEDDAR_PENALTY,
                    cheddar.SHOW,
                    EXAMPLE,
                    CATEGORIES,
                ],
                reveals=True,
                neutral="Rank 1 is each method’s pick. Training error only rewards size. See how "
                "far the other methods agree.",
            ),
        ],
        free=["penalty", "cells"],
        any_seed=True,
        neutral=cheddar.contenders,
        stays=needs_features(2),
    ),
    Scene(
        "posterior",
        "BIC as probabilities",
        "posterior",
        {},
        "Suppose that one of these seven models is true, and that each was equally likely before "
        "we saw the cheeses.",
        Question(
            "BIC picks the top one. How probable is it that this is the true model?",
            posterior.probability_of_pick,
            unit="%",
            neutral=True,
        ),
        steps=[
            Step(
                "Each 2 points of BIC make a model 2.7 times less likely. Scaled to add up to 1, "
                "that approximates the posterior: the probability after the data.",
                [posterior.model_probabilities],
                reveals=True,
                neutral=True,
            ),
            Step(
                "Add up the models that hold a chemical, to see how sure we are of it. With AIC "
                "in place of BIC, the models’ shares are called Akaike weights.",
                [posterior.WEIGHTS, EXAMPLE, CATEGORIES],
                neutral="Add up the models that hold a feature, to see how sure we are of it. With "
                "AIC in place of BIC, the models’ shares are called Akaike weights.",
            ),
        ],
        neutral=posterior.supposing,
    ),
    Scene(
        "more-rows",
        "Consistency",
        "growth",
        {},
        "The truth is a line, and degrees 0 to 15 compete. We draw many samples, and count how "
        "often AIC picks the line.",
        Question(
            "With 10,000 rows, which picks the line in at least 95% of samples?",
            growth.who_is_consistent,
            growth.WHO,
        ),
        steps=[
            Step("BIC does better, and both improve as the rows grow in number.", ["BIC"]),
            Step(
                "BIC is consistent: with enough rows it finds the true model. AIC levels off.",
                ["more rows"],
                reveals=True,
            ),
            Step(
                "A penalty λ that does not grow with n keeps picking some models that are too "
                "large. Move λ to see how many.",
                ["yours", "others", growth.sizes_picked, growth.FIXED_PENALTY, FAMILY],
            ),
        ],
        free=["penalty"],
        stays=NEEDS_TRUTH,
    ),
]
