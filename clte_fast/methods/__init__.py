"""Every way to judge a pair, by name. A method's module is imported when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from clte_fast.errors import UsageError
from clte_fast.methods.base import Method

if TYPE_CHECKING:
    from clte_fast.model import Model

__all__ = ["METHODS", "Method", "load_method", "split_name"]

# Name -> module and class, and the options that the name stands for.
METHODS: dict[str, tuple[str, dict[str, Any]]] = {
    "translation": ("translation.Translation", {}),
    "lex-ed-111": ("word_edit.WordEdit", {}),
    "lex-ed-101": ("word_edit.WordEdit", {"delete": 0.0}),
    "lex-nown": ("vector_space.Lexical", {}),
    "lex-wn-lin": ("vector_space.WithWordNet", {}),
    "lex-wn-lch": ("vector_space.WithWordNet", {"measure": "lch"}),
    "dice": ("overlap.Tversky", {"alpha": 0.5, "beta": 0.5}),
    "jaccard": ("overlap.Tversky", {"alpha": 1.0, "beta": 1.0}),
    "tversky": ("overlap.Tversky", {}),
    "cosine": ("overlap.Cosine", {}),
    "euclidean": ("overlap.Euclidean", {}),
    "word-order": ("overlap.WordOrder", {}),
    "char-edit": ("word_similarity.CharacterEdit", {}),
    "pmi": ("word_similarity.MutualInformation", {}),
    "lsa": ("concept_space.ConceptSpace", {}),
    "esa": ("concept_space.ConceptSpace", {"space": "explicit", "size": 50}),
    "eurovoc": ("concept_space.ConceptSpace", {"space": "descriptors", "size": 50}),
    "synalign": ("synalign.SynAlign", {}),
    "triples": ("triples.Triples", {}),
    "tree-edit": ("tree_edit.TreeEdit", {}),
    "phrasal": ("phrasal.Phrasal", {}),
    "skeleton": ("skeleton.Skeleton", {}),
    "altn": ("altn.Altn", {}),
    "combined": ("combined.Combined", {}),
}


def split_name(name: str) -> tuple[str, str]:
    """The row of METHODS that a name stands for, and the options typed after it."""
    family, _, typed = name.partition(":")
    if family not in METHODS:
        raise UsageError(f"there is no method {family!r}; choose from {', '.join(METHODS)}")
    return family, typed


def load_method(name: str, model: "Model") -> Method:
    """The method of that name. Options may follow a colon: `lex-ed-111:delete=0.5,insert=2`."""
    family, typed = split_name(name)
    place, preset = METHODS[family]
    module, _, class_name = place.partition(".")
    kind = getattr(import_module(f"{__name__}.{module}"), class_name)
    defaults = {**(kind.__init__.__kwdefaults__ or {}), **preset}
    options = dict(_option(family, text, defaults) for text in typed.split(",") if text)
    # Each setting has one spelling, since what `fit` learns is stored under it.
    changed = ",".join(
        f"{key}={value}".removesuffix(".0")
        for key, value in sorted(options.items())
        if value != defaults[key]
    )
    method: Method = kind(model, f"{family}:{changed}" if changed else family, **defaults | options)
    return method


def _option(family: str, text: str, defaults: dict[str, Any]) -> tuple[str, Any]:
    key, _, value = (part.strip() for part in text.partition("="))
    if key not in defaults:
        known = f"its options are {', '.join(defaults)}" if defaults else "it has none"
        raise UsageError(f"{family} has no option {key!r}; {known}")
    try:
        return key, type(defaults[key])(value)
    except ValueError:
        raise UsageError(f"{family}: {key} must be a number, not {value!r}") from None
