"""Text becomes integers once: tokens, their vocabulary, and what is known of each word."""

from clte_fast._core.tokenizer import MAX_BYTES, MAX_TOKENS
from clte_fast._core.vocabulary import Vocabulary
from clte_fast.text.alphabet import Kind
from clte_fast.text.tokenizer import Tokenizer
from clte_fast.text.tokens import Tokens

__all__ = ["MAX_BYTES", "MAX_TOKENS", "Kind", "Tokenizer", "Tokens", "Vocabulary"]
