"""Another version of a lesson or unit: other samples, told only in words that hold for them."""

from dataclasses import replace
from typing import Any

from outofsample.experiment import Experiment
from outofsample.live.controls import Numbers
from outofsample.live.lesson import Scene

from .keeping import for_any_data
from .screen import Screen
from .story import as_part
from .visit import Visit


def version(visit: Visit, seed: int) -> tuple[Visit, list[str]]:
    """The same place in that version, and the titles of the scenes that no version changes."""
    lesson, now = visit.lesson, visit.experiment
    redrawn = [_redrawn(visit.copy(), scene, seed) for scene in lesson.scenes]
    pairs = list(zip(redrawn, lesson.scenes, strict=True))
    other = Visit(
        [replace(lesson, scenes=[new or old for new, old in pairs])],
        Experiment(data=now.own_data, **now.settings() | {"seed": seed}),
    )
    other.go(view=visit.view.name, scene=visit.scene.name if visit.scene else "")
    slides = {view.name for view in lesson.views if not view.tiles}
    return other, [old.title for new, old in pairs if not new and old.view not in slides]


def other_examples(screen: Screen, seed: int) -> dict[str, Any]:
    """Other values for the hand-made examples on screen, where the scene leaves them open."""
    home = screen.view.home or screen.lesson
    return {
        name: control.another(seed)
        for name, control in home.controls.items()
        if isinstance(control, Numbers) and control.another and screen.uses(name)
        if screen.scene and name in screen.scene.free
    }


def _redrawn(visit: Visit, scene: Scene, seed: int) -> Scene | None:
    visit.go(scene=scene.name)
    screen = visit.screen()
    changes = {k: v for k, v in other_examples(screen, seed).items() if k not in scene.settings}
    if screen.uses("seed"):
        changes["seed"] = seed
    redrawn = replace(scene, settings={**scene.settings, **changes})
    if not changes:
        return None
    if visit.lesson.is_lecturers(scene):
        # A lecturer who names the seed, or the right choice, has that sample in mind.
        is_meant = "seed" in scene.settings or (scene.question and scene.question.choices)
        return None if is_meant else redrawn
    if screen.shows_own_data or changes.keys() <= {*scene.free}:
        return redrawn
    is_real = screen.used_sources and all(screen.sources[s].real for s in screen.used_sources)
    if not (scene.neutral and (is_real or scene.any_seed)) or scene.neutral_settings:
        return None
    trial = visit.trial(scene.view, redrawn.settings)
    told = for_any_data(redrawn, trial)
    return (
        None if trial.call(as_part(scene.stays)) or (scene.question and not told.question) else told
    )
