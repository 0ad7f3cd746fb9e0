"""The eight helpers that our plots use beside NumPy, pandas and matplotlib. Yours can use them."""

from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.labels import bars, legend, panels
from gamelib.plots._drawing.phrases import leaders, percent
from gamelib.plots.theme import current_theme

__all__ = ["bars", "checked", "current_theme", "describe", "leaders", "legend", "panels", "percent"]
