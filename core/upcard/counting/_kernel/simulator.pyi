from collections.abc import Mapping

class Simulator:
    def __init__(
        self,
        game: Mapping[str, object],
        counter: Mapping[str, object],
        setting: Mapping[str, int],
        chart: bytes,
        by_count: bytes,
    ) -> None: ...
    def run(self, seed: int, stream: int, rounds: int) -> None: ...
    def tallies(self) -> tuple[bytes, bytes, bytes, int]: ...
