"""Arguments that may be a file, a preset or a code."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import snookerlab as sl
from snookerlab.video.limits import SUFFIXES as FILM_SUFFIXES
from snookerlab.vision.limits import SUFFIXES as PICTURE_SUFFIXES


def holds_a_code(text: str, prefix: str) -> bool:
    a_file = text.lower().endswith(
        (".toml", ".csv", ".tsv", ".txt", *PICTURE_SUFFIXES, *FILM_SUFFIXES)
    )
    return bool(re.search(rf"{prefix}\d+-", text)) and not a_file


def preset_or_file(kind: Any, name: str) -> Any:
    return kind.load(name) if Path(name).suffix or Path(name).is_file() else kind.preset(name)


hand_option = click.option(
    "--left-handed/--right-handed",
    default=None,
    help="Which strokes need the rest.  [default: as saved or logged, or else right-handed]",
)


def player_named(name: str, left_handed: bool | None) -> Any:
    player = preset_or_file(sl.Player, name)
    return player if left_handed is None else replace(player, left_handed=left_handed)
