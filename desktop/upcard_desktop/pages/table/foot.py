"""The foot of the page: the shoe's cards, its rounds, or both where there is room."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from upcard_desktop.theme import GAP

_ROOM_FOR_BOTH = 860


class Foot(QWidget):
    def __init__(self, shoe: QWidget, review: QWidget) -> None:
        super().__init__()
        self._shoe, self._review = shoe, review
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addWidget(shoe)
        layout.addWidget(review, 1)

    def share(self, page_height: int, *, reviewing: bool) -> int:
        """Returns its stretch: the shoe's cards alone have none."""
        both = page_height >= _ROOM_FOR_BOTH
        # Hidden first, or the two together would make the window grow.
        if not reviewing:
            self._review.hide()
        self._shoe.setVisible(both or not reviewing)
        self._review.setVisible(reviewing)
        # So that showing both does not keep the window from shrinking.
        self.setMinimumHeight(reviewing * self._review.minimumHeight())
        return reviewing * (1 + both)
