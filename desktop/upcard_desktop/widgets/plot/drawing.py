"""What a plot shows, as plain values. Each `color` names a field of the theme's Colors."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    tick_text: Callable[[float], str]
    # Ticks are never closer than this.
    least_step: float = 0


class Bars(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    errors: Sequence[float]
    width: float
    color: str = "chart"


class Dots(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    color: str = "chart"


class Line(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    color: str = "accent"
    dashed: bool = False


class Band(NamedTuple):
    """Translucent, so that one inside another is darker."""

    x: Sequence[float]
    low: Sequence[float]
    high: Sequence[float]
    color: str = "chart"


Mark = Bars | Dots | Line | Band


class Reading(NamedTuple):
    x: float
    y: float
    text: str


class Drawing(NamedTuple):
    across: Axis
    up: Axis
    marks: Sequence[Mark]
    # From left to right.
    readings: Sequence[Reading]
    # The reading nearest to the mouse is judged in both directions, not only across.
    scattered: bool = False
