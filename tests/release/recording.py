"""Results as plain data, and how today's results are compared with those recorded."""

import json
import lzma
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import partial
from numbers import Real
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).with_name("recorded")
TOLERANCE = 1e-12
# Any text at all will do for a message.
_SOME_TEXT = "<text>"
# The one mapping in which a game of the release may gain keys.
_OPEN_MAPPING = ".dealer"


def load(name):
    return json.loads(lzma.decompress((RECORDED / f"{name}.json.xz").read_bytes()))


def store(folder, name, data):
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    (folder / f"{name}.json.xz").write_bytes(lzma.compress(text.encode()))


def plain(value, name=""):
    """An attribute's name gets a leading dot, which tells it from a mapping's key."""
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [each.name for each in fields(value)] if is_dataclass(value) else value._fields
        kept = [each for each in names if each != "seconds" and not each.startswith("_")]
        return {f".{each}": plain(getattr(value, each), each) for each in kept}
    if isinstance(value, Mapping):
        hidden = name == "unavailable"
        kept = {str(key): each for key, each in value.items() if key != "seconds"}
        return {key: _SOME_TEXT if hidden else plain(each, key) for key, each in kept.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [plain(each) for each in value]
    if isinstance(value, float):
        # Later digits would only take up room.
        return "nan" if math.isnan(value) else round(float(value), 13)
    return str(value) if isinstance(value, Fraction) else value


def differences(recorded, found, path="", *, more_keys=False):
    """Where `found` breaks with `recorded`. It may always have more attributes."""
    within = partial(differences, more_keys=more_keys)
    if isinstance(recorded, dict) and any(key.startswith(".") for key in recorded):
        for key, each in recorded.items():
            if hasattr(found, key[1:]):
                yield from within(each, getattr(found, key[1:]), path + key)
            else:
                yield f"{path}{key} is missing"
    elif isinstance(recorded, dict) and isinstance(found, Mapping):
        by_text = {str(key): each for key, each in found.items()}
        for key in recorded.keys() - by_text.keys():
            yield f"{path}[{key}] is missing"
        if not (more_keys or path.endswith(_OPEN_MAPPING)):
            yield from (f"{path}[{key}] is new" for key in by_text.keys() - recorded.keys())
        for key in filter(by_text.__contains__, recorded):
            yield from within(recorded[key], by_text[key], f"{path}[{key}]")
    elif isinstance(recorded, list) and isinstance(found, list | tuple | np.ndarray):
        if len(recorded) != len(found):
            yield f"{path} has {len(found)} items, and had {len(recorded)}"
        for index, pair in enumerate(zip(recorded, found, strict=False)):
            yield from within(*pair, f"{path}[{index}]")
    elif not _same(recorded, found):
        yield f"{path} is {found!r}, and was {recorded!r}"


def _same(recorded, found):
    if recorded is None or isinstance(recorded, bool):
        return found is recorded
    if recorded == _SOME_TEXT:
        return isinstance(found, str) and found != ""
    if recorded == "nan":
        return isinstance(found, float) and math.isnan(found)
    if isinstance(recorded, float):
        return isinstance(found, Real) and math.isclose(
            found, recorded, rel_tol=TOLERANCE, abs_tol=TOLERANCE
        )
    return recorded == (str(found) if isinstance(found, Fraction) else found)
