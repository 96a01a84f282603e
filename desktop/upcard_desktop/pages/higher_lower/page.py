"""Turns clicks and keys into moves on the scenario, and draws the scenario that results."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import (
    QAction,
    QGuiApplication,
    QHideEvent,
    QKeySequence,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from upcard.cards import Rank
from upcard.errors import InputError
from upcard.higher_lower.deck import Call
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.money_rules import MONEY_RULES
from upcard.higher_lower.row import Tie
from upcard.higher_lower.scenario import Game, Scenario
from upcard.notation import Numbering
from upcard_desktop.extras import Extras
from upcard_desktop.history import History
from upcard_desktop.pages.entry import add_action, add_separator
from upcard_desktop.pages.higher_lower import views, wording
from upcard_desktop.pages.higher_lower.answers import Answers
from upcard_desktop.pages.higher_lower.controls import GAMES, DeckPanel, GameSwitch, RulesBar
from upcard_desktop.pages.higher_lower.felt import Felt
from upcard_desktop.pages.higher_lower.log import LogPanel
from upcard_desktop.pages.higher_lower.turner import Turner
from upcard_desktop.pages.higher_lower.verdict import VerdictPanel
from upcard_desktop.pages.page import Page
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import BUTTON_GAP, ActionButton, UndoButtons
from upcard_desktop.widgets.card_typing import CardTyping
from upcard_desktop.widgets.half_typed import FadeWhileTyping
from upcard_desktop.widgets.panel import ElidedLabel, sentence

_CALLS = {
    Call.HIGHER: ("&Higher", "H"),
    Call.LOWER: ("&Lower", "L"),
    Call.CHANGE: ("&Change", "C"),
}
_GAME_KEYS = {Game.NEXT_CARD: "X", Game.ROW: "R", Game.MONEY_CARDS: "M"}
# Fixed for a game, so that no answer moves a panel. At 1024x700 each leaves the history ten lines.
_ANSWER_HEIGHTS = {Game.NEXT_CARD: 184, Game.ROW: 206, Game.MONEY_CARDS: 226}
# On a page shorter than this, the deck's cards give up some height to the history.
_ROOMY = 720
_HINT = "Click or type each card as it is turned · 11, 12, 13 and 14 are J, Q, K and A"


class HigherLowerPage(Page):
    def __init__(self, extras: Extras, history: History[Scenario]) -> None:
        super().__init__("Higher / lower", history.stack)
        self.history = history
        # What to type next, while a typed 1 waits for its second digit.
        self._after_one = ""
        self._add_actions()
        self.switch = GameSwitch()
        self.undo_buttons = UndoButtons(history.stack)
        self.new_row_button = ActionButton(self.new_row_action)
        self.new_deck_button = ActionButton(self.new_deck_action)
        self.rules = RulesBar()
        self.felt = Felt(self.call_actions)
        self.answer = VerdictPanel(extras)
        self.log = LogPanel()
        self.deck = DeckPanel(self.paste_action)
        self.typing = CardTyping(self, Numbering.HIGHER_LOWER)
        self.answers = Answers(self.answer, self.log, self)
        self.turner = Turner(history, self.answers, self)
        FadeWhileTyping(self, self.answer, self.log, self.deck.ranks)
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._connect()
        self._on_change()

    @property
    def scenario(self) -> Scenario:
        return self.history.scenario

    def menu_actions(self) -> list[QAction]:
        return [*self.actions(), self.answer.copy_action, self.log.copy_action]

    def typing_keys(self) -> list[tuple[str, str]]:
        return [
            ("2 to 9, T, J, Q, K, A", "Turn that card"),
            ("10, 11, 12, 13, 14", "Turn a ten, jack, queen, king or ace"),
            ("Backspace", "Undo the last step"),
        ]

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.answers.free_memory()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_deck()

    def _fit_deck(self) -> None:
        ranks, height = self.deck.ranks, self.height()
        ranks.setMaximumHeight(ranks.minimumSizeHint().height() if height < _ROOMY else height)

    def _add_actions(self) -> None:
        add = partial(add_action, self)
        for game, key in _GAME_KEYS.items():
            add(GAMES[game], key, partial(self._switch_to, game))
        add_separator(self)
        self.call_actions = {
            call: add(text, key, partial(self._call, call)) for call, (text, key) in _CALLS.items()
        }
        self._bet_actions = [
            add("Bet &more", "+", lambda: self.felt.step_bet(1)),
            add("Bet l&ess", "-", lambda: self.felt.step_bet(-1)),
        ]
        self._bet_actions[0].setShortcuts([QKeySequence("+"), QKeySequence("=")])
        add_separator(self)
        self.new_row_action: QAction = add("&New row", "N", self._new_row)
        self.new_row_action.setToolTip("Start the row again from the card face up")
        self.new_deck_action: QAction = add("New &deck", "Ctrl+Shift+N", self._new_deck)
        self.new_deck_action.setToolTip("Put every card back and start again")
        self.paste_action: QAction = add("&Paste cards", "Ctrl+V", self._paste)
        self.paste_action.setToolTip("Turn a copied list of cards, such as K 3 J")
        add_separator(self)

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.setSpacing(BUTTON_GAP)
        top.addWidget(self.switch)
        top.addStretch()
        for widget in (self.new_row_button, self.undo_buttons, self.new_deck_button):
            top.addWidget(widget)
        left, right, middle = QVBoxLayout(), QVBoxLayout(), QHBoxLayout()
        left.addWidget(self.rules)
        left.addWidget(self.felt, 1)
        for panel, share in ((self.answer, 45), (self.log, 55)):
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            panel.setMinimumSize(320, 100)
            right.addWidget(panel, share)
        middle.addLayout(left, 63)
        middle.addLayout(right, 37)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(GAP, GAP, GAP, GAP // 2)
        layout.setSpacing(GAP // 2)
        for each in (left, right, middle):
            each.setSpacing(GAP)
        middle.setContentsMargins(0, GAP // 2, 0, GAP // 2)
        layout.addLayout(top)
        layout.addLayout(middle, 1)
        layout.addWidget(self.deck)
        layout.addWidget(ElidedLabel(_HINT, tone=Tone.MUTED, size=Size.SMALL))

    def _connect(self) -> None:
        self.switch.chosen.connect(self._switch_to)
        self.deck.ranks.picked.connect(self._turn)
        self.typing.typed.connect(self._turn)
        self.typing.refused.connect(self._refuse)
        self.typing.waiting.connect(self._on_typing)
        self.turner.refused.connect(self._refuse)
        self.deck.decks.refused.connect(self._refuse)
        self.rules.calls.refused.connect(self._refuse)
        self.turner.held.connect(self._prompt)
        self.felt.bet_chosen.connect(self._bet)
        self.deck.decks.entered.connect(lambda n: self._set_deck("deck count", decks=n))
        self.deck.aces_low.clicked.connect(lambda on: self._set_deck("ace rule", aces_low=on))
        self.rules.calls.entered.connect(lambda n: self._set_row("row length", calls=n))
        self.rules.tie.activated.connect(lambda at: self._set_row("tie rule", tie=list(Tie)[at]))
        self.rules.change.clicked.connect(lambda on: self._set_row("rule change", change=on))
        self.rules.year.activated.connect(lambda at: self._set_year(list(MONEY_RULES)[at]))
        self.answers.settled.connect(self._on_answer)
        QShortcut(QKeySequence("Backspace"), self).activated.connect(self._erase)
        self.history.changed.connect(self._on_change)

    @Slot()
    def _on_change(self) -> None:
        scenario = self.scenario
        self.answers.follow(scenario)
        self.answer.question = self.log.question = wording.question(scenario)
        self.answer.setMinimumHeight(_ANSWER_HEIGHTS[scenario.game])
        self.switch.buttons[scenario.game].setChecked(True)
        self.rules.show_scenario(scenario)
        self.deck.show_scenario(scenario)
        self._fit_deck()
        self.log.explain(wording.HOW_TO_PLAY[scenario.game])
        money = scenario.game is Game.MONEY_CARDS
        self.felt.show_controls(calls=scenario.game is not Game.NEXT_CARD, bet=money)
        for call, action in self.call_actions.items():
            action.setEnabled(call in scenario.moves)
        for action in self._bet_actions:
            action.setEnabled(money and bool(scenario.moves))
        self.new_row_button.setVisible(scenario.game is Game.ROW)
        self.new_row_action.setEnabled(scenario.game is Game.ROW and bool(scenario.row.played))
        self.new_deck_action.setEnabled(bool(scenario.deck.seen))
        self._show_felt()
        self._prompt()

    @property
    def _move(self) -> Move | None:
        """The move that the next card will follow, if that is known."""
        return self.scenario.chosen or self.answers.advice

    def _show_felt(self) -> None:
        scenario, move = self.scenario, self._move
        self.felt.board.show_lines(views.board(scenario, move))
        betting = scenario.game is Game.MONEY_CARDS and scenario.moves
        bets = scenario.money.position.bets if betting else ()
        self.felt.show_bets(bets, move.bet if move else None)

    @Slot()
    def _on_answer(self) -> None:
        self._show_felt()
        if not self.felt.notice.is_error:
            self._prompt()

    @Slot(str)
    def _on_typing(self, hint: str) -> None:
        self._after_one = hint
        self._prompt()

    @Slot()
    def _prompt(self) -> None:
        text = wording.prompt(self.scenario, self._move)
        if self.turner.waiting:
            text = f"The {self.turner.waiting[0].label} is turned once the best move is known."
        self.felt.notice.say(self._after_one or text)

    @Slot(str)
    def _refuse(self, reason: str) -> None:
        self.felt.notice.say(sentence(reason), error=True)

    def _apply(self, step: str, make: Callable[[], Scenario]) -> None:
        """A refused change puts the controls back as they were."""
        self.typing.cancel()
        try:
            self.history.apply(make(), step)
        except InputError as error:
            self._on_change()
            self._refuse(str(error))

    @Slot(object)
    def _turn(self, card: Rank) -> None:
        self.typing.cancel()
        self.turner.turn(card)

    def _paste(self) -> None:
        self.typing.cancel()
        self.turner.paste(QGuiApplication.clipboard().text())

    def _call(self, call: Call) -> None:
        self.typing.cancel()
        self.turner.announce(self.scenario.choose(self.answers.move_for(call)), "call")

    @Slot(int)
    def _bet(self, bet: int) -> None:
        self.typing.cancel()
        self.turner.announce(self.scenario.choose(Move(self.answers.side, bet)), "bet")

    @Slot(object)
    def _switch_to(self, game: Game) -> None:
        self._apply("switch", lambda: replace(self.scenario, game=game))

    def _set_deck(self, step: str, **options: Any) -> None:
        scenario = self.scenario
        self._apply(step, lambda: scenario.with_deck(replace(scenario.deck, **options)))

    def _set_row(self, step: str, **rules: Any) -> None:
        row = self.scenario.row
        if any(getattr(row, name) != value for name, value in rules.items()):
            self._apply(step, lambda: replace(self.scenario, row=replace(row.restarted(), **rules)))

    def _set_year(self, year: str) -> None:
        money = self.scenario.money
        if year != money.rules:
            game = MoneyGame(year, money.cards[:1])
            self._apply("rule change", lambda: replace(self.scenario, money=game))

    def _new_row(self) -> None:
        self._apply("new row", lambda: self.scenario.with_deck(self.scenario.deck))

    def _new_deck(self) -> None:
        self._apply("new deck", self.scenario.new_deck)

    @Slot()
    def _erase(self) -> None:
        if self.typing.is_waiting:
            self.typing.cancel()
        elif self.turner.waiting:
            self.turner.take_back()
        else:
            self.undo_stack.undo()
