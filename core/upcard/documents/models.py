"""JSON as people edit it, made into a typed model: a dataclass or a msgspec Struct.

msgspec checks the types and fills in the defaults, and a model's `__post_init__` checks the rest.
This adds what our files promise beyond that: keys and words in any case, values in quotes, no key
given twice or unknown, and errors in plain words.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from upcard.checks import Choice, choice, int_if_whole
from upcard.documents.cards import SavedCards
from upcard.documents.json_text import Json, plain_key
from upcard.errors import InputError
from upcard.notation import described, quoted
from upcard.numbers import number
from upcard.shoe import MAX_CARDS

ModelT = TypeVar("ModelT")

_MOST_GUESSES = 100
_FLAGS = {"true": True, "false": False}
_OBJECTS = inspect.StructType | inspect.DataclassType
_LISTS = inspect.ListType | inspect.VarTupleType
_PLAIN_TYPES = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "array": "[ … ]",
    "object": "{ … }",
}
_shape_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


class _PlacedError(InputError):
    """Already says where in the file it is."""


def to_plain(model: object) -> Any:
    """A model as JSON holds it."""
    return msgspec.to_builtins(model, enc_hook=str)


def convert(value: object, model: type[ModelT], place: str = "") -> ModelT:
    """`place` says where `value` is in its file, as in "table.hands".

    A null object, list or text reads as an empty one. An optional field is written `X | None`,
    and a field of type Any is left as it was given.
    """
    tidy = _tidied(value, _shape_of(model), place)
    try:
        return msgspec.convert(tidy, model, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        for step in re.findall(r"\w+", path):
            key = int(step) if step.isdigit() else step
            place, tidy = place_of(place, key), tidy[key]
        with at(place):
            raise InputError(_in_plain_words(cause, tidy)) from None


@contextmanager
def at(place: str) -> Iterator[None]:
    """Errors raised within name this place, unless they name one already."""
    try:
        yield
    except _PlacedError:
        raise
    except InputError as error:
        raise _PlacedError(f"in {place}, {error}" if place else str(error)) from None


def place_of(place: str, key: str | int) -> str:
    if isinstance(key, int):
        return f"{place}, item {key + 1}"
    return ".".join(filter(None, (place, key)))


def by_plain_key(value: object) -> dict[str, tuple[str, Any]]:
    """Each key of an object as it was written, and its value."""
    if not isinstance(value, dict):
        raise InputError(f"expected {{ … }}, not {described(value)}")
    given: dict[str, tuple[str, Any]] = {}
    for key, item in value.items():
        if plain_key(key) in given:
            raise InputError(f'"{quoted(key)}" is given twice')
        given[plain_key(key)] = key, item
    return given


def refuse_slips(unknown: Iterable[str], missing: Iterable[str]) -> None:
    """Refuse a key that looks like a slip for one that is missing."""
    for key in islice(unknown, _MOST_GUESSES):
        from difflib import get_close_matches

        for near in get_close_matches(plain_key(key[:100]), missing, 1, 0.75):
            raise InputError(f'"{quoted(key)}" is not a known key: is it "{near}"?')


def unquoted(value: object) -> Any:
    """A number, flag or word, whether or not it is in quotes. Empty text is None."""
    if isinstance(value, str):
        word = value.strip().lower()
        return _FLAGS.get(word, number(word) if word else None)
    return int_if_whole(value)


def _tidied(value: object, shape: inspect.Type, place: str) -> Any:
    """`value` as Upcard would have written it. What has the wrong type is left for msgspec."""
    if isinstance(shape, inspect.UnionType) and shape.includes_none:
        inner = shape.types[0]
        is_worded = isinstance(inner, inspect.StrType | inspect.EnumType)
        if unquoted(value) is None or (not is_worded and unquoted(value) == "none"):
            return None
        return _tidied(value, inner, place)
    if isinstance(shape, _OBJECTS):
        with at(place):
            return _tidied_object({} if value is None else value, shape.fields, place)
    if isinstance(shape, _LISTS) and isinstance(value, list | tuple | None):
        with at(place):
            return _tidied_list(value or [], shape.item_type, place)
    if isinstance(shape, inspect.CustomType) and issubclass(shape.cls, SavedCards):
        with at(place):
            return shape.cls.read(value)
    if isinstance(shape, inspect.StrType):
        return "" if value is None else value
    if isinstance(shape, inspect.EnumType) and issubclass(shape.cls, Choice):
        with at(place):
            return choice(shape.cls, value, "the value")
    if isinstance(shape, inspect.AnyType):
        return value
    # msgspec crashes on half of a surrogate pair, which JSON can hold.
    return unquoted(value.encode(errors="replace").decode() if isinstance(value, str) else value)


def _tidied_list(items: Sequence[Any], shape: inspect.Type, place: str) -> list[Any]:
    if len(items) > MAX_CARDS:
        raise InputError(f"the list is longer than the limit of {MAX_CARDS:,}")
    return [
        None if item is None else _tidied(item, shape, place_of(place, index))
        for index, item in enumerate(items)
    ]


def _tidied_object(value: object, fields: Iterable[inspect.Field], place: str) -> Json:
    """A misspelt rule that was skipped would give wrong numbers, so no key may be unknown."""
    given, shapes = by_plain_key(value), {field.encode_name: field.type for field in fields}
    if unknown := [key for name, (key, _) in given.items() if name not in shapes]:
        refuse_slips(unknown, shapes.keys() - given.keys())
        raise InputError(f'"{quoted(unknown[0])}" is not a known key')
    return {
        name: _tidied(item, shapes[name], place_of(place, name))
        for name, (_, item) in given.items()
    }


def _in_plain_words(cause: str, value: object) -> str:
    """msgspec's messages name types as Python does. Those of a model's own checks pass through."""
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", cause):
        return f'"{missing[1]}" is missing'
    if wanted := re.match(r"Expected `([\w |]+)`, got", cause):
        kinds = (_PLAIN_TYPES.get(kind, kind) for kind in wanted[1].split(" | "))
        return f"expected {' or '.join(kinds)}, not {'null' if value is None else described(value)}"
    return cause.replace("Number out of range", "the number is too large")
