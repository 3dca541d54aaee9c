"""A visit frozen at one moment: all that is needed to compute and lay out its screen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from outofsample.data.dataset import Dataset
from outofsample.data.sources import OWN, TABLE_LABELS, Source
from outofsample.experiment import DEFAULTS
from outofsample.live.content import Content
from outofsample.live.controls import Button, Control
from outofsample.live.lesson import Lesson, Part, Scene, View
from outofsample.live.parts import needs
from outofsample.live.shared import SHARED, SIMULATION
from outofsample.live.words import listing
from outofsample.stats.arrays import Undefined

from .frames import Sweep
from .story import Story, as_part

_METHODS = {"gaussian": "least squares", "binomial": "yes/no responses", "poisson": "counts"}
_RESPONSES = {"gaussian": "a measurement", "binomial": "a yes or no", "poisson": "a count"}


@dataclass(frozen=True)
class OwnData:
    data: Dataset
    kept: bool  # scenes run on it where they can
    why_not: str  # why this scene does not


@dataclass(frozen=True)
class Screen:
    lesson: Lesson
    view: View
    scene: Scene | None
    click: int  # how many steps into the scene
    values: Mapping[str, Any]  # of every setting, each within what its control offers
    preset: Mapping[str, Any]  # the same when the scene opened, or the starting ones
    departures: Mapping[str, Any]  # the settings that the visitor has changed since
    offers: Mapping[str, Any]  # each slider's steps and each choice's options
    sources: Mapping[str, Any]  # curve, table and learner
    told: Scene | None  # the scene in the words that fit this data
    own: OwnData | None  # once the visitor has any
    exported: bool = False  # there is no Python behind the page

    @property
    def place(self) -> tuple[str, str, str]:
        return self.lesson.name, self.view.name, self.scene.name if self.scene else ""

    @cached_property
    def story(self) -> Story | None:
        """The scene's, while its words hold. The browser keeps watch on the main sliders itself."""
        if not self.told or self.told.view != self.view.name or self.unserved:
            return None
        if self.own and self.shows_own_data and not self.lesson.speaks_of(self.own.data):
            return None
        offered = {control.name for control in (*self.view.controls, *self.shared_controls)}
        may_move = {*self.told.free, *(slider.name for slider in self.view.sliders)}
        left = (offered - may_move) & self.departures.keys()
        return None if left else Story(self.told, self.view)

    @cached_property
    def parts(self) -> dict[str, Part]:
        """The part that fills each slot of the page, in the order in which they are computed."""
        if self.unserved:
            return dict.fromkeys(("sentence-0", "formula"), as_part(self.complaint))
        story = self.story.parts if self.story else {}
        return self._view_parts | story | {"formula": self.view.formula}

    @cached_property
    def sweeps(self) -> dict[str, Sweep]:
        return {slot: self.sweep(part) for slot, part in self.parts.items()}

    @cached_property
    def shared_controls(self) -> list[Control]:
        """The shared settings that this view depends on, and does not show itself."""
        names: list[str] = []
        for source, simulation in SIMULATION.items():
            if self.uses(source):
                data = self.sources[source]
                settings = simulation if data.family == "gaussian" else simulation[:-1]  # no σ
                names += [source, *(settings if data.simulated else ())]
        if any(map(self._takes_holdout, self.used_sources)):
            names.append("holdout")
        names += [name for name in SHARED if self.uses(name) and name not in names]
        if self.unserved:
            return [SHARED[name] for name in self.unserved]
        on_view = {control.name for control in self.view.controls}
        return [SHARED[name] for name in names if name not in on_view | self._ignored]

    @cached_property
    def unserved(self) -> list[str]:
        """The sources in use that this view cannot serve."""
        return self._of_another_family or (self.used_sources if self.complaint else [])

    @property
    def used_sources(self) -> list[str]:
        return list(filter(self.uses, SIMULATION))

    @property
    def shows_own_data(self) -> bool:
        return any(self.values[source] == OWN for source in self.used_sources)

    @property
    def which_data(self) -> str:
        """The data on screen, and why if that is not the visitor's own."""
        names = dict.fromkeys(_described(self.sources[source]) for source in self.used_sources)
        shown = f"Data: {listing(names) if names else 'this view’s own example'}."
        if not self.own or self.shows_own_data:
            return shown
        switched_off = "“Keep my data” is off." if self.scene and not self.own.kept else ""
        return f"{shown} {self.own.why_not or switched_off}".rstrip()

    @cached_property
    def complaint(self) -> str:
        """Why this view cannot serve this data, if it cannot."""
        if not self._of_another_family:
            return self.call(self.view.refuses) if self.view.refuses else ""
        about = " and ".join(_METHODS[family] for family in self.view.families)
        kind = _RESPONSES[self.sources[self._of_another_family[0]].family]
        return f"This view is about {about} alone, and the response here is {kind}."

    def suitable_data(self) -> dict[str, Any]:
        """The settings that the view offers in place of those sources."""
        names = (name for source in self.unserved for name in (source, *SIMULATION[source]))
        return {name: DEFAULTS[name] for name in names} | dict(self.view.suitable_data)

    def uses(self, name: str) -> bool:
        if name in self._ignored:
            return False
        return name in self._needs or (name == "seed" and any(map(self.uses, SIMULATION)))

    def offered(self, control: Control | Button) -> bool:
        """A choice with one option, or a slider with one step, is no control."""
        offer = self.offers.get(control.name)
        if self.unserved:
            return control.name in self.unserved
        return control.name not in self._ignored and (offer is None or len(offer) > 1)

    def content(self, slot: str) -> Content:
        return self.show(self.parts[slot])

    def show(self, part: Part) -> Content:
        self._require_served()
        sweep = self.sweep(part)
        return sweep.content(sweep.place(self.values))

    def numbers(self) -> dict[str, Any]:
        self._require_served()
        results = self.call(self.view.numbers) if self.view.numbers else {}
        return {name: np.asarray(value).item() for name, value in results.items()}

    def call(self, function: Callable[..., Any]) -> Any:
        return function(**{name: self.argument(name) for name in needs(function)})

    def argument(self, name: str) -> Any:
        if name == "exported":
            return self.exported
        if name in self.sources:
            return self.sources[name]
        if name in self.values:
            return self.values[name]
        return self.offers[name.removesuffix("_steps")]

    def sweep(self, part: Part) -> Sweep:
        names = [name for name in needs(part) if name != "draft"]
        steps = {s.name: self.offers[s.name] for s in self.view.sliders if s.name in names}
        return Sweep(part, {n: self.argument(n) for n in names if n not in steps}, steps)

    def _takes_holdout(self, source: str) -> bool:
        """Whether it is real data that came without test rows."""
        if self.values[source] == OWN:
            return not self.own or self.own.data.y_test is None
        return not self.sources[source].simulated

    def _require_served(self) -> None:
        if self.unserved:
            raise Undefined(self.complaint)

    @property
    def _of_another_family(self) -> list[str]:
        return [s for s in self.used_sources if self.sources[s].family not in self.view.families]

    @cached_property
    def _view_parts(self) -> dict[str, Part]:
        slots: dict[str, Part] = {}
        for t, tile in enumerate(self.view.tiles):
            slots |= {f"figure-{t}-{i}": part for i, part in enumerate(tile.figures)}
            slots[f"sentence-{t}"] = tile.sentence
        return slots

    @cached_property
    def _needs(self) -> set[str]:
        return {name for part in self.view.parts for name in needs(part)}

    @cached_property
    def _ignored(self) -> set[str]:
        return set(self.call(self.view.ignores)) if self.view.ignores else set()


def _described(source: Source) -> str:
    if source.real is None:
        return "simulated"
    name = f"yours, {source.real.name}" if source.name == OWN else TABLE_LABELS[source.name]
    rows = f"{source.n:,} training and {source.test_rows:,} test rows"
    return f"{name} ({rows})" if source.test_rows else name
