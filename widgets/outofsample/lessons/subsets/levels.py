"""The view of how dropping an indicator merges its level with the reference."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from outofsample import stats
from outofsample.data.sources import WIDE, TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Choice
from outofsample.live.lesson import EVERY_FAMILY, Question, Results, Scene, Step, Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, boxes, dots, hline, layer, note, text, tiles, vline
from outofsample.live.parts import given
from outofsample.live.shared import seed_of_real_table
from outofsample.live.words import count, listing, strong, tex
from outofsample.stats.arrays import Undefined
from outofsample.studies.subsets.references import Pick, bic_pick, several_levels, shown_levels

from ..drawings.families import separation_note
from ..drawings.records import by_column
from .features import YES_OR_NO
from .searches import fit_tex

_OWN, _MERGED = looks.FIT, Look("orange", marker="square")
_WHOLE = "Any, as a whole"


def _categories(table: TableSource) -> dict[str, str]:
    return {name: name for name in several_levels(table)} or {"": "None"}


CATEGORY = Choice("category", "Category", _categories)


def _references(table: TableSource, category: str) -> dict[str, str]:
    name = CATEGORY.settle(category, _categories(table))
    return {level: level for level in shown_levels(table, name)} if name else {"": "None"}


REFERENCE = Choice("reference", "Reference level", _references)


@dataclass(frozen=True)
class Coding:
    """A category with one reference level, and what BIC picks then."""

    table: TableSource
    category: str
    reference: str

    @property
    def levels(self) -> list[str]:
        return shown_levels(self.table, self.category)

    @property
    def pick(self) -> Pick:
        return bic_pick(self.table, self.category, self.reference, False)

    @property
    def whole(self) -> Pick:
        return bic_pick(self.table, self.category, self.reference, True)

    @property
    def merged(self) -> list[str]:
        return [each for each in compress(self.levels, ~self.pick.own) if each != self.reference]

    @property
    def alternatives(self) -> list["Coding"]:
        return [Coding(self.table, self.category, level) for level in self.levels]

    @property
    def shown(self) -> str:
        """To end a title with, where some levels are left out of the picture."""
        every = len(several_levels(self.table)[self.category].levels) + 1
        return f" ({len(self.levels)} of {every} levels)" * (len(self.levels) < every)


@given(Coding)
def level_effects(now: Coding) -> Figure:
    pick, rows, table = now.pick, np.arange(len(now.levels)), now.table
    if pick.separated:
        raise Undefined("Some coefficients have no finite value." + separation_note(table))
    merged, at = np.isin(now.levels, now.merged), now.levels.index(now.reference)
    joined = f"Merged with {now.reference}"
    marks = [
        vline(0, looks.GUIDE),
        dots(pick.full_effects, rows, looks.DATA, "All features", size=17, hollow=True),
        note(0, at, "Reference", looks.DATA),
        *layer(
            "merged",
            dots(pick.effects[pick.own], rows[pick.own], _OWN, "BIC’s model", size=11),
            dots(pick.effects[merged], rows[merged], _MERGED, joined, size=12),
        ),
    ]
    scale = {"gaussian": table.data.y_label, "binomial": "log odds", "poisson": "log mean"}
    # A little beyond 0 on both sides, so that the marks there are seen whole.
    reach = np.abs(pick.full_effects).max() * np.array([-0.1, 0.1])
    label = f"Difference in {scale[table.family]}"
    x = Axis.around(label, pick.full_effects, pick.effects, reach, pad=0.12)
    columns = {"Level": now.levels, "All features": pick.full_effects, "BIC’s model": pick.effects}
    title = f"Levels of {now.category}, compared with {now.reference}{now.shown}"
    return Figure(title, x, Axis.named(now.levels, downward=True), marks, data=lambda: columns)


def _row(row: int, pick: Pick, base: int | None) -> list[Mark]:
    """A cell for each level, then the size of the model."""
    levels = np.arange(len(pick.own))
    # As a whole, a category that is in the model tells all of its levels apart.
    own = pick.own if base is not None else np.full(len(levels), pick.own.any())
    merged = levels[~own & (levels != base)]
    marks = [
        tiles(levels[own], row, _OWN, "Kept apart", side=0.8, alpha=0.3),
        tiles(merged, row, _MERGED, "Merged", side=0.8),
        text(merged, row, ["="] * len(merged), looks.DATA, size=1.2),
        text(len(levels) - 0.4, row, [count(pick.features, "feature")], looks.DATA, align="left"),
    ]
    if base is None:
        return marks
    look = _MERGED if len(merged) else _OWN
    reference = tiles(base, row, look, "Reference", side=0.8, alpha=0.85 if len(merged) else 0.3)
    return [*marks, reference, text(base, row, ["ref"], looks.DATA)]


@given(Coding)
def merged_by_reference(now: Coding) -> Figure:
    levels, at = now.levels, now.levels.index(now.reference)
    last, right = len(levels), 1.33 * len(levels) + 0.3
    picks = {each.reference: each.pick for each in now.alternatives}
    marks = [boxes(-0.55, right, at - 0.5, at + 0.5, looks.MUTED, alpha=0.12)]
    for row, pick in enumerate(picks.values()):
        marks += _row(row, pick, row)
    marks += layer("whole", hline(last - 0.5, looks.MUTED), *_row(last, now.whole, None))
    rows = [
        (reference, level, bool(own), pick.features)
        for reference, pick in picks.items()
        for level, own in zip(levels, pick.own, strict=True)
    ]
    rows += [(_WHOLE, level, bool(now.whole.own.any()), now.whole.features) for level in levels]
    across, down = Axis.named(levels), Axis.named([*levels, _WHOLE], downward=True)
    return Figure(
        f"Levels that BIC merges (=){now.shown}",
        Axis("", -0.55, right, ticks=across.ticks),
        Axis("Reference level", down.low, down.high, ticks=down.ticks),
        marks,
        data=lambda: by_column(["Reference", "Level", "Kept apart from it", "Features"], rows),
    )


@given(Coding)
def sentence(now: Coding) -> str:
    merges = f"merges {strong(listing(now.merged, 3))} with it"
    if not now.merged:
        merges = "merges none of these levels with it"
    whole = "stays in" if now.whole.own.any() else "is left out"
    return (
        f"With {now.reference} as the reference, BIC keeps "
        f"{strong(count(now.pick.features, 'feature'))}, and {merges}. As a whole, "
        f"“{now.category}” {strong(whole)} and BIC keeps {strong(now.whole.features)}, whatever "
        "the reference." + " The search is forward selection." * (now.pick.search == "forward")
    )


@given(Coding)
def formula(now: Coding) -> Formula:
    fit = fit_tex(now.table)
    return Formula(
        r"\beta_{\text{level}} = 0 \iff \text{the level is merged with the reference}",
        rf"\text{{level by level: }} d = {now.pick.features},\ {fit} = {tex(now.pick.deviance, 4)}",
        rf"\text{{as a whole: }} d = {now.whole.features},\ {fit} = {tex(now.whole.deviance, 4)}",
    )


@given(Coding)
def numbers(now: Coding) -> Results:
    merged = ", ".join(now.merged)
    return {"pick": now.pick.features, "merged_levels": merged, "whole_pick": now.whole.features}


def code(table: TableSource, category: str, reference: str) -> Results:
    X, y, family = table.data.X.copy(), table.data.y, table.family
    (coded,) = (each for each in table.data.categories if each.name == category)
    if reference != coded.reference:  # its indicator gives way to the old reference's
        X[:, coded.columns[coded.levels.index(reference)]] = 1 - X[:, coded.columns].sum(axis=1)
    picks = {}
    for name, terms in {"pick": None, "whole_pick": table.data.terms}.items():
        if table.p <= (25 if family == "gaussian" else 15):
            found = stats.best_by_columns(X, y, family=family, terms=terms)
        else:  # best subset can be slow
            found = stats.forward(X, y, family=family, terms=terms)
        # BIC charges for each coefficient, however the columns move.
        bic = stats.criteria.bic(found.deviance, found.d, table.n, family=family, y=y)
        picks[name] = int(found.d[bic.argmin()])
    return {**picks}


def refuses(table: TableSource) -> str:
    if not several_levels(table):
        return "This view needs a category with three levels or more, and this data has none."
    if table.p > (most := min(WIDE, table.n - 2)):
        return (
            f"This view repeats a search for each reference level. With {table.n:,} rows it takes "
            f"up to {most} features, and there are {table.p:,}."
        )
    return ""


@given(Coding)
def same_model(now: Coding) -> Answer:
    other = Coding(now.table, now.category, "Cadillac")
    same = other.pick.features == now.pick.features and np.isclose(
        other.pick.deviance, now.pick.deviance
    )
    return Answer(
        "Yes" if same else "No",
        f"BIC keeps {strong(now.pick.features)} features with {now.reference} as the reference, "
        f"and {strong(other.pick.features)} with {other.reference}.",
    )


VIEW = View(
    "levels",
    "Categories",
    [
        Tile(
            [level_effects, merged_by_reference],
            sentence,
            controls=[CATEGORY, REFERENCE],
            layout="aaaaabbbbbb",
        )
    ],
    formula,
    question="Should a category’s levels be selected one by one?",
    numbers=numbers,
    code=code,
    ignores=seed_of_real_table,
    families=EVERY_FAMILY,
    suitable_data={"table": "cars"},
    refuses=refuses,
)

SCENE = Scene(
    "categories",
    "Categories: whole or by level",
    "levels",
    {"table": "cars"},
    "A car’s make has six levels. Five are compared with Saturn, the reference level, by an "
    "indicator: a 0–1 feature.",
    Question(
        "Make Cadillac the reference instead. The cars are the same. Does BIC pick the same model?",
        same_model,
        YES_OR_NO,
    ),
    steps=[
        Step(
            "BIC drops the indicators of Chevy and Pontiac. That sets their difference to 0: it "
            "merges them with Saturn.",
            ["merged"],
            neutral="BIC may drop some of the indicators. That sets their difference to 0: it "
            "merges those levels with the reference.",
        ),
        Step(
            "Each row tries another reference. A level can merge only with the reference, and no "
            "make is priced like Cadillac.",
            [merged_by_reference],
            reveals=True,
            neutral=Step(
                "Each row tries another reference. A level can merge only with the reference, so "
                "the model that BIC picks may depend on it.",
                [merged_by_reference],
            ),
        ),
        Step(
            "Or add and drop all its indicators together. Then the reference does not matter.",
            ["whole", CATEGORY, REFERENCE],
            neutral=True,
        ),
    ],
    neutral="A category has several levels, and one is the reference level. Every other level gets "
    "an indicator, a feature of 0s and 1s, which compares it with the reference.",
)
