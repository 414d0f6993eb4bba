"""The form that starts a match, for the game table, the scoreboard and a game by link."""

import secrets
from collections.abc import Sequence
from typing import Any

from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError
from snookerlab.model.table import preset_names
from snookerlab.players.presets import PRESETS
from snookerlab.screens.messages import pair

MATCH_OPTIONS = {"tables": list(preset_names()), "cueing": list(PRESETS)}
HOME_AND_AWAY = ("Home", "Away")
_FIELDS = ("rules", "reds", "table", "best_of", "cueing", "handicap", "players", "partners")


def match_options(form: object, usual_names: Sequence[str]) -> dict[str, Any]:
    """The form's values as options for `Game.start`. A blank box gets its default."""
    options = {key: value for key, value in section(form, "the form", _FIELDS).items() if value}
    typed, partners = (_names(options.pop(key, ("", ""))) for key in ("players", "partners"))
    names: Any = [name or usual for name, usual in zip(typed, usual_names, strict=True)]
    if names[0].casefold() == names[1].casefold():
        raise SnookerError(
            f"Both are called {names[0]}. Add an initial, so that each has their own figures."
        )
    if any(partners):
        names = [
            (name, partner or f"{name}'s partner")
            for name, partner in zip(names, partners, strict=True)
        ]
    return options | {"players": names, "seed": secrets.randbelow(10**6)}


def _names(boxes: object) -> list[str]:
    return [str(name).strip() for name in pair(boxes, "The names")]
