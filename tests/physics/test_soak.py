import numpy as np
import pytest
import soak

import snookerlab as sl
from snookerlab.physics import packing
from snookerlab.physics.kernel import records

pytestmark = pytest.mark.xdist_group("soak")


@pytest.mark.slow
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


# It stops v² / (2 g rolling) from where it started.
@pytest.mark.parametrize(("rolling", "stops"), [(0.0127, 1.2), (0.0086, 1.68)])
def test_a_ball_that_the_nap_holds_against_a_cushion_rolls_to_a_stop(rolling, stops):
    table = sl.Table().with_physics(rolling=rolling, nap=5)
    position = sl.Position({"white": (0.2, 3.569 - 0.02625)}, table)
    result = sl.simulate(position, sl.Shot(0, 0.5, top=0.8))
    assert result.ok
    assert result.final["white"] == pytest.approx((stops, 3.54275), abs=0.02)
