"""What a search does to the tests that follow it."""

from outofsample.live.lesson import Lesson, Question, Scene

from . import freedom, halves, intervals, leak, noise, report

LESSON = Lesson(
    "inference",
    "After selection",
    "Can you trust the winner’s p-values?",
    views=[report.VIEW, noise.VIEW, intervals.VIEW, halves.VIEW, leak.VIEW, freedom.VIEW],
    scenes=[
        Scene(
            "cars",
            "A fine report",
            "report",
            {"table": "cars", "judge": "BIC"},
            "Used car prices: every p-value is tiny. How much of that could a search produce?",
        ),
        Scene(
            "noise",
            "Prices from dice",
            "noise",
            {"table": "cars"},
            "Keep the cars, replace their prices with random numbers, and select again.",
            Question(
                "What percent of the kept features have p < 0.05?",
                noise.percent_significant,
                shows=[noise.kept],
            ),
        ),
        Scene(
            "few-rows",
            "Too sure",
            "intervals",
            {"table": "noise", "table_n": 30, "table_p": 14},
            "With few rows the winner also soaks up noise, which narrows its intervals.",
        ),
        Scene(
            "repair",
            "Split the rows",
            "halves",
            {"table": "cars"},
            "Noise again. Select on half of the cars, then refit and test on the other half.",
            Question(
                "What percent of the kept features have p < 0.05 on the other half?",
                halves.percent_significant,
                shows=[halves.same_half],
            ),
        ),
        Scene(
            "leak",
            "Select, then validate",
            "leak",
            {},
            "Fifty rows of noise, hundreds of features. Select five, then cross-validate them.",
            Question(
                "No model can beat σ² on new rows. What error does cross-validation report?",
                leak.reported,
                leak.VERDICTS,
            ),
        ),
        Scene(
            "freedom",
            "The search is a fit too",
            "freedom",
            {"table": "sparse", "table_p": 14},
            "Finding a clear signal costs little extra. Choosing among noise costs a lot.",
        ),
    ],
)
