"""The view of the confusion matrix and the ROC curve."""

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, dots, layer, line, text, tiles
from outofsample.live.words import count, fine_percent, short, strong, tex
from outofsample.stats.thresholds import ConfusionMatrix
from outofsample.studies.classification.threshold import Judged, classifier

from ..drawings import curves
from ..drawings.families import event, separation_note
from ..own_data import too_wide
from . import common

THRESHOLD = Slider(
    "threshold",
    "Threshold",
    (0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0),
    default=0.5,
    whole=False,
)
_CELLS = ("True negatives", "False positives", "False negatives", "True positives")
_TRUE, _PREDICTED = np.divmod(np.arange(4), 2)
_ROC_POINTS = 400


def _cells(found: ConfusionMatrix) -> list[int]:
    return [getattr(found, name.lower().replace(" ", "_")) for name in _CELLS]


def confusion_matrix(table: TableSource, threshold: float) -> Figure:
    found, levels = classifier(table), np.array(table.levels)
    held_out, training = (
        _cells(each.at(threshold)) for each in (found.cross_validated, found.training)
    )
    right, x, y = _TRUE == _PREDICTED, _PREDICTED, _TRUE
    marks = [
        tiles(x[right], y[right], looks.MUTED, "Right", side=0.96, alpha=0.12),
        tiles(x[~right], y[~right], looks.RESIDUAL, "Wrong", side=0.96, alpha=0.2),
        text(x, y - 0.28, _CELLS, looks.DATA, size=1.05),
        text(x, y, [f"{rows:,}" for rows in held_out], looks.DATA, size=2.1),
        *layer(
            "training",
            text(x, y + 0.29, [f"Training: {n:,}" for n in training], looks.TRAINING, size=1.0),
        ),
    ]
    return Figure(
        "Confusion matrix, cross-validated",
        Axis.named(table.levels, "Predicted"),
        Axis.named(table.levels, "What happened", downward=True),
        marks,
        lambda: {
            "what happened": levels[_TRUE],
            "predicted": levels[_PREDICTED],
            "cross-validated rows": held_out,
            "training rows": training,
        },
    )


def _roc(judged: Judged, threshold: float, look: Look, name: str, width: float) -> list[Mark]:
    shown, now = (
        curves.shown_rows(len(judged.roc.true_positive_rate), _ROC_POINTS),
        judged.at(threshold),
    )
    x, y = judged.roc.false_positive_rate[shown], judged.roc.true_positive_rate[shown]
    return [
        line(x, y, look, name, label=f"{name}: AUC {judged.roc.auc:.3f}", width=width, at=0.8),
        dots(1 - now.specificity, now.sensitivity, look, size=4 * width, tips=[name]),
    ]


def roc_curve(table: TableSource, threshold: float) -> Figure:
    found = classifier(table)
    both = {"Cross-validated": found.cross_validated, "Training": found.training}
    held_out = _roc(found.cross_validated, threshold, looks.CROSS_VALIDATION, "Cross-validated", 5)
    marks = [
        line([0, 0.6, 1], [0, 0.6, 1], looks.GUIDE, "Guessing", width=1.5, at=0.5),
        *layer("held out", *held_out),
        *layer("training", *_roc(found.training, threshold, looks.TRAINING, "Training", 2.5)),
    ]
    return Figure(
        "ROC curve",
        Axis("False positive rate", -0.03, 1.03, "percent"),
        Axis("True positive rate", -0.03, 1.13, "percent"),
        marks,
        lambda: {
            "series": [name for name, each in both.items() for _ in each.roc.true_positive_rate],
            "false positive rate": np.hstack(
                [each.roc.false_positive_rate for each in both.values()]
            ),
            "true positive rate": np.hstack(
                [each.roc.true_positive_rate for each in both.values()]
            ),
        },
    )


def _majority(table: TableSource) -> tuple[str, float]:
    """The commoner class, and the error rate of always naming it."""
    share = float(table.data.y.mean())
    return table.levels[share > 0.5], min(share, 1 - share)


def sentence(table: TableSource, threshold: float) -> str:
    found, (commoner, baseline) = classifier(table), _majority(table)
    now = found.cross_validated.at(threshold)
    said = (
        f"A threshold of {short(threshold)} finds {strong(fine_percent(now.sensitivity))} of "
        f"the {event(table)} rows, and wrongly flags "
        f"{strong(fine_percent(1 - now.specificity))} of the others. Its error rate is "
        f"{strong(fine_percent(now.error_rate))}; that of always saying “{commoner}” is "
        f"{fine_percent(baseline)}."
    )
    said += separation_note(table) * found.separated
    return said + common.one_class_note(table.data.y)


def formula(table: TableSource, threshold: float) -> Formula:
    now = classifier(table).cross_validated.at(threshold)
    tn, fp, fn, tp = _cells(now)
    return Formula(
        rf"\text{{true positive rate}} = \frac{{TP}}{{TP + FN}} = \frac{{{tp}}}{{{tp} + {fn}}}"
        f" = {tex(now.sensitivity)}",
        rf"\text{{false positive rate}} = \frac{{FP}}{{FP + TN}} = \frac{{{fp}}}{{{fp} + {tn}}}"
        f" = {tex(1 - now.specificity)}",
    )


def numbers(table: TableSource, threshold: float) -> Results:
    found = classifier(table)
    now = found.cross_validated.at(threshold)
    return {
        "true_positive_rate": now.sensitivity,
        "false_positive_rate": 1 - now.specificity,
        "cv_error_rate": now.error_rate,
        "training_error_rate": found.training.at(threshold).error_rate,
        "majority_error_rate": _majority(table)[1],
        "cv_auc": found.cross_validated.roc.auc,
        "training_auc": found.training.roc.auc,
    }


def code(table: TableSource, threshold: float) -> Results:
    X, y = table.data.X, table.data.y
    held_out = stats.cross_validate(
        stats.Logistic(),
        X,
        y,
        folds=min(10, table.group_count),
        groups=table.groups,
        rng=table.seed,
    )
    found = stats.confusion_matrix(y, held_out.predictions, threshold=threshold)
    return {
        "true_positive_rate": found.sensitivity,
        "false_positive_rate": 1 - found.specificity,
        "cv_error_rate": found.error_rate,
        "cv_auc": stats.roc(y, held_out.predictions).auc,
    }


def always_no(table: TableSource) -> str:
    return (
        f"Will a customer fail to pay? Always saying No is wrong for only "
        f"{fine_percent(_majority(table)[1])} of these {table.n:,}, yet it finds nobody who fails."
    )


def _how_many(table: TableSource, whom: str) -> str:
    error = fine_percent(classifier(table).cross_validated.at(0.5).error_rate)
    return f"Logistic regression is wrong for {error}. What share of {whom} does it find?"


def how_many_found(table: TableSource) -> str:
    return _how_many(table, "those who fail")


def share_found(table: TableSource) -> Answer:
    now = classifier(table).cross_validated.at(0.5)
    return Answer(
        100 * now.sensitivity,
        f"At 0.5 it finds {now.true_positives} of {now.true_positives + now.false_negatives}. "
        "A low error rate says little about a rare class.",
    )


def looks_good(table: TableSource) -> str:
    return (
        f"This logistic regression has {table.p} features and only {table.n} rows. On those rows "
        f"it looks excellent, with an AUC of {classifier(table).training.roc.auc:.2f}."
    )


def held_out_auc(table: TableSource) -> Answer:
    found = classifier(table)
    auc = found.cross_validated.roc.auc
    gap = found.training.roc.auc - auc
    return Answer(auc, f"The training AUC is {abs(gap):.2f} {'lower' if gap < 0 else 'higher'}.")


def always_the_other(table: TableSource) -> str:
    return (
        f"Always saying “{table.levels[0]:.26}” is wrong for {fine_percent(table.data.y.mean())} "
        f"of your {table.n:,} rows, and finds none of the {event(table)} rows."
    )


def how_many_events(table: TableSource) -> str:
    return _how_many(table, event(table))


def crossing(table: TableSource) -> str:
    return (
        f"The model says {event(table)} when the probability is above a {strong('threshold')}, "
        f"usually 0.5. This {strong('confusion matrix')} shows its two kinds of mistake in colour."
    )


def training_auc(table: TableSource) -> str:
    return (
        f"This logistic regression has {count(table.p, 'feature')}. On the {table.n:,} rows that "
        f"it was fitted to, its AUC is {classifier(table).training.roc.auc:.2f}."
    )


def refuses(table: TableSource) -> str:
    if table.real and table.p >= table.n - 1:
        return (
            f"{table.p:,} features separate any {table.n:,} rows, so the fit has no probabilities."
        )
    return too_wide(table, 100, "Logistic regression without a penalty")


VIEW = View(
    "threshold",
    "ROC curve",
    [Tile([confusion_matrix, roc_curve], sentence, sliders=[THRESHOLD])],
    formula,
    question="Which mistakes does a classifier make?",
    numbers=numbers,
    sampled=Sampled("cv_auc", "Cross-validated AUC", on_real_data=True),
    code=code,
    refuses=refuses,
    families=common.YES_NO,
    suitable_data={"table": "default"},
)
