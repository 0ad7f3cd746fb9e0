"""A value between a slider's stops is the value that is computed, and that everything names."""

import ipywidgets as w
import pytest

from explorable.sliders import states
from explorable.widgets import controls
from gamelib import explorers
from tests.explorable.widgets.test_explore import line


def parts(explorer, place=0):
    """The refusal, the slider if there is one, and the boxes."""
    found = [
        part
        for part in controls.family(explorer)
        if "gl-number" in getattr(part, "_dom_classes", ())
    ]
    return found[place].children


def of(control):
    return explorers.explore(lambda k: (line(1), repr(k)), k=control)


PERCENT = {"min": 0.1, "max": 0.5, "step": 0.1, "readout_format": ".0%"}


@pytest.mark.parametrize(
    ("control", "typed", "value", "handle"),
    [
        (w.IntSlider(10, 10, 100, 10), " 24 ", 24, 20),
        (w.FloatSlider(0.3, **PERCENT), "37.5", 0.375, 0.4),
        (w.FloatSlider(0.3, **PERCENT), "33%", 0.33, 0.3),
        (w.FloatLogSlider(1, min=0, max=2, step=1), "15", 15.0, 10),
        (w.IntRangeSlider(value=(10, 50), step=10), "24", (10, 24), (10, 20)),
    ],
)
def test_a_typed_value_is_kept_and_the_browser_gets_only_stops(control, typed, value, handle):
    explorer = of(control)
    _, slider, *_, box = parts(explorer)
    box.value = typed
    assert (explorer.readout, control.value) == (repr(value), value)
    assert slider.value == pytest.approx(handle)
    if isinstance(slider.value, float):
        slider.value += 1e-15  # as a browser sends it back
        assert control.value == value


@pytest.mark.parametrize(
    ("control", "typed", "wanted"),
    [
        (w.IntSlider(24, 2, 200), "12.7", "a whole number from 2 to 200"),
        (w.IntSlider(24, 2, 200), "201", "a whole number from 2 to 200"),
        (w.FloatSlider(0.3, **PERCENT), "0.3", "a number from 10% to 50%"),
        (w.FloatSlider(0.3, **PERCENT), "12,7", "a number from 10% to 50%"),
        (w.IntText(5), "<b>", "a whole number"),
        (w.FloatText(5), "inf", "a number"),
    ],
)
def test_a_value_that_cannot_be_used_is_refused_beside_its_control(control, typed, wanted):
    explorer, before = of(control), control.value
    refusal, *_, box = parts(explorer)
    shown = box.value
    box.value = typed
    assert f"cannot be used. Type {wanted}.<" in refusal.value
    assert "<b>" not in refusal.value
    assert (box.value, explorer.readout) == (shown, repr(before))
    box.value = "20"
    assert refusal.value == ""


def test_one_handle_moves_and_the_other_keeps_its_value():
    explorer = of(w.IntRangeSlider(value=(12, 50), step=10))
    parts(explorer)[1].value = 10, 60
    assert explorer.readout == "(12, 60)"


def test_a_value_from_code_is_kept_to_its_last_digit_or_refused():
    assert of((0.0, 1.0, 0.1)).set(k=1 / 3).readout == repr(1 / 3)
    with pytest.raises(ValueError, match="k must be a number from 1 to 100, not 500"):
        of(w.FloatLogSlider(1, min=0, max=2)).set(k=500)


@pytest.mark.parametrize("sliders", [None, ["fraction"]])
def test_readers_start_on_the_value_that_the_author_saw(sliders):
    explorer = explorers.split_curves().for_readers(sliders).set(fraction=0.375)
    offer = states.offers(explorer.setting)[-1]
    assert (offer.values[offer.start], offer.labels[offer.start]) == (0.375, "37.5%")


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("split_curves", {"fraction": 0.375}, "asking about 37.5%, the first player wins 56.60%"),
        ("size_curves", {"fraction": 0.375}, "Asking about 37.5% peaks"),
        ("optimal_curve", {"fraction": 0.375}, "asking about 37.5%: "),
        ("duel", {"mine": 0.375, "yours": 1 / 3}, "0.375 against 0.333333333333: "),
        ("evolution", {"generations": 25, "draw": -0.1234, "rounds": 3}, "After 25 generations"),
    ],
)
def test_our_explorers_name_a_value_between_stops(name, values, words):
    explorer = getattr(explorers, name)().set(**values)
    assert (explorer.message, words in explorer.readout) == ("", True)
    assert all(f"{key}={value!r}" in explorer.call for key, value in values.items())
    assert "draw" not in values or "a draw costs 0.1234" in explorer.chart.alt_text


def test_a_failed_saves_error_goes_when_its_cause_is_mended(figures):
    bar = explorers.publish(line(1)).bar
    bar.name.value = "a/b"
    bar.press("chart", saving=True)
    assert "plain file name" in bar.runner.text
    bar.name.value = "ab"
    assert bar.runner.text == ""
