import subprocess
import sys

import pytest

from upcard.counting.plan import MOST_OWN_COUNTS, Plan
from upcard.counting.systems import SYSTEMS, System
from upcard.documents.document import Document, from_json, to_json
from upcard.errors import InputError

TENS = (1, 1, 1, 1, 1, 1, 1, 1, 1, -2)


def read(**section):
    return from_json({"upcard": "document", "format": 1, "counting": section}).section("counting")


def test_reading_a_plan_loads_no_numpy():
    code = "import sys, upcard.documents.sections.counting; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_empty_section_is_the_default_plan():
    assert read() == Plan()


def test_a_count_is_kept_renamed_and_deleted():
    plan = Plan().keeping(System("  My\ttens ", TENS))
    assert (plan.title, plan.count.tags, plan.is_own) == ("My tens", TENS, True)
    assert plan.unused_title("my TENS") == "my TENS 2"
    plan = plan.keeping(System("十", TENS), replacing="My tens")
    assert [each.title for each in plan.own] == ["十"]
    assert plan.choosing("ko").deleting("十") == Plan(title="KO")
    assert plan.deleting("十") == Plan()


def test_own_bets_last_only_as_long_as_the_tags():
    plan = Plan().betting({-1: 5, 0: 5, 2: 20, 3: 20})
    assert plan.ramp.steps == ((-1, 5), (2, 20))
    assert plan.keeping(System("Copy", SYSTEMS["hi-lo"].tags)).ramp == plan.ramp
    assert plan.choosing("Zen").ramp is None


def test_the_longest_seed_is_saved_whole():
    document = Document(sections={"counting": Plan(seed=2**64 - 1)})
    assert from_json(to_json(document)) == document


def test_numbers_in_quotes_read_like_plain_ones():
    typed = read(
        count="MINE",
        own_counts=[{"name": "Mine", "tags": [*["+1"] * 9, "−2"]}],
        bets=[{"count": "2", "bet": "7.5"}, {"count": "-1", "bet": "0"}],
    )
    assert typed == Plan().keeping(System("Mine", TENS)).betting({-1: 0, 2: 7.5})


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ({"count": "Red 7"}, 'no count "Red 7"'),
        ({"penetration": 75}, "0.75 is 75%"),
        ({"seats": 8}, "seats"),
        ({"rounds": 10}, "rounds"),
        ({"indices": "some"}, "indices"),
        ({"unit": 0}, "minimum bet"),
        ({"sit_out": "maybe"}, "sit_out"),
        ({"own_counts": [{"tags": list(TENS)}]}, "needs a name"),
        ({"own_counts": [{"name": "hi lo", "tags": list(TENS)}]}, "built-in"),
        ({"own_counts": [{"name": "x" * 41, "tags": list(TENS)}]}, "at most 40"),
        ({"own_counts": [{"name": "A", "tags": [1, 2]}]}, "10 tags"),
        ({"own_counts": [{"name": "A", "tags": [*TENS[:9], "nan"]}]}, "tag for T"),
        (
            {"own_counts": [{"name": "A", "tags": [*TENS[:9], [1]]}]},
            "tags, item 10, expected a number",
        ),
        ({"own_counts": [{"name": name, "tags": list(TENS)} for name in "aA"]}, "already"),
        (
            {"own_counts": [{"name": f"{n}", "tags": list(TENS)} for n in range(101)]},
            f"at most {MOST_OWN_COUNTS}",
        ),
        ({"bets": [{"count": 1, "bet": -5}]}, "the bet at 1"),
        ({"bets": [{"count": 1}]}, 'item 1, "bet" is missing'),
        ({"bets": [{"bet": 1}]}, "count"),
        ({"bets": [{"count": 1, "bet": 5}] * 2}, "twice"),
    ],
)
def test_a_bad_section_is_refused_with_its_cause(section, cause):
    with pytest.raises(InputError, match=f"in counting.*{cause}"):
        read(**section)
