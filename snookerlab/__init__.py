"""Snooker shot analysis and training. `__init__.pyi` lists the public interface."""

import lazy_loader as _lazy_loader

__version__ = "0.2.0"

__getattr__, __dir__, _names = _lazy_loader.attach_stub(__name__, __file__)

# `from snookerlab import *` leaves these out, as they bring in Jupyter's widgets.
_WIDGETS = {"DrillLab", "GameTable", "JawLab", "QuizLab", "Scoreboard", "ShotLab", "TableEditor"}
__all__ = [name for name in _names if name not in _WIDGETS]
