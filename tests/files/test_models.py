"""The boundary between JSON as people edit it and typed models."""

import msgspec
import pytest

from upcard.blackjack.rules import Peek
from upcard.documents.models import convert
from upcard.errors import InputError


class Step(msgspec.Struct):
    count: int
    bet: float = 1.0


class Plan(msgspec.Struct):
    name: str = "plan"
    limit: int | None = 5
    peek: Peek | None = None
    steps: tuple[Step, ...] = ()


def test_what_people_type_means_what_upcard_writes():
    typed = {"NAME": "007", "Peek": "Ace-and-ten", "steps": [{"Count": " −2 ", "bet": "+2.5"}]}
    plan = Plan("007", 5, Peek.ACE_AND_TEN, (Step(-2, 2.5),))
    assert convert(typed, Plan) == plan


@pytest.mark.parametrize("nothing", [None, "", "None", "null"])
def test_an_optional_number_may_be_nothing(nothing):
    assert convert({"limit": nothing}, Plan).limit is None


def test_none_is_still_a_choice_where_it_is_one():
    assert convert({"peek": "none"}, Plan).peek is Peek.NONE


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "in plan, expected { … }, not []"),
        ({"name": 7}, "in plan.name, expected text in quotes, not 7"),
        ({"limit": True}, "in plan.limit, expected a whole number or null, not True"),
        ({"steps": 1}, "in plan.steps, expected [ … ], not 1"),
        ({"steps": [{"count": 1}, {}]}, 'in plan.steps, item 2, "count" is missing'),
        (
            {"steps": [{"count": "x"}]},
            "in plan.steps, item 1.count, expected a whole number, not 'x'",
        ),
        (
            {"steps": [{"cont": 1}]},
            'in plan.steps, item 1, "cont" is not a known key: is it "count"?',
        ),
        ({"name": "", "Name": ""}, 'in plan, "Name" is given twice'),
    ],
)
def test_an_error_names_its_cause_and_place(value, message):
    with pytest.raises(InputError) as refusal:
        convert(value, Plan, "plan")
    assert str(refusal.value) == message
