from dataclasses import replace

import pytest

from tests.files.examples import FIXTURES
from upcard.documents.document import Document, from_json, read_document, to_json, write_document
from upcard.errors import InputError


def marked(version, **keys):
    return {"upcard": "document", "format": version, **keys}


def test_the_fixture_has_its_note_and_page():
    document = read_document(FIXTURES / "format-2-note.upcard")
    assert document.note == "Hard 12 against a 4: stand.\nWhy does 10,2 hit?"
    assert (document.page, document.unknown) == ("strategy", {})


@pytest.mark.parametrize("note", ["16", "true", "none", '<b>"é♠"</b>\n\n\t=1+1', "half \ud83d"])
def test_a_note_comes_back_as_written(tmp_path, note):
    write_document(tmp_path / "a.upcard", Document(note=note, page="side_bets"))
    document = read_document(tmp_path / "a.upcard")
    assert (document.note, document.page) == (note, "side_bets")


def test_the_note_is_work_and_the_page_is_not():
    assert replace(Document(), page="counting") == Document() != Document(note="a")


def test_they_may_be_typed_by_hand():
    document = from_json(marked(2, Note="a\r\nb\r\n", PAGE="Side bets"))
    assert (document.note, document.page) == ("a\nb", "side_bets")
    with pytest.raises(InputError, match="in note, expected text in quotes"):
        from_json(marked(2, note=["a"]))


def test_a_format_1_file_keeps_its_own_keys():
    document = from_json(marked(1, Note=["a"], my_note="b", notes="c", page=12))
    kept = {"my_my_Note": ["a"], "my_note": "b", "notes": "c", "my_page": 12}
    assert (document.note, document.page, document.unknown) == ("", "", kept)
    again = from_json(to_json(replace(document, note="new", page="table")))
    assert (again.note, again.unknown) == ("new", kept)
