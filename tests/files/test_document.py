import json
import random
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

import pytest

from tests.files.examples import (
    FIXTURES,
    FORMAT_1,
    FORMAT_2,
    FORMAT_2_LOG,
    FORMAT_2_PLAN,
    LOGGED,
    PLANNED,
    PLAYED,
    PLAYED_2,
)
from tests.release.recording import differences
from upcard import Rules, UpcardError
from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Table
from upcard.cards import Card, Rank
from upcard.documents import json_text
from upcard.documents.autosave import Work, read_work, write_work
from upcard.documents.document import Document, from_json, read_document, to_json, write_document
from upcard.documents.formats import Format
from upcard.errors import InputError
from upcard.higher_lower.money_game import Move
from upcard.higher_lower.scenario import Game as Show
from upcard.text import MAX_BYTES

TEXT = FORMAT_1.read_text(encoding="utf-8")
HEAD = '{"upcard": "document", "format": 1'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.upcard"


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


def test_files_of_the_first_release_open():
    assert read_document(FORMAT_1) == PLAYED
    work = read_work(FIXTURES / "autosave-1.json")
    assert (work.document, work.saved, work.path.name) == (PLAYED, Document(), "lesson.upcard")


def test_a_log_opens_with_each_rounds_own_shoe_and_rules():
    opened = read_document(FORMAT_2_LOG)
    assert opened == LOGGED == from_json(to_json(LOGGED))
    assert [each.table.start.size for each in opened.log] == [104, 93, 104, 98]
    assert [each.rules.hit_soft_17 for each in opened.log] == [True, True, True, False]
    assert [each.net + each.insurance_net for each in opened.log] == [4, 0, 1.2, -0.5]


def test_a_counters_limits_habits_and_trip_are_kept():
    assert read_document(FORMAT_2_PLAN) == PLANNED == from_json(to_json(PLANNED))


def test_files_of_format_2_open():
    assert read_document(FORMAT_2) == PLAYED_2
    work = read_work(FIXTURES / "autosave-2.json")
    assert (work.document, work.saved, work.path.name) == (PLAYED_2, PLAYED, "lesson.upcard")


def test_every_rule_is_saved():
    assert set(to_json(PLAYED)["rules"]) == {field.name for field in fields(Rules)}


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_value_of_a_rule_comes_back_as_written_or_in_quotes(rule):
    for value in rule.settings:
        game = Game(2, Rules(**{rule.name: value}))
        document = Document(game=game, table=Table(start=game.pack))
        content = json.loads(json_text.encode(to_json(document)))
        assert (content["rules"][rule.name], content["shoe"]) == (value, {"decks": 2})
        assert from_json(content) == document
        content["rules"] = {rule.flag[2:].upper(): f" {value} ".upper()}
        assert from_json(content) == document


def test_saving_a_file_of_format_1_raises_its_format_and_keeps_all_that_it_said():
    old, new = json.loads(TEXT), json.loads(json_text.encode(to_json(read_document(FORMAT_1))))
    assert list(differences(old | {"format": 2}, new, more_keys=True)) == []


def with_section(document, name, scenario):
    return replace(document, sections=document.sections | {name: scenario})


def random_step(rng, document):
    card, table, turned = rng.choice(list(Rank)), document.sitting, document.section("higher_lower")
    kind = rng.randrange(6)
    if kind == 0:
        return with_section(document, "two_card", document.section("two_card").deal([card]))
    if kind == 1:
        advice = None
        if turned.moves:
            call = rng.choice(turned.moves)
            advice = Move(call, 0 if call == "change" else rng.choice([50, 200]))
        turned = turned.choose(advice) if advice and rng.random() < 0.3 else turned
        turned = turned if rng.random() < 0.2 else turned.turn(card, advice)
        return with_section(document, "higher_lower", replace(turned, game=rng.choice(list(Show))))
    if table.outcomes:
        return replace(document, table=table.next_round().table)
    if kind == 2 and table.actions:
        return replace(document, table=table.act(rng.choice(table.actions)).table)
    return replace(document, table=table.deal(card).table)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_played_comes_back_the_same(seed):
    rng = random.Random(seed)
    game = Game(2, Rules(max_hands=4, surrender="late"))
    document = Document(game=game, table=Table(start=game.pack))
    for _ in range(120):
        with suppress(InputError):
            document = random_step(rng, document)
        assert from_json(json.loads(json_text.encode(to_json(document)))) == document


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.upper().encode(),
        edited('"hit_soft_17": true', '"Hit soft 17": "True"'),
        edited('"decks": 6', '"decks": " 6 "'),
        edited('"decks": 6', '"decks": 6.0'),
        edited('"8 3 10"', '"eight, 3; t"'),
        edited('"8 3 10"', '[8, "3", 10]'),
        edited('"up": "6"', '"up": 6'),
        edited('"10": 24', '"t": 24'),
        edited('"1986"', "1986"),
        edited('"8 K 3"', '"8 13 3"'),
        edited("1.2", '"1.200"'),
        edited('"all"', '" All "'),
        edited("1000000", '"1,000,000"'),
        edited('"seats": 3', '"seats": "3.000"'),
    ],
    ids=lambda _: "",
)
def test_a_file_edited_by_hand_means_the_same(path, data):
    path.write_bytes(data)
    assert read_document(path) == PLAYED


def test_what_is_left_out_has_its_default(path):
    path.write_text(HEAD + ', "shoe": {"decks": 8}, "table": {"up": "A"}}')
    assert read_document(path) == Document(
        game=Game(8), table=Table(start=Game(8).pack, up=Card(Rank.ACE))
    )


def test_a_default_never_changes_what_a_released_file_means():
    counting = {"count": "Hi-Lo", "rounding": "floor", "estimate": "half", "penetration": 0.75}
    counting |= {"seats": 1, "indices": 20, "rounds": 10**8, "seed": 0, "bankroll": 10_000}
    counting |= {"rounds_per_hour": 100, "spread": 12, "sit_out": False, "unit": None}
    spelled_out = {
        "counting": counting,
        "two_card": {"shoe": {"decks": 1}},
        "higher_lower": {
            "game": "next_card",
            "deck": {"decks": 1, "aces_low": False},
            "row": {"calls": 4, "tie": "lose", "change": True, "chosen": ""},
            "money_cards": {"rules": 1978},
        },
    }
    head = json.loads(HEAD + "}")
    assert from_json(head | spelled_out) == from_json(head | {name: {} for name in spelled_out})
    assert from_json(head | spelled_out) == Document()


def test_the_layout_is_that_of_the_fixture():
    lines = json_text.encode(to_json(PLAYED_2)).decode().replace(",\n", "\n").splitlines()
    assert set(lines) >= set(FORMAT_2.read_text("utf-8").replace(",\n", "\n").splitlines())


def test_an_autosave_keeps_a_file_name_that_is_not_valid_unicode(path):
    work = Work(PLAYED, None, Path("Caf\udce9 007.upcard"))
    write_work(path, work)
    assert read_work(path) == work


REFUSED = {
    "stops before its end": TEXT[: TEXT.index('"table"')].encode(),
    "damaged at line 4": edited('"rules":', '"rules"'),
    "comma with nothing after": edited('"cdz"', '"cdz",'),
    "not an Upcard file": b"1\nT A J\n0\n",
    "not an Upcard document": b"[1]",
    "is a PDF$": b"%PDF-1.7",
    "newer Upcard, in format 3": edited('"format": 1', '"format": 3, "tables": 0'),
    '"format" must be a whole number': edited('"format": 1', '"format": true'),
    "nested more than 32": b"[" * 100_000,
    "levels deep": (HEAD + ', "notes": ' + "[" * 32 + "]" * 32 + "}").encode(),
    '"peek" is given twice': edited('"peek"', '"peek": "none", "peek"'),
    'in rules, "peek" is given twice': edited('"peek"', '"PEEK": "none", "peek"'),
    "count of 10 is given twice": edited('"10": 24', '"10": 24, "T": 1'),
    "no count for 10": edited('"10": 24, ', ""),
    'in rules, "hit_soft17" is not a known key: is it "hit_soft_17"': edited("soft_17", "soft17"),
    'in rules, "jokers" is not a known key': edited('"peek"', '"jokers": 5, "peek"'),
    'is it "rules"': edited('"rules"', '"rule"'),
    "in table.hands, item 1.cards, X is not a card": edited("8 3 10", "8 X"),
    "in table.up, expected one card": edited('"up": "6"', '"up": "6 6"'),
    "in table, the rules do not allow": edited('"max_hands": 3', '"max_hands": 1'),
    "in table, 2 eights are needed": edited('"8": 24', '"8": 1'),
    "in rules.blackjack_payout, expected a number, not null": edited("1.2", "null"),
    "in rules.hit_soft_17, expected true or false, not 'yes'": edited("true", '"yes"'),
    "in rules.peek, the value must be one of ace, .* not 'x'": edited("ace_and_ten", "x"),
    "in rules, max_hands must be .* to 4, not 9": edited('"max_hands": 3', '"max_hands": 9'),
    "in rules, free_splits cannot be combined with redoubles": edited(
        '"peek"', '"redoubles": 1, "free_splits": true, "peek"'
    ),
    "in shoe.decks, expected a whole number, not 6.5": edited('"decks": 6', '"decks": 6.5'),
    "in shoe, the count of eights must be a whole number": edited('"8": 24', '"8": "x"'),
    "in table.hands, item 1, the doubles do not fit": edited(
        '"choice"', '"doubled_on": [5], "choice"'
    ),
    "in table.hands, item 1, expected { … }, not null": edited('"hands": [', '"hands": [null, '),
    "in higher_lower.row, the number of calls must be": edited('"calls": 5', '"calls": 0'),
    "in higher_lower.money_cards.played, item 2, the bet must be": edited("150", "-1"),
    "in two_card.shoe, the number of decks must be": edited('"decks": 4', '"decks": 0'),
    "NaN is not a number": edited("1.2", "NaN"),
    "thousands of digits": edited("1.2", "1" * 5000),
    "more cards than the largest shoe": edited("8 3 10", "2" * 2_000_000),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_by_cause_and_never_overwritten(path, cause):
    path.write_bytes(REFUSED[cause])
    with pytest.raises(UpcardError, match=cause):
        read_document(path)
    with pytest.raises(UpcardError, match="will not be replaced"):
        write_document(path, PLAYED)
    assert path.read_bytes() == REFUSED[cause]


def test_an_oversized_file_a_missing_one_and_a_folder_are_refused(path):
    with pytest.raises(UpcardError, match="no such file"):
        read_document(path)
    with pytest.raises(UpcardError, match="it is a folder"):
        read_document(path.parent)
    path.write_bytes(TEXT.encode().ljust(MAX_BYTES + 1))
    with pytest.raises(UpcardError, match="it is larger than the limit of 32 MB"):
        read_document(path)


WRONG = (None, True, -1, 2.5, 10**30, "?", "\ud800", [], [[]], [None], {}, {"x": {}})


def places(value):
    keys = range(len(value)) if isinstance(value, list) else value
    for key in list(keys):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("fixture", [FORMAT_1, FORMAT_2, FORMAT_2_LOG], ids=lambda path: path.stem)
def test_a_wrong_value_anywhere_is_a_clear_error_and_never_a_crash(fixture):
    content, refusals = json.loads(fixture.read_bytes()), []
    for holder, key in places(content):
        right = holder[key]
        for holder[key] in WRONG:
            try:
                from_json(content)
            except InputError as error:
                refusals.append(str(error))
        holder[key] = right
    assert len(refusals) > 500
    assert all("\n" not in message and len(message) < 200 for message in refusals)


def test_a_section_from_a_later_release_is_saved_again(path):
    later = {"Later page": {"Systems": [{"name": "Hi-Lo é", "tags": [1, -1.5]}]}, "two_cards": None}
    path.write_text(json.dumps(json.loads(TEXT) | later))
    write_document(path, replace(read_document(path), game=Game(), table=Table()))
    assert json.loads(path.read_bytes()).items() >= later.items()


@pytest.mark.parametrize(("version", "steps"), [(1, "ab"), (2, "b"), (3, "")])
def test_migrations_run_in_order_from_the_version_of_the_file(version, steps):
    def adding(letter):
        return lambda content: {"steps": content["steps"] + letter}

    third = Format("trial", (adding("a"), adding("b")))
    content = {"upcard": "trial", "format": version, "steps": ""}
    assert third.read(content, lambda content: content["steps"]) == steps


def test_the_example_in_the_manual_opens(path):
    manual = (FIXTURES.parents[1] / "docs/files.md").read_text(encoding="utf-8")
    path.write_text(manual.split("```json")[1].split("```")[0])
    assert read_document(path).sitting.question.hand == (Card(Rank.EIGHT),) * 2
