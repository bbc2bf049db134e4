"""What is learnt about nodes: which tags and relations correspond, and the features' weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.node_scores import FEATURES
from clte_fast.errors import DataError, UsageError
from clte_fast.model_file import Section

if TYPE_CHECKING:
    from clte_fast.model import Model

SECTION = "syntax/nodes"
MAX_LABELS = 4096
# A row for words and one for phrases: a weight for each of FEATURES, and then the bias.
SHAPE = (len(FEATURES), len(FEATURES[0]) + 1)

LabelPairs = frozenset[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class NodeModel:
    """`tags` and `relations` hold (source label, target label). Equal labels always correspond."""

    weights: NDArray[np.float32]
    tags: LabelPairs = frozenset()
    relations: LabelPairs = frozenset()

    @classmethod
    def blank(cls) -> Self:
        return cls(np.zeros(SHAPE, np.float32))

    @classmethod
    def of(cls, model: "Model") -> "NodeModel":
        if SECTION not in model.sections:
            raise UsageError(
                f"{model.origin} has no node model; run `clte train` or `clte fit` with --parser "
                "or --parses, or `clte train` with --treebank"
            )
        return model.part(SECTION, cls.from_section)

    @classmethod
    def from_section(cls, section: Section) -> Self:
        weights = section.arrays["weights"].astype(np.float32).reshape(SHAPE)
        if section.settings["features"] != list(map(list, FEATURES)):
            raise ValueError("its features are not those of this release")
        if not np.all(np.abs(weights) < 1e6):
            raise ValueError("a weight is out of range")
        tags, relations = (
            frozenset((source, target) for source, target in section.settings[name])
            for name in ("tags", "relations")
        )
        return cls(weights, tags, relations)

    @property
    def section(self) -> Section:
        settings = {
            "features": list(map(list, FEATURES)),
            "tags": sorted(self.tags),
            "relations": sorted(self.relations),
        }
        return Section({"weights": self.weights}, settings)

    def mapped(self, sources: Sequence[str], targets: Sequence[str]) -> NDArray[np.float32]:
        """[0 for tags or 1 for relations, source label, target label] is 1 if they correspond."""
        if max(len(sources), len(targets)) > MAX_LABELS:
            raise DataError(f"the trees have over {MAX_LABELS:,} different tags and relations")
        rows, columns = ({label: k for k, label in enumerate(side)} for side in (sources, targets))
        mapped = np.zeros((2, len(rows) + 1, len(columns) + 1), np.float32)
        equal = [(label, label) for label in rows]
        for table, learnt in zip(mapped, (self.tags, self.relations), strict=True):
            for source, target in (*equal, *learnt):
                if source in rows and target in columns:
                    table[rows[source], columns[target]] = 1
        return mapped
