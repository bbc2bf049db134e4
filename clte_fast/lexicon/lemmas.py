"""A language's lemmas (simplemma's lists) and stop words (NLTK's), as the tokeniser spells them."""

import importlib.util
import os
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Texts
from clte_fast.lexicon.cache import cached
from clte_fast.lexicon.nltk_data import NltkPackage
from clte_fast.model_file import Section
from clte_fast.text import Tokenizer, Vocabulary

STOP_LISTS = dict(
    entry.split(":")
    for entry in (  # noqa: SIM905
        "ar:arabic az:azerbaijani be:belarusian bn:bengali ca:catalan da:danish de:german el:greek "
        "en:english es:spanish eu:basque fi:finnish fr:french he:hebrew hu:hungarian id:indonesian "
        "it:italian kk:kazakh nb:norwegian ne:nepali nl:dutch no:norwegian pt:portuguese "
        "ro:romanian ru:russian sl:slovene sq:albanian sv:swedish ta:tamil tg:tajik tr:turkish"
    ).split()
)


def stop_lists(tokenizer: Tokenizer, languages: Sequence[str]) -> dict[str, Vocabulary]:
    """The stop words of each of these languages that NLTK has a list for."""
    package = NltkPackage.find("stopwords")
    lists, names = {}, package.names()
    for language in languages:
        if (name := STOP_LISTS.get(language)) and name in names:
            lists[language] = Vocabulary()
            tokenizer.encode_texts(Texts.from_strings(package.lines(name)), lists[language])
    return lists


@cache
def lemma_table(language: str | None) -> tuple[Vocabulary, NDArray[np.int32]]:
    """Word forms, and the id among them of each one's lemma. An unknown language has none."""
    if language is None or not language.isalpha():
        return Vocabulary(), np.zeros(0, np.int32)
    spec = importlib.util.find_spec("simplemma")
    installed = f"{spec.origin} {os.stat(spec.origin).st_mtime_ns}" if spec and spec.origin else ""
    arrays = cached(f"lemmas-{language}", installed, lambda: _read_lemmas(language)).arrays
    return Vocabulary.from_arrays(arrays["forms"], arrays["offsets"]), arrays["lemmas"]


def _read_lemmas(language: str) -> Section:
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        table = dict(DefaultDictionaryFactory().get_dictionary(language))
    except ValueError:
        table = {}
    # Where folding makes two forms one, the lower-case form decides.
    written = sorted(table, key=str.islower, reverse=True)
    tokenizer, words = Tokenizer(), Vocabulary()
    forms, lemmas = (
        tokenizer.encode_texts(Texts.from_strings(column), words)
        for column in (written, [table[form] for form in written])
    )
    single = (forms.lengths == 1) & (lemmas.lengths == 1)
    ids, firsts = np.unique(forms.take(single).values, return_index=True)
    lemma_of = np.arange(len(words), dtype=np.int32)
    lemma_of[ids] = lemmas.take(single).values[firsts]
    text, offsets = words.arrays()
    return Section({"forms": text, "offsets": offsets, "lemmas": lemma_of})
