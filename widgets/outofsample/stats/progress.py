"""How long work tells whoever is waiting how far it has got, and learns to stop."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def report(fraction: float) -> None:
    """Call between chunks of work. It raises when the answer is no longer wanted."""
    if (listen := listener.get()) is not None:
        listen(fraction)
