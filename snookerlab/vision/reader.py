"""Turns the balls found in a picture into a legal position, with error estimates and warnings."""

import numpy as np

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats, distance
from snookerlab.common.text import capital, counted, listed
from snookerlab.model.ball_words import ball_words
from snookerlab.model.easing_apart import pushed_apart
from snookerlab.model.names import BALLS
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.vision import survey
from snookerlab.vision.adjustment import adjusted
from snookerlab.vision.camera import CUSHION_HEIGHT, Camera
from snookerlab.vision.counting import named_with, reason_to_count, unseen_reds
from snookerlab.vision.naming import plainness
from snookerlab.vision.other_games import refuse_pool
from snookerlab.vision.pictures import Picture
from snookerlab.vision.reading import Reading

_CLEAR_LINE = 5.0
_GREY = 8  # a picture whose R, G and B (0 to 255) never differ by this much has no colour


def read(
    picture: Picture, table: Table | None, corners: object = None, *, ordered: bool = False
) -> Reading:
    """Read the position in a picture, finding the table's `corners` if they are not given.

    With `ordered`, the first corner is the green pocket's, which settles which end is baulk.
    """
    rgb, guess = picture.rgb, table or Table.preset("match")
    if np.ptp(rgb[::4, ::4], axis=-1).max() < _GREY:
        raise SnookerError("it has no colour, so no table or balls can be made out.")
    if corners is None:
        sighting = survey.sighted(rgb, guess)
    else:
        kept = (as_corners(corners) + 0.5) / picture.shrunk - 0.5
        sighting = survey.marked(rgb, kept, guess)
        if ordered:
            first = distance(sighting.corners, kept[0]).argmin()
            sighting = survey.Sighting(np.roll(sighting.corners, -first, axis=0), 0.0, True)
    found = survey.balls_in(rgb, sighting, table)
    bearing = survey.bearing_of(rgb, sighting, found, known=ordered)
    if not any(bearing.naming.kinds):
        raise SnookerError(survey.NO_BALLS)
    refuse_pool(found, bearing, marked=corners is not None)
    return _reading_of(picture, found, bearing, _table_problems(found, table))


def as_corners(corners: object) -> Floats:
    try:
        marks = np.array(corners, dtype=float)
    except (TypeError, ValueError, OverflowError):
        marks = np.zeros(0)
    if marks.shape != (4, 2) or not (np.abs(marks) < 1e5).all():
        raise SnookerError(f"corners must be four (x, y) in pixels, not {quoted(corners)}.")
    return marks


def _reading_of(
    picture: Picture, found: survey.Found, bearing: survey.Bearing, problems: list[str]
) -> Reading:
    table, discs, camera, line = found.table, found.discs, bearing.camera, bearing.baulk_line
    first_count = bearing.naming.kinds.count("red")
    if picture.reds is not None and picture.reds != first_count:
        bearing = bearing._replace(naming=named_with(found, camera, picture.reds))
    kinds = bearing.naming.kinds
    unseen = 0 if picture.reds is None else picture.reds - kinds.count("red")
    guesses = unseen_reds(picture.rgb, found, bearing, unseen)
    centres = np.vstack([discs.centres, guesses.pixels])
    names = _numbered([*kinds, *["red"] * unseen], camera.places(centres))
    if not names:
        raise SnookerError(f"only reds can be made out, and reds is {picture.reds}.")
    chosen, balls = list(names), list(names.values())
    # Each ball's assumed error in pixels, which is larger the less of its edge is visible.
    blur = np.r_[0.3 + (0.03 + 0.22 * (1 - discs.outline) ** 2) * discs.radii, np.ones(unseen)]
    pixels, baulk = centres[chosen], line.y if line.clearness > _CLEAR_LINE else None
    spotted = {n: table.spots[ball] for n, ball in enumerate(balls) if ball in table.spots}
    fit = adjusted(camera, pixels, blur[chosen], spotted, baulk)
    errors = np.maximum(fit.errors, np.r_[np.zeros(len(kinds)), guesses.errors][chosen])
    places = pushed_apart(fit.places, errors, table)
    errors = np.maximum(errors, distance(places, fit.places))
    position = Position(dict(zip(balls, places.tolist(), strict=True)), table)
    problems = [*problems, *_doubts(picture, found, bearing, position, names)]
    if picture.reds is None:
        if reason := reason_to_count(found, bearing):
            problems.append(f"{reason} Count the reds.")
    elif picture.reds != first_count:
        problems.append(_recount_words(picture.reds, first_count, unseen))

    def in_the_file(points: Floats) -> list[tuple[float, float]]:
        return [(x, y) for x, y in ((points + 0.5) * picture.shrunk - 0.5).round(2).tolist()]

    return Reading(
        position,
        dict(zip(balls, in_the_file(pixels), strict=True)),
        dict(zip(balls, errors.round(4).tolist(), strict=True)),
        tuple(in_the_file(fit.corners)),
        tuple(problems),
        picture,
    )


def _recount_words(given: int, seen: int, unseen: int) -> str:
    start = f"The picture seems to show {counted(seen, 'red')}, and you gave {given}"
    if given < seen:
        return f"{start}, so only the likeliest are kept."
    if unseen:
        return f"{start}, so {counted(unseen, 'red')} had to be placed by guesswork."
    return f"{start}, so the next likeliest are taken too."


def _numbered(kinds: list[str | None], places: Floats) -> dict[int, str]:
    """Map each index in `kinds` that is a ball to its name, numbering the reds from baulk."""
    reds = sorted((n for n, kind in enumerate(kinds) if kind == "red"), key=lambda n: places[n, 1])
    names = {n: kind for n, kind in enumerate(kinds) if kind}
    names |= {n: f"red{number}" for number, n in enumerate(reds, 1)}
    return dict(sorted(names.items(), key=lambda pair: BALLS.index(pair[1])))


def _table_problems(found: survey.Found, given: Table | None) -> list[str]:
    name = found.table.name
    if given is None and name != "match":
        return [f"By the size of the balls this is a small table, so the {name} is assumed."]
    if not 0.8 < found.size < 1.2:
        return [
            f"The balls look {found.size:.1f} times as wide as they would on the {name} table. "
            "Check the table and its corners."
        ]
    return []


def _doubts(
    picture: Picture,
    found: survey.Found,
    bearing: survey.Bearing,
    position: Position,
    names: dict[int, str],
) -> list[str]:
    doubts = []
    if not bearing.sure:
        doubts.append(
            "Which end is baulk is a guess: the markings and the colours do not settle it. If the "
            "table is the wrong way round, turn it."
        )
    if found.hidden > 0.012:
        doubts.append("Somebody or something hides part of the table, and perhaps a ball.")
    if out_of_view(bearing.camera, picture) > 0.005:
        doubts.append("Part of the table is out of the picture, and perhaps a ball.")
    discs, naming = found.discs, bearing.naming
    plain = (plainness(discs) > 0.7) & (discs.outline > 0.5)
    if strays := sum(1 for n, kind in enumerate(naming.kinds) if plain[n] and kind is None):
        doubts.append(f"Left out: {counted(strays, 'ball')} that a snooker set has no room for.")
    if odd := [ball_words(position, names[n]) for n in naming.unlike if n not in naming.rivals]:
        doubts.append(capital(f"{listed(odd)} may be wrongly named."))
    for disc, rival in naming.rivals.items():
        other = "a red" if rival == "red" else f"the {rival}"
        doubts.append(capital(f"{ball_words(position, names[disc])} may be {other}."))
    return doubts


def out_of_view(camera: Camera, picture: Picture) -> float:
    table = camera.table
    grid = np.meshgrid(np.linspace(0, table.width, 20), np.linspace(0, table.length, 40))
    pixels = camera.pixels(np.stack(grid, axis=-1), CUSHION_HEIGHT)
    return float(((pixels < 0) | (pixels > picture.rgb.shape[1::-1])).any(axis=-1).mean())
