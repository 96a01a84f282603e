"""The only module here that reaches past the public names. It follows the code; the tests don't."""

import json

from upcard.documents.autosave import read_work
from upcard.documents.document import read_document, to_json, write_document
from upcard.documents.presets import OWN_PRESETS
from upcard_desktop.settings import Settings


def open_document(path):
    return _facts(read_document(path))


def save_as(path, new_path):
    write_document(new_path, read_document(path))


def open_autosave(path):
    """The work, the work as last saved, and its file."""
    work = read_work(path)
    return _facts(work.document), _facts(work.saved), work.path


def users_presets():
    return {preset.title: (preset.decks, preset.rules) for preset in OWN_PRESETS.items()}


def window_settings():
    settings = Settings()
    return {
        "game": (settings.game().decks, settings.game().rules),
        "appearance": settings.appearance().value,
        "page": settings.page(),
        "geometry": bytes(settings.geometry().data()),
        "recent": settings.recent_files(),
    }


def _facts(document):
    table, sitting = document.table, document.sitting
    return {
        "rules": document.game.rules,
        "decks": document.game.decks,
        "unseen": table.next_shoe.counts,
        "dealer": _labels(table.dealer),
        "hands": [_labels(hand.cards) for hand in table.hands],
        "others": _labels(table.others),
        "actions": sorted(sitting.actions),
        "net": sitting.net,
        # The other pages and the user's own keys, spelt as format 1 spells them.
        "sections": json.loads(json.dumps(to_json(document))),
    }


def _labels(cards):
    return " ".join(card.rank.label for card in cards)
