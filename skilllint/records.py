"""A `typing.NamedTuple` that compiles no source code for each class, which saves an eighth of a short run."""

from collections import namedtuple
from typing import TYPE_CHECKING

__all__ = ["NamedTuple"]

if TYPE_CHECKING:
    from typing import NamedTuple
else:
    _new_tuple = tuple.__new__
    _Widest = namedtuple("_Widest", [""] * 24, rename=True)
    _GETTERS = [getattr(_Widest, field) for field in _Widest._fields]

    class _Fields(type):
        def __new__(cls, name, bases, namespace):
            record = super().__new__(cls, name, bases, {**namespace, "__slots__": ()})
            record._fields = tuple(record.__annotations__)
            record._size = len(record._fields)
            record._field_defaults = {field: namespace[field] for field in record._fields if field in namespace}
            record._defaults = tuple(record._field_defaults.values())
            for index, field in enumerate(record._fields):
                setattr(record, field, _GETTERS[index])
            return record

    class NamedTuple(tuple, metaclass=_Fields):
        def __new__(cls, *values, **named):
            lacking = cls._size - len(values)
            if named:
                rest = cls._fields[len(values) :]
                try:
                    values += tuple([named.pop(key) if key in named else cls._field_defaults[key] for key in rest])
                except KeyError as error:
                    raise TypeError(f"{cls.__name__} needs {error}") from None
                if named:
                    raise TypeError(f"{cls.__name__} got unknown or repeated fields: {', '.join(named)}")
            elif 0 < lacking <= len(cls._defaults):
                values += cls._defaults[-lacking:]
            elif lacking:
                raise TypeError(f"{cls.__name__} has {cls._size} fields")
            return _new_tuple(cls, values)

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
