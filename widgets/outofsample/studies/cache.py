"""One bounded cache for all visitors, so that identical settings are computed once."""

import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np
from cachetools import LRUCache, cached

CACHE_BYTES = 96 * 2**20
_ENTRY_BYTES = 1_000  # a key and its bookkeeping

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def token(argument: Any) -> Hashable:
    """What stands for an argument in a key: its own light `key`, if it has one."""
    return cast(Hashable, getattr(argument, "key", argument))


def _bytes(value: Any) -> int:
    if isinstance(value, np.ndarray):
        # A view keeps the whole of its base alive.
        return 128 + max(value.nbytes, getattr(value.base, "nbytes", 0))
    if isinstance(value, tuple | list):
        return sum(map(_bytes, value))
    if isinstance(value, dict):
        return sum(map(_bytes, value.values()))
    if hasattr(value, "__dataclass_fields__"):
        return sum(_bytes(getattr(value, name)) for name in value.__dataclass_fields__)
    return sys.getsizeof(value)


CACHE: "LRUCache[Hashable, Any]" = LRUCache(CACHE_BYTES, lambda v: _ENTRY_BYTES + _bytes(v))
_COMPUTED = threading.Condition()


def study(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Cache a pure function. A second caller waits for the first instead of repeating its work."""

    def key(*args: Any, **kwargs: Any) -> Hashable:
        return (function, *map(token, args), *((k, token(v)) for k, v in kwargs.items()))

    return cast(Callable[Arguments, Value], cached(CACHE, key, condition=_COMPUTED)(function))
