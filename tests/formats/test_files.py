"""Bytes, paths and streams, whatever the format."""

import gzip
import io
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats import read, write

SPANISH = "¿Qué dijo Íñigo? “Mañana”.\r\nAdiós.\r"
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "spaces for tabs": lambda text: text.replace("\t", "   ").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_as_given(tmp_path, encoding):
    (tmp_path / "note.md").write_bytes(SPANISH.encode(encoding))
    assert list(read(tmp_path / "note.md")) == [Document(SPANISH, id="note")]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")).filter(str.strip))
@example("½ cup, 180 °C")
@example("£5")
def test_utf8_is_never_taken_for_another_encoding(loads, text):
    assert loads(text, "text")[0].text == text


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize(
    "name", ["ferry.conllu", "cafe.conll", "vote.semeval", "cafe.tsv", "rows.jsonl", "version-1.json"]
)
def test_a_file_reads_the_same_however_it_was_saved(samples, loads, name, how):
    text = (samples / name).read_text(encoding="utf-8")
    assert loads(SAVED[how](text), name=name) == list(read(samples / name))


@pytest.mark.parametrize("name", ["ferry.conllu", "cafe.conll", "vote.semeval", "cafe.tsv", "version-1.json"])
def test_an_unmistakable_opening_names_the_format(samples, loads, name):
    assert loads((samples / name).read_bytes(), name="cafe.txt") == list(read(samples / name))


@pytest.mark.parametrize("text", ["# A title\n\n1\tFirst", "# begin documenting", '{"text": "a"}'])
def test_other_openings_are_text(loads, text):
    assert loads(text)[0].text == text


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.conllu", "a.conll", "a.xml"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "binary"),
        (gzip.compress(b"some words", mtime=0)[:-9], "gzip data is damaged"),
    ],
)
def test_unusable_files_get_one_line(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"^{re.escape(str(tmp_path / name))}: [^\n]*{message}[^\n]*$"):
        list(read(tmp_path / name))


def test_the_limit_counts_characters_and_stops_the_reading(loads, samples):
    assert loads("😀" * 10, max_characters=10)[0].text == "😀" * 10
    with pytest.raises(InputError, match="more than 10 characters"):
        loads("a" * 11, max_characters=10)
    with pytest.raises(InputError, match="document ferry: more than 10 characters"):
        list(read(samples / "ferry.conllu", max_characters=10))
    stream = io.BytesIO(b"a" * 8_000_000)
    with pytest.raises(InputError, match="more than 1,000 characters"):
        list(read(stream, max_characters=1000))
    assert stream.tell() < 2_000_000


def test_a_folder(tmp_path):
    (tmp_path / "sub").mkdir()
    for name, content in {
        "a.txt": "A",
        "b.txt": "",
        "sub/a.txt": "C",
        ".hidden.txt": "D",
        "e.png": "E",
    }.items():
        (tmp_path / name).write_text(content)
    errors = []
    assert [(d.id, d.text) for d in read(tmp_path, on_error=errors.append)] == [("a", "A"), ("sub/a", "C")]
    assert [str(error) for error in errors] == [f"{tmp_path / 'b.txt'}: the input is empty; give some text"]


def test_gap_and_ancora_are_found_by_extension(loads, chains):
    header = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".replace(" ", "\t")
    [doc] = loads(f"{header}\nx\tAl met Jo as he ran\the\t13\tAl\t0\tTRUE\tJo\t7\tFALSE\n", name="a.tsv")
    assert chains(doc) == [["Al", "he"], ["Jo"]]
    xml = '<article><sentence><sn><grup.nom><n wd="Pau" pos="np00000"/></grup.nom></sn></sentence></article>'
    assert chains(*loads(gzip.compress(xml.encode()), name="a.xml.gz")) == [["Pau"]]


def test_a_failed_write_leaves_what_was_there(tmp_path):
    target = tmp_path / "out.json"
    target.write_text("before")
    with pytest.raises(InputError, match="meta"):
        write([Document("a"), Document("b", meta={"when": object()})], target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["before"]


def test_writing_gzip(tmp_path, dumps):
    write(Document("é"), tmp_path / "out.jsonl.gz")
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).decode() == dumps(Document("é"))


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("a.doc", None, "names no format"),
        ("a", "gap", "can't write 'gap'"),
        ("no/a.json", None, "can't be written"),
    ],
)
def test_bad_targets(tmp_path, name, format, message):
    with pytest.raises(InputError, match=message):
        write(Document("a"), tmp_path / name, format)
