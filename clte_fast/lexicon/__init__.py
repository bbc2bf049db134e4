"""What a model knows about words: dictionaries, the thesaurus, lemmas and WordNet (thesis 4.2)."""

from clte_fast.lexicon.lexicon import Lexicon
from clte_fast.lexicon.word_lists import WordList, read_word_list
from clte_fast.lexicon.wordnet import WordNet, load_wordnet

__all__ = ["Lexicon", "WordList", "WordNet", "load_wordnet", "read_word_list"]
