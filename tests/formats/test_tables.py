import csv
import datetime
import decimal
import gzip
import io
import json
import sys

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora import Document, InputError
from anaphora.formats import read

CLEAN = 'id,body,stars\na,"Zoë left, and she ""ran"".\nFast.",4\nb,,5\n'
DOCS = [
    Document('Zoë left, and she "ran".\nFast.', id="a", meta={"stars": "4"}),
    Document("", id="b", meta={"stars": "5"}),
]


def separated(delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(csv.reader(io.StringIO(CLEAN)))
    return stream.getvalue()


def parquet(**columns):
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), stream, row_group_size=2)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.csv", CLEAN.encode("utf-8-sig")),
        ("a.csv", CLEAN.encode("cp1252")),
        ("a.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)),
        ("a.csv", separated(";")),
        ("a.csv", "sep=;\n" + separated(";")),
        ("a.tsv", separated("\t")),
        ("a.txt", separated("\t").encode("utf-16")),
        ("a.csv", "Reviews,,\n\n" + CLEAN + ",,\n\n"),
        ("a.csv", CLEAN.replace("id,body", "ID, Body ")),
        ("a.csv", CLEAN.replace(", ", ",").replace(",", ", ").replace("body", '"body"')),
        ("stdin", CLEAN),
    ],
)
def test_a_table_as_people_save_it(loads, name, content):
    assert loads(content, name=name, column="body") == DOCS


@given(
    st.lists(st.text(st.sampled_from('ab é,;"\t\r\n\u2028😀'), max_size=12), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_cell_comes_back(loads, texts, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [doc.text for doc in loads(stream.getvalue(), "csv")] == texts


def test_ids_languages_and_columns_without_a_name(loads):
    first, second = loads("key,text,id,lang,,id2,id2\nk,Hola,9,ES,x,1,2\n,Hi\n", "csv", id_column="key")
    assert (first.id, first.lang) == ("k", "es")
    assert first.meta == {"id": "9", "lang": "ES", "column 5": "x", "id2": "1", "id2 7": "2"}
    assert (second.id, second.text, second.lang) == ("2", "Hi", None)


def test_one_column_keeps_its_commas_and_empty_cells(loads):
    assert [doc.text for doc in loads('text\nYes, she did\n""\nNo\n', "csv")] == ["Yes, she did", "", "No"]


def test_tabs_need_no_quoting(loads):
    docs = loads('id\ttext\n1\t"Go," she said\n2\t"Never\n3\tfine\n', name="a.tsv")
    assert [doc.text for doc in docs] == ['"Go," she said', '"Never', "fine"]


def test_a_cell_may_be_long(loads):
    assert len(loads("text,n\n" + "a" * 200_000 + ",1", "csv")[0].text) == 200_000


def test_a_bad_row_spoils_only_itself(loads):
    errors = []
    content = b'id,text\na,"open\nb,fine\nc,one,two\nd,\x00\ne,' + b"x" * 30 + b'\nf\ng,"last, too"\n'
    docs = loads(content, "csv", on_error=errors.append, max_characters=20)
    assert [(doc.id, doc.text) for doc in docs] == [("b", "fine"), ("g", "last, too")]
    causes = ["2: a quote", "4: 3 cells", "5: binary", "6: more than 20", "7: 1 cell,"]
    assert all(f"line {cause}" in str(error) for cause, error in zip(causes, errors, strict=True))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN, {}, "no column 'text'; give --column one of 'id', 'body', 'stars'"),
        ("body,kind\nHi,text\nHo,text\n", {}, "no column 'text'"),
        (CLEAN, {"column": "body", "id_column": "key"}, "no column 'key'; give --id-column"),
        ("text,text\na,b\n", {}, "two columns"),
        ("\n", {}, "empty"),
        ("id,text\n", {}, "no documents"),
    ],
)
def test_a_table_without_its_column_is_refused(loads, content, options, message):
    with pytest.raises(InputError, match=message):
        loads(content, "csv", **options)


def test_rows_are_read_as_they_are_needed():
    stream = io.BytesIO(b"id,text\n" + b"1,She left.\n" * 500_000)
    assert next(read(stream, "csv")).text == "She left."
    assert stream.tell() < 100_000


def test_json_rows_take_a_column_too(loads):
    errors = []
    rows = '{"k": 7, "body": "Hi", "text": "other"}\n{"k": 8}\n{"k": 9, "body": null}'
    docs = loads(rows, column="body", id_column="k", on_error=errors.append)
    assert docs == [Document("Hi", id="7", meta={"text": "other"}), Document("", id="9")]
    assert ["line 2" in str(error) for error in errors] == [True]


def test_a_folders_tables_are_read_when_a_column_is_given(tmp_path):
    (tmp_path / "index.csv").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "note.txt").write_text("A note")
    assert [doc.id for doc in read(tmp_path)] == ["note"]
    assert list(read(tmp_path, column="body")) == DOCS


def test_parquet_keeps_the_order_and_gives_empty_cells(loads):
    content = parquet(n=[5, 6, 7], body=["Zoë", None, "left"], stars=[1.5, float("nan"), None])
    assert loads(content, name="a.parquet", column="body", id_column="n") == [
        Document("Zoë", id="5", meta={"stars": 1.5}),
        Document("", id="6", meta={"stars": None}),
        Document("left", id="7", meta={"stars": None}),
    ]


def test_parquets_other_types_fit_into_json(loads, dumps):
    content = parquet(
        text=["Zoë".encode()],
        day=[datetime.date(2020, 2, 1)],
        far=pyarrow.array([3_000_000], pyarrow.date32()),
        price=[decimal.Decimal("1.10")],
        raw=[b"\xff"],
        nested=[{"at": [datetime.datetime(2020, 2, 1, 9)]}],
    )
    doc = json.loads(dumps(loads(content, "parquet")))
    assert doc["text"] == "Zoë"
    assert doc["meta"] == {
        "day": "2020-02-01",
        "far": "10183-09-21",
        "price": "1.10",
        "raw": "/w==",
        "nested": {"at": ["2020-02-01T09:00:00"]},
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (parquet(body=["a"]), "no column 'text'; give --column one of 'body'"),
        (parquet(text=[1]), "'text' holds .*; give --column another"),
        (parquet(text=[b"\xff"]), "row 1: this is not UTF-8"),
        (parquet(text=["a"])[:-9], "damaged, or not Parquet"),
        (b"", "damaged, or not Parquet"),
    ],
    ids=["column", "numbers", "bytes", "cut", "empty"],
)
def test_bad_parquet_is_one_line(loads, content, message):
    with pytest.raises(InputError, match=message):
        loads(content, "parquet")


def test_without_pyarrow_the_message_has_the_install_command(loads, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r"pip install '\.\[parquet\]'"):
        loads(b"PAR1", "parquet")
