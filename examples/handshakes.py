"""A family of one's own: `unrote run examples/handshakes.py`."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from unrote import Exact, Family, changes, preserves, transforms


@dataclass(frozen=True)
class Handshakes(Family):
    """Everyone greets everyone else. How many handshakes are there?"""

    guests: int
    times: int = 1
    tables: int = 2

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        return cls(guests=rng.randint(4, 15 * level))

    def prompt(self, lang: str) -> str:
        if lang == "zh":
            return (
                f"{self.guests}位客人分坐{self.tables}桌。不论是否同桌，每两位客人都握手{self.times}次。"
                "一共握手多少次？"
            )
        often = "once" if self.times == 1 else f"{self.times} times"
        return (
            f"{self.guests} guests sit at {self.tables} tables. Every two guests shake hands {often}, "
            "wherever they sit. How many handshakes are there?"
        )

    def answer(self) -> Exact:
        return Exact(self.times * self.guests * (self.guests - 1) // 2)

    def traps(self) -> dict[str, Exact]:
        return {"counts each pair twice": Exact(self.times * self.guests * (self.guests - 1))}

    @preserves
    def more_tables(self, rng: Random) -> Self:
        return replace(self, tables=self.tables + rng.randint(1, 2))

    @transforms(lambda handshakes: 3 * handshakes)
    def three_times(self, rng: Random) -> Self:
        return replace(self, times=3 * self.times)

    @changes
    def more_guests(self, rng: Random) -> Self:
        return replace(self, guests=self.guests + rng.randint(1, 5))
