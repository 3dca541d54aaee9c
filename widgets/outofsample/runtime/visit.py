"""Where one visitor is in the course, and the settings that belong to single lessons."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from outofsample.data.dataset import Dataset
from outofsample.data.sources import OWN
from outofsample.experiment import DEFAULTS, SETTINGS, Experiment
from outofsample.live.controls import Choice, Control, Slider, as_text, describe, whole_number
from outofsample.live.lesson import Lesson, Scene, find
from outofsample.live.parts import call
from outofsample.live.shared import SHARED, SIMULATION, SOURCE_SETTINGS, TEST_SHARE, check_bounds

from .keeping import ON_OWN_DATA, Keeping, Telling, yes_or_no
from .screen import OwnData, Screen
from .story import Story


class Visit:
    """`watchers` are called after each change that is made through it."""

    def __init__(self, course: Sequence[Lesson], experiment: Experiment) -> None:
        self.course = course
        self.experiment = experiment
        self.lesson = course[0]
        self.view = self.lesson.views[0]
        self.scene: Scene | None = None
        self.click = 0
        self.keeping = Keeping(experiment.holdout)
        self.watchers: list[Callable[[], None]] = []
        self._start = experiment.settings()
        self._by_lesson: dict[str, dict[str, Any]] = {}  # the settings that are not shared
        self._typed: dict[str, float] = {}  # values between the steps of a slider

    @property
    def home(self) -> Lesson:
        """The lesson that the view belongs to. A unit borrows from several."""
        return self.view.home or self.lesson

    @property
    def controls(self) -> dict[str, Control]:
        return SHARED | (self.home.controls if self.view.tiles else {}) | self.view.settings

    def go(self, lesson: str = "", view: str = "", scene: str = "") -> None:
        """A scene brings its own settings. Anywhere else, the visitor's come along."""
        target = find(lesson, "lesson", self.course) if lesson else self.lesson
        same_view = target is self.lesson and view == self.view.name
        if target.is_unit and same_view and self.scene and not scene:  # it has only its steps
            return
        shown, preset = target.locate(view, scene)
        put_aside = self._own_data_is_put_aside()
        if not self.scene:
            self.keeping.test_share = self.experiment.holdout
        self.lesson, self.view, self.scene, self.click = target, shown, preset, 0
        if preset:
            return self.restore()
        if put_aside:
            self._assign(ON_OWN_DATA | {"holdout": self.keeping.test_share})
        # Simulated data is nobody's loss, so a view that cannot serve it brings its own.
        sources = self.experiment.sources().values()
        of_another_family = any(each.family not in self.view.families for each in sources)
        if of_another_family or self.view.refuses:
            screen = self.screen()
            if screen.unserved and all(screen.sources[name].simulated for name in screen.unserved):
                self._assign(screen.suitable_data())
        self._announce()

    def restore(self) -> None:
        """Back to the settings of the scene, or the starting ones."""
        self._typed.clear()
        data = self.lesson.data_for(self.scene, self.experiment.own_data)
        if data is not self.experiment.own_data:
            self.experiment.data = data
        self._assign(self._preset() | self._stepped(self.click))
        self._announce()

    def reset(self) -> None:
        self.scene = self.scene if self.lesson.is_unit else None
        self.click, self.keeping.keep_data = 0, True
        self._by_lesson = self.records()
        self.restore()

    def change(self, raw: Mapping[str, Any]) -> list[str]:
        """Apply the good values; for each bad one, leave the setting and say why.

        "click" counts as a setting here: it is the step of the scene, from 0, or "last".
        So do those of `Keeping`.
        """
        problems = []
        for name in sorted(raw, key=self._precedence):
            try:
                if name == "click":
                    self._step_to(raw[name])
                elif name == "keep_data":
                    self._keep(keep_data=yes_or_no(raw[name]))
                elif name == "test_share" or (name == "holdout" and self._is_retold):
                    self._keep(test_share=self._checked("holdout", raw[name]))
                else:
                    self._assign({name: self._checked(name, raw[name])})
            except ValueError as error:
                problems.append(f"“{name:.40}={as_text(raw[name]):.40}” was not used: {error}.")
        self._announce()
        return problems

    def use(self, data: Dataset) -> None:
        """Shows new data: in the same scene if that can run on it, and else in the bare view."""
        scene = self.scene
        self.go(view=self.view.name)
        self.experiment.param.update(data=data, holdout=0.0, **ON_OWN_DATA)
        self.keeping.test_share = 0.0
        if scene and not self.scene and self.keeping.keep_data and not self._told(scene).why_not:
            self.go(scene=scene.name)

    def keeping_changes(self) -> dict[str, Any]:
        """Where keeping differs from the start. Only a scene has a share beside the holdout."""
        now, start = self.keeping.settings(), self.keeping_at_start()
        if not (self.scene and self.experiment.own_data):
            del now["test_share"]
        return {name: value for name, value in now.items() if value != start[name]}

    def keeping_at_start(self) -> dict[str, Any]:
        return Keeping(self._start["holdout"]).settings()

    def set_rows_aside(self) -> list[str]:
        """Of the visitor's own data, where a scene is waiting for that; else of what is shown."""
        shown = self.screen()
        simulated = all(shown.sources[source].simulated for source in shown.used_sources)
        return self.change({"test_share" if simulated else "holdout": TEST_SHARE})

    def copy(self) -> "Visit":
        """The same place and settings, over an experiment of its own."""
        now, other = self.experiment, copy(self)
        other.experiment = Experiment(data=now.own_data, learner=now.learner, **now.settings())
        other._by_lesson = {name: dict(values) for name, values in self._by_lesson.items()}
        other._typed, other.keeping, other.watchers = dict(self._typed), copy(self.keeping), []
        return other

    def records(self) -> dict[str, dict[str, Any]]:
        """By lesson, the settings that only grow, which no scene or reset puts back."""
        names = {name for lesson in self.course for name in lesson.records}
        return {
            lesson: kept
            for lesson, values in self._by_lesson.items()
            if (kept := {name: values[name] for name in names & values.keys()})
        }

    def lesson_defaults(self) -> dict[str, Any]:
        """Of the settings that are not shared."""
        controls = (control for name, control in self.controls.items() if name not in SETTINGS)
        return {control.name: getattr(control, "default", None) for control in controls}

    def differences(self, values: Mapping[str, Any], base: Mapping[str, Any]) -> dict[str, Any]:
        """The settings that it takes to get from `base` to a screen with these `values`."""
        stored = self._stored()
        return {
            name: stored[name] if self._is_elsewhere(name) else values[name]
            for name in stored
            if stored[name] != base[name]
        }

    def screen(self) -> Screen:
        experiment, values, offers, preset = self.experiment, self._stored(), {}, self._preset()
        sources: dict[str, Any] = experiment.sources() | {"learner": experiment.own_learner}
        settled = dict(preset)
        for name, control in self.controls.items():
            offer = control.offer
            if callable(offer):
                offer = call(offer, values | sources)
            if name in SIMULATION and not experiment.own_data:
                offer = {value: label for value, label in offer.items() if value != OWN}
            if offer is not None:
                values[name] = control.settle(values[name], offer)
                settled[name] = control.settle(preset[name], offer)
                is_slider = isinstance(control, Slider)
                offers[name] = self._steps(name, offer, values[name]) if is_slider else offer
        departures = self.differences(values, preset | self._stepped(self.click))
        told, why_not = self._told(self.scene)
        click = min(self.click, self._last_click())  # data that has just come may have fewer steps
        data = experiment.own_data
        own = OwnData(data, self.keeping.keep_data, why_not) if data else None
        place = self.lesson, self.view, self.scene, click
        return Screen(*place, values, settled, departures, offers, sources, told, own)

    def _told(self, scene: Scene | None) -> Telling:
        """The scene as it is told on the data at hand. A unit's steps each say which data."""
        data = None if self.lesson.is_unit else self.experiment.own_data
        return self.keeping.tell(scene, data, self.trial)

    @property
    def _is_retold(self) -> bool:
        return self._told(self.scene).scene is not self.scene

    def trial(self, view: str, settings: Mapping[str, Any]) -> Screen:
        """What that view would show, outside any scene."""
        trial = self.copy()
        trial.scene, trial.view, trial._typed = None, find(view, "view", self.lesson.views), {}
        trial._assign(trial.lesson_defaults() | DEFAULTS | dict(settings))
        return trial.screen()

    def _own_data_is_put_aside(self) -> bool:
        """Whether a scene has put the visitor's own data aside, and nobody has chosen since."""
        if not self._told(self.scene).why_not:
            return False
        preset, now = self._preset(), self.experiment.settings()
        return all(now[source] == preset[source] for source in SIMULATION)

    def _keep(self, **changes: Any) -> None:
        """A scene that changes its data starts again."""
        if changes.items() <= self.keeping.settings().items():
            return
        was_retold = self._is_retold
        self.keeping = replace(self.keeping, **changes)
        if was_retold:
            self._assign({"holdout": self.keeping.test_share})
        if was_retold != self._is_retold:
            self.click = 0
        if was_retold or self._is_retold:
            self.restore()

    def _last_click(self) -> int:
        scene = self._told(self.scene).scene
        return len(Story(scene, self.view).steps) - 1 if scene else 0

    def _preset(self) -> dict[str, Any]:
        """The settings of the scene, or the starting ones: what an address leaves unsaid."""
        if scene := self._told(self.scene).scene:
            return self.lesson_defaults() | DEFAULTS | dict(scene.settings)
        usable = {k: v for k, v in self._start.items() if v != OWN or self.experiment.own_data}
        suitable = {} if OWN in usable.values() else self.view.suitable_data
        return self.lesson_defaults() | DEFAULTS | usable | dict(suitable)

    def _stepped(self, click: int) -> dict[str, float]:
        scene = self._told(self.scene).scene
        return Story(scene, self.view).sliders_at(click) if scene else {}

    def _step_to(self, raw: Any) -> None:
        last = self._last_click()
        click = last if raw == "last" else whole_number(raw)
        if not 0 <= click <= last:
            raise ValueError(describe((0, last)))
        before, after = (self._preset() | self._stepped(each) for each in (self.click, click))
        self.click = click
        self._assign({name: value for name, value in after.items() if value != before[name]})

    def _announce(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _precedence(self, name: str) -> tuple[int, ...]:
        """A setting that can decide what another offers comes before it."""
        control = self.controls.get(name)
        place = list(self.controls).index(name) if control else 0
        later = (
            name not in self.keeping.settings(),
            name != "click",
            name not in SOURCE_SETTINGS,
        )
        return *later, isinstance(control, Slider), place

    def _stored(self) -> dict[str, Any]:
        return (
            self.lesson_defaults()
            | self._by_lesson.get(self.home.name, {})
            | self.experiment.settings()
        )

    def _is_elsewhere(self, name: str) -> bool:
        """Shared, but set in another view, whose data may allow more folds or features."""
        return name in SETTINGS and self.controls[name] not in self.view.controls

    def _steps(self, name: str, steps: Sequence[float], value: float) -> tuple[float, ...]:
        """A value between steps stays one after the slider moves on, so its frames still hold.

        So is any that the scene's steps go to, which then need no server.
        """
        scene = self._told(self.scene).scene
        story = [scene.settings, *(step.sets for step in scene.steps)] if scene else []
        visited = (each[name] for each in story if name in each)
        steps = sorted({*steps, *(value for value in visited if steps[0] < value < steps[-1])})
        if value not in steps:
            self._typed[name] = value
        typed = self._typed.get(name, value)
        return tuple(sorted({*steps, typed} if steps[0] < typed < steps[-1] else set(steps)))

    def _checked(self, name: str, raw: Any) -> Any:
        if name not in self.controls:
            raise ValueError("this lesson has no such setting")
        control = self.controls[name]
        value = control.parse(raw)
        if name in SIMULATION and value == OWN and not self.experiment.own_data:
            raise ValueError("none of your own data is here")
        if self._is_elsewhere(name) and not isinstance(control, Choice):
            check_bounds(name, value)
            return value
        offer = self.screen().offers.get(name)
        if offer is not None:
            settled = control.settle(value, offer)
            if set(settled) != set(value) if isinstance(value, tuple) else settled != value:
                raise ValueError(describe(offer))
        return value

    def _assign(self, values: Mapping[str, Any]) -> None:
        stored = self._by_lesson.setdefault(self.home.name, {})
        for name in values.keys() - SETTINGS:
            grows, new = name in self.home.records, values[name]
            stored[name] = tuple(dict.fromkeys((*stored.get(name, ()), *new))) if grows else new
        self.experiment.param.update({k: v for k, v in values.items() if k in SETTINGS})
