"""The pages that have been read, for Back and Forward."""

from dataclasses import dataclass


@dataclass
class Stop:
    # "" is the home page.
    key: str
    scrolled: int = 0


class Trail:
    """A search leaves one stop, however many cards pass by as it is typed."""

    def __init__(self) -> None:
        self._stops = [Stop("")]
        self._place = 0
        self._passing = False

    @property
    def here(self) -> Stop:
        return self._stops[self._place]

    def visit(self, key: str, *, passing: bool = False) -> None:
        if key != self.here.key:
            if not (passing and self._passing):
                self._place += 1
            self._stops[self._place :] = [Stop(key)]
            self._passing = passing
        elif not passing:
            self.stay()

    def stay(self) -> None:
        """Keeps the page on show as a stop, so that the next search does not replace it."""
        self._passing = False

    def can_step(self, by: int) -> bool:
        return 0 <= self._place + by < len(self._stops)

    def step(self, by: int) -> None:
        if self.can_step(by):
            self._place += by
        self.stay()
