"""A part's frames: what it shows at each step of the sliders that sweep it."""

import hashlib
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from typing import Any
from weakref import WeakKeyDictionary

from outofsample.live.content import Content
from outofsample.live.lesson import Part
from outofsample.live.parts import needs
from outofsample.live.words import as_html
from outofsample.stats.arrays import Undefined
from outofsample.stats.progress import report
from outofsample.studies.cache import study, token

from .packing import Packer, dumps

log = logging.getLogger(__name__)

# A part that is written again in a notebook has the old one's name, and may get its id().
_SERIALS: "WeakKeyDictionary[Part, int]" = WeakKeyDictionary()
_COUNTER = count()


class Stopped(BaseException):
    """Ends work whose answer is no longer wanted. No `except Exception` may swallow it."""


@dataclass(frozen=True)
class Sweep:
    """A part with all its arguments fixed, but for the sliders that run through `steps`."""

    part: Part
    fixed: Mapping[str, Any]
    steps: Mapping[str, Sequence[float]]

    @cached_property
    def key(self) -> str:
        """The same for the same frames, whoever asks and wherever the sliders stand."""
        arguments = {name: token(value) for name, value in self.fixed.items()}
        identity = _SERIALS.setdefault(self.part, next(_COUNTER))
        return hashlib.sha256(repr((identity, arguments, self.steps)).encode()).hexdigest()[:20]

    @property
    def drafts(self) -> bool:
        return "draft" in needs(self.part)

    def place(self, values: Mapping[str, Any]) -> tuple[int, ...]:
        return tuple(steps.index(values[name]) for name, steps in self.steps.items())

    def content(self, place: tuple[int, ...], draft: bool = False) -> Content:
        swept = {name: steps[i] for (name, steps), i in zip(self.steps.items(), place, strict=True)}
        return self.part(**self.fixed, **swept, **({"draft": draft} if self.drafts else {}))


@study
def one_frame(sweep: Sweep, place: tuple[int, ...], draft: bool) -> bytes:
    """The frame on screen, which is sent first."""
    return _pack(sweep, Packer(), [place], complete=not sweep.steps and not draft, draft=draft)


@study
def all_frames(sweep: Sweep) -> bytes:
    return pack_all(sweep, Packer())


def pack_all(sweep: Sweep, packer: Packer) -> bytes:
    places = list(product(*(range(len(steps)) for steps in sweep.steps.values())))
    return _pack(sweep, packer, places, complete=True, draft=False)


def _pack(
    sweep: Sweep, packer: Packer, places: Sequence[tuple[int, ...]], complete: bool, draft: bool
) -> bytes:
    frames = {}
    # The last step comes first, since the work for it often serves the others.
    for done, place in enumerate(reversed(places)):
        report(done / len(places))
        try:
            frame = packer.pack(sweep.content(place, draft))
        except Undefined as reason:
            frame = {"title": "", "html": as_html(str(reason)), "explains": True}
        except Exception as error:
            # One broken part must not take the page with it. A notebook's learner can fail too.
            log.exception("%s failed at %s", sweep.part.__qualname__, place)
            words = as_html(f"This could not be computed: {error}")
            frame = {"title": "", "html": words, "explains": True, "failed": True}
        frames[",".join(map(str, place))] = frame
    about = {"key": sweep.key, "steps": sweep.steps, "complete": complete, "draft": draft}
    return dumps(about | {"pool": packer.pool, "frames": dict(reversed(frames.items()))})
