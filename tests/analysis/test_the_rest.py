"""Maps and words say where the rest is needed, for the player's own hand."""

import numpy as np
from matplotlib.figure import Figure

import snookerlab as sl

RIGHT, LEFT = (sl.Player.preset("club", left_handed=left) for left in (False, True))


def test_a_left_handers_map_is_the_mirror_image_of_a_right_handers():
    pink = sl.Position({"pink": "spot"})
    right, left = (sl.position_map(pink, "pink", player=who, cell=0.1) for who in (RIGHT, LEFT))
    assert (right.rest == left.rest[:, ::-1]).mean() > 0.98
    assert (right.rest != left.rest).sum() > 0.2 * right.rest.sum()
    rows = left.to_dataframe().set_index(["x", "y"]).rest
    # From the middle of the table nobody can reach, and from by a side cushion anybody can.
    assert rows.iloc[np.hypot(*(np.array(rows.index.tolist()) - (0.84, 2.35)).T).argmin()]
    assert not left.rest[:, [0, -1]][left.y > 2.4].any()
    swapped = (
        right.words.replace("right", "RIGHT").replace("left", "right").replace("RIGHT", "left")
    )
    assert "A left-hander" in left.words
    assert left.words.split(": ")[-1] == swapped.split(": ")[-1]
    assert [each.get_gid() for each in left.plot(Figure().add_subplot()).collections].count(
        "rest"
    ) == 1


def test_a_stroke_along_a_side_cushion_needs_the_rest_with_one_hand_only():
    # Playing up the left cushion, a right-hander stands beside the table and a left-hander cannot.
    position = sl.Position({"white": (0.12, 2.6), "red1": (0.09, 3.2)})
    said = [sl.best_shots(position, player=who, count=1).words for who in (RIGHT, LEFT)]
    assert "needs the rest" not in said[0]
    assert "A left-hander needs the rest." in said[1]
