"""Reads a folder of labelled clips, and says how many strokes, first balls and pots are right.

The folder has labels.json, which gives each file's "view", "cuts" and "strokes", and each stroke's
"start", "first_hit" and "potted". A view that begins "refuse" must be refused. Every third
television clip is held back, and is read only with --held-back. The cloth for each clip's fits is
measured on the other television clips that are not held back.
"""

import argparse
import json
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np

import snookerlab as sl
from snookerlab.model.names import kind_of
from snookerlab.video import fitting, reader
from snookerlab.video.cloth import cloth_from
from snookerlab.video.decoding import Reel
from snookerlab.video.filmed_stroke import as_position
from snookerlab.video.seen_strokes import strokes_in

SAME_STROKE = 0.25  # seconds between a label's start and a stroke's


def seen_in(path):
    """Each stroke, with the position before it."""
    with closing(Reel(path)) as reel:
        takes = reader.watch(reel, None, None)[0]
    return [(s, as_position(s.before, take.table)) for take in takes for s in strokes_in(take)[0]]


def pots(potted):
    return {(kind_of(ball), pocket) for ball, pocket in potted.items()}


def marked(strokes, label):
    """The counts for one clip."""
    marks, left = Counter(), list(strokes)
    for true in label["strokes"]:
        marks.update(strokes=1, pots=len(true["potted"]))
        if near := [each for each in left if abs(each.start - true["start"]) < SAME_STROKE]:
            left = [each for each in left if each is not near[0]]
            ours, theirs, hit = pots(near[0].potted), pots(true["potted"]), near[0].first_hit
            marks.update(found=1, first=int((hit and kind_of(hit)) == true["first_hit"]))
            marks.update(right=len(ours & theirs), false=len(ours - theirs))
    marks.update(extra=len(left), false=sum(len(each.potted) for each in left))
    return marks


def in_words(marks):
    return (
        "{found} of {strokes} strokes found, {first} first balls, {right} of {pots} pots, "
        "{false} false pots, {extra} extra strokes"
    ).format_map(marks)


def across_a_cut(stroke, cuts):
    end = max(path[-1, 0] for path in stroke.paths.values())
    return any(stroke.start - 0.1 < cut < end - 0.1 for cut in cuts)


def others(folder, labels):
    for name, label in labels.items():
        try:
            strokes = [stroke for stroke, _ in seen_in(folder / name)]
        except sl.SnookerError as reason:
            wanted = "as it should be" if label["view"].startswith("refuse") else "wrongly"
            print(f"{name} is refused, {wanted}: {reason}")
            continue
        if label.get("strokes"):
            print(f"{name}: {in_words(marked(strokes, label))}")
        else:
            made_up = sum(across_a_cut(each, label.get("cuts", [])) for each in strokes)
            print(f"{name}: {len(strokes)} strokes, {made_up} across a cut")


def television(folder, labels, held_back):
    kept = list(labels)[2::3]
    groups = {"Television": [name for name in labels if name not in kept]}
    groups |= {"Held back": kept} if held_back else {}
    seen = {name: seen_in(folder / name) for names in groups.values() for name in names}
    fits = {name: [fitting.fit_with_its_cloth(*each) for each in seen[name]] for name in seen}

    def cloth_without(clip):
        pooled = [fit for name in groups["Television"] if name != clip for fit in fits[name]]
        return cloth_from(pooled, sl.Table()).table

    print(cloth_without(None).physics)
    for group, names in groups.items():
        marks = {name: marked([s for s, _ in seen[name]], labels[name]) for name in names}
        for name, own in marks.items():
            missed = own["strokes"] - own["first"] + own["pots"] - own["right"]
            if missed or own["false"] or own["extra"]:
                print(f"  {name}: {in_words(own)}")
        misfits = [
            fitting.fit_on(stroke, as_position(stroke.before, cloth_without(name)), first).misfit
            for name in names
            for (stroke, _), first in zip(seen[name], fits[name], strict=True)
        ]
        median = 1000 * np.median(misfits)
        print(
            f"{group}: {in_words(sum(marks.values(), Counter()))}; median fit {median:.1f} mm RMS"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--held-back", action="store_true")
    asked = parser.parse_args()
    labels = json.loads((asked.folder / "labels.json").read_text(encoding="utf-8"))
    fixed = {name: each for name, each in labels.items() if "whole table" in each["view"]}
    others(asked.folder, {name: each for name, each in labels.items() if name not in fixed})
    television(asked.folder, fixed, asked.held_back)
