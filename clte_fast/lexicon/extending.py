"""Adding the links of new pairs to a model's lexicon."""

from typing import TYPE_CHECKING

import numpy as np

from clte_fast.lexicon.training import learn_lexicon
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged
from clte_fast.text import Tokens

if TYPE_CHECKING:
    from clte_fast.model import Model


def extend_lexicon(model: "Model", sample: Tokens, links: Ragged) -> dict[str, Section]:
    """The sample's vocabulary begins with all the lexicon's words, imported ones too."""
    from scipy.sparse import csr_array

    earlier, new = model.sections["lexicon"].arrays, learn_lexicon(sample, links)["lexicon"].arrays
    size = len(sample.words)

    def matrix(offsets: np.ndarray, partners: np.ndarray, counts: np.ndarray) -> csr_array:
        padded = np.pad(offsets, (0, size + 1 - len(offsets)), "edge")
        return csr_array((counts, partners, padded), (size, size), copy=True)

    names = ("offsets", "partners", "counts")
    total = matrix(*map(earlier.__getitem__, names)) + matrix(*map(new.__getitem__, names))
    summed = zip(names, (total.indptr, total.indices, total.data), strict=True)
    imported = {name: array for name, array in earlier.items() if not name.startswith("extra")}
    return {"lexicon": Section(imported | {name: a.astype(new[name].dtype) for name, a in summed})}
