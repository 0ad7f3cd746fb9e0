import pytest

from tests.browser.lab import BROWSERS, find_browser, running_browser, running_lab


@pytest.fixture(scope="package")
def browser():
    if not find_browser():
        pytest.skip(f"no browser on PATH: looked for {', '.join(BROWSERS)}")
    with running_browser() as running:
        yield running


@pytest.fixture(scope="package")
def lab(tmp_path_factory, browser):
    with running_lab(tmp_path_factory.mktemp("workbook"), browser) as running:
        yield running


@pytest.fixture(scope="package")
def shared_tab(lab):
    with lab.notebook() as tab:
        yield tab


@pytest.fixture
def tab(shared_tab):
    """One page and one kernel serve every test, and each must leave no error behind."""
    yield shared_tab
    assert shared_tab.errors() == []
