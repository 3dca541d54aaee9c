"""The Data form of one page: its HTML, and the requests that read the visitor's file."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from outofsample.data.dataset import Dataset

from . import markup
from .background import Then
from .upload import Form, Upload

Reader = Callable[[], Dataset | None]
Hearer = Callable[[Dataset | None, str], None]  # gets any data to use, and how reading ended


class DataForm:
    """`actions` are requests of the protocol. They end in `on_read`, or else in `on_restored`."""

    def __init__(
        self,
        upload: Upload,
        in_background: Callable[[Reader, Then], None],
        on_read: Hearer,
        on_restored: Hearer,
    ) -> None:
        self._upload, self._in_background = upload, in_background
        self._on_read, self._on_restored = on_read, on_restored
        self._reading = threading.Lock()
        self._written: tuple[Upload | None, str] = None, ""
        self.actions: dict[str, Callable[..., None]] = {
            "upload": upload.receive,
            "open": self._open,
            "revise": self._revise,
            "use": self._use,
            "restore": self._restore,
        }

    def html(self) -> str:
        """A wide table's is slow to write, and most requests leave it as it was."""
        if self._written[0] != self._upload:
            upload = replace(self._upload)
            self._written = upload, str(markup.macros("data").upload(upload))
        return self._written[1]

    def _open(self, name: str, form: Form | None = None) -> None:
        self._read(partial(self._upload.open, name, form), self._on_read, "read")

    def _revise(self, form: Form) -> None:
        self._read(partial(self._upload.revise, form), self._on_read, "read")

    def _use(self, form: Form) -> None:
        self._read(partial(self._upload.choose, form), self._on_read, "used")

    def _restore(self, name: str, form: Form) -> None:
        """Reads the file that was just sent again, or without a `name` the command's own."""

        def read() -> Dataset:
            if name:
                with suppress(ValueError):  # the form may hold the choices that make it readable
                    self._upload.open(name)
            return self._upload.choose(form)

        self._read(read, self._on_restored, "restored")

    def _read(self, work: Reader, hear: Hearer, outcome: str) -> None:
        """One step of reading the file. Steps never overlap."""

        def alone() -> Dataset | None:
            with self._reading:
                return work()

        def then(data: Dataset | None, problem: str) -> None:
            self._upload.problem = problem
            hear(data, "refused" if problem else outcome)

        self._in_background(alone, then)
