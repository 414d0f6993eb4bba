"""Whatever the names, headings and layout, no score is lost or given to another in silence."""

import csv
import io
from collections import Counter
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st
from training.test_log import read

# A name that is only ever a summary's may be reported instead. Any other must be read.
LABELS = ["Total", "Média", "Best"]
PLAYERS = ["Ann", "Max", "Min", "May", "#1", "O'Neil, J", "Łukasz", "Иван", "王伟", "मीना", "मोना"]
ROUTINES = ["Long blues", "Highest break", "पीली", "पूल", "สีดำ", "Level 1.5", "Level 15", "#2 pots"]
DATES = ["2025-02-{}", "{}/02/2025", "{} de fevereiro de 2025", "2025-02-{}T23:10:00 GMT-3"]
HEADINGS = {
    "date": ["Date", "createdAt", "Dia", "SESSION_DATE"],
    "player": ["Player", "Nome", "Member", "user_name", "Socio"],
    "routine": ["Routine", "Exercício", "drillName", "Treino"],
    "score": ["Score", "score_value", "Acertos", "Balls potted"],
    "out_of": ["Out of", "No. of attempts", "Tentativas", "Balls"],
    "missed": ["Missed", "Erros"],
    "other": ["Mood", "id", "天气"],
}


class Mark(NamedTuple):
    date: int
    player: str
    routine: str
    score: int
    out_of: int


@st.composite
def marks(draw):
    total = draw(st.integers(1, 30))
    names = draw(st.sampled_from(PLAYERS + LABELS)), draw(st.sampled_from(ROUTINES))
    return Mark(draw(st.integers(13, 16)), *names, draw(st.integers(0, total)), total)


@st.composite
def logs(draw):
    """The text, its headings, and each mark with the line that it is on."""
    scored = draw(st.lists(marks(), min_size=1, max_size=8))
    headings = {name: draw(st.sampled_from(words)) for name, words in HEADINGS.items()}
    spelling, across = draw(st.sampled_from(DATES)), draw(st.sampled_from(["", "date", "routine"]))
    down = [name for name in ("date", "player", "routine") if name != across]
    if across:
        spread = [13, 14, 15, 16] if across == "date" else ROUTINES
        headings |= {key: spelling.format(key) if across == "date" else key for key in spread}
        order = [*draw(st.permutations([*down, "other"])), *spread]
    else:
        total = draw(st.sampled_from([["out_of"], ["missed"], []]))
        order = draw(st.permutations([*down, "score", *total, "other"]))
    rows = [*draw(st.sampled_from([[], [["Practice scores"], []]])), [headings[n] for n in order]]
    lines, above = [], {}
    for mark in scored:
        cells = mark._asdict() | {"date": spelling.format(mark.date), "other": "ok"}
        cells["missed"] = mark.out_of - mark.score
        if not {"out_of", "missed"} & set(order):
            cells["score"] = f"{mark.score}{draw(st.sampled_from(['/', ' em ']))}{mark.out_of}"
        if across:
            cells[getattr(mark, across)] = cells["score"]
        blank = [name for name in down if cells[name] == above.get(name) and draw(st.booleans())]
        rows.append(["" if name in blank else cells.get(name, "") for name in order])
        lines.append(len(rows))
        above = {} if mark.player in LABELS else cells
    text = io.StringIO()
    csv.writer(text, delimiter=draw(st.sampled_from(",;\t"))).writerows(rows)
    return text.getvalue(), headings, dict(zip(lines, scored, strict=True))


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(logs(), st.booleans())
def test_every_score_is_read_under_the_right_player_or_reported(written, named):
    text, headings, scored = written
    log = read(text, columns={"player": headings["player"]} if named else None)
    said = repr(log.problems)
    assert f"{headings['other']!r} is not used" in said
    nameless = headings["player"] == "Socio" and not named
    assert ("'Socio' is not used" in said) == nameless

    found = {
        row.line: Mark(row.date.day, row.player, row.routine, row.score, row.out_of)
        for row in log.entries.itertuples()
    }
    assert Counter(log.entries.line) <= Counter(list(scored))
    summaries = {n for p in log.problems if "not counted" in p.message for n in p.lines}
    for line, mark in scored.items():
        if line in summaries and line not in found:
            assert mark.player in LABELS or nameless
        else:
            assert found.get(line) == (mark._replace(player="") if nameless else mark)
