"""The course's views and scenes, as a unit names and borrows them."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from outofsample.data.dataset import Dataset
from outofsample.experiment import Experiment
from outofsample.lessons import course
from outofsample.live.content import Formula
from outofsample.live.controls import Control
from outofsample.live.lesson import Scene, View
from outofsample.live.parts import needs
from outofsample.live.shared import SHARED, SIMULATION
from outofsample.live.unit import Unit
from outofsample.runtime.visit import Visit

SLIDE = View("words", "Words", [], lambda: Formula(r"\text{This step has no formula.}"))


@cache
def views() -> dict[str, View]:
    """By "lesson/view". Two lessons may give views the same name, so each gets a longer one."""
    return {
        f"{lesson.name}/{view.name}": replace(view, name=f"{lesson.name}.{view.name}", home=lesson)
        for lesson in course()
        for view in lesson.views
    }


@cache
def scenes() -> dict[str, tuple[Scene, View]]:
    """By "lesson/scene"."""
    found = {}
    for lesson in course():
        for scene in lesson.scenes:
            name, view = f"{lesson.name}/{scene.name}", views()[f"{lesson.name}/{scene.view}"]
            found[name] = replace(scene, view=view.name, borrowed=name), view
    return found


def visit_to(view: View, scene: Scene, data: Dataset | None = None) -> Visit:
    """At a unit that has this step alone."""
    unit = Unit("unit", "", "", [view], [replace(scene, name="step")], data=data)
    visit = Visit([unit], Experiment())
    visit.go()
    return visit


def name_of(view: View) -> str:
    return "/".join(view.name.split(".")[:2])


def only(view: View, figures: Collection[str]) -> View:
    """With just these of its figures, side by side."""
    if all(figure.__name__ in figures for figure in view.figures):
        return view
    tiles = []
    for tile in view.tiles:
        kept = [figure for figure in tile.figures if figure.__name__ in figures]
        if kept:
            tiles.append(
                tile if kept == list(tile.figures) else replace(tile, figures=kept, layout="")
            )
    return replace(view, name=".".join([view.name, *sorted(set(figures))]), tiles=tiles)


def controls(view: View) -> dict[str, Control]:
    """Every setting that a step with this view may name."""
    return (SHARED | view.home.controls | view.settings) if view.home else {}


def settings_used(view: View) -> list[str]:
    """Those of its settings that change something in it."""
    used = {name for part in view.parts for name in needs(part)}
    used |= {control.name for control in view.controls}
    for source, simulation in SIMULATION.items():
        used |= {*simulation, "holdout", "seed"} if source in used else set()
    return [name for name in controls(view) if name in used]
