"""Keeps the names of release 0.1.0 working, for games that were written against it."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type)


def formerly(**current_names: str) -> Callable[[_Class], _Class]:
    """A class decorator. With `old="new"`, `old` works as an attribute and as a keyword argument."""

    def accepting_old_keywords(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(*args: Any, **keywords: Any) -> Any:
            # `dataclasses.replace` passes every current field too, so the old keyword has to win.
            for old in current_names.keys() & keywords.keys():
                keywords[current_names[old]] = keywords.pop(old)
            return method(*args, **keywords)

        return call

    def decorate(cls: _Class) -> _Class:
        for old, current in current_names.items():
            setattr(cls, old, property(attrgetter(current)))
        for name in vars(cls).keys() & {"__new__", "__init__", "_replace"}:
            setattr(cls, name, accepting_old_keywords(getattr(cls, name)))
        return cls

    return decorate
