"""The view in which one forecasts the chance of rain."""

import numpy as np

from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Choice, Slider
from outofsample.live.lesson import Tile, View
from outofsample.live.looks import DASHED, Look
from outofsample.live.marks import dots, line, vline
from outofsample.live.words import number, short, strong, tex
from outofsample.studies.loss.risk import forecast_risk

from . import floor

_TWENTIETHS = tuple(i / 20 for i in range(1, 20))
FORECAST = Slider("forecast", "Guess c", (0.01, *_TWENTIETHS, 0.99), default=0.3, whole=False)
RAIN = Slider("rain", "True chance p", _TWENTIETHS, default=0.7, whole=False)
LOSS = Choice("forecast_loss", "Loss", floor.LOSS_LABELS, "deviance")

_WET, _DRY = Look("sky"), Look("orange", DASHED, "square")
_ACROSS = Axis("Guess c: your chance of rain", -0.03, 1.03)
_TOPS = {"deviance": 6.0, "exponential": 4.0}  # these two are unbounded
_TEX = {  # the loss if it rains, and if it stays dry
    "squared": ("(1 - c)^2", "c^2"),
    "absolute": ("(1 - c)", "c"),
    "deviance": (r"(-2\log(c))", r"(-2\log(1 - c))"),
    "zero-one": (r"\mathbf{1}(c \le 0.5)", r"\mathbf{1}(c > 0.5)"),
    "exponential": ("e^{-f}", "e^{f}"),
}


def days(rain: float) -> Figure:
    wet, (column, row) = round(100 * rain), np.divmod(np.arange(100), 4)
    marks = [
        dots(column[:wet], row[:wet], _WET, "Rain", label=False, size=14),
        dots(column[wet:], row[wet:], _DRY, "Dry", label=False, size=9, hollow=True),
    ]
    middles = ((wet / 8 - 0.5, f"{wet} wet"), ((wet + 100) / 8 - 0.5, f"{100 - wet} dry"))
    x, y = Axis("", -0.7, 24.7, ticks=middles), Axis("", 3.7, -0.7, ticks=())
    return Figure("100 days like tomorrow", x, y, marks)


def costs(rain: float, forecast_loss: str, forecast: float) -> Figure:
    risk = forecast_risk(rain, forecast_loss)
    marks = [vline(forecast, floor.GUESS, width=3.5)]
    for y, name, look, at in ((1, "If it rains", _WET, 0.1), (0, "If it stays dry", _DRY, 0.9)):
        cost = float(risk.costs(y, forecast))
        marks += [
            line(risk.guesses, risk.costs(y, risk.guesses), look, name, width=3, at=at),
            dots(forecast, cost, look, label=number(cost), size=13),
        ]
    top = _TOPS.get(forecast_loss, 1.2)
    up = Axis("Loss", -0.06 * top, top)
    return Figure("What your forecast costs on one day", _ACROSS, up, marks)


def expected(rain: float, forecast_loss: str, forecast: float) -> Figure:
    risk = forecast_risk(rain, forecast_loss)
    best = floor.best_guess(risk, _best_in_words(rain, forecast_loss))
    up = Axis("Expected loss", 0, 0.75 * _TOPS.get(forecast_loss, 1.4))
    return floor.expected_loss(risk, forecast, _ACROSS, up, best)


def _best_in_words(rain: float, loss: str) -> str:
    if loss in ("absolute", "zero-one") and rain == 0.5:
        return "any guess"
    if loss == "zero-one":
        return "anything above ½" if rain > 0.5 else "anything up to ½"
    return short(forecast_risk(rain, loss).best)


def _reason(rain: float, loss: str) -> str:
    best = strong(_best_in_words(rain, loss))
    if loss == "absolute":
        return f"Absolute loss rewards backing the likelier side outright: the best is {best}."
    if loss == "zero-one":
        return f"0–1 loss only asks which side you are on: the best is {best}."
    label = floor.LOSS_LABELS[loss]
    return f"{label} loss rewards honesty: the best forecast is the true chance, {best}."


def sentence(rain: float, forecast_loss: str, forecast: float) -> str:
    verdict = floor.verdict(forecast_risk(rain, forecast_loss), forecast)
    return f"Forecasting {strong(short(forecast))} {verdict} {_reason(rain, forecast_loss)}"


def formula(rain: float, forecast_loss: str, forecast: float) -> Formula:
    risk, (if_wet, if_dry) = forecast_risk(rain, forecast_loss), _TEX[forecast_loss]
    wet, dry = map(tex, risk.costs([1, 0], forecast))
    terms = rf"{short(rain)} \times {wet} + {short(1 - rain)} \times {dry}"
    score = [r"f = \frac12 \log \frac{c}{1 - c}"] * (forecast_loss == "exponential")
    return Formula(
        *score,
        rf"E\,L = p\,{if_wet} + (1 - p)\,{if_dry}",
        rf"E\,L = {terms} = {tex(risk.at(forecast))}",
    )


def best_forecast(rain: float, forecast_loss: str) -> Answer:
    return Answer(forecast_risk(rain, forecast_loss).best, _reason(rain, forecast_loss))


VIEW = View(
    "chance",
    "Guess a chance",
    [
        Tile(
            [days, costs, expected],
            sentence,
            sliders=[FORECAST],
            controls=[LOSS, RAIN],
            layout="ac/bc/bc",
        )
    ],
    formula,
)
