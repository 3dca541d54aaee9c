"""What `outofsample check` prints: a unit's steps, and all that a step may name."""

import json
from collections.abc import Iterator, Mapping
from textwrap import fill

from outofsample.experiment import Experiment
from outofsample.lessons import course
from outofsample.live.controls import Numbers, Ticks, as_text
from outofsample.live.lesson import Scene, View
from outofsample.live.unit import Unit
from outofsample.live.words import count, short
from outofsample.runtime.screen import Screen
from outofsample.runtime.visit import Visit
from outofsample.wording import hint

from . import views
from .building import read
from .words import shown


def unit(name: str) -> Iterator[str]:
    played = read(name)
    visit = Visit([played], Experiment())
    for number, scene in enumerate(played.scenes, 1):
        visit.go(scene=scene.name)
        what = views.name_of(visit.view) if visit.view.tiles else "words"
        screen = visit.screen()
        yield f"{number:3}  {scene.title}  ({scene.borrowed or what}{_whose(screen, played)})"
        if visit.view.tiles and not scene.borrowed:
            settings = {name: screen.values[name] for name in views.settings_used(visit.view)}
            for kind, values in (("settings", settings), ("numbers", screen.numbers())):
                listed = ", ".join(f"{name}={shown(value)}" for name, value in values.items())
                yield _wrapped(f"{kind}: {listed or 'none'}", 7, 9)
    yield from played.notes
    minutes = sum(scene.minutes or 0 for scene in played.scenes)
    length = f", {short(minutes)} minutes" if minutes else ""
    yield f"{name} has no mistakes: {count(len(played.scenes), 'step')}{length}."


def _whose(screen: Screen, played: Unit) -> str:
    """A step has to ask for the unit's [data], which is easily forgotten."""
    if played.data is None or not screen.used_sources:
        return ""
    return ", on your data" if screen.shows_own_data else ", on built-in data"


def of_course(name: str) -> Iterator[str]:
    """A view in full, the view of a scene, or the views and scenes of one lesson or all."""
    lessons = [lesson for lesson in course() if name in ("", lesson.name)]
    if name in views.views():
        view = views.views()[name]
        yield from _view(view, Scene("step", "", view.name, view.suitable_data, ""))
    elif name in views.scenes():
        scene, view = views.scenes()[name]
        yield f'scene = "{name}"  {scene.title}. It opens this view with the settings below.'
        yield from _view(view, scene)
    elif not lessons:
        known = [*(lesson.name for lesson in course()), *views.views(), *views.scenes()]
        raise ValueError(
            f"“{name:.60}” is no lesson or view, and a unit’s name ends in .toml. "
            + hint(name, known)
        )
    for lesson in lessons:
        yield lesson.label
        yield from (f'  scene = "{lesson.name}/{s.name}"  # {s.title}' for s in lesson.scenes)
        yield from (f'  view = "{lesson.name}/{v.name}"  # {v.label}' for v in lesson.views)


def _view(view: View, scene: Scene) -> Iterator[str]:
    visit = views.visit_to(view, scene)
    screen = visit.screen()
    yield f'view = "{views.name_of(view)}"  {view.label}. {view.question}'
    yield "\nsettings (other data may offer other values)"
    for name in views.settings_used(view):
        setting = f"{name} = {json.dumps(screen.values[name], ensure_ascii=False)}"  # as in TOML
        yield _wrapped(f"{setting:24} {visit.controls[name].label}: {_takes(screen, name)}", 2, 27)
    yield "\nnumbers, with these settings (other data may have others)"
    yield from (f"  {f'{{{name}}}':24} {shown(value)}" for name, value in screen.numbers().items())
    yield "\nfigures"
    yield _wrapped(", ".join(figure.__name__ for figure in view.figures), 2, 2)


def _takes(screen: Screen, name: str) -> str:
    control, offer = views.controls(screen.view)[name], screen.offers.get(name)
    if isinstance(offer, Mapping):
        options = control.offer if isinstance(control.offer, Mapping) else offer  # with "own"
        names = ", ".join(option or '""' for option in options) or "those that the data has"
        return f"{'a list from' if isinstance(control, Ticks) else 'one of'} {names}"
    if offer:
        return f"from {as_text(offer[0])} to {as_text(offer[-1])}"
    return "a list of numbers" if isinstance(control, Numbers) else "a whole number"


def _wrapped(text: str, first: int, later: int) -> str:
    return fill(" " * first + text, 100, subsequent_indent=" " * later, break_on_hyphens=False)
