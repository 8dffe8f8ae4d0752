import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import Refusal
from ledger.intake.documents import quoted, read_bytes, read_document, read_text
from ledger.words.text import printable

NAMES = ["Zoë", "Séverine", "O’Dell", "Søren", "Muñoz", "Ælfric", "Straße", "Šárka", "€5", "ÀÉÎ", "Jörg–Müller"]


def read(text):
    return read_document(text.encode(), "week.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_names_survive_in_very_short_files(encoding):
    for one, other in itertools.product(NAMES, repeat=2):
        text = f"Name\n{one}\n{other}"
        assert read_text(text.encode(encoding), "x")[0] == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_survives(encoding):
    text = "Hans\n" * 900_000 + "Zoë"
    assert read_text(text.encode(encoding), "x")[0].endswith("Zoë")


def test_an_assumed_encoding_shows_the_names_that_rest_on_it():
    assert read_text("Name\nZoë".encode(), "x")[1] == []
    [warning] = read_text("Name\nMichał".encode("cp1250"), "x")[1]
    assert "Windows-1252" in warning and "“Micha³”" in warning


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\x89PNG\r\n\x1a\n\0\0", b"Name\n\x81\x8d", b"\xff\xfeN\0a"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match=r"is empty|is not text"):
        read_text(data, "x")


@pytest.mark.parametrize("text", ["!Ambush", "!Ambush at dawn", "! Ambush", "!!Ambush", "&Ambush", "&Sons of Ulf"])
def test_a_first_word_that_yaml_would_swallow_is_refused(text):
    with pytest.raises(Refusal, match=r"line 2: .* Put quotes around"):
        read(f"round: 1\nscenario: {text}")
    assert read(f'scenario: "{text}"') == {"scenario": text}


def test_yamls_own_tags_and_an_anchor_that_is_used_are_read():
    assert read("a: !!str 13\nb: &won Rats\nc: *won\nd: &fee 20") == {"a": "13", "b": "Rats", "c": "Rats", "d": "20"}


def test_missing_files_folders_and_large_files_are_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 5_000_001)
    (tmp_path / "fits").write_bytes(b"x" * 5_000_000)
    assert len(read_bytes(tmp_path / "fits")) == 5_000_000
    for name, cause in [("no", "There is no file"), (".", "folder"), ("big", "over 5 MB"), ("x\0", "not be read")]:
        with pytest.raises(Refusal, match=cause):
            read_bytes(tmp_path / name)


def test_every_scalar_stays_text():
    assert read("No: 13\nnull: Null\n007: 1:30\na: ~\nb: 'null'") == {
        "No": "13",
        "null": "Null",
        "007": "1:30",
        "a": None,
        "b": "null",
    }


def test_json_may_have_tabs_and_escaped_emoji():
    data = {"name": "Rat 🐀", "path": "\\ud83d\\udc00"}
    assert read(json.dumps(data, indent="\t")) == data


def test_a_paste_from_a_chat_is_read():
    assert read("```yaml\nsides:\n\xa0\xa0Rats:\xa0x\n```\n") == {"sides": {"Rats": "x"}}


def test_nesting_stops_at_twenty():
    assert str(read("[" * 20 + "]" * 20)) == "[" * 20 + "]" * 20
    through_aliases = "a: &a " + "[" * 15 + "]" * 15 + "\nb: " + "[" * 10 + "*a" + "]" * 10
    for text in ("[" * 21 + "]" * 21, "[" * 100_000, "- " * 100_000, through_aliases):
        with pytest.raises(Refusal, match="over 20 levels"):
            read(text)


def test_an_alias_works_but_may_not_multiply():
    assert read("a: &x [1]\nb: *x") == {"a": ["1"], "b": ["1"]}
    by_count = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))
    by_length = f"a: &a {'x' * 9000}\nb: [{'*a,' * 600}]"
    for text in (by_count, by_length):
        with pytest.raises(Refusal, match="aliases multiply"):
            read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\nb: [x\n", "line 2"),
        ("a:\n\tb: 1", "line 2"),
        ("a: &a [*a]", "alias of nothing"),
        ("a: 1\n---\nb: 2", "second document"),
        ("[a]: 1", "plain text"),
        ("a: é\nb: \x1b", "control character in line 2"),
        ("- a\n" * 20_001, "over 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_document_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@given(st.text(min_size=1).map(lambda text: " ".join(printable(text).split())).filter(bool))
def test_a_quoted_name_reads_back_as_itself(name):
    assert read(f"a: [{quoted(name)}]\nb:\n  {quoted(name)}: {quoted(name)}") == {"a": [name], "b": {name: name}}
