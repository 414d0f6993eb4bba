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

    Parameters
    ----------
    description : str
        Up to 300 letters. Give a contact (straight, three-quarter, half, quarter, eighth, or "20
        degree", up to 89), a ball, and for a cut the white's side of the line: high (the baulk
        side), low, left or right. A distance between centres, or "on the baulk line", and a pocket
        ("to the left middle") may follow. The distance is otherwise 450 mm, and a "long" pot is
        from the baulk line.
    pocket : str, optional
        The pocket, if the words name none. By default it is the top right for the black, pink, reds
        and long pots; the right middle for the blue; the green pocket for the green; and the yellow
        pocket for the yellow and brown.
    among : Position, optional
        Other balls to keep. The ball goes on its spot unless it already lies among them, as a red
        must.
    table : Table or str, optional
        A Table or a preset's name; by default that of `among`, or else "match".

    Returns
    -------
    Position
        With the white placed for that pot.

    Raises
    ------
    SnookerError
        If the words are not understood, or the white cannot lie there.

    Examples
    --------
    >>> position = sl.set_up("half-ball blue to the left middle, high, 2 ft away")
    >>> sorted(position)
    ['blue', 'white']
    """
    return described_pot(description, pocket, among, table).position
