import numpy as np
import pytest
import soak

import snookerlab as sl
from snookerlab.physics import packing
from snookerlab.physics.kernel import records

pytestmark = pytest.mark.xdist_group("soak")


def test_a_short_soak_of_every_table_and_kind_of_layout():
    assert [seed for seed in range(70) if (soak.soak(seed)[2] >= 0).any()] == []


@pytest.mark.parametrize(
    ("field", "change", "fault"),
    [
        ("x", 0, None),
        ("x", np.nan, "NaN"),
        ("x", 5, "escape"),
        ("y", 0.001, "overlap"),
        ("wz", 1, "energy gain"),
    ],
)
def test_the_audit_sees_a_doctored_log(field, change, fault):
    position = sl.Position({"white": (0.889, 1.2), "blue": "spot"})
    log, legs = sl.simulate(position, sl.Shot(90, 1))._log.copy(), np.zeros(2, records.LOG_ROW)
    legs["x"], legs["y"] = np.transpose(list(position.values()))
    log[field][1] += change
    found = soak.fault_in(log, legs, packing.pack_table(position.table)[0])
    assert (soak.FAULTS[found] if found >= 0 else None) == fault


def test_the_one_shot_in_five_million_that_reaches_the_event_limit_is_flagged():
    """A cue raised 89° spins the white against a cluster for longer than the limit allows."""
    position, strokes, faults, _ = soak.soak(17495)
    assert np.flatnonzero(faults >= 0).tolist() == [16]
    batch = sl.simulate_many(position, **{name: values[16] for name, values in strokes.items()})
    assert not batch.ok
    assert np.isfinite(batch.final[batch.pocket < 0]).all()
