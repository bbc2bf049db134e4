"""What training stores for the lexicon. It only counts; the rest is derived on first use."""

import numpy as np

from clte_fast._core.link_counts import count_links
from clte_fast.lexicon.documents import documents_section
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged
from clte_fast.text import Tokens

DOCUMENT_TOKENS = 200_000


def learn_lexicon(sample: Tokens, links: Ragged) -> dict[str, Section]:
    """From a shuffled sample under the model's vocabulary, and its (i, j) links."""
    partners, offsets, counts = count_links(*sample.sides, links, len(sample.words))
    ends = np.maximum(sample.source.offsets[1:], sample.target.offsets[1:])
    first = sample.take(slice(ends.searchsorted(DOCUMENT_TOKENS, "right")))
    return {
        "lexicon": Section({"partners": partners, "offsets": offsets, "counts": counts}),
        "documents": documents_section(first.source, first.target),
    }
