"""Parsing many texts: each distinct one once, in batches, on all cores."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from importlib import metadata
from os.path import abspath, expanduser
from typing import Any

from clte_fast.corpus.languages import language_of
from clte_fast.errors import UsageError
from clte_fast.output import PathLike, cache_folder
from clte_fast.progress import Advance
from clte_fast.runner import Runner, open_runner
from clte_fast.syntax.formats.conllu import Conllu
from clte_fast.syntax.parsers.adaptor import Adaptor, as_conllu, needing
from clte_fast.syntax.parsers.cache import ParseCache
from clte_fast.syntax.parsers.stanza import Stanza
from clte_fast.syntax.parsers.udpipe import UDPipe
from clte_fast.syntax.trees import TOKEN, Trees, too_long

ADAPTORS: dict[str, type[Adaptor]] = {"stanza": Stanza, "udpipe": UDPipe}
# A few seconds of work: what an interruption can lose, and more than a new process costs.
BATCH_CHARACTERS = 16_000
# A parser's memory grows with the cube of a sentence's length, so a longer run is cut.
SENTENCE_WORDS = 250
# It pads each word of a batch to the longest, so spaces are put into encoded data and the like.
LONG_RUN = re.compile(r"\S{200}(?=\S)")
TOO_LONG = "# too_long = yes\n"
BLANKS = re.compile("[\\s\0-\x1f\x7f\u200b\ufeff]+")


class Parser:
    """`name` is `stanza`, `stanza:DIR` or `udpipe:DIR`, where DIR holds the models.

    With `client`, a Dask client or a scheduler's address, its workers parse. They need the models
    at the same path.
    """

    def __init__(
        self,
        name: str = "stanza",
        threads: int | None = None,
        cache: PathLike | None = None,
        client: Any = None,
    ) -> None:
        self.name, _, directory = name.partition(":")
        if self.name not in ADAPTORS:
            raise UsageError(f"there is no parser {self.name!r}; choose stanza[:DIR] or udpipe:DIR")
        self._directory = abspath(expanduser(directory)) if directory else None
        self._adaptor = ADAPTORS[self.name]
        with needing(self._adaptor):
            self._version = metadata.version(self._adaptor.package)
        self._processes = Runner(threads).threads
        self._client = client
        self._cache = cache or cache_folder()
        self.parsed = 0  # the texts that the parser itself has had to work on

    def parse(
        self, texts: Iterable[str], language: str, advance: Advance = lambda texts: None
    ) -> Trees:
        """One tree for each text, however many sentences it has."""
        if isinstance(texts, str):
            raise TypeError("parse takes a list of texts, not one string")
        sentences = [sentence.encode() for sentence in self.conllu(texts, language, advance)]
        return Conllu.from_sentences(sentences, self.name).decode()

    def conllu(
        self, texts: Iterable[str], language: str, advance: Advance = lambda texts: None
    ) -> list[str]:
        """One CoNLL-U sentence for each text. An empty or overlong one has no words."""
        language = language_of(language) or language
        signature = self._signature(language)
        cache = ParseCache(self._cache, signature)
        texts = [unicodedata.normalize("NFC", BLANKS.sub(" ", text)).strip() for text in texts]
        parses = {text: TOO_LONG if too_long(text) else "" for text in texts}
        wanted = [text for text, refusal in parses.items() if text and not refusal]
        known = cache.find(wanted)
        parses |= known
        missing = [text for text in wanted if text not in known]
        advance(len(texts) - len(missing))
        for done in self._parse_all(missing, language, signature):
            cache.store(done)
            parses |= done
            self.parsed += len(done)
            advance(len(done))
        return [f"# text = {text}\n{parses[text]}" for text in texts]

    def _signature(self, language: str) -> bytes:
        """What decides the parses. Raises if the language has no model."""
        with needing(self._adaptor):
            files = self._adaptor.model_files(self._directory, language)
        facts = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return repr((self.name, self._version, facts)).encode()

    def _parse_all(
        self, texts: list[str], language: str, signature: bytes
    ) -> Iterator[dict[str, str]]:
        work = partial(_parse_batch, (self.name, self._directory, language, signature))
        batches = list(_batches(texts))
        if self._client is not None and batches:
            with open_runner(client=self._client) as runner:
                yield from runner.map(work, batches)
        elif len(batches) < 2 or self._processes == 1:
            yield from map(work, batches)
        else:
            # Its workers are fresh processes, which need no `__main__` guard and outlast one call.
            from joblib import Parallel, delayed

            run = Parallel(self._processes, batch_size=1, return_as="generator_unordered")
            yield from run(map(delayed(work), batches))


def _batches(texts: list[str]) -> Iterator[list[str]]:
    """Texts of like length go together, since a neural parser pads a batch to its longest."""
    batch: list[str] = []
    size = 0
    for text in sorted(texts, key=len):
        if size + len(text) > BATCH_CHARACTERS and batch:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    if batch:
        yield batch


@lru_cache(maxsize=2)
def _load(name: str, directory: str | None, language: str, signature: bytes) -> Adaptor:
    with needing(ADAPTORS[name]):
        return ADAPTORS[name](directory, language)


def _parse_batch(model: tuple[str, str | None, str, bytes], texts: list[str]) -> dict[str, str]:
    parsed = _load(*model).parse(list(map(_with_breaks, texts)))
    return {text: as_conllu(text, found) for text, found in zip(texts, parsed, strict=True)}


def _with_breaks(text: str) -> str:
    """Put a blank line after every SENTENCE_WORDS at most, at a full stop if there is one."""
    pieces, text = [], LONG_RUN.sub(r"\g<0> ", text)
    while len(tokens := list(TOKEN.finditer(text))) > SENTENCE_WORDS:
        limit = tokens[SENTENCE_WORDS].start()
        ends = (text.rfind(mark, 0, limit) + len(mark) - 1 for mark in (". ", "; ", ", ", " "))
        cut = next((end for end in ends if end > limit // 4), limit)
        pieces.append(text[:cut])
        text = text[cut:].lstrip()
    return "\n\n".join([*pieces, text])
