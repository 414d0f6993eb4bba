"""Damaged files and codes must give a value or a SnookerError. The argument is tries for each."""

import copy
import io
import random
import sys
import tempfile
import time
import tomllib
import traceback
import zipfile
from pathlib import Path

import openpyxl
import tomli_w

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


def garbled(rng, raw):
    raw = bytearray(raw)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, kind = rng.randrange(len(raw) + 1), rng.randrange(10)
        span = slice(at, None if kind == 0 else at + rng.choice([0, 0, 1, 3, 20]))
        raw[span] = {0: b"", 1: rng.randbytes(1), 2: raw[span] * 3, 3: b""}.get(
            kind, rng.choice(SCRAPS).encode()
        )
    return bytes(raw)


def twisted(rng, data):
    """Well-formed still, but with a value changed, dropped or doubled somewhere inside."""
    data, places = copy.deepcopy(data), []

    def walk(node):
        for key in (
            node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
        ):
            places.append((node, key))
            walk(node[key])

    walk(data)
    # Each name is as likely as another, or the many coordinates would take every turn.
    name = rng.choice(sorted({str(key) for _, key in places}))
    (node, key), kind = rng.choice([p for p in places if str(p[1]) == name]), rng.randrange(10)
    if kind == 0:
        del node[key]
    elif kind == 1 and isinstance(node, list):
        node.append(node[key])
    elif kind == 2:
        other, at = rng.choice(places)
        node[key] = copy.deepcopy(other[at])
    else:
        node[key] = rng.choice(ODD)
    return data


def from_a_file(load, suffix):
    def read(raw, folder):
        (folder / f"damaged{suffix}").write_bytes(raw)
        return load(folder / f"damaged{suffix}")

    return read


def document(load, path):
    def damage(rng):
        if rng.random() < 0.3:
            return garbled(rng, path.read_bytes())
        return tomli_w.dumps(twisted(rng, tomllib.loads(path.read_text()))).encode()

    return damage, from_a_file(load, ".toml")


def code(load, name):
    text = (SAVED / name).read_text()

    def damage(rng):
        if rng.random() < 0.2:
            return garbled(rng, text.encode()).decode(errors="replace")
        return to_code(text[:3], twisted(rng, from_code(text[:3], text, "")))

    return damage, lambda text, _: load(text)


def plain(load, raw, suffix=".csv"):
    return lambda rng: garbled(rng, raw), from_a_file(load, suffix)


def words(load, text):
    return lambda rng: garbled(rng, text.encode()).decode(errors="replace"), lambda text, _: load(
        text
    )


def workbook():
    book, whole = openpyxl.Workbook(), io.BytesIO()
    for row in (["Date", "Routine", "Score"], [45691, "long blues", "4/10"], [None, "colours", 3]):
        book.active.append(row)
    book.save(whole)

    def damage(rng):
        damaged, victim = (
            io.BytesIO(),
            rng.choice(["sheet1", "sheet1", "Strings", "workbook", "styles"]),
        )
        with zipfile.ZipFile(whole) as old, zipfile.ZipFile(damaged, "w") as new:
            for name in old.namelist():
                new.writestr(
                    name, garbled(rng, old.read(name)) if victim in name else old.read(name)
                )
        return garbled(rng, whole.getvalue()) if rng.random() < 0.2 else damaged.getvalue()

    return damage, from_a_file(whole_log, ".xlsx")


def whole_log(path):
    log = sl.read_log(path)
    return [log, *(log.of(player).progress() for player in log.players)][-1]


def whole_routine(path):
    routine = sl.Routine.load(path)
    assert all(routine.setting_up)
    return routine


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
    "set_up": words(sl.set_up, "3/4 ball black to the top left, high, 1 ft 6 in away"),
    "place": words(
        lambda text: sl.Position({"white": text}),
        "level with the pink, 2 balls off the left cushion",
    ),
}


def fuzz(name, tries, folder):
    """Each crash with what caused it, how many were accepted, and the longest that any took."""
    (damage, read), crashes, accepted, longest = READERS[name], {}, 0, 0
    for seed in range(tries):
        damaged, started = damage(random.Random(seed)), time.perf_counter()
        try:
            value = read(damaged, folder)
            assert value.words
            value.to_dataframe()
            accepted += 1
        except sl.SnookerError:
            pass
        except Exception as error:
            ours = [
                at
                for at in traceback.extract_tb(error.__traceback__)
                if "snookerlab" in at.filename
            ]
            where = [f"{Path(at.filename).name}:{at.lineno}" for at in ours[-1:]]
            crashes.setdefault(f"{type(error).__name__} {where}", f"seed {seed}: {str(error)[:90]}")
        longest = max(longest, time.perf_counter() - started)
    return crashes, accepted, longest


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in READERS:
            crashes, accepted, longest = fuzz(
                name, int(sys.argv[1]) if sys.argv[1:] else 5000, Path(folder)
            )
            print(
                f"{name}: {accepted} accepted, slowest {longest:.2f} s, crashes {crashes}",
                flush=True,
            )
