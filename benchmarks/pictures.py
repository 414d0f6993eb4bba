"""How well `read_picture` does on a folder of labelled pictures, as they are and spoiled.

The folder's labels.json maps each file's name to its `kind`, its `balls` (each a `colour`, `px` and
`py`; null for a picture that should be refused) and the colours that are `on_spot`.
"""

import argparse
import io
import json
import time
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from harness import sized
from PIL import Image
from scipy.optimize import linear_sum_assignment

import snookerlab as sl
from snookerlab.common.geometry import distance
from snookerlab.model.names import kind_of
from snookerlab.vision import reader

SPOILED = {  # scale, JPEG quality, and the gain of red, green and blue
    "as it is": (1, None, (1, 1, 1)),
    "smaller": (0.7, None, (1, 1, 1)),
    "larger": (1.6, None, (1, 1, 1)),
    "recompressed": (1, 45, (1, 1, 1)),
    "warmer": (1, None, (1.12, 1, 0.85)),
    "cooler and dimmer": (1, None, (0.72, 0.8, 0.9)),
}


def spoiled(path, scale, quality, gains):
    image = Image.open(path).convert("RGB")
    image = image.resize([round(scale * side) for side in image.size], Image.Resampling.LANCZOS)
    image = Image.fromarray((np.asarray(image) * gains).clip(0, 255).astype("u1"))
    options = {"format": "JPEG", "quality": quality} if quality else {"format": "PNG"}
    image.save(content := io.BytesIO(), compress_level=1, **options)
    return content.getvalue()


def read_and_unaided(content):
    """The reading; and each colour's miss and stated error, were its own spot no clue."""
    with mock.patch.object(reader, "adjusted", wraps=reader.adjusted) as adjusted:
        seen = sl.read_picture(content)
    camera, pixels, blur, spotted, line = adjusted.call_args.args
    balls, unaided = list(seen.position), {}
    for n in spotted:
        others = {other: spot for other, spot in spotted.items() if other != n}
        fit = reader.adjusted(camera, pixels, blur, others, line)
        unaided[balls[n]] = distance(fit.places[n], spotted[n]), fit.errors[n]
    return seen, unaided


def scored(content, label, scale):
    truth, start = label["balls"], time.process_time()
    row = {"kind": label["kind"], "balls": len(truth or ())}
    try:
        seen, unaided = read_and_unaided(content)
    except sl.SnookerError as error:
        return row | {"refused": True, "says": str(error)}
    row |= {"seconds": time.process_time() - start, "says": " ".join(seen.problems)}
    if not truth:
        return row | {"flagged": bool(seen.problems)}
    balls, table = list(seen.pixels), seen.position.table
    found = (np.array(list(seen.pixels.values())) + 0.5) / scale - 0.5
    gaps = distance(found[:, None], [(ball["px"], ball["py"]) for ball in truth])
    camera = reader.Camera.seeing(np.array(seen.corners) / scale, 0, table, (1000, 1000))
    near = gaps < camera.ball_radii(found)[:, None]  # within a ball's radius
    pairs = [
        p for p in zip(*linear_sum_assignment(np.where(near, gaps, 1e6)), strict=True) if near[p]
    ]
    wrong = [(balls[a], truth[b]["colour"]) for a, b in pairs]
    wrong = [f"{name} for {colour}" for name, colour in wrong if kind_of(name) != colour]
    on_spot = [colour for colour in label.get("on_spot", ()) if colour in seen.position]
    errors = [distance(seen.position[colour], table.spots[colour]) for colour in on_spot]
    # With no spotted ball to go by, television is known to look from the black end.
    from_the_top = seen.corners[2][1] > seen.corners[0][1]
    right_way = np.median(errors) < 0.2 if errors else from_the_top or label["kind"] != "broadcast"
    return row | {
        "found": len(pairs),
        "named": len(pairs) - len(wrong),
        "false": len(balls) - len(pairs),
        "wrong way": not right_way,
        "errors": errors,
        "unaided": [unaided[colour][0] for colour in on_spot],
        "covered": [unaided[colour][0] <= unaided[colour][1] for colour in on_spot],
        "says": " ".join([*wrong, row["says"]]),
    }


def summary(rows):
    totals = rows.reindex(columns=["found", "named", "false", "refused", "flagged", "wrong way"])
    totals, spotted = totals.astype(float).sum(), {}
    if "errors" in rows and rows.errors.dropna().map(len).sum():
        errors, unaided, covered = (
            np.concatenate([*rows[column].dropna()]) for column in ("errors", "unaided", "covered")
        )
        spotted = {"spotted, mm": 1000 * np.median(errors), "unaided": 1000 * np.median(unaided)}
        spotted["covered, %"] = 100 * covered.mean()
    return {
        "pictures": len(rows),
        "balls": rows.balls.sum(),
        **totals[["refused", "flagged", "wrong way"]],
        "found, %": 100 * totals["found"] / max(rows.balls.sum(), 1),
        "named, %": 100 * totals["named"] / max(totals["found"], 1),
        "false each": totals["false"] / len(rows),
        **spotted,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only the pictures whose names start so")
    parser.add_argument(
        "--spoil", action="store_true", help="also resized, recompressed and tinted"
    )
    parser.add_argument("--each", action="store_true", help="a line for each picture")
    asked, table = parser.parse_args(), {}
    labels = json.loads((asked.folder / "labels.json").read_text())
    labels = {n: label for n, label in labels.items() if n.startswith(tuple(asked.names) or "")}
    labels = sized(labels, tiny=dict(list(labels.items())[:2]))
    for how, change in list(SPOILED.items())[: None if asked.spoil else 1]:
        rows = pd.DataFrame(
            [scored(spoiled(asked.folder / n, *change), labels[n], change[0]) for n in labels],
            index=list(labels),
        )
        if asked.each:
            columns = ["balls", "found", "named", "false", "seconds", "says"]
            print(how, rows.reindex(columns=columns).round(2).to_csv(sep="\t"), sep="\n")
        table |= {(kind, how): summary(own) for kind, own in rows.groupby("kind")}
    print(pd.DataFrame(table).T.sort_index(level=0, sort_remaining=False).round(2).to_string())
