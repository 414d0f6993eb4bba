import matplotlib as mpl
import pytest

import snookerlab as sl

mpl.use("agg")


@pytest.fixture(scope="session")
def black():
    return sl.set_up("three-quarter-ball black, high, white 450 mm away")


@pytest.fixture(scope="session")
def long_blue():
    return sl.set_up("straight blue, white on the baulk line")
