"""The view of how integer programming reaches hundreds of features."""

from math import comb

import numpy as np

from outofsample import stats
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import Question, Results, Scene, Step, Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import band, boxes, dots, layer, line, note, text
from outofsample.live.words import fine_percent, number, short, strong, tex
from outofsample.studies.subsets.proof import (
    MOST_FEATURES,
    MOST_WORK,
    SIZE,
    closing,
    rss_range,
)

from ..drawings.records import by_column

FEATURES = Slider("proof_p", "Features p", range(50, MOST_FEATURES + 1, 50), default=150)
_BOUND = Look("orange", looks.DASHED, "square")
_WORK = "Work, in forward searches"
_FINDING, _PROVING = "Finding it", "Proving it"


def _searches(work: float) -> str:
    return short(round(work))


def closing_gap(seed: int, proof_p: int) -> Figure:
    run, (lowest, highest) = closing(seed, proof_p), rss_range(seed)
    # Each value holds until the next step of the search.
    work, rss, bound = run.work.repeat(2)[1:], run.rss.repeat(2)[:-1], run.bound.repeat(2)[:-1]
    end = work[-1], rss[-1]
    marks = [
        *layer(
            "bound",
            band(work, bound, rss, looks.MUTED, "Gap", label=False, alpha=0.15),
            note(np.sqrt(work[:2].prod()), (bound[0] + rss[0]) / 2, "Gap", looks.MUTED),
            line(work, bound, _BOUND, "Lower bound", at=0.3, width=3),
        ),
        *layer(
            "ending",
            dots(*end, looks.PICK, "Proved best", size=18) if run.proved else None,
            None if run.proved else note(*end, "Stopped: not proved", looks.DATA),
        ),
        line(work, rss, looks.BEST, "Best so far", at=0.1, width=3),
        dots(1, rss[0], looks.FORWARD, "Forward search", size=14),
    ]
    columns = {_WORK: run.work, "Best so far": run.rss, "Lower bound": run.bound}
    return Figure(
        f"Integer programming: choosing {SIZE} of {proof_p} features",
        Axis(f"{_WORK} (log scale)", 0.85, 1.5 * MOST_WORK, "log"),
        Axis.around("RSS", lowest, highest),
        marks,
        data=lambda: columns,
    )


def finding_and_proving(seed: int, proof_p: int) -> Figure:
    run = closing(seed, proof_p)
    unfinished = "" if run.proved else "more than "
    rows = [
        (_FINDING, looks.BEST, run.found_after, ""),
        (_PROVING, _BOUND, run.work[-1], unfinished),
    ]
    marks = []
    for row, (name, look, work, more) in enumerate(rows):
        marks += [
            boxes(0, work, row, row + 0.3, look, name),
            text(0, row - 0.14, [f"{name}: {more}{_searches(work)}"], look, align="left", size=1.1),
        ]
    return Figure(
        "Where the work goes",
        Axis(_WORK, 0, 1.1 * MOST_WORK),
        Axis("", 1.7, -0.6, ticks=()),
        marks,
        data=lambda: by_column(["Task", _WORK], [(name, work) for name, _, work, _ in rows]),
    )


def sentence(seed: int, proof_p: int) -> str:
    run = closing(seed, proof_p)
    found = (
        f"The search finds an RSS of {strong(run.rss[-1])} after the work of about "
        f"{strong(_searches(run.found_after))} forward searches."
    )
    if round(run.found_after) == 1:
        found = f"The search finds an RSS of {strong(run.rss[-1])} at once."
    if run.proved:
        return f"{found} Proving that no subset beats it takes {strong(_searches(run.work[-1]))}."
    return (
        f"{found} It is stopped at {MOST_WORK} without a proof, but no subset’s RSS is more than "
        f"{strong(fine_percent(run.gap))} lower."
    )


def formula(seed: int, proof_p: int) -> Formula:
    run = closing(seed, proof_p)
    return Formula(
        rf"\min \text{{RSS}}(\beta) \text{{ with }} \beta_j = 0 \text{{ unless }} z_j = 1,\ "
        rf"z_j \in \{{0, 1\}},\ \textstyle\sum_j z_j = {SIZE}",
        rf"{tex(run.bound[-1], 4)} \le \text{{lowest RSS}} \le {tex(run.rss[-1], 4)}",
    )


def numbers(seed: int, proof_p: int) -> Results:
    run = closing(seed, proof_p)
    found = {"rss_so_far": run.rss[-1], "lower_bound": run.bound[-1], "gap_percent": 100 * run.gap}
    proof = {"work_to_prove": run.work[-1]} if run.proved else {}
    return {"forward_rss": run.rss[0], **found, "work_to_find": run.found_after, **proof}


def code(seed: int, proof_p: int) -> Results:
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(500, 250))
    # The first eight features matter in pairs: weak alone, strong together.
    X[:, 1:8:2] = 0.9 * X[:, :8:2] + 0.44 * X[:, 1:8:2]
    y = 0.6 * (X[:, :8:2] - X[:, 1:8:2]).sum(1) + rng.normal(size=500)
    # How far this gets depends on the computer. Give it longer, and more sizes are proved.
    found = stats.best_subset(X[:, :proof_p], y, max_size=8, time_limit=1)
    print(found.rss[8], found.lower_bound[8], found.proved[8])
    return {"forward_rss": stats.forward(X[:, :proof_p], y, max_size=8).rss[8]}


def opening(proof_p: int) -> str:
    return (
        f"We want the best {SIZE} of {proof_p} features: one of "
        f"{number(float(comb(proof_p, SIZE)), 2)} subsets. Stepwise searches, and swapping one "
        "feature for another, soon find a good one."
    )


def longer(seed: int, proof_p: int) -> Answer:
    run = closing(seed, proof_p)
    return Answer(
        _PROVING if run.work[-1] > 2 * run.found_after else _FINDING,
        f"Finding it takes the work of {strong(_searches(run.found_after))} forward searches, and "
        f"proving it takes {'more than ' * (not run.proved)}{strong(_searches(run.work[-1]))}.",
    )


VIEW = View(
    "proof",
    "Proof",
    [Tile([closing_gap, finding_and_proving], sentence, sliders=[FEATURES], layout="aaaaabb")],
    formula,
    question="Can we find the best subset among hundreds of features?",
    numbers=numbers,
    code=code,
)

SCENE = Scene(
    "hundreds",
    "Hundreds of features",
    "proof",
    {"seed": 5},
    opening,
    Question(
        "Which takes more work: finding the best subset, or proving that it is the best?",
        longer,
        [_FINDING, _PROVING],
    ),
    steps=[
        Step(
            "Integer programming gives each feature a switch: 0 is out, 1 is in. Allowing "
            "fractions gives an easy problem, whose RSS no subset can beat: a lower bound.",
            ["bound"],
            reveals=True,
        ),
        Step(
            "Fixing switches, branch by branch, raises the bound. When it meets the best so far, "
            "that subset is proved best. Finding is quick; proving is slow.",
            ["ending", finding_and_proving],
        ),
        Step(
            "With more features, we may stop before the two meet. The subset is then not proved "
            "best, but the gap says how much better any other could be.",
            [FEATURES],
            sets={"proof_p": MOST_FEATURES},
        ),
    ],
    stays="This scene needs hundreds of features, so it simulates them.",
)
