"""A word for pace means about the same run on any table."""

import pytest
from pytest import approx

import snookerlab as sl
from snookerlab.model.pace import pace_limits
from snookerlab.model.table import preset_names
from snookerlab.screens.messages import table_message

WORDS = ("soft", "medium", "firm", "power")


def short_pot(table):
    return sl.Position({"white": (0.25, 0.25), "blue": (0.12, 0.12)}, table)


def test_the_club_table_has_the_coaches_boundaries():
    assert list(pace_limits(sl.Table.preset("club")).values())[:3] == [1, 2, 3.5]


@pytest.mark.parametrize("table", preset_names())
@pytest.mark.parametrize("word", WORDS)
def test_a_named_pace_runs_as_many_lengths_on_any_table(table, word):
    on_club = sl.table_lengths("club", speed=word)
    assert sl.table_lengths(table, speed=word) == approx(on_club, rel=0.07)


@pytest.mark.parametrize("table", ["match", "club", "6ft"])
@pytest.mark.parametrize("word", WORDS)
def test_a_pace_asked_for_by_name_is_described_by_that_name(table, word):
    position = short_pot(table)
    shot = sl.aim(position, speed=word)
    assert (
        f", {word}, on the {table} table"
        in sl.pot_chance(position, shot, "blue", "baulk left").words
    )
    paces = table_message(position.table)["paces"]
    assert next(name for name, most in paces if shot.speed <= most) == word


@pytest.mark.parametrize("word", WORDS)
def test_a_bare_shot_has_the_default_table_s_words(word):
    shot = sl.Shot(90, word)
    assert f", {word} (" in shot.words
    assert shot.speed == sl.aim(short_pot(None), speed=word).speed


def test_the_maps_take_a_named_pace_for_their_own_table():
    position = short_pot("6ft")
    speed = sl.aim(position, speed="soft").speed
    assert "(soft," in sl.in_off_map(position, "blue", speed="soft", cell=0.3).words
    named, numbered = (sl.compare_side(position, "blue", speed=pace) for pace in ("soft", speed))
    assert named.to_dataframe().equals(numbered.to_dataframe())
