"""Pickles name our classes by their public names, which outlast the private modules.

Stored pickles call the functions here, so neither they nor this module may move.
"""

import sys
from typing import Any

from ._earlier import todays_parts, todays_state


def _class(kind: str | type) -> Any:
    return getattr(sys.modules[__package__], kind) if isinstance(kind, str) else kind


def _names(cls: type) -> list[str]:
    return [base.__name__ for base in cls.__mro__]


def blank(kind: str | type) -> Any:
    cls = _class(kind)
    return cls.__new__(cls)


def rebuilt(kind: str | type, *parts: Any) -> Any:
    cls = _class(kind)
    return cls._of(*todays_parts(_names(cls), parts))


def record_of(kind: str, name: str, *fields: Any) -> Any:
    """A named tuple that a public class holds."""
    return getattr(_class(kind), name)(*fields)


def kind_of(thing: object) -> str | type:
    """The public name of its class, or a user's subclass itself."""
    cls = type(thing)
    return cls.__name__ if getattr(sys.modules[__package__], cls.__name__, None) is cls else cls


class Stored:
    """The base of public classes that some release has pickled by their attributes."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(todays_state(_names(type(self)), dict(state)))


class ByAttributes(Stored):
    """The base of public classes whose attributes are all plain data or public objects."""

    def __reduce__(self) -> tuple[Any, ...]:
        return blank, (kind_of(self),), self.__getstate__()
