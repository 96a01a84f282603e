"""A plot in the theme's colours, whose values can be read by mouse or by keyboard."""

from upcard_desktop.widgets.plot.box import Plot
from upcard_desktop.widgets.plot.drawing import Axis, Band, Bars, Dots, Drawing, Line, Reading

__all__ = ["Axis", "Band", "Bars", "Dots", "Drawing", "Line", "Plot", "Reading"]
