"""Exported tables, as spreadsheets in other countries save them again."""

import pandas as pd
import pytest

from gamelib import export


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        (tmp_path / "a.csv").write_bytes(text.encode(saved_as))
        return export.read_csv(tmp_path / "a.csv", **options).to_dict("list")

    return read


def test_an_encoding_is_warned_of_unless_it_is_named(read):
    text = "name;n\nJürgen;1\nAyşe;2"
    with pytest.warns(UserWarning, match="gives 'Jürgen', 'Ay.e'.*encoding="):
        read(text, "cp1254")
    assert read(text, "cp1254", encoding="cp1254")["name"] == ["Jürgen", "Ayşe"]


@pytest.mark.parametrize("separator", ";\t")
def test_a_point_that_may_group_thousands_is_refused(read, separator):
    text = "n;games\n4;1.000\n24;20.000".replace(";", separator)
    with pytest.raises(ValueError, match=r"1\.000 in row 1 under 'games' may mean 1000 or 1:"):
        read(text)
    assert read(text, types={"games": "float"})["games"] == [1, 20]


@pytest.mark.parametrize(
    ("other", "games"), [("0,5", 1000), ("0.5", 1), ("1.000.000", 1000), ("1.000,5", 1000)]
)
def test_one_clear_number_settles_the_point(read, other, games):
    assert read(f"x;games\n{other};1.000\n1;2")["games"] == [games, 2]


def test_excels_truth_values_in_any_language_and_text_that_resembles_them(read, figures):
    assert read("a;b\nVRAI;WAHR\nFAUX;FALSCH") == {"a": [True, False], "b": [True, False]}
    words = pd.DataFrame({"a": ["VRAI", "FAUX"], "b": ["sand", "sand"]})
    assert export.read_csv(*export.save(words, "words", "csv")).equals(words)
