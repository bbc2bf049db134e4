"""Parse trees: their readers, the parsers that make them, and their alignment."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clte_fast.syntax.alignment import align_trees
    from clte_fast.syntax.formats import read_trees
    from clte_fast.syntax.formats.treealigner import read_treebank
    from clte_fast.syntax.parsers.parser import Parser
    from clte_fast.syntax.trees import Trees

__all__ = ["Parser", "Trees", "align_trees", "read_treebank", "read_trees"]
_MODULES = {
    "Parser": "parsers.parser",
    "Trees": "trees",
    "align_trees": "alignment",
    "read_treebank": "formats.treealigner",
    "read_trees": "formats",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that scoring from CoNLL-U loads neither lxml nor the parsers."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
