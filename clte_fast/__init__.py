"""Cross-lingual textual entailment for millions of sentence pairs, on a CPU."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clte_fast.api import load as load
    from clte_fast.api import train as train
    from clte_fast.cleaning.api import filter_corpus as filter_corpus
    from clte_fast.corpus import Corpus as Corpus
    from clte_fast.errors import DataError as DataError
    from clte_fast.errors import UsageError as UsageError
    from clte_fast.evaluation.readers import label_pairs as label_pairs
    from clte_fast.evaluation.readers import read_labelled as read_labelled
    from clte_fast.lexicon import load_wordnet as load_wordnet
    from clte_fast.lexicon import read_word_list as read_word_list
    from clte_fast.model import Model as Model
    from clte_fast.scores import Scores as Scores

__version__ = "0.1.0"

# Names are imported on first use, so that the command line can set NumPy up before it loads.
_HOMES = {
    "Corpus": "corpus",
    "DataError": "errors",
    "Model": "model",
    "Scores": "scores",
    "UsageError": "errors",
    "filter_corpus": "cleaning.api",
    "label_pairs": "evaluation.readers",
    "load": "api",
    "load_wordnet": "lexicon",
    "read_labelled": "evaluation.readers",
    "read_word_list": "lexicon",
    "train": "api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
