"""The view of AIC's penalty as the optimism of training deviance."""

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import cursor, layer, line
from outofsample.live.words import fine_percent, strong, tex, with_margin
from outofsample.studies.classification import optimism as study
from outofsample.studies.classification.degrees import DEGREES
from outofsample.studies.common.monte_carlo import Simulated

from ..answers import one_of_three
from ..drawings import curves
from ..drawings.families import refits_note
from ..drawings.margins import margin_whiskers
from . import common

ROWS = Slider("rows", "Rows n", (20, 40, 60, 100, 200, 400), default=200)
FEW, ASKED = 40, 5  # the rows and the degree of the scene's question
_DRAFT_SAMPLES = 20
_NEAR = 1.25  # times the penalty


def _found(curve: CurveSource, rows: int, degree: int, draft: bool = False) -> study.Optimism:
    return study.optimism(curve, rows, _DRAFT_SAMPLES if draft else study.MOST_SAMPLES)[degree]


def _penalty(degree: int) -> int:
    return 2 * (degree + 1)


def optimism_by_degree(curve: CurveSource, rows: int, degree: int, draft: bool) -> Figure:
    found = Simulated.joined([_found(curve, rows, each, draft).total for each in DEGREES])
    penalties = [_penalty(each) for each in DEGREES]
    marks = [
        cursor(degree),
        *layer("penalty", line(DEGREES, penalties, looks.AIC, "AIC’s penalty", width=3, at=0.8)),
        margin_whiskers(DEGREES, found, looks.OPTIMISM),
        *curves.error_curve(DEGREES, found.mean, degree, looks.OPTIMISM, "Optimism", at=0.3),
    ]
    up = Axis("Optimism of the total deviance", 0, 4 * penalties[-1])
    return Figure(f"Mean optimism with {rows} rows", common.DEGREE_AXIS, up, marks)


def most_overfitted(curve: CurveSource, rows: int, degree: int, draft: bool) -> Figure:
    found = _found(curve, rows, degree, draft)
    name = "Separated fit" if found.worst_is_separated else "Fit"
    marks = [
        curves.truth(curve),
        line(curve.grid, found.worst_fit, looks.FIT, name, width=3.5, at=0.5),
        *common.responses(curve, found.worst_x, found.worst_y),
    ]
    return Figure(
        f"The most optimistic degree {degree} fit",
        Axis.around(curve.x_label, curve.grid, pad=0.025),
        common.probability_axis(curve),
        marks,
        lambda: {
            "input": curve.grid,
            "fitted probability": found.worst_fit,
            "true probability": curve.truth(curve.grid),
        },
    )


def sentence(curve: CurveSource, rows: int, degree: int, draft: bool) -> str:
    found = _found(curve, rows, degree, draft)
    said = (
        f"At degree {degree}, training deviance is too low by "
        f"{with_margin(found.total.mean, found.total.margin)} on average. AIC adds "
        f"{strong(_penalty(degree))}"
    )
    if found.total.mean > _NEAR * _penalty(degree):
        said += f", which is {strong('too little')}."
    else:
        said += ", which is about right." if found.total.high > _penalty(degree) / _NEAR else "."
    if found.separated:
        said += f" In {fine_percent(found.separated)} of samples the classes are separated."
    return said + refits_note("sample", capped=found.capped)


def formula(curve: CurveSource, rows: int, degree: int, draft: bool) -> Formula:
    mean = tex(float(_found(curve, rows, degree, draft).total.mean))
    return Formula(
        r"\text{mean optimism} = E(\text{in-sample} - \text{training deviance})" f" = {mean}",
        rf"\text{{AIC}} = \text{{training deviance}} + 2(d + 1)"
        rf" = \text{{training deviance}} + {_penalty(degree)}",
    )


def numbers(curve: CurveSource, rows: int, degree: int) -> Results:
    found = _found(curve, rows, degree)
    return {
        "optimism": float(found.total.mean),
        "penalty": _penalty(degree),
        "separated_share": found.separated,
    }


def ignores() -> tuple[str, ...]:
    return ("n",)


VERDICTS = ("Too small", "About right", "Too large")


def with_few_rows(curve: CurveSource) -> Answer:
    total, penalty = _found(curve, FEW, ASKED).total, _penalty(ASKED)
    return Answer(
        one_of_three(VERDICTS, first=total.low > penalty, last=total.high < penalty),
        f"At degree {ASKED} the optimism is about {strong(round(float(total.mean)))}, and AIC "
        f"adds only {penalty}.",
    )


VIEW = View(
    "aic",
    "AIC",
    [Tile([optimism_by_degree, most_overfitted], sentence, sliders=[ROWS, common.CURVE_DEGREE])],
    formula,
    question="When does AIC correct the deviance by enough?",
    numbers=numbers,
    sampled=Sampled(
        "optimism",
        "Simulated optimism of the deviance",
        theory="penalty",
        theory_label="AIC’s penalty",
    ),
    ignores=ignores,
    families=common.YES_NO,
    suitable_data=common.SINE | {"degree": 3},
)
