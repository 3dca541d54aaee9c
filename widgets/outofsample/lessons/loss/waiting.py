"""The view in which one guesses how long a bus will take."""

import numpy as np

from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Choice, Slider
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import bars, dots, line, segments, vline
from outofsample.live.words import number, percent, short, strong
from outofsample.studies.loss.risk import NUMBER_LOSSES, waiting_risk

from ..answers import one_of_three
from . import floor

GUESS = Slider("guess", "Guess c", tuple(i / 4 for i in range(49)), default=7.0, whole=False)
LOSS = Choice("loss", "Loss", {name: floor.LOSS_LABELS[name] for name in NUMBER_LOSSES}, "squared")
WAITS = Choice(
    "waits",
    "Waits",
    {
        "skewed": "Long tail",
        "symmetric": "Symmetric",
        "humps": "Two humps",
        "breakdowns": "Rare breakdowns",
    },
    "skewed",
)

_MINUTES = Axis("Wait y, in minutes", -0.4, 12.6, "whole")
_RULES = {
    "squared": "A miss costs its square",
    "absolute": "A miss costs its size",
    "zero-one": "Every miss costs 1",
}
_REASONS = {
    "squared": "Squares make long waits count heavily, and they pull the best guess to the mean",
    "absolute": "Only the side of a miss pulls, not its size, so the best guess is the median",
    "zero-one": "Only an exact hit is free, so the best guess is the likeliest wait",
}


def distribution(waits: str, guess: float) -> Figure:
    outcomes = waiting_risk(waits, "squared").outcomes
    y, chances = outcomes.values, outcomes.chances
    tips = [f"{short(wait)} min: {percent(p)}" for wait, p in zip(y, chances, strict=True)]
    marks = [
        bars(y, chances, floor.OUTCOME, "Chance", tips=tips, picks=(GUESS.name, y.tolist())),
        vline(guess, floor.GUESS, f"Your guess: {short(guess)}", width=3.5),
    ]
    up = Axis.around("Chance", 0, chances, scale="percent", pad=0.2)
    return Figure("How long until the bus comes?", _MINUTES, up, marks)


def costs(waits: str, loss: str, guess: float) -> Figure:
    risk = waiting_risk(waits, loss)
    y, each = risk.outcomes.values, risk.costs(risk.outcomes.values, guess)
    near = np.union1d(risk.guesses, guess + np.array([-0.01, 0, 0.01]))
    marks = [
        vline(guess, floor.GUESS, width=3.5),
        segments(y, 0, y, each, floor.LOSS, alpha=0.5),
        line(near, risk.costs(near, guess), floor.LOSS),
        dots(y, each, floor.LOSS, "Loss", label=False, numbered=False),
    ]
    up = Axis.around("Loss", 0, risk.costs(0, 8), pad=0.15)
    return Figure(_RULES[loss], _MINUTES, up, marks)


def expected(waits: str, loss: str, guess: float) -> Figure:
    risk = waiting_risk(waits, loss)
    best = floor.best_guess(risk, f"the {floor.BEST_GUESS[loss]}, {short(risk.best)}")
    across = Axis("Guess c, in minutes", _MINUTES.low, _MINUTES.high, "whole")
    # Stop short of a steep wall, which would flatten the floor. 0–1 loss stays near 1.
    ends = (0.6, 1) if loss == "zero-one" else (0, min(risk.curve.max(), 6 * risk.floor))
    up = Axis.around("Expected loss", ends, pad=0.12)
    return floor.expected_loss(risk, guess, across, up, best)


def sentence(waits: str, loss: str, guess: float) -> str:
    risk = waiting_risk(waits, loss)
    return (
        f"Guessing {strong(short(guess))} {floor.verdict(risk, guess)} {_REASONS[loss]}, "
        f"{strong(short(risk.best))}."
    )


def formula(waits: str, loss: str, guess: float) -> Formula:
    return Formula(*floor.number_formula(waiting_risk(waits, loss), loss, guess))


def best_wait(waits: str, loss: str) -> Answer:
    risk = waiting_risk(waits, loss)
    return Answer(risk.best, f"{_REASONS[loss]}. Even that costs {number(risk.floor)} on average.")


SHIFTS = ("Below the mean", "At the mean", "Above the mean")


def shift_from_the_mean(waits: str, loss: str) -> Answer:
    risk = waiting_risk(waits, loss)
    shift = round(risk.best - risk.outcomes.mean, 9)
    return Answer(
        one_of_three(SHIFTS, first=shift < 0, last=shift > 0),
        f"{_REASONS[loss]}, {strong(short(risk.best))}. The mean is {short(risk.outcomes.mean)}.",
    )


VIEW = View(
    "number",
    "Guess a number",
    [
        Tile(
            [distribution, costs, expected],
            sentence,
            sliders=[GUESS],
            controls=[LOSS, WAITS],
            layout="ac/bc",
        )
    ],
    formula,
)
