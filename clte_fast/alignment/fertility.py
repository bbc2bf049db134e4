"""A trained IBM 3 or IBM 4 aligner, for both directions."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.climbing import TABLES, ClimbingBatch, Fertility
from clte_fast.alignment.aligner import Aligner
from clte_fast.model_file import Section
from clte_fast.text import Tokens
from clte_fast.text.backoff import Backoff, Lexemes

TABLE_NAMES = ("fertility", "diagonal", "head", "rest")


class FertilityAligner(Aligner):
    """An HMM, which gives the lexicon and the alignment to start from, and the tables with which
    the model improves on that."""

    def __init__(
        self, hmm: Aligner, tables: NDArray[Any], classes: NDArray[np.int32], model: dict[str, Any]
    ) -> None:
        super().__init__(hmm.backoff, hmm.tables, hmm.jumps, hmm.settings)
        self.fertility_tables, self.classes, self.model = tables, classes, model
        self._fertility = Fertility(tables, classes, **model)

    @classmethod
    def from_section(cls, section: Section, backoff: Backoff) -> Self:
        settings = dict(section.settings)
        model = settings.pop("fertility")
        tables = np.empty(2, TABLES)
        for name in TABLE_NAMES:
            tables[name] = section.arrays[name]
        hmm = Aligner.from_section(Section(section.arrays, settings), backoff)
        return cls(hmm, tables, section.arrays["classes"], model)

    @property
    def section(self) -> Section:
        hmm = super().section
        arrays = {name: self.fertility_tables[name] for name in TABLE_NAMES}
        settings = {**hmm.settings, "fertility": self.model}
        return Section({**hmm.arrays, **arrays, "classes": self.classes}, settings)

    def batch(
        self, tokens: Tokens, lexemes: Lexemes | None = None, counts: NDArray[Any] | None = None
    ) -> ClimbingBatch:
        """Aligning the batch adds its expected fertilities and distortions to `counts`."""
        if lexemes is None:
            lexemes = self.backoff.describe(tokens.words)
        return self._fertility.batch(self._posteriors, lexemes, *tokens.sides, counts)
