"""Finds a table's score columns, and reads totals such as "out of 20" from their headings."""

from snookerlab.training.logbook.reading.columns import TOTALS, Columns
from snookerlab.training.logbook.reading.scores import is_one_shot
from snookerlab.training.logbook.reading.shapes import Part, Shape, column_name
from snookerlab.training.logbook.reading.words import terms, words_in


def find_scores(shape: Shape, table: Columns) -> bool:
    """Put the score column, or numbered ones like "Attempt 2", in `shape.parts`. False if none."""
    score = shape.columns.pop("score", None)
    numbered: dict[str, list[int]] = {}
    for n, heading in enumerate(table.headings):
        if heading.number:
            numbered.setdefault(heading.number, []).append(n)
    if len(numbered) > 1 and (
        score is None or table.headings[score].number or table.headings[score].loose
    ):
        _numbered_scores(shape, table, list(numbered.values()))
    elif score is not None:
        found = table.scores_among(range(len(shape.heading)))
        shape.parts, score = [Part(found, {})], found["score"]
        if not table.is_named(score):
            alike = table.ranked(table.headings[score].role, "score")
            shape.spares = [n for n in alike if shape.heading[n] != shape.heading[score]]
    elif {"out_of", "missed"} <= set(shape.columns):
        shape.parts = [Part({}, {})]
    return bool(shape.parts)


def _numbered_scores(shape: Shape, table: Columns, turns: list[list[int]]) -> None:
    if "out_of" in shape.columns and table.headings[shape.columns["out_of"]].role == "total":
        del shape.columns["out_of"]  # "Total" here is the sum of the numbered scores
    firsts = [turn[0] for turn in turns]
    cells = [cell for n in firsts for cell in table.under(n)]
    if len(turns) > 2 and cells and all(map(is_one_shot, cells)):
        shape.parts, shape.shots = [Part({}, {})], firsts
        return
    for turn in turns:
        scores = table.scores_among(turn)
        tries = [n for n in turn if table.headings[n].role in TOTALS]
        if scores and tries:
            shape.parts.append(Part(scores | {"out_of": tries[0]}, {}))
        elif "made" in scores:
            shape.parts.append(Part(scores, {}))
        else:
            shape.parts += [Part({"score": n}, {}) for n in turn]


def read_headings(shape: Shape, table: Columns) -> None:
    """Record in `shape` what the headings say of the scores, such as "out of 20" or "percent".

    A message for the user is added for each heading whose meaning was guessed.
    """
    for name, n in shape.columns.items():
        heading = table.headings[n]
        if name == "out_of":
            shape.given["counts"] = heading.role
        if heading.loose or (name == "out_of" and heading.role in ("total", "balls")):
            what = "what each score is out of" if name == "out_of" else f"the {name}s"
            shape.guesses.append(f"{column_name(shape.heading, n)} is taken to hold {what}.")
    for part in () if shape.headed else shape.parts:
        if "score" in part.columns:
            n = part.columns["score"]
            heading = table.headings[n]
            part.given["scores"] = heading.role
            if "made" in part.columns and not terms("worth").isdisjoint(words_in(shape.heading[n])):
                part.given["scores"] = "worth"
            elif "made" in part.columns and heading.loose:
                part.given["scores"] = "doubtful"
            if heading.total:
                part.given["out_of"] = heading.total
            if heading.loose:
                shape.guesses.append(
                    f"{column_name(shape.heading, n)} is taken to hold the scores."
                )
