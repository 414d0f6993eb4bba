"""Any table, position and stroke, for Hypothesis."""

import numpy as np
from hypothesis import strategies as st

import snookerlab as sl
from snookerlab.common.geometry import heading
from snookerlab.model.names import BALLS
from snookerlab.model.table import preset_names

tables = st.sampled_from(preset_names()).map(sl.Table.preset)
_SHARES, _ANGLES = st.floats(0, 1), st.floats(0, 360)


@st.composite
def positions(draw, tables=tables, most=22):
    """The white and other balls, many of them touching a cushion or another ball."""
    position = sl.Position({}, draw(tables))
    table, radius = position.table, position.table.ball_radius
    span = np.array([table.width, table.length]) - 2 * radius
    for name in BALLS[: draw(st.integers(1, most))]:
        place = radius + span * draw(st.tuples(_SHARES, _SHARES))
        if position and draw(st.booleans()):
            neighbour = position[draw(st.sampled_from(list(position)))]
            place = neighbour + 2 * radius * heading(draw(_ANGLES))
        if position.has_room(place, ball=name):
            position = position.with_balls(**{name: place})
    return position if "white" in position else sl.Position({"white": span / 2}, table)


@st.composite
def shots(draw):
    side, top = draw(_SHARES) * heading(draw(_ANGLES))
    elevation = draw(st.just(0) | st.floats(0, 50))
    return sl.Shot(draw(_ANGLES), draw(st.floats(0.01, 9)), side, top, elevation)
