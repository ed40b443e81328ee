"""A `typing.NamedTuple` that compiles no source code for each class, which saves an eighth of a short run."""

from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING

__all__ = ["NamedTuple"]

if TYPE_CHECKING:
    from typing import NamedTuple
else:
    _new_tuple = tuple.__new__
    _Getter = type(namedtuple("_Sample", "field").field)

    @cache
    def _constructor_code(size):
        fields = "".join(f"_{index}," for index in range(size))
        return eval(f"lambda _cls, {fields}: _new_tuple(_cls, ({fields}))").__code__

    class _Fields(type):
        def __new__(cls, name, bases, namespace):
            record = super().__new__(cls, name, bases, {**namespace, "__slots__": ()})
            record._fields = tuple(record.__annotations__)
            record._field_defaults = {field: namespace[field] for field in record._fields if field in namespace}
            for index, field in enumerate(record._fields):
                setattr(record, field, _Getter(index, None))
            return record

    class NamedTuple(tuple, metaclass=_Fields):
        def __new__(cls, /, *values, **named):
            """Give the class its own constructor on first use. Classes of one size share the compiled code."""
            code = _constructor_code(len(cls._fields)).replace(co_varnames=("_cls", *cls._fields))
            cls.__new__ = FunctionType(code, globals(), cls.__name__, tuple(cls._field_defaults.values()))
            return cls.__new__(cls, *values, **named)

        def __getnewargs__(self):
            return tuple(self)

        def __repr__(self):
            return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self._asdict().items())})"

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def _replace(self, **changes):
            changed = _new_tuple(type(self), map(changes.pop, self._fields, self))
            if changes:
                raise TypeError(f"{type(self).__name__} got unknown fields: {', '.join(changes)}")
            return changed
