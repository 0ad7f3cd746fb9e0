"""What a notebook shows after a reload, after a restart, and the next day."""

import base64
import re
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from gamelib import explorers, workbook
from tests.browser.lab import PICTURE, new_notebook, running_lab
from tests.browser.test_lab import SPLIT, N
from tests.explorable.widgets.test_explore import until

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


def stills_alone(tab, count):
    expect(tab.page.locator(".gl-still:visible")).to_have_count(count)
    expect(tab.page.locator(".jupyter-widgets:visible")).to_have_count(0)
    assert not re.search(
        "(displaying|Loading) widget", tab.page.locator(".jp-Notebook").inner_text()
    )


def reload_until_live(tab, count):
    """On a very busy machine JupyterLab gives up restoring widgets, and must leave the stills."""
    for _ in range(3):
        tab.page.reload()
        tab.wait_for_kernel()
        with suppress(AssertionError):
            expect(tab.page.locator(f"{PICTURE}:visible")).to_have_count(count)
            return
        expect(tab.page.locator(f"{PICTURE}:visible, .gl-still:visible")).to_have_count(count)
    pytest.fail("three reloads left an explorer still")


def restart(tab):
    tab.page.evaluate(f"{tab.SESSION}.restartKernel()")
    tab.wait_for_kernel()


def test_a_restart_leaves_the_chart_as_it_was_and_the_call_that_restores_it(lab):
    with lab.notebook() as tab:
        tab.run(SPLIT)
        tab.number(N).fill("30")
        tab.number(N).press("Enter")
        expect(tab.page.locator(".gl-still")).to_contain_text(".set(n=30, fraction=0.3)")
        expect(tab.page.locator(".gl-still")).to_contain_text("With 30 faces, asking about 30%")
        expect(tab.page.locator(".gl-still")).to_be_hidden()
        expect(tab.page.locator(".jp-RenderedImage img")).to_be_hidden()
        restart(tab)
        for _ in range(2):
            stills_alone(tab, 1)
            source = tab.page.locator(".jp-RenderedImage img:visible").get_attribute("src")
            left = explorers.split_curves().set(n=30).chart
            assert base64.b64decode(source.split(",")[1]) == left.image()
            expect(tab.page.locator(".gl-still [role=img]")).to_have_attribute(
                "aria-label", left.alt_text
            )
            tab.command("docmanager:save")
            tab.page.reload()
            tab.wait_for_kernel()


def test_settings_made_after_a_reload_are_offered_back_and_every_tab_works(lab):
    with lab.notebook() as tab:
        tab.run(SPLIT, "explorers.score_distribution()")
        restore = tab.page.get_by_role("button", name="Restore")
        expect(restore).to_have_count(0)
        tab.command("docmanager:save")
        reload_until_live(tab, 2)
        tab.open("Look", 1)
        expect(tab.page.locator(".gl").nth(1).get_by_text("Alt text")).to_be_visible()
        tab.control(N).locator(".noUi-handle").press("ArrowRight")
        tab.open("Look")
        tab.type("Title", "Mine")
        expect(tab.page.locator(".gl-call").first).to_contain_text("title='Mine'")
        for _ in range(2):  # the offer outlives a run that does not take it
            restart(tab)
            tab.command("notebook:run-all-cells")
            expect(tab.readout).to_contain_text("With 24 faces")
            expect(restore).to_have_count(1)
        restore.click()
        expect(tab.readout).to_contain_text("With 25 faces")
        expect(restore).to_have_count(1)
        assert tab.ask("shown.call") == ".set(n=25, fraction=0.3, title='Mine')"


@pytest.mark.parametrize("name", workbook.NAMES)
def test_every_notebook_after_a_reload_a_restart_and_a_new_server(name, browser, tmp_path):
    with running_lab(tmp_path, browser) as lab, lab.notebook(name) as tab:
        count = tab.page.locator(".gl-still").count()
        assert count > 0
        expect(tab.page.locator(f"{PICTURE}:visible")).to_have_count(count)
        assert tab.errors() == []
        tab.command("docmanager:save")
        reload_until_live(tab, count)
        expect(tab.page.locator(".gl-still:visible")).to_have_count(0)
        assert "displaying widget" not in tab.page.locator(".jp-Notebook").inner_text()
        restart(tab)
        stills_alone(tab, count)
    if name[:2] in ("00", "05"):  # which have both kinds of still: a chart's, and a game's
        with running_lab(tmp_path, browser) as lab, lab.notebook(name, run=False) as tab:
            stills_alone(tab, count)


def test_settings_outlive_a_rename_and_are_offered_in_view(lab):
    with lab.notebook(height=720) as tab:
        rename = "() => jupyterapp.shell.currentWidget.context.rename('renamed.ipynb')"
        tab.page.evaluate(rename)
        tab.run(SPLIT)
        tab.control(N).locator(".noUi-handle").press("ArrowRight")
        expect(tab.readout).to_contain_text("With 25 faces")
        restart(tab)
        tab.command("notebook:run-all-cells")
        expect(tab.page.get_by_role("button", name="Restore")).to_be_in_viewport(ratio=0.99)
        tab.click("Restore")
        expect(tab.readout).to_contain_text("With 25 faces")


def nudge(tab, faces):
    tab.control(N).locator(".noUi-handle").press("ArrowRight")
    expect(tab.readout).to_contain_text(f"With {faces} faces")


@pytest.mark.parametrize("mishap", ["notebook:clear-all-cell-outputs", "notebook:run-cell"])
def test_settings_outlive_a_cleared_output_and_a_run_before_the_imports(lab, mishap):
    with lab.notebook() as tab:
        tab.run("from gamelib import explorers", "explorers.split_curves()")
        nudge(tab, 25)
        for _ in range(2):
            tab.command("docmanager:save")
            restart(tab)
            tab.command("notebook:run-all-cells")
        restart(tab)
        tab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
        tab.command(mishap)
        expect(tab.page.locator(".gl-still")).to_have_count(0)
        tab.command("docmanager:save")
        restart(tab)
        tab.command("notebook:run-all-cells")
        tab.click("Restore")
        expect(tab.readout).to_contain_text("With 25 faces")


@pytest.mark.parametrize("way", [shutil.move, shutil.copy])
def test_the_last_move_comes_first_after_a_rename_or_a_copy(lab, way):
    name, folder = new_notebook(lab.folder), lab.folder / "notebooks"
    with lab.notebook(name) as tab:
        tab.run(SPLIT)
        nudge(tab, 25)
        expect(tab.page.locator(".gl-still")).to_contain_text(".set(n=25")
        tab.command("docmanager:save")
        until(lambda: "n=25" in (folder / name).read_text())
        reload_until_live(tab, 1)
        nudge(tab, 26)
        tab.command("docmanager:save")
    way(folder / name, folder / f"new {name}")
    with lab.notebook(f"new {name}") as tab:
        menu = tab.page.locator(".gl-last option")
        expect(menu).to_have_count(2)
        assert re.search(r"\d\d:\d\d:\s.set\(n=26", menu.first.inner_text())
        tab.click("Restore")
        expect(tab.readout).to_contain_text("With 26 faces")
        tab.page.locator(".gl-last select").select_option(index=1)
        tab.click("Restore")
        expect(tab.readout).to_contain_text("With 25 faces")
