"""What the best prediction is, and why that depends on the loss."""

from outofsample.live.lesson import Lesson, Question, Scene

from . import classes, forecast, responses, slope, waiting

LESSON = Lesson(
    "loss",
    "Loss",
    "What is the best prediction?",
    views=[waiting.VIEW, forecast.VIEW, classes.VIEW, slope.VIEW, responses.VIEW],
    scenes=[
        Scene(
            "bus",
            "Waiting for the bus",
            "number",
            {},
            "Name one waiting time, and pay the square of your miss. Slide your guess.",
            Question(
                "Which guess, in minutes, costs least on average?",
                waiting.best_wait,
                shows=[waiting.distribution, waiting.costs],
            ),
        ),
        Scene(
            "new-rules",
            "Change the rules",
            "number",
            {"loss": "absolute", "guess": 4.0},
            "The same bus, but now a miss costs only its size. Your guess stands at the mean.",
            Question(
                "Where is the best guess now?",
                waiting.shift_from_the_mean,
                waiting.SHIFTS,
                shows=[waiting.distribution, waiting.costs],
            ),
        ),
        Scene(
            "rain",
            "Will it rain?",
            "chance",
            {},
            "Now you forecast a chance. Deviance punishes being both confident and wrong.",
            Question(
                "Which forecast, between 0 and 1, costs least on average?",
                forecast.best_forecast,
                shows=[forecast.days, forecast.costs],
            ),
        ),
        Scene(
            "umbrella",
            "Umbrella or not",
            "chance",
            {"forecast_loss": "zero-one"},
            "0–1 loss counts only wrong calls, so a timid forecast and a bold one on the same side "
            "cost the same.",
        ),
        Scene(
            "bayes",
            "The best classifier",
            "classes",
            {"share_b": 0.2, "boundary": 0.0},
            "Two classes overlap, and B is the rare one. Your boundary stands halfway.",
            Question(
                "Which boundary makes the fewest mistakes?",
                classes.best_side,
                classes.SIDES,
                shows=[classes.overlap],
            ),
        ),
        Scene(
            "inputs",
            "Best for which inputs?",
            "line",
            {},
            "The truth is y = x³, flat in the middle and steep far out. You may only draw a line.",
            Question(
                "Which inputs call for the steeper line?",
                slope.steeper,
                slope.STEEPER,
                shows=[slope.inputs],
            ),
        ),
    ],
)
