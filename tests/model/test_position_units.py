"""A position's CSV with a row of units under its heading."""

import pytest

import snookerlab as sl


def load(tmp_path, text):
    (tmp_path / "p.csv").write_text(text)
    return sl.Position.load(tmp_path / "p.csv")


@pytest.mark.parametrize(
    "text",
    [
        "ball,x,y\n,mm,mm\nwhite,254,508",
        "ball,x,y\n,in,in\nwhite,10,20",
        "Ball;X;Y\n\nUnits;(cm);[cm]\nWhite;25,4;50,8",
        "y,x,ball\ninches,cm,\n20,25.4,white",
        "ball,x,y\n-,in cm,\nwhite,25.4,50.8",
        "ball,x (cm),y\n,centimetres,mm from baulk\nwhite,25.4,508",
        "ball,x,y\n,in,in\nwhite,254 mm,20",
        "ball,x,y\n-,-,-\nwhite,0.254,0.508",
        "ball   x   y\n       cm  in\nwhite 25.4 20",
    ],
)
def test_the_units_are_used(tmp_path, text):
    assert load(tmp_path, text) == sl.Position({"white": (0.254, 0.508)})


def test_each_row_of_units_serves_the_balls_under_it(tmp_path):
    text = "ball,x,y\n,cm,cm\nwhite,10,20\nball,x,y\n,in,in\nblue,10,20"
    assert load(tmp_path, text) == sl.Position({"white": (0.1, 0.2), "blue": (0.254, 0.508)})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ball,x (mm),y (mm)\n,in,in\nwhite,30,40", "line 2: the unit is in here, but mm in the"),
        ("ball,x,y\n,yards,yards\nwhite,1,2", "line 2: 'yards' is not a unit"),
        ("ball,x,y\n,0.5,0.5\nwhite,1,2", "line 2: the ball has no name"),
        ("ball,x,y\nblue,mm,mm\nwhite,1,2", "line 2: x is 'mm'"),
        ("ball,x,y\n,mm,mm", "no balls"),
    ],
)
def test_units_that_cannot_be_used_are_refused(tmp_path, text, cause):
    with pytest.raises(sl.SnookerError, match=cause):
        load(tmp_path, text)
