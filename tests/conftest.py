import os
import signal

import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest
from hypothesis import HealthCheck, settings

import snookerlab as sl

mpl.use("agg")
# The tests' workers already fill the cores, and idle linear algebra threads spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# A shell starts its background jobs deaf to Ctrl-C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Seeded, and never timed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there is a failure."""
    report = yield
    if os.environ.get("SNOOKERLAB_NO_SKIPS") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped here. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def no_figure_left_open():
    """Some tests count the open figures, and must not find those of an earlier test."""
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def black():
    return sl.set_up("three-quarter-ball black, high, white 450 mm away")


@pytest.fixture(scope="session")
def long_blue():
    return sl.set_up("straight blue, white on the baulk line")
