from collections.abc import Mapping, Sequence

from upcard.blackjack._kernel.player import Workspace

class Round:
    def __init__(
        self, workspace: Workspace, game: Mapping[str, object], counts: Sequence[int], threads: int
    ) -> None: ...
    def work(self, scratch: Workspace) -> None: ...
    def edge(self, scratch: Workspace) -> float: ...
