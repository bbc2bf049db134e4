"""A trained IBM 1 or HMM aligner, for both directions."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core import links
from clte_fast._core.posteriors import Batch, Posteriors, Table
from clte_fast.alignment.symmetrization import symmetrize as merge
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged
from clte_fast.text import Tokens
from clte_fast.text.backoff import Backoff, Lexemes

TABLE_ARRAYS = ("offsets", "partners", "counts", "facts")


class Aligner:
    """Table and jumps number s explain the words of side s. A joint aligner has one table."""

    def __init__(
        self,
        backoff: Backoff,
        tables: list[Table],
        jumps: NDArray[np.float32],
        settings: dict[str, float],
    ) -> None:
        self.backoff, self.tables, self.jumps, self.settings = backoff, tables, jumps, settings
        self._posteriors = Posteriors((tables[0], tables[-1]), jumps, settings)

    @classmethod
    def from_section(cls, section: Section, backoff: Backoff) -> Self:
        arrays = section.arrays
        tables = [
            Table(*(arrays[f"{name}{side}"] for name in TABLE_ARRAYS))
            for side in range(2)
            if f"offsets{side}" in arrays
        ]
        return cls(backoff, tables, arrays["jumps"], dict(section.settings))

    @property
    def section(self) -> Section:
        arrays = {
            f"{name}{side}": array
            for side, table in enumerate(self.tables)
            for name, array in table.arrays.items()
        }
        return Section({**arrays, "jumps": self.jumps}, self.settings)

    def batch(self, tokens: Tokens, lexemes: Lexemes | None = None) -> Batch:
        """The tokens, ready for a kernel that aligns them."""
        if lexemes is None:
            lexemes = self.backoff.describe(tokens.words)
        return Batch(self._posteriors, lexemes, tokens.source, tokens.target)

    def links(
        self, tokens: Tokens, symmetrize: str = "posterior", lexemes: Lexemes | None = None
    ) -> Ragged:
        """Sorted (source token, target token) rows for each pair."""
        if symmetrize == "posterior":
            return Ragged(*links.agreed(self.batch(tokens, lexemes)))
        return merge(*self.directions(tokens, lexemes), symmetrize)

    def directions(self, tokens: Tokens, lexemes: Lexemes | None = None) -> tuple[Ragged, Ragged]:
        """The forward links, which give each target word an origin, and the reverse ones."""
        forward, reverse = links.directional(self.batch(tokens, lexemes))
        return Ragged(*forward), Ragged(*reverse)
