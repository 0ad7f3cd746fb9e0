import math
import os

import matplotlib
import pytest
from hypothesis import settings

from explorable.basics import progress
from gamelib import plots
from gamelib.common import dice

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_progress_bars(monkeypatch):
    monkeypatch.setattr(progress, "DELAY", math.inf)


@pytest.fixture(autouse=True)
def brief_search_for_dice(request, monkeypatch):
    """A property test makes thousands of exact calls, with strategies that have no dice."""
    if request.node.get_closest_marker("hypothesis"):
        monkeypatch.setattr(dice, "COMPARISONS", 50)


@pytest.fixture(autouse=True)
def usual_look():
    yield
    plots.use("light", "blog")


@pytest.fixture
def figures(tmp_path, monkeypatch):
    """Work in an empty workbook, and return its figures/."""
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "figures").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    return tmp_path / "figures"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"a skip fails in CI: {report.longrepr[2]}"
    return report
