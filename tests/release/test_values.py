"""Exact values, charts and seeded simulations are those of the first release."""

from itertools import islice

import pytest

from tests.release.questions import QUESTIONS
from tests.release.recording import differences, load

ANSWERS = load("values")


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_is_unchanged(name):
    assert list(islice(differences(ANSWERS[name], QUESTIONS[name]()), 10)) == []


def test_a_change_in_the_twelfth_place_is_noticed():
    name = "round, 1 deck, default"
    nudged = ANSWERS[name] | {".ev": ANSWERS[name][".ev"] + 2e-12}
    assert len(list(differences(nudged, QUESTIONS[name]()))) == 1
