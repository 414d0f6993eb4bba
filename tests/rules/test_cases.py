import json
from pathlib import Path

import pytest

import snookerlab as sl

CASES = json.loads((Path(__file__).parents[1] / "cases" / "referee-cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_referee_case(case, tmp_path):
    frame = sl.Frame.start(case["rules"], reds=case["reds"])
    for entry in case["strokes"]:
        frame = frame.record(**entry) if "hit" in entry else frame.decide(**entry)
    found = {
        key: getattr(frame, "current_break" if key == "break" else key) for key in case["expect"]
    }
    assert json.loads(json.dumps(found)) == case["expect"]
    frame.save(tmp_path / "frame.toml")
    assert sl.Frame.load(tmp_path / "frame.toml") == frame
