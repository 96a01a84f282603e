"""Counts and tags that are named, or that look as if they ran from 2 to the ace."""

import json

import pytest

from upcard.cli import main
from upcard.cli.numbers import parse_tags
from upcard.counting.systems import SYSTEMS

LOW = ",".join(f"{card}=4" for card in range(2, 10))


def edge_and_note(capsys, shoe):
    assert main(["round", "--json", "--shoe", shoe]) == 0
    out, err = capsys.readouterr()
    return round(100 * json.loads(out)["ev"], 3), err


@pytest.mark.parametrize(
    "shoe",
    [
        "4,4,4,4,4,4,4,4,4,16",
        f"A=4,{LOW},T=16",
        f"{LOW},10=16,11=4",
        f"{LOW}, ten = 4, J=4, Q=4, K=4, aces: 4",
        json.dumps(dict.fromkeys("23456789A", 4) | {"T": 16}),
    ],
)
def test_a_full_deck_in_any_named_order(capsys, shoe):
    assert edge_and_note(capsys, shoe) == (-0.062, "")


def test_shifted_counts_keep_the_documented_order_and_get_a_note(capsys):
    edge, note = edge_and_note(capsys, "4,4,4,4,4,4,4,4,16,4")
    assert edge == -1.125
    assert "16 nines and 4 ten-valued" in note
    assert "16 aces" in edge_and_note(capsys, "16,4,4,4,4,4,4,4,4,4")[1]
    assert edge_and_note(capsys, "4,4,4,4,4,4,4,4,5,0")[1] == ""


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_tags_get_a_note_only_when_shifted_and_unnamed(capsys, system):
    shifted = (*system.tags[1:], system.tags[0])
    named = ",".join(f"{card}={tag}" for card, tag in zip("23456789TA", shifted, strict=True))
    assert parse_tags(named) == parse_tags(str(system.tags)) == system.tags
    assert capsys.readouterr().err == ""
    assert parse_tags(str(shifted)) == shifted
    assert "tags run from the ace" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"round --shoe {LOW},T=16", "no counts for A"),
        (f"round --shoe A=4,A=4,{LOW},T=16", "2 counts for A"),
        (f"round --shoe A=4,{LOW},T=4,K=4", "no counts for J"),
        (f"round --shoe A=4,{LOW},16", "not 16"),
        (f"round --shoe A=x,{LOW},T=16", "the count of aces"),
        (f"count --count A=0,{LOW},T=1,J=1,Q=1,K=2", "the same tag"),
        ("round --decks 1.000", "ambiguous"),
        ("simulate --rounds 10.000", "ambiguous"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(capsys, line, cause):
    assert main(line.split()) == 2
    assert cause in capsys.readouterr().err
