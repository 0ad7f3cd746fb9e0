"""Boards as people save them."""

import pandas as pd
import pytest

from gamelib import guess_who as gw
from gamelib.guess_who.boards import positions

pytestmark = pytest.mark.filterwarnings("ignore:.*how its letters are encoded")
CLEAN = "name,hat,hair,sex\nZoë,yes,red,f\nNA,no,black,m\nBo,no,red,m\nCy,yes,white,m\n"
BITS = "name,hat,wig\nA,1,0\nB,1,1\nC,0,1\nD,0,0\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "faces.csv").write_bytes(text.encode(encoding))
        return gw.read_board(tmp_path / "faces.csv")

    return read


def test_columns_become_names_and_questions(read):
    board = read(CLEAN)
    assert board.names == ("Zoë", "NA", "Bo", "Cy")
    assert board.questions == ("hat", "hair: black", "hair: red", "hair: white", "sex: f")
    assert [part.names for part in board.split("hair: red")] == [("Zoë", "Bo"), ("NA", "Cy")]
    assert gw.Board(board.table()) == board


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("Y", ""),
        ("TRUE", "FALSE"),
        ("T", "F"),
        ("1", "0"),
        (" Yes ", "NO"),
        ("x", ""),
        ("O", "N"),
        ("J", "N"),
        ("S", "N"),
    ],
)
def test_any_way_of_saying_yes(read, yes, no):
    assert read(CLEAN.replace("yes", yes).replace("no", no)) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_any_encoding_and_separator_with_empty_rows_and_columns(read, encoding, separator):
    text = ",,,,\n" + CLEAN.replace("\n", ",\r\n\r\n,,,,\r\n")
    assert read(text.replace(",", separator), encoding) == read(CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("name", ""),
        CLEAN.replace("Bo,no,red", " Bo , no, RED "),
        "id,hat,hair,sex,who\n1,yes,red,f,Zoë\n2,no,black,m,NA\n3,no,red,m,Bo\n4,yes,white,m,Cy",
    ],
)
def test_names_anywhere(read, text):
    assert read(text) == read(CLEAN)


def test_an_accent_typed_either_way_is_one_value(read):
    board = read("name,eyes\nAl,caf\xe9\nBo,cafe\u0301\nCy,grey\n")
    assert [part.names for part in board.split("eyes: caf\xe9")] == [("Al", "Bo"), ("Cy",)]


def test_a_stray_full_stop_makes_no_new_value(read):
    board = read("name,hat,hair,title\nA,yes.,red,Dr.\nB,no,red.,Dr.\nC,yes,tan,Ms\nD,no,tan,Ms")
    assert list(board.questions) == ["hat", "hair: red", "title: dr."]


def test_a_dataframe_may_hold_its_names_in_the_index_and_numbers_with_gaps():
    board = gw.Board(pd.DataFrame({"hat": [1.0, None, None]}, index=["Al", "Bo", "Cy"]))
    assert (board.names, board.questions, board.twins) == (
        ("Al", "Bo", "Cy"),
        ("hat",),
        [("Bo", "Cy")],
    )
    assert "no question tells Bo and Cy apart" in repr(board)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name\n" + CLEAN.split("\n", 1)[1], "name every column in the row 'name'"),
        ("name\n" + BITS.split("\n", 1)[1], "'name' .* may be a title, or a header"),
        (CLEAN.split("\n", 1)[1], "has no header"),
        (CLEAN.replace("Bo,", "Cy,"), "more than one face is called 'Cy'"),
        (CLEAN.replace("Bo,", ","), "face number 3 has no name"),
        (CLEAN.replace("Bo,no", "Bo,"), "'hat' is blank for Bo"),
        (CLEAN.replace(",hair,", ",,"), "holds 'red' has no header"),
        ("name,hat,hat\nA,y,n\nB,n,n\nC,n,y", "two columns both make the question 'hat'"),
        ("name,age\nA,3\nB,4\nC,5", "needs a trait"),
        ("hat,glasses\nAnn,Bob\nDee,Ann\n,Eve\n,Cy", "'hat' seems to list.*A row is a face"),
        ("name,hat\nA,yes\nB,no\nC,yse\nD,no", r"'hat' is 'yse' for C \(row 4\)"),
        ("name,hat\nA,yes\nB,\nC,yess\nD,", "'hat' is 'yess' for C"),
        ("name,hat\nA,yes\nB,x\nC,yes\nD,x", "'hat' is 'x' for B"),
        (f"{BITS}Total,2,2", "row 6, 'Total', looks like a total"),
        (f"{BITS}Razem,2,2", "row 6, 'Razem', looks like a total"),
        ("name,hat,wig\nA,x,\nB,x,x\nC,,x\nD,,\n\nSource: my box", "row 7, 'Source: my box'"),
        ("name,hat\n", "at least one row"),
        ("", "at least one row"),
        ("PK\3\4\0\0", "save it from the spreadsheet as CSV"),
        ("name,hat\n" + "".join(f"f{i},{i % 2}\n" for i in range(1001)), "1 to 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_an_ambiguous_file_gets_a_message(read, text, words):
    with pytest.raises(ValueError, match=words):
        read(text)


def test_a_cross_beside_a_tick_is_no(read):
    board = read("name,hat,hair\nAnn,✓,red\nBob,x,red\nCy,✓,black\nDee,x,black")
    assert [part.names for part in board.split("hat")] == [("Ann", "Cy"), ("Bob", "Dee")]


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("name,pets\nA,0\nB,1\nC,1\nD,2", ("pets: 0", "pets: 1", "pets: 2")),
        ("name,a\nA,yes\nB,no\nC,maybe\nD,maybe", ("a: maybe", "a: no", "a: yes")),
        ("name,hat\nA,x\nB,x\nC,\nCount von Count,", ("hat",)),
        ("who,hat\nA,red\nB,blue\nC,\nD,", ("hat: blue", "hat: red", "hat: blank")),
    ],
)
def test_what_only_resembles_a_slip_is_read(read, text, questions):
    assert (len(read(text)), read(text).questions) == (4, questions)


def test_a_board_says_how_it_was_read(read):
    board = read("id,who,hat,alive\n1,Ann,y,y\n2,Bob,n,y\n3,Cy,n,y")
    assert (
        "names from 'who'; 'id' is left out, as it differs for every face; "
        "'alive' is left out, as it is the same for all"
    ) in repr(board)


@pytest.mark.parametrize(
    "above", ["My family\n", "My family,,,\n\n", "Faces, by me\n", "sep=,\n", ",Mine,,\n2026\n"]
)
@pytest.mark.parametrize("separator", ",;")
def test_a_title_or_excels_line_above_the_header(read, above, separator):
    assert read((above + CLEAN).replace(",", separator)) == read(CLEAN)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("Łukasz Żaneta Michał Paweł", "cp1250"), ("Иван Ольга Пётр Анна", "cp1251"),
     ("Søren José Jürgen Inês", "cp1252")],
)  # fmt: skip
def test_names_come_out_as_they_were_saved(read, names, encoding):
    rows = (f"{name},{'yes' if i % 2 else 'no'}\n" for i, name in enumerate(names.split()))
    assert read("name,hat\n" + "".join(rows), encoding).names == tuple(names.split())


def test_a_board_too_large_names_its_costly_column_and_the_limit(monkeypatch):
    monkeypatch.setattr(positions, "MAX_SETS", 100)
    faces = pd.DataFrame({"name": list("abcdefghijkl"), "age": [*range(11), 0], "hat": [0, 1] * 6})
    with pytest.raises(ValueError, match=r"over 100 sets of faces.*come from 'age' \(11\)"):
        gw.solve(gw.Board(faces))


@pytest.mark.parametrize("name", ["Agnès", "Begoña", "Hélène", "Muñoz", "Søren", "Inês"])
def test_a_short_western_board_reads_rightly_and_says_how(read, name):
    with pytest.warns(UserWarning, match=f"read as Windows-1252, which gives '{name}'.*encoding="):
        board = read(f"name;hat\r\n{name};yes\r\nPaul;no\r\nAnna;no\r\n", "cp1252")
    assert board.names[0] == name


@pytest.mark.filterwarnings("error")
def test_a_named_encoding_is_used_without_a_word(tmp_path):
    (path := tmp_path / "a.csv").write_bytes("name,hat\nBegońa,y\nPaul,n\nAnna,n".encode("cp1250"))
    assert gw.read_board(path, encoding="cp1250").names[0] == "Begońa"
    for wrong in "utf-8", "klingon":
        with pytest.raises(ValueError, match=f"cannot be read with encoding='{wrong}'"):
            gw.read_board(path, encoding=wrong)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("closing", ["grey,no", '"grey,no', 'grey",no'])
def test_a_stray_quote_is_refused_by_its_row(read, separator, closing):
    text = f'name,hair,hat\nAl,brown,yes\nBo,"brown,no\nCy,grey,yes\nDi,{closing}\nEd,red,no'
    with pytest.raises(ValueError, match=r"row 3 of faces\.csv has a quote mark"):
        read(text.replace(",", separator))


def test_quotes_that_are_in_order_are_read(read):
    board = read('name,"big\nhat"\n"Al, Jr",yes\nBo "B" Li,no\n"Cy" ,no')
    assert (board.names, board.questions) == (("Al, Jr", 'Bo "B" Li', "Cy"), ("big hat",))


@pytest.mark.parametrize(
    "words", ["oui non", "Ja Nein", "VRAI FAUX", "sí no", "PRAWDA FAŁSZ", "да нет", "EVET HAYIR"]
)
def test_yes_and_no_in_other_languages(read, words):
    yes, no = words.split()
    assert read(CLEAN.replace("yes", yes).replace("no", no)) == read(CLEAN)


def test_a_slip_in_french_is_refused_and_a_colour_is_no_danish(read):
    with pytest.raises(ValueError, match="'Lunettes' is 'ouii' for C"):
        read("nom;Lunettes\nA;oui\nB;non\nC;ouii\nD;non")
    assert read("name,hair\nA,sand\nB,red\nC,red\nD,sand").questions == ("hair: red",)


def test_the_warning_shows_a_name_for_each_letter(read):
    with pytest.warns(UserWarning, match="gives 'Jürgen', 'Zoë'. If any"):
        read("name;hat\nJürgen;yes\nMüller;no\nZoë;no\nPaul;no", "cp1252")
