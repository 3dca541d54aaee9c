"""The names, looks, controls and drawings of the searches, which the views share."""

from collections.abc import Sequence

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure
from outofsample.live.controls import Choice
from outofsample.live.marks import Mark, boxes, cursor, hline, note, text
from outofsample.live.parts import given
from outofsample.live.words import count, small_percent
from outofsample.studies.common.paths import available, chosen, path
from outofsample.studies.subsets.comparison import gaps

from ..categories import searched, term_word
from ..drawings.families import event, separation_note, wording
from ..drawings.records import by_column

NAMES = {"best": "Best", "forward": "Forward", "backward": "Backward", "floating": "Floating"}
LOOKS = {
    "best": looks.BEST,
    "forward": looks.FORWARD,
    "backward": looks.BACKWARD,
    "floating": looks.FLOATING,
}
RSS_LABEL = "RSS (residual sum of squares)"
_DEFINITIONS = {
    "gaussian": r"\sum_i (y_i - \hat y_i)^2",
    "binomial": r"-2\sum_i \log \hat P(y_i)",
    "poisson": r"2\sum_i \big(y_i \log(y_i/\hat y_i) - y_i + \hat y_i\big)",
}


@given(searched)
def _rival_options(table: TableSource) -> dict[str, str]:
    searches = available(table)[1:]
    both = {"both": "Forward and backward"} if {"forward", "backward"} <= {*searches} else {}
    return {search: NAMES[search] for search in searches} | both


RIVAL = Choice("rival", "Compare with", _rival_options, default="forward")


def rivals(rival: str) -> tuple[str, ...]:
    return ("forward", "backward") if rival == "both" else (rival,)


def feature_names(table: TableSource) -> dict[str, str]:
    return table.data.label_of


@given(searched)
def term_names(table: TableSource) -> dict[str, str]:
    return table.term_labels


def subset_name(features: Sequence[str]) -> str:
    return " + ".join(features) or "No features"


def fit_label(table: TableSource) -> str:
    if table.family == "binomial":
        return f"Deviance in predicting {event(table)}"
    return RSS_LABEL if table.family == "gaussian" else "Poisson deviance"


def predicting(table: TableSource) -> str:
    """To end a title with, where the response has an event to name."""
    return f", predicting {event(table)}" if table.family == "binomial" else ""


def fit_word(table: TableSource) -> str:
    """What the searches rank subsets by: RSS or deviance."""
    return wording(table).total_loss


def fit_tex(table: TableSource) -> str:
    return rf"\text{{{fit_word(table)}}}"


def fit_definition(table: TableSource) -> str:
    return rf"{fit_tex(table)} = {_DEFINITIONS[table.family]}"


def separation(table: TableSource, search: str, size: int) -> str:
    """A sentence to append, if this subset's fit is separated."""
    return separation_note(table) if path(table, search).separated[size] else ""


def rss_numbers(table: TableSource, size: int) -> dict[str, float | str]:
    paths = (path(table, search) for search in available(table))
    return {f"{found.search}_{found.measure}": found.deviance[size] for found in paths}


def feature_numbers(table: TableSource, size: int) -> dict[str, float | str]:
    return {f"{s}_features": ", ".join(chosen(table, s, size)) for s in available(table)}


def size_axis(table: TableSource, label: str = "") -> Axis:
    return Axis.counting(label or size_label(table), 0, table.largest_size)


def size_label(table: TableSource) -> str:
    if table.largest_size < min(table.term_count, table.n - 1):
        offered = count(table.term_count, term_word(table))
        return f"Subset size (stopping at {table.largest_size} of {offered})"
    if table.whole:
        return "Subset size (a whole category counts as 1)"
    return "Subset size (number of features)"


def extra_rss_figure(title: str, table: TableSource, size: int, searches: Sequence[str]) -> Figure:
    """A row of bars for each search, all on one scale, with the tallest of each row numbered."""
    found, x = gaps(table), size_axis(table, "Subset size")
    shares = {search: found.shares[search] for search in searches}
    tallest = max(each.max() for each in shares.values())
    marks: list[Mark | None] = [cursor(size)]
    for row, (search, extra) in enumerate(shares.items()):
        look, floor, missed = LOOKS[search], row + 0.4, np.flatnonzero(extra)
        marks.append(hline(floor, looks.MUTED, width=1))
        if not len(missed):
            marks.append(text((x.low + x.high) / 2, row, ["no miss here"], look))
            continue
        # The least height keeps a tiny miss in sight.
        tops = floor - np.maximum(0.62 * extra / tallest, 0.02)
        tips = [f"{small_percent(extra[d])} at size {d}" for d in missed]
        marks += [
            boxes(missed - 0.4, missed + 0.4, floor, tops[missed], look, NAMES[search], tips=tips),
            note(int(extra.argmax()), tops.min(), small_percent(extra.max()), look),
        ]
    loss = fit_word(table)
    measure = f"Extra {loss}, as a share of the " + ("total" if found.of_total else f"best {loss}")
    rows = [(NAMES[s], d, share) for s, extra in shares.items() for d, share in enumerate(extra)]
    return Figure(
        title + ", as a share of the total" * found.of_total,
        x,
        Axis.named([NAMES[search] for search in searches], downward=True),
        marks,
        data=lambda: by_column(["Search", "Subset size", measure], rows),
    )
