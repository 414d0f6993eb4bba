"""Shaded bands, and where their labels go."""

import numpy as np
import pytest

from snookerlab.plot.bands import roomiest


@pytest.mark.parametrize("cells", [0, 1, 2])
def test_a_band_of_a_cell_or_two_has_a_place_for_its_label(cells):
    where = np.zeros((4, 5), bool)
    where[2, 3 : 3 + cells] = True
    assert roomiest(np.arange(5), np.arange(4), where).tolist() == [[3, 2]] * bool(cells)
