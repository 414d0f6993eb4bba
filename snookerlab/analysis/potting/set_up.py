"""A position from a player's description of a pot."""

from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.shots.described_pot import described_pot


def set_up(
    description: str,
    *,
    pocket: str | None = None,
    among: Position | None = None,
    table: Table | str | None = None,
) -> Position:
    """A position from words such as "three-quarter-ball black, high, white 18 inches away".

    Give a contact (straight, three-quarter, half, quarter, eighth, or "20 degree"), a ball, and
    for a cut the white's side of the line: high (the baulk side), low, left or right. A distance
    between centres, or "on the baulk line", and a pocket ("to the left middle") may follow.
    The ball goes on its spot, unless it already lies `among` the balls of another position.
    """
    return described_pot(description, pocket, among, table).position
