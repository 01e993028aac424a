"""Pickles name our classes by their public names, which outlast the private modules.

Stored pickles call the two functions here, so neither they nor this module may move.
"""

import sys
from typing import Any


def _class(kind: str | type) -> Any:
    return getattr(sys.modules[__package__], kind) if isinstance(kind, str) else kind


def blank(kind: str | type) -> Any:
    cls = _class(kind)
    return cls.__new__(cls)


def rebuilt(kind: str | type, *parts: Any) -> Any:
    return _class(kind)._of(*parts)


def kind_of(thing: object) -> str | type:
    """The public name of its class, or a user's subclass itself."""
    cls = type(thing)
    return cls.__name__ if getattr(sys.modules[__package__], cls.__name__, None) is cls else cls


class ByAttributes:
    """The base of public classes whose attributes are all plain data or public objects."""

    def __reduce__(self) -> tuple[Any, ...]:
        return blank, (kind_of(self),), self.__getstate__()
