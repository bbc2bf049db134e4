"""The one interface behind which every method sits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.model_file import Section
from clte_fast.scores import Scores

if TYPE_CHECKING:
    from clte_fast.evaluation.labelled import Labelled
    from clte_fast.model import Model


class Method(ABC):
    """Judges pairs with what one model knows.

    A subclass's options are the keyword-only arguments of its `__init__`, each with a float, int
    or str default. It loads what it needs there, so that threads share it.
    """

    # Whether `score` and `fit` cannot do without `pairs.trees`.
    needs_trees = False

    def __init__(self, model: "Model", name: str) -> None:
        self.model = model
        self.name = name

    @abstractmethod
    def score(self, pairs: Pairs) -> Scores:
        """Judge one chunk. Threads call this side by side."""

    @abstractmethod
    def fit(self, labelled: "Labelled", threshold: str = "best") -> Mapping[str, Section]:
        """Learn from labelled pairs, and return sections for the model. This object is unchanged.

        `threshold` names the rule for a method that thresholds a similarity.
        """

    @property
    def section_name(self) -> str:
        """Where the model keeps what `fit` has learnt."""
        return f"fit/{self.name}"

    @contextmanager
    def reading_fit(self) -> Iterator[Section]:
        """That section. What fails for its content is reported as damage to the model."""
        section = self.model.sections[self.section_name]
        try:
            yield section
        except (DataError, UsageError):
            raise
        except (LookupError, TypeError, ValueError):
            raise DataError(f"the model's fit of {self.name} is damaged; run `clte fit`") from None

    def using(self, sections: Mapping[str, Section]) -> "Method":
        """The same method, on a model that also has these sections."""
        from clte_fast.methods import load_method

        return load_method(self.name, self.model.with_sections(sections))


def judged_rows(
    labelled: "Labelled", measure: Callable[[Pairs], tuple[NDArray[np.float32], NDArray[np.uint8]]]
) -> tuple[NDArray[np.float32], "Labelled"]:
    """The features of the pairs that `measure` does not refuse, and those pairs."""
    rows, refused = map(np.concatenate, zip(*map(measure, labelled.pairs.chunks()), strict=True))
    usable = labelled.take(np.flatnonzero(refused == 0))
    usable.require_both_answers("pairs that can be judged")
    return rows[refused == 0], usable
