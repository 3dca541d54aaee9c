"""What the views share: expected loss by guess, and how far a guess stands above the floor."""

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, dots, hline, line, segments
from outofsample.live.words import number, strong, tex
from outofsample.studies.loss.risk import Risk

GUESS = looks.FIT
OUTCOME = Look("sky")
LOSS = looks.COST
BEST = Look("green", marker="star")
FLOOR = Look("green", looks.DASHED)

LOSS_LABELS = {
    "squared": "Squared",
    "absolute": "Absolute",
    "deviance": "Deviance",
    "zero-one": "0–1",
    "exponential": "Exponential",
}
BEST_GUESS = {"squared": "mean", "absolute": "median", "zero-one": "mode"}
LOSS_TEX = {"squared": "(y - c)^2", "absolute": "|y - c|", "zero-one": r"\mathbf{1}(y \ne c)"}


def above_the_floor(guess: float, value: float, floor: float, words: str) -> list[Mark]:
    """The guess as a ball on the curve, on a stilt that shrinks to nothing at the floor."""
    return [
        segments(guess, floor, guess, value, GUESS, width=4, alpha=0.55),
        dots(guess, value, GUESS, "Your guess", label=f"You: {words}", size=17),
    ]


def expected_loss(risk: Risk, guess: float, x: Axis, y: Axis, *marks: Mark) -> Figure:
    """`marks` show where the best guess lies."""
    value = risk.at(guess)
    drawn = [
        hline(risk.floor, FLOOR, f"Floor {number(risk.floor)}", width=2),
        line(risk.guesses, risk.curve, LOSS, "Expected loss", label=False, width=3.2),
        *above_the_floor(guess, value, risk.floor, number(value)),
        *marks,
    ]
    return Figure("The average cost of every guess", x, y, drawn)


def best_guess(risk: Risk, words: str) -> Mark:
    return dots(risk.best, risk.floor, BEST, "Best guess", label=f"Best: {words}", size=16)


def verdict(risk: Risk, guess: float) -> str:
    cost, excess = f"costs {strong(risk.at(guess))} on average", risk.excess(guess)
    if not excess:
        return f"{cost}. {strong('That is the floor')}: no guess does better."
    if excess < 1e-4 * risk.floor:
        return f"{cost}, which {strong('all but reaches the floor')}."
    return f"{cost}, which is {strong(excess)} above the floor."


def number_formula(risk: Risk, loss: str, guess: float) -> list[str]:
    value, floor = tex(risk.at(guess)), tex(risk.floor)
    lines = [rf"E\,{LOSS_TEX[loss]} = \sum_y P(y)\,{LOSS_TEX[loss]} = {value}"]
    if loss == "squared":
        split = rf"\operatorname{{Var}}(y) + (c - E\,y)^2 = {floor} + {tex(risk.excess(guess))}"
        lines.append(rf"E\,(y - c)^2 = {split}")
    return [*lines, rf"\text{{best }} c = \text{{{BEST_GUESS[loss]}}} = {tex(risk.best)}"]
