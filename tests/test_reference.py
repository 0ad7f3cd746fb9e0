"""What help() says about the public names, and the page that lists them."""

import doctest
import inspect
import re
import typing
from importlib import import_module

import pytest
from matplotlib.axes import Axes

from explorable.basics.host import is_ours
from gamelib import explorers, plots
from tests.gamelib.explorers.test_explorers import ALL, opened
from tools import write_reference

MODULES = [import_module(f"gamelib.{name}") for name in write_reference.MODULES]
PUBLIC = {
    f"{module.__name__}.{name}": (module, getattr(module, name))
    for module in MODULES
    for name in module.__all__
    if name not in write_reference.CONSTANTS
}
WITH_EXAMPLES = [name for name, (_, thing) in PUBLIC.items() if ">>>" in thing.__doc__]


def described(doc):
    """The arguments that head an entry of the Parameters section."""
    section = doc.partition("Parameters\n----------\n")[2].split("\n\n")[0]
    heads = re.findall(r"(?m)^(\S[^:\n]*).*\n    \S", section)
    return {name.strip(" *") for head in heads for name in head.split(",")}


def test_the_reference_page_is_up_to_date():
    assert write_reference.PAGE.read_text("utf-8") == write_reference.page(), "run make reference"


def test_every_argument_and_every_result_is_explained():
    for name, (_, thing) in PUBLIC.items():
        doc = inspect.getdoc(thing)
        if inspect.isclass(thing) and "Parameters" not in doc:
            assert re.search(r"returns? (it|them)|finds it|thinks of", doc), name
            continue
        signature = inspect.signature(thing)
        assert described(doc) == set(signature.parameters), name
        has_result = not inspect.isclass(thing) and signature.return_annotation is not None
        assert ("Returns\n-------\n" in doc) == has_result, name


def test_the_type_of_a_result_is_offered_beside_its_function():
    for name, (module, thing) in PUBLIC.items():
        result = inspect.signature(thing).return_annotation
        for kind in typing.get_args(result) or [result]:
            if inspect.isclass(kind) and is_ours(kind) and kind.__name__ not in ("Guess", "Naming"):
                assert getattr(module, kind.__name__, None) is kind, name


def test_a_plots_signature_shows_what_it_takes_and_gives():
    signature = inspect.signature(plots.size_curves)
    taken = ["data", "ax", "highlight", "log", "title", "subtitle", "xlim", "ylim"]
    assert list(signature.parameters) == taken
    assert (signature.parameters["ax"].default, signature.return_annotation) == (None, Axes)


@pytest.mark.slow
@pytest.mark.parametrize("name", ALL)
def test_an_explorers_help_names_its_knobs(name):
    make = getattr(explorers, name)
    sentence = re.search(r"`\.for_readers`, are ([^.]*)", " ".join(make.__doc__.split()))[1]
    knobs = {knob for knob in opened(name).controls if not knob.startswith("with ")}
    assert set(re.findall(r"`(\w+)`", sentence)) == knobs


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_an_example_runs(name, figures):
    test = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name][1]), {}, name, None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0
