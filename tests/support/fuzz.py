"""Damaged files and codes must give a value or a SnookerError. The argument is tries for each."""

import copy
import io
import sys
import tempfile
import time
import tomllib
import warnings
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import tomli_w
from films import still_film
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from ods_files import cell, ods, row
from PIL import Image
from pillow_heif import register_heif_opener
from tiny import sized

import snookerlab as sl
from snookerlab.common.bundled import bundled
from snookerlab.common.codes import from_code, to_code

SAVED = Path(__file__).parents[1] / "formats" / "1"
ODD = [
    *(0, -1, 2, 1e308, -1e-300, 10**18, float("nan"), float("inf"), True, False),
    *("", "spot", "white", "red", "black", "red1", "top_left", "1/0 in", "x" * 3000, "$\\oops{$"),
    *([], [[]], [1], [1, 2], ["a", "b"], [{}], {}, {"a": 1}, {"white": "spot"}, [0.889, 3.245]),
]
SCRAPS = [
    *'",;\t\n\r\0/-.:()[]=%²½३ß\ufeff',
    *(
        "9" * 30,
        "1e999",
        "nan",
        "31/02",
        "Feb",
        "Date",
        "Score",
        "10/0",
        "00",
        " of ",
        "DRL1-",
        "Best",
        "1 " * 150,
    ),
]


ANY_VALUE = (
    st.sampled_from(ODD) | st.floats() | st.integers(-(2**63), 2**63 - 1) | st.text(max_size=9)
)
ANY_SCRAP = st.sampled_from(SCRAPS).map(str.encode) | st.binary(max_size=2)


@st.composite
def garbled(draw, raw):
    raw = bytearray(raw)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.sampled_from(range(len(raw) + 1)))
        span = slice(at, at + draw(st.sampled_from([0, 0, 1, 1, 3, 20, len(raw)])))
        raw[span] = draw(ANY_SCRAP | st.just(raw[span] * 3))
    return bytes(raw)


def places_in(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    return [place for key in keys for place in [(node, key), *places_in(node[key])]]


@st.composite
def twisted(draw, data):
    """Well-formed still, but with a value changed, dropped or doubled somewhere inside."""
    data = copy.deepcopy(data)
    places = places_in(data)
    # Each name is as likely as another, or the many coordinates would take every turn.
    name = draw(st.sampled_from(sorted({str(key) for _, key in places})))
    node, key = draw(st.sampled_from([place for place in places if str(place[1]) == name]))
    change = draw(st.sampled_from(["set", "set", "set", "drop", "double", "borrow"]))
    if change == "drop":
        del node[key]
    elif change == "double" and isinstance(node, list):
        node.append(node[key])
    elif change == "borrow":
        other, at = draw(st.sampled_from(places))
        node[key] = copy.deepcopy(other[at])
    else:
        node[key] = draw(ANY_VALUE)
    return data


def garbled_text(text):
    return garbled(text.encode()).map(lambda raw: raw.decode(errors="replace"))


def from_a_file(load, suffix):
    def read(raw, folder):
        (folder / f"damaged{suffix}").write_bytes(raw)
        return load(folder / f"damaged{suffix}")

    return read


def document(load, path):
    changed = twisted(tomllib.loads(path.read_text())).map(lambda d: tomli_w.dumps(d).encode())
    return changed | garbled(path.read_bytes()), from_a_file(load, ".toml")


def code(load, name):
    text = (SAVED / name).read_text()
    # The damaged code keeps the sample's format, so that it goes through the same migration.
    changed = twisted(from_code(text[:3], text, "")[1]).map(
        lambda data: text[:4] + to_code(text[:3], data)[4:]
    )
    return changed | garbled_text(text), lambda text, _: load(text)


def plain(load, raw):
    return garbled(raw), from_a_file(load, ".csv")


def words(load, text):
    return garbled_text(text), lambda text, _: load(text)


def zipped(whole, parts, suffix):
    @st.composite
    def with_a_part_garbled(draw):
        damaged, part = io.BytesIO(), draw(st.sampled_from(parts))
        with zipfile.ZipFile(whole) as old, zipfile.ZipFile(damaged, "w") as new:
            for name in old.namelist():
                content = old.read(name)
                new.writestr(name, draw(garbled(content)) if part in name else content)
        return damaged.getvalue()

    return with_a_part_garbled() | garbled(whole.getvalue()), from_a_file(whole_log, suffix)


def workbook():
    book, whole = openpyxl.Workbook(), io.BytesIO()
    for cells in (HEADING, [45691, "long blues", "4/10"], [None, "colours", 3]):
        book.active.append(cells)
    book.save(whole)
    return zipped(whole, ["sheet1", "Strings", "workbook", "styles"], ".xlsx")


def open_document():
    day = cell("03/02/25", "date", 'office:date-value="2025-02-03"')
    rows = [row(*HEADING), row(day, "long blues", cell("4", "float", 'office:value="4"'), times=2)]
    return zipped(ods(io.BytesIO(), Ann=rows), ["content", "manifest", "mimetype"], ".ods")


def picture(kind):
    def damage():
        register_heif_opener()
        with Image.open(bundled("data") / "pictures/frame.jpg") as whole:
            whole.reduce(2).save(content := io.BytesIO(), kind)
        raw = content.getvalue()
        # Damage at random would seldom fall on the header.
        return garbled(raw[:200]).map(lambda head: head + raw[200:]) | garbled(raw)

    return st.deferred(damage), lambda raw, _: sl.read_picture(raw)


def film():
    """A second of a still table."""

    def damage():
        with Image.open(bundled("data") / "pictures/frame.jpg") as whole:
            still = np.asarray(whole.reduce(2))
        with tempfile.TemporaryDirectory() as folder:
            raw = still_film(Path(folder, "film.mp4"), still, 2).read_bytes()
        # The index is at the end, and damage at random would seldom fall on it.
        return garbled(raw[-800:]).map(lambda index: raw[:-800] + index) | garbled(raw)

    def read(raw, folder):
        (path := Path(folder, "film.mp4")).write_bytes(raw)
        return sl.read_video(path)

    return st.deferred(damage), read


def pairs_with_totals():
    match = sl.Match.start("wpbsa", best_of=3, players=(("A", "B"), ("C", "D")), handicap=(0, 14))
    match = match.record_break(24, leaving=12).record_break(9, then="safety")
    with tempfile.TemporaryDirectory() as folder:
        match.save(path := Path(folder, "match.toml"))
        return document(sl.Match.load, path)


def whole_log(path):
    log = sl.read_log(path)
    return [log, *(log.of(player).progress() for player in log.players)][-1]


def whole_routine(path):
    routine = sl.Routine.load(path)
    assert all(routine.setting_up)
    return routine


HEADING = ["Date", "Routine", "Score"]
PICTURES = ("JPEG", "PNG", "WEBP", "HEIF")
GRID = b"Routine,Out of,3/2/25,14 Feb,Best\nLong blues,10,4,6,6\nColours,10,,2,2\nAverage,,4,4,\n"
KINDS = (sl.Table, sl.Position, sl.Shot, sl.Player, sl.Frame, sl.Match, sl.Drill, sl.Game)
READERS = {
    **{
        kind.__name__: document(kind.load, SAVED / f"{kind.__name__.lower()}.toml")
        for kind in KINDS
    },
    "routine with marks": document(whole_routine, SAVED / "routine.toml"),
    "routine with rows": document(whole_routine, bundled("data") / "routines/01-line-up.toml"),
    "position code": code(sl.Position.from_code, "position.code"),
    "drill code": code(sl.Drill.from_code, "drill.code"),
    "first visit code": code(sl.Game.from_code, "visit.code"),
    "reply code": code(sl.Game.load(SAVED / "game.toml").receive, "reply.code"),
    "position CSV": plain(
        sl.Position.load, (bundled("data") / "positions/three-reds.csv").read_bytes()
    ),
    "log": plain(whole_log, (SAVED.parents[1] / "training/messy-log.csv").read_bytes()),
    "grid log": plain(whole_log, GRID),
    "workbook": workbook(),
    "ods": open_document(),
    "pairs with totals": pairs_with_totals(),
    **{kind: picture(kind) for kind in PICTURES},
    "film": film(),
    "set_up": words(sl.set_up, "3/4 ball black to the top left, high, 1 ft 6 in away"),
    "place": words(
        lambda text: sl.Position({"white": text}),
        "level with the pink, 2 balls off the left cushion",
    ),
}


def fuzz(name, tries, folder):
    """Raises the smallest crash found. Gives the tries, the refusals and the longest time taken."""
    (damage, read), refusals, times = READERS[name], [], []

    @settings(
        max_examples=tries, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(damage)
    def gives_a_value_or_a_clear_error(damaged):
        started = time.perf_counter()
        try:
            value = read(damaged, folder)
            assert value.words
            value.to_dataframe()
        except sl.SnookerError as refusal:
            refusals.append(refusal)
        times.append(time.perf_counter() - started)

    with warnings.catch_warnings(action="ignore", category=sl.SnookerWarning):
        gives_a_value_or_a_clear_error()
    return len(times), len(refusals), max(times)


if __name__ == "__main__":
    tries = int(sys.argv[1]) if sys.argv[1:] else sized(5000, tiny=2)
    with tempfile.TemporaryDirectory() as folder:
        for name in READERS:
            tried, refused, longest = fuzz(name, tries, Path(folder))
            print(f"{name}: {refused} of {tried} refused, slowest {longest:.2f} s", flush=True)
