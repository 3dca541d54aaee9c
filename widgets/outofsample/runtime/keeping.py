"""“Keep my data”: decides whether a scene runs on the visitor's own data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from outofsample.data.dataset import Dataset
from outofsample.data.sources import OWN
from outofsample.live.lesson import Scene, Settings, Step
from outofsample.live.neutral import retold
from outofsample.live.shared import SIMULATION

from .screen import Screen
from .story import as_part

ON_OWN_DATA: dict[str, Any] = dict.fromkeys(SIMULATION, OWN)

Trial = Callable[[str, Mapping[str, Any]], Screen]  # the screen of a view with these settings


class Telling(NamedTuple):
    """A scene in the words that fit the data that it runs on."""

    scene: Scene | None
    why_not: str = ""  # why it does not run on the visitor's data


@dataclass
class Keeping:
    """How one visitor's scenes treat their data. Both settings travel in the address.

    `test_share` is the holdout of that data. The experiment's is that of the data on screen, which
    may be a scene's own.
    """

    test_share: float
    keep_data: bool = True
    _last: tuple[Any, Telling] | None = field(default=None, repr=False)  # and what it was for

    def settings(self) -> dict[str, Any]:
        return {"keep_data": self.keep_data, "test_share": self.test_share}

    def tell(self, scene: Scene | None, data: Dataset | None, trial: Trial) -> Telling:
        if not (scene and data and self.keep_data):
            return Telling(scene)
        case = scene, data, self.test_share
        if not self._last or self._last[0] != case:
            self._last = case, telling(scene, self.test_share, trial)
        return self._last[1]


def telling(scene: Scene, test_share: float, trial: Trial) -> Telling:
    if OWN in (scene.settings.get(source) for source in SIMULATION):
        return Telling(scene)
    if not scene.neutral and isinstance(scene.stays, str):
        return Telling(scene, scene.stays or "This scene is about its own example.")
    settings = {**scene.settings, **ON_OWN_DATA, "holdout": test_share}
    screen = trial(scene.view, settings)
    if "curve" in screen.used_sources and not screen.sources["curve"].x_label:
        return Telling(scene, "This scene needs a numeric feature, and your data has none.")
    if scene.neutral_settings:
        settings |= _suited(scene.neutral_settings, screen)
        screen = trial(scene.view, settings)
    if complaint := screen.complaint:  # its "this data" is not the data that will be shown
        return Telling(scene, f"On yours: {complaint[0].lower()}{complaint[1:]}")
    if why_not := screen.call(as_part(scene.stays)):
        return Telling(scene, why_not)
    return Telling(for_any_data(replace(scene, settings=settings), screen))


def for_any_data(scene: Scene, screen: Screen) -> Scene:
    """In the words that hold for any, and with steps that suit the data of this screen."""
    told = retold(scene)
    return replace(told, steps=[_within_reach(step, screen) for step in told.steps])


def yes_or_no(raw: Any) -> bool:
    if (text := str(raw).lower()) not in ("true", "false"):
        raise ValueError("it must be true or false")
    return text == "true"


def _suited(settings: Settings, screen: Screen) -> Mapping[str, Any]:
    return screen.call(settings) if callable(settings) else settings


def _within_reach(step: Step, screen: Screen) -> Step:
    """The sliders end where this data has them end."""
    sliders = {slider.name: slider for slider in screen.view.sliders}
    wanted = step.sets if step.neutral_sets is None else _suited(step.neutral_sets, screen)
    sets = {name: sliders[name].settle(to, screen.offers[name]) for name, to in wanted.items()}
    return replace(step, sets=sets)
