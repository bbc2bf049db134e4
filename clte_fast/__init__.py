"""Cross-lingual textual entailment for millions of sentence pairs, on a CPU."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clte_fast.api import load, train
    from clte_fast.corpus import Corpus
    from clte_fast.errors import DataError, UsageError
    from clte_fast.model import Model
    from clte_fast.scores import Scores

__version__ = "0.1.0"
__all__ = ["Corpus", "DataError", "Model", "Scores", "UsageError", "load", "train"]

# Names are imported on first use, so that the command line can set NumPy up before it loads.
_HOMES = {
    "Corpus": "corpus",
    "DataError": "errors",
    "Model": "model",
    "Scores": "scores",
    "UsageError": "errors",
    "load": "api",
    "train": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
