"""The guided story of inference after selection."""

from outofsample.live.lesson import NEEDS_TRUTH, Question, Scene, Step

from ..categories import CATEGORIES
from ..own_data import needs_features
from . import freedom, halves, intervals, leak, noise, report
from .common import POOL, SIMULATED_POOL

SCENES = [
    Scene(
        "cars",
        "The usual report",
        "report",
        {"table": "cars", "judge": "BIC"},
        "BIC kept some features to predict a car’s price. The larger a feature’s t statistic, "
        "the clearer its effect seems.",
        steps=[
            Step(
                "A useless feature should pass this line only 5% of the time. Beyond it, the "
                "p-value is below 0.05: “significant”.",
                ["test"],
                neutral=True,
            ),
            Step(
                "A regression program prints this. Every p-value is tiny. But the tests do not "
                "know that we searched first.",
                [report.coefficients, POOL, report.JUDGE, CATEGORIES],
                neutral="A regression program prints this. But its tests do not know that we "
                "searched first.",
            ),
        ],
        neutral=report.introduction,
        neutral_settings=report.suited_judge,
    ),
    Scene(
        "noise",
        "p-values after selection",
        "noise",
        {"table": "cars"},
        "Replace the cars’ prices with random numbers, and select by Cp. No feature matters now, "
        "yet most samples keep some.",
        Question(
            "What percentage of the kept features have p < 0.05?",
            noise.percent_significant,
            unit="%",
            neutral=True,
        ),
        steps=[
            Step(
                "Now test the features that were kept. A valid test would spread their p-values "
                "evenly, along this line.",
                [noise.kept_p_values],
                neutral=True,
            ),
            Step(
                "They were kept because they looked good by chance. The test then only finds "
                "that they look good.",
                ["p-values", SIMULATED_POOL],
                reveals=True,
                neutral=True,
            ),
        ],
        free=["seed"],
        neutral="Keep your features, replace the response with random numbers, and select by Cp. "
        "No feature matters now, yet some samples keep some.",
    ),
    Scene(
        "few-rows",
        "Intervals after selection",
        "intervals",
        {"table": "noise", "table_n": 30, "table_p": 14},
        "Noise again, on few rows. Each line is a kept feature’s 95% confidence interval. Only 1 "
        "in 20 should miss the truth, 0.",
        steps=[
            Step(
                "Far more miss. Selection keeps the estimates that fell far from 0.",
                ["misses"],
                neutral="Count those that miss. Selection keeps the estimates that fell far from "
                "0.",
            ),
            Step(
                "An interval’s width comes from the estimated noise variance. Without selection, "
                "that is right on average.",
                [intervals.variance_estimates],
                neutral=True,
            ),
            Step(
                "The selected model has fitted some of the noise. So it underestimates the "
                "noise variance, and its intervals are too narrow.",
                ["selected", SIMULATED_POOL],
                neutral="The selected model has fitted some of the noise. So it tends to "
                "underestimate that variance, the more so with many candidates and few rows.",
            ),
        ],
        free=["seed"],
        neutral="Your features, with noise for a response. Each line is a kept feature’s 95% "
        "confidence interval. Only 1 in 20 should miss the truth, 0.",
    ),
    Scene(
        "repair",
        "Data splitting",
        "halves",
        {"table": "cars"},
        "Random prices again. Select on half of the cars. Tested on that same half, far too many "
        "kept features look significant.",
        Question(
            "Refit them on the other half. What percentage have p < 0.05 there?",
            halves.percent_significant,
            unit="%",
            neutral=True,
        ),
        steps=[
            Step(
                "The other half had no say in the selection. So its p-values are spread evenly, "
                "as they should be.",
                [halves.other_half, "valid"],
                reveals=True,
                neutral=True,
            ),
            Step(
                "The test is valid for any number of candidates. But it has only half of the "
                "rows, so it finds real effects less often.",
                [SIMULATED_POOL],
                neutral=True,
            ),
        ],
        free=["seed", "pool"],
        neutral="A random response again. Select on half of your rows. Tested on that same half, "
        "too many kept features look significant.",
        neutral_settings=halves.within_a_half,
    ),
    Scene(
        "leak",
        "Data leakage",
        "leak",
        {},
        "Here y is pure noise, so no model can beat the noise variance σ² on new rows. Each "
        "feature that we keep makes things worse.",
        Question(
            "Select five features on all the rows, then cross-validate. What error is reported?",
            leak.reported,
            leak.VERDICTS,
        ),
        steps=[
            Step(
                "The held-out rows helped to select the features. That is data leakage, and "
                "cross-validation (CV) is fooled.",
                ["Select, then CV"],
                reveals=True,
            ),
            Step(
                "The right way repeats the selection inside each fold. Then CV follows the test "
                "error, a little high because each fit has fewer rows.",
                ["Select in each fold"],
            ),
            Step(
                "Each dot is one sample. Selecting first gives too low an error nearly every "
                "time, so it is not bad luck.",
                [leak.error_by_sample, leak.WIDTH, leak.KEEP],
            ),
        ],
        free=["seed"],
        stays=NEEDS_TRUTH,
    ),
    Scene(
        "freedom",
        "Effective degrees of freedom",
        "freedom",
        {"table": "sparse", "table_p": 14},
        "Degrees of freedom count how much noise a fit follows. With d features fixed in "
        "advance, the count is d + 1.",
        steps=[
            Step(
                "A search also follows the noise when it chooses. On pure noise, it uses far "
                "more than d + 1.",
                ["Selected on noise"],
                neutral="A search also follows the noise when it chooses. Here it chooses among "
                "your features, to fit pure noise.",
            ),
            Step(
                "Now give y three real effects. Finding them adds almost nothing to d + 1, but "
                "choosing among the rest adds a lot.",
                ["Selected on signal"],
            ),
            Step(
                "Cp counts only d + 1. So after a search it is below the in-sample error that it "
                "should estimate.",
                [freedom.errors_on_noise, SIMULATED_POOL],
                neutral="Cp counts only d + 1. So after a search it tends to be below the "
                "in-sample error that it should estimate.",
            ),
        ],
        free=["seed"],
        neutral=True,
        stays=needs_features(2),
    ),
]
